//! Every setting of a versus room. [`RoomSettings`] cannot grow, so later settings stand beside it here. On the
//! wire they are all fields of one object.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{ErrorCode, Refusal, RoomSettings, SettingsChange};
use crate::rules::{Extras, Goal, Lock, Preset, Rise, RuleError};
use crate::standings::MAX_TEAMS;
use crate::time::TICKS_PER_SECOND;
use crate::{Handicaps, Rotation, Rules, Tick};

const HOUR_S: u32 = 3600;

/// How clears turn into garbage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AttackRules {
    #[default]
    Modern,
    League,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(default)]
#[non_exhaustive]
pub struct AllSettings {
    #[serde(flatten)]
    pub basic: RoomSettings,
    /// Forgives only short stalls of a connection, as a rated match does.
    pub strict_lag: bool,
    /// 2 to 4, or 0 for everyone for themselves.
    pub teams: u8,
    /// What is left of an attack cancels a team-mate's garbage.
    pub team_cancel: bool,
    pub attack: AttackRules,
    /// Percent of the preset's, 10 to 100,000.
    pub gravity: u32,
    /// Seconds until gravity grows, 0 to 3,600.
    pub gravity_after: u32,
    /// Millionths of a row a tick that it then gains each second, 0 to 100,000.
    pub gravity_rise: u32,
    /// In ticks, up to 300. At 0 a piece locks when a step of gravity finds it resting.
    pub lock_delay: Tick,
    pub hold: bool,
    pub half_turns: bool,
    /// The chance in percent that the hole moves from one row of an attack to the next.
    pub messiness: u8,
    /// Seconds for a round, 10 to 3,600, or 0 for no limit.
    pub time_limit: u32,
}

/// The settings to change, from `create_room` or `configure`. A `preset` or an `attack` brings the settings that
/// go with it, unless they are given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct AllSettingsChange {
    #[serde(flatten)]
    pub basic: SettingsChange,
    pub strict_lag: Option<bool>,
    pub teams: Option<u8>,
    pub team_cancel: Option<bool>,
    pub attack: Option<AttackRules>,
    pub gravity: Option<u32>,
    pub gravity_after: Option<u32>,
    pub gravity_rise: Option<u32>,
    pub lock_delay: Option<Tick>,
    pub hold: Option<bool>,
    pub half_turns: Option<bool>,
    pub messiness: Option<u8>,
    pub time_limit: Option<u32>,
}

/// The handicaps to change, from `set_handicaps`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct HandicapsChange {
    pub attack: Option<u16>,
    pub gravity: Option<u8>,
    pub lock_delay: Option<u8>,
    pub garbage: Option<u8>,
    pub rows: Option<u8>,
}

impl AllSettingsChange {
    /// Reads the settings among the fields of a message.
    pub fn decode(text: &str) -> Result<AllSettingsChange, Refusal> {
        // Read alone first, since a fault in a flattened field would not be named.
        decode_settings::<SettingsChange>(text)?;
        decode_settings(text)
    }
}

impl HandicapsChange {
    /// Reads the handicaps among the fields of a message.
    pub fn decode(text: &str) -> Result<HandicapsChange, Refusal> {
        decode_settings(text)
    }

    /// `old` after this change, or a refusal that names the handicap that makes no sense.
    pub fn applied_to(self, old: Handicaps) -> Result<Handicaps, Refusal> {
        let new = Handicaps {
            attack: self.attack.unwrap_or(old.attack),
            gravity: self.gravity.unwrap_or(old.gravity),
            lock_delay: self.lock_delay.unwrap_or(old.lock_delay),
            garbage: self.garbage.unwrap_or(old.garbage),
            rows: self.rows.unwrap_or(old.rows),
        };
        new.check().map(|()| new).map_err(bad_settings)
    }
}

impl Default for AllSettings {
    fn default() -> AllSettings {
        let rules = Preset::Modern.versus();
        let rise = gravity_rise_of(&rules);
        AllSettings {
            basic: RoomSettings::default(),
            strict_lag: false,
            teams: 0,
            team_cancel: false,
            attack: AttackRules::Modern,
            gravity: 100,
            gravity_after: rise.after_s,
            gravity_rise: rise.millionths_per_s,
            lock_delay: lock_delay_of(&rules),
            hold: rules.hold,
            half_turns: true,
            messiness: 0,
            time_limit: 0,
        }
    }
}

impl AllSettings {
    /// These settings after `change`, or a refusal that names the one that makes no sense.
    pub fn changed(&self, change: AllSettingsChange) -> Result<AllSettings, Refusal> {
        let old = self.with_what_is_brought_by(change);
        let settings = AllSettings {
            basic: old.basic.changed(change.basic).map_err(bad_settings)?,
            strict_lag: change.strict_lag.unwrap_or(old.strict_lag),
            teams: change.teams.unwrap_or(old.teams),
            team_cancel: change.team_cancel.unwrap_or(old.team_cancel),
            attack: change.attack.unwrap_or(old.attack),
            gravity: change.gravity.unwrap_or(old.gravity),
            gravity_after: change.gravity_after.unwrap_or(old.gravity_after),
            gravity_rise: change.gravity_rise.unwrap_or(old.gravity_rise),
            lock_delay: change.lock_delay.unwrap_or(old.lock_delay),
            hold: change.hold.unwrap_or(old.hold),
            half_turns: change.half_turns.unwrap_or(old.half_turns),
            messiness: change.messiness.unwrap_or(old.messiness),
            time_limit: change.time_limit.unwrap_or(old.time_limit),
        };
        settings.check().map(|()| settings)
    }

    /// The rules of a match under these settings.
    pub fn rules(&self) -> Result<Rules, RuleError> {
        RuleError::check("gravity", self.gravity, 10..=100_000)?;
        RuleError::check("gravity_after", self.gravity_after, 0..=HOUR_S)?;
        RuleError::check("gravity_rise", self.gravity_rise, 0..=100_000)?;
        RuleError::check("lock_delay", self.lock_delay, 0..=300)?;
        let rules = self.basic.rules()?;
        let rules = if self.attack == AttackRules::League { rules.into_league() } else { rules };
        let rules = rules.with(|rules| {
            rules.gravity_us.iter_mut().for_each(|micros| *micros = (*micros * 100 / self.gravity).max(1));
            rules.lock = if self.lock_delay == 0 { Lock::OnGravity } else { Lock::delay(self.lock_delay) };
            rules.hold = self.hold;
            if self.time_limit > 0 {
                rules.goal = Goal::Ticks(self.time_limit.saturating_mul(TICKS_PER_SECOND));
            }
            if let Some(versus) = &mut rules.versus {
                versus.gravity_rise =
                    Rise { after_s: self.gravity_after, millionths_per_s: self.gravity_rise };
            }
        });
        rules?.with_extras(|extras| *extras = self.extras())
    }

    /// Those of [`rules`](Self::rules).
    pub fn extras(&self) -> Extras {
        Extras {
            league: self.attack == AttackRules::League,
            no_half_turns: !self.half_turns && self.basic.rotation == Rotation::SrsPlus,
            messiness: self.messiness,
            team_cancel: self.team_cancel && self.teams > 0,
            most_attack_wins: self.time_limit > 0,
        }
    }

    /// Whether a match is the same under both. Who may come in is no part of that.
    pub fn plays_like(&self, other: &AllSettings) -> bool {
        let RoomSettings { seats, public, .. } = self.basic;
        *self == AllSettings { basic: RoomSettings { seats, public, ..other.basic }, ..*other }
    }

    /// What the settings that `change` leaves out become.
    fn with_what_is_brought_by(mut self, change: AllSettingsChange) -> AllSettings {
        let is_classic = change.basic.preset.is_some_and(|preset| preset != Preset::Modern);
        match change.attack.or(is_classic.then_some(AttackRules::Modern)) {
            Some(AttackRules::League) => self.take_up_league(),
            Some(AttackRules::Modern) if self.attack == AttackRules::League => {
                let AllSettings { attack, gravity_after, gravity_rise, .. } = AllSettings::default();
                self = AllSettings { attack, gravity_after, gravity_rise, ..self };
            }
            Some(AttackRules::Modern) | None => {}
        }
        if let Some(rules) = change.basic.preset.map(Preset::versus) {
            (self.hold, self.lock_delay) = (rules.hold, lock_delay_of(&rules));
        }
        self.basic.seats = self.basic.seats.max(change.teams.unwrap_or(0).min(MAX_TEAMS));
        self
    }

    /// Sets all that decides how a board plays. Who plays, and for how long, stays.
    fn take_up_league(&mut self) {
        let (usual, rise) = (AllSettings::default(), gravity_rise_of(&Rules::league()));
        let RoomSettings { preset, rotation, previews, garbage_delay, garbage_cap, .. } = usual.basic;
        *self = AllSettings {
            basic: RoomSettings { preset, rotation, previews, garbage_delay, garbage_cap, ..self.basic },
            strict_lag: self.strict_lag,
            teams: self.teams,
            team_cancel: self.team_cancel,
            time_limit: self.time_limit,
            attack: AttackRules::League,
            gravity_after: rise.after_s,
            gravity_rise: rise.millionths_per_s,
            ..usual
        };
    }

    fn check(&self) -> Result<(), Refusal> {
        let (teams, seats, seconds) = (self.teams, self.basic.seats, self.time_limit);
        let fault = if teams == 1 || teams > MAX_TEAMS {
            format!("teams: must be 0, or from 2 to {MAX_TEAMS}, not {teams}")
        } else if teams > seats {
            format!("teams: {teams} teams need as many seats, not {seats}")
        } else if seconds != 0 && !(10..=HOUR_S).contains(&seconds) {
            format!("time_limit: must be 0, or from 10 to {HOUR_S}, not {seconds}")
        } else if self.attack == AttackRules::League && self.basic.preset != Preset::Modern {
            "attack: league rules need the modern preset".to_owned()
        } else {
            return self.rules().map(drop).map_err(bad_settings);
        };
        Err(bad_settings(fault))
    }
}

fn lock_delay_of(rules: &Rules) -> Tick {
    match rules.lock {
        Lock::Delay { ticks, .. } => ticks,
        Lock::OnGravity => 0,
    }
}

fn gravity_rise_of(rules: &Rules) -> Rise {
    rules.versus.map_or(Rise { after_s: 0, millionths_per_s: 0 }, |versus| versus.gravity_rise)
}

fn decode_settings<T: DeserializeOwned>(text: &str) -> Result<T, Refusal> {
    super::naming_fields(&mut serde_json::Deserializer::from_str(text)).map_err(bad_settings)
}

fn bad_settings(fault: impl ToString) -> Refusal {
    ErrorCode::BadSettings.because(fault.to_string())
}
