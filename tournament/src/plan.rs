//! What an organiser chooses.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::{Deserialize, Deserializer, Serialize};
use stackfeud_shared::ChatText;
use stackfeud_shared::protocol::{AllSettings, AllSettingsChange};

use crate::record::Format;
use crate::refusal::Refusal;

const MAX_NAME_CHARACTERS: usize = 60;
const MAX_DAYS_AHEAD: i64 = 366;
const MINUTE: i64 = 60_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "TournamentPlan"))]
#[schemars(rename = "TournamentPlan")]
#[non_exhaustive]
pub struct Plan {
    pub name: String,
    pub format: Format,
    /// Listed for everyone.
    pub public: bool,
    #[cfg_attr(feature = "ts", ts(type = "import('./engine.js').AllSettings"))]
    pub settings: AllSettings,
    /// For the last match of a single elimination, and for a grand final and its reset.
    pub finals_first_to: Option<u8>,
    /// Of a Swiss. Without it, enough to leave one entrant unbeaten.
    pub rounds: Option<u16>,
    /// Of an arena.
    pub duration_seconds: u32,
    /// How long a player who is called has to get ready.
    pub no_show_seconds: u32,
    pub seeding: Seeding,
    /// Without it, an organiser starts the tournament.
    pub starts_at: Option<i64>,
    /// Entrants must check in within this long before `starts_at`. With 0 they need not.
    pub check_in_minutes: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "TournamentSeeding"))]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "TournamentSeeding")]
#[non_exhaustive]
pub enum Seeding {
    /// Equal ratings go by order of entry.
    Rating,
    Random,
    /// Those whom the organiser left out follow by rating.
    Manual,
}

/// What is left out stays as it is, and `null` clears what can be absent.
#[derive(Clone, Debug, Default, Deserialize, schemars::JsonSchema)]
#[serde(default)]
pub struct PlanChange {
    name: Option<String>,
    format: Option<Format>,
    public: Option<bool>,
    settings: Option<AllSettingsChange>,
    #[serde(deserialize_with = "given")]
    finals_first_to: Option<Option<u8>>,
    #[serde(deserialize_with = "given")]
    rounds: Option<Option<u16>>,
    duration_seconds: Option<u32>,
    no_show_seconds: Option<u32>,
    seeding: Option<Seeding>,
    #[serde(deserialize_with = "given")]
    starts_at: Option<Option<i64>>,
    check_in_minutes: Option<u32>,
}

impl PlanChange {
    /// The new name as it would be stored, if it gives one.
    pub fn name(&self) -> Result<Option<String>, Refusal> {
        self.name.as_deref().map(read_name).transpose()
    }
}

fn given<'de, T: Deserialize<'de>, D: Deserializer<'de>>(field: D) -> Result<Option<T>, D::Error> {
    T::deserialize(field).map(Some)
}

impl Plan {
    pub fn new(name: &str, format: Format) -> Plan {
        Plan {
            name: name.to_owned(),
            format,
            public: false,
            settings: AllSettings::default(),
            finals_first_to: None,
            rounds: None,
            duration_seconds: 1800,
            // Waiting costs an arena's player the games that they could have played meanwhile.
            no_show_seconds: if format == Format::Arena { 30 } else { 120 },
            seeding: Seeding::Rating,
            starts_at: None,
            check_in_minutes: 0,
        }
    }

    /// A new plan, which needs at least a name and a format.
    pub fn asked_for(change: PlanChange, now: i64) -> Result<Plan, Refusal> {
        let format =
            change.format.ok_or_else(|| bad("format", "single, double, round_robin, swiss or arena"))?;
        Plan::new("", format).changed(change, now)
    }

    pub fn changed(&self, change: PlanChange, now: i64) -> Result<Plan, Refusal> {
        let mut settings = change.settings.unwrap_or_default();
        let public = change.public.or(settings.basic.public.take());
        (settings.basic.seats, settings.basic.winner_stays, settings.basic.public) = (None, None, None);
        (settings.teams, settings.team_cancel) = (None, None);
        let plan = Plan {
            name: read_name(change.name.as_ref().unwrap_or(&self.name))?,
            format: change.format.unwrap_or(self.format),
            public: public.unwrap_or(self.public),
            settings: self.settings.changed(settings).map_err(|refusal| Refusal::BadPlan(refusal.message))?,
            finals_first_to: change.finals_first_to.unwrap_or(self.finals_first_to),
            rounds: change.rounds.unwrap_or(self.rounds),
            duration_seconds: change.duration_seconds.unwrap_or(self.duration_seconds),
            no_show_seconds: change.no_show_seconds.unwrap_or(self.no_show_seconds),
            seeding: change.seeding.unwrap_or(self.seeding),
            starts_at: change.starts_at.unwrap_or(self.starts_at),
            check_in_minutes: change.check_in_minutes.unwrap_or(self.check_in_minutes),
        };
        check("finals_first_to", plan.finals_first_to.unwrap_or(1), 1..=20)?;
        check("rounds", plan.rounds.unwrap_or(1), 1..=20)?;
        check("duration_seconds", plan.duration_seconds, 10..=10_800)?;
        check("no_show_seconds", plan.no_show_seconds, 1..=3600)?;
        check("check_in_minutes", plan.check_in_minutes, 0..=1440)?;
        // A form that offers whole minutes may ask for the one that has begun.
        let ahead = now - MINUTE..=now + MAX_DAYS_AHEAD * 1440 * MINUTE;
        if plan.starts_at != self.starts_at && plan.starts_at.is_some_and(|at| !ahead.contains(&at)) {
            return Err(bad("starts_at", "milliseconds since 1970, from now to a year ahead"));
        }
        Ok(plan)
    }

    /// When check-in opens, if there is one.
    pub fn check_in_at(&self) -> Option<i64> {
        let window = i64::from(self.check_in_minutes) * MINUTE;
        self.starts_at.filter(|_| window > 0).map(|at| at - window)
    }

    /// Whether the two differ only in what may change after the start.
    pub(crate) fn plays_like(&self, other: &Plan) -> bool {
        let (public, no_show_seconds) = (self.public, self.no_show_seconds);
        *self == Plan { name: self.name.clone(), public, no_show_seconds, ..other.clone() }
    }
}

fn read_name(text: &str) -> Result<String, Refusal> {
    let name = ChatText::new(text).map_err(|error| bad("name", error))?.into_string();
    if name.chars().count() > MAX_NAME_CHARACTERS {
        return Err(bad("name", format!("it is longer than {MAX_NAME_CHARACTERS} characters")));
    }
    Ok(name)
}

pub(crate) fn check(field: &str, value: impl Into<u32>, range: RangeInclusive<u32>) -> Result<(), Refusal> {
    let value = value.into();
    if range.contains(&value) {
        return Ok(());
    }
    Err(bad(field, format!("{value} is not from {} to {}", range.start(), range.end())))
}

fn bad(field: &str, why: impl Display) -> Refusal {
    Refusal::BadPlan(format!("{field}: {why}"))
}
