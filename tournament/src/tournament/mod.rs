//! One tournament: what its changes add up to.

mod allowances;
mod calling;
mod deciding;
mod entering;
mod running;

use std::collections::BTreeMap;

use stackfeud_shared::protocol::AllSettings;

pub use self::calling::{Attempt, Presence};
pub use self::deciding::Played;
use crate::bracket::Bracket;
use crate::change::{Change, EarlyEnd, Status};
use crate::formats::swiss;
use crate::matches::{EntrantId, Match, MatchId, Section};
use crate::plan::Plan;
use crate::record::{Format, Record, Seed};
use crate::refusal::Refusal;

#[derive(Clone, Debug, PartialEq)]
pub struct Tournament {
    plan: Plan,
    entrants: Vec<Entrant>,
    /// Seeds by hand.
    order: Vec<EntrantId>,
    started_at: Option<i64>,
    paused_until: Option<i64>,
    finished: Option<(i64, Option<EarlyEnd>)>,
    record: Record,
    marks: BTreeMap<MatchId, Marks>,
    /// Cancelled ones too, so that no number is used twice.
    matches_paired: u32,
    controls_used: usize,
    bracket: Bracket,
    unsaved: Vec<Change>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entrant {
    pub status: Status,
    pub checked_in: bool,
    /// One of the server's own.
    pub bot: bool,
    returns: u16,
}

/// What has been done to a match, besides deciding it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    pub featured: bool,
    /// Its players are not called yet.
    pub held: bool,
    /// Its deadline is no earlier than this.
    pub extended_until: i64,
    resets: u32,
    draws: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "TournamentState"))]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "TournamentState")]
#[non_exhaustive]
pub enum Phase {
    Open,
    Running,
    Finished,
}

impl Tournament {
    pub fn new(plan: Plan) -> Tournament {
        Tournament {
            unsaved: vec![Change::Planned(Box::new(plan.clone()))],
            plan,
            entrants: Vec::new(),
            order: Vec::new(),
            started_at: None,
            paused_until: None,
            finished: None,
            record: Record::default(),
            marks: BTreeMap::new(),
            matches_paired: 0,
            controls_used: 0,
            bracket: Bracket::default(),
        }
    }

    /// From all of its changes. `None` unless they begin with a plan.
    pub fn restore(changes: &[Change]) -> Option<Tournament> {
        let (Change::Planned(plan), later) = changes.split_first()? else { return None };
        let mut tournament = Tournament { unsaved: Vec::new(), ..Tournament::new(Plan::clone(plan)) };
        tournament.catch_up(later);
        Some(tournament)
    }

    /// Adds changes that were made to another copy.
    pub fn catch_up(&mut self, changes: &[Change]) {
        changes.iter().for_each(|change| self.apply(change));
        self.refresh();
    }

    /// What has changed since the last call, for the caller to store.
    pub fn take_changes(&mut self) -> Vec<Change> {
        std::mem::take(&mut self.unsaved)
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn bracket(&self) -> &Bracket {
        &self.bracket
    }

    /// Everyone who ever entered, by number.
    pub fn entrants(&self) -> &[Entrant] {
        &self.entrants
    }

    /// Empty before the start.
    pub fn seeds(&self) -> &[Seed] {
        &self.record.seeds
    }

    pub fn marks(&self, id: MatchId) -> Marks {
        self.marks.get(&id).copied().unwrap_or_default()
    }

    pub fn phase(&self) -> Phase {
        match (self.started_at, self.finished) {
            (_, Some(_)) => Phase::Finished,
            (Some(_), None) => Phase::Running,
            (None, None) => Phase::Open,
        }
    }

    pub fn started_at(&self) -> Option<i64> {
        self.started_at
    }

    /// Of an arena that has started.
    pub fn ends_at(&self) -> Option<i64> {
        let length = i64::from(self.plan.duration_seconds) * 1000;
        self.started_at.filter(|_| self.plan.format == Format::Arena).map(|at| at + length)
    }

    pub fn finished_at(&self) -> Option<i64> {
        self.finished.map(|(at, _)| at)
    }

    pub fn early_end(&self) -> Option<EarlyEnd> {
        self.finished.and_then(|(_, early)| early)
    }

    pub fn paused_until(&self) -> Option<i64> {
        self.paused_until
    }

    /// Of a Swiss or a round robin, as far as it is known.
    pub fn rounds(&self) -> Option<u16> {
        let seeded = Some(self.record.seeds.len()).filter(|&count| count > 0);
        match self.plan.format {
            Format::Swiss => self.plan.rounds.or(seeded.map(swiss::usual_rounds)),
            Format::RoundRobin => seeded.map(|count| count.next_multiple_of(2) as u16 - 1),
            Format::Single | Format::Double | Format::Arena => None,
        }
    }

    /// What a match is played under.
    pub fn settings_of(&self, game: &Match) -> AllSettings {
        let is_final = match game.id.section {
            Section::Final | Section::Reset => true,
            Section::Winners => game.winner_to.is_none(),
            Section::Losers | Section::Rounds | Section::Arena => false,
        };
        let mut settings = self.plan.settings;
        if let Some(first_to) = self.plan.finals_first_to.filter(|_| is_final) {
            settings.basic.first_to = first_to;
        }
        settings
    }

    /// The places that go on record once it has finished: none for those who never turned up, or were removed.
    pub fn placings(&self) -> Vec<(EntrantId, u16)> {
        let mut earned = vec![false; self.entrants.len()];
        for outcome in self.record.outcomes.values().filter(|_| self.finished.is_some()) {
            outcome
                .players
                .iter()
                .for_each(|&player| earned[player.index()] |= outcome.was_attended_by(player));
        }
        let places = self.bracket.standings.iter().filter_map(|row| Some((row.entrant, row.place?)));
        places.filter(|&(entrant, _)| earned[entrant.index()]).collect()
    }

    fn status(&self, entrant: EntrantId) -> Status {
        self.entrants[entrant.index()].status
    }

    fn require(&self, phase: Phase) -> Result<(), Refusal> {
        match phase {
            _ if phase == self.phase() => Ok(()),
            Phase::Open => Err(Refusal::AlreadyStarted),
            Phase::Running | Phase::Finished => Err(Refusal::NotRunning),
        }
    }

    /// The bracket is stale until the next [`refresh`](Self::refresh).
    fn push(&mut self, change: Change) {
        self.apply(&change);
        self.unsaved.push(change);
    }

    fn refresh(&mut self) {
        if self.started_at.is_some() {
            self.bracket = Bracket::of(self.plan.format, &self.record, |entrant| {
                self.status(entrant) == Status::Removed
            });
        }
    }

    fn apply(&mut self, change: &Change) {
        self.count(change);
        match *change {
            Change::Planned(ref plan) => self.plan.clone_from(plan),
            Change::Entered { bot } => {
                self.entrants.push(Entrant { status: Status::Entered, checked_in: bot, bot, returns: 0 });
            }
            Change::CheckedIn(entrant) => self.entrants[entrant.index()].checked_in = true,
            Change::Became(entrant, status) => self.entrants[entrant.index()].status = status,
            Change::Ordered(ref order) => self.order.clone_from(order),
            Change::Started { at, ref seeds } => {
                (self.started_at, self.record.seeds) = (Some(at), seeds.clone())
            }
            Change::Joined(seed) => self.record.seeds.push(seed),
            Change::Paired(id, players) => {
                self.record.pairings.insert(id, players);
                self.matches_paired += 1;
            }
            Change::Bye { round, entrant } => self.record.byes.push((round, entrant)),
            Change::Cancelled(id) => _ = self.record.pairings.remove(&id),
            Change::Decided(id, ref outcome) => _ = self.record.outcomes.insert(id, outcome.clone()),
            Change::Reset(id) | Change::Drawn(id) => {
                self.record.outcomes.remove(&id);
                let marks = self.marks.entry(id).or_default();
                marks.draws = if matches!(change, Change::Drawn(_)) { marks.draws + 1 } else { 0 };
                (marks.resets, marks.extended_until) = (marks.resets + 1, 0);
            }
            Change::Featured { id, featured, held } => {
                let marks = self.marks.entry(id).or_default();
                if marks.held != held {
                    marks.extended_until = 0;
                }
                (marks.featured, marks.held) = (featured, held);
            }
            Change::Extended { id, until } => self.marks.entry(id).or_default().extended_until = until,
            Change::Paused { until } => self.paused_until = until,
            Change::Finished { at, early } => (self.finished, self.paused_until) = (Some((at, early)), None),
            Change::Reopened => self.finished = None,
        }
    }
}
