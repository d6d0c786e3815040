//! Matches that are due: holding one back, giving its players more time, and what happens if they do not come.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::{Phase, Tournament};
use crate::change::{Change, Status};
use crate::matches::{Ending, EntrantId, Match, MatchId, Outcome, Section};
use crate::plan;
use crate::refusal::Refusal;

/// After so many in a row an entrant is withdrawn, so that no more opponents wait for them.
const NO_SHOWS: usize = 3;
const NO_SHOWS_IN_AN_ARENA: usize = 1;

/// One go at a match. When the match is reset, news about an earlier attempt changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Attempt {
    pub id: MatchId,
    resets: u32,
}

/// How far a player who was called has come.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, schemars::JsonSchema,
)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "TournamentSeat"))]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "TournamentSeat")]
#[non_exhaustive]
pub enum Presence {
    #[default]
    Absent,
    Seated,
    Ready,
}

impl Tournament {
    /// The matches that could be played now, if none were held and there were no pause.
    pub fn due(&self) -> impl Iterator<Item = (Attempt, &Match)> {
        let due = self.bracket.matches.iter().filter(|game| game.due && self.phase() == Phase::Running);
        due.map(|game| (Attempt { id: game.id, resets: self.marks(game.id).resets }, game))
    }

    /// A match that is `held` waits for its players to reach the featured seats.
    pub fn feature(&mut self, id: MatchId, featured: bool, held: bool) -> Result<(), Refusal> {
        self.require(Phase::Running)?;
        self.bracket.get(id).ok_or(Refusal::NoSuchMatch)?;
        self.check_controls_left()?;
        self.push(Change::Featured { id, featured, held });
        Ok(())
    }

    /// Adds to the match's `deadline`, which is `None` unless its players are being waited for.
    pub fn extend(
        &mut self,
        id: MatchId,
        deadline: Option<i64>,
        seconds: u32,
        now: i64,
    ) -> Result<(), Refusal> {
        self.require(Phase::Running)?;
        plan::check("seconds", seconds, 1..=3600)?;
        let due = self.bracket.get(id).ok_or(Refusal::NoSuchMatch)?.due;
        let deadline =
            deadline.filter(|_| due).ok_or(Refusal::MatchNotReady("Nobody is being waited for."))?;
        self.check_controls_left()?;
        let from = deadline.max(self.marks(id).extended_until).max(now);
        self.push(Change::Extended { id, until: from + i64::from(seconds) * 1000 });
        Ok(())
    }

    /// Lets a held match be called, unless its time has been extended meanwhile.
    pub fn end_hold(&mut self, attempt: Attempt, now: i64) {
        let marks = self.marks(attempt.id);
        if self.players_of(attempt).is_some() && marks.held && marks.extended_until <= now {
            self.push(Change::Featured { id: attempt.id, featured: marks.featured, held: false });
        }
    }

    /// The time to turn up is over, unless it has been extended or put off meanwhile. Whoever has come further wins.
    pub fn time_out(&mut self, attempt: Attempt, presence: [Presence; 2], now: i64) {
        let marks = self.marks(attempt.id);
        let put_off = marks.held || marks.extended_until > now || self.paused_until.is_some();
        let Some(players) = self.players_of(attempt).filter(|_| !put_off) else { return };
        let outcome = match presence[0].cmp(&presence[1]) {
            Ordering::Greater => Outcome::unplayed(players, Some(players[0]), Ending::Walkover),
            Ordering::Less => Outcome::unplayed(players, Some(players[1]), Ending::Walkover),
            Ordering::Equal => Outcome::unplayed(players, self.default_winner(players), Ending::Absent),
        };
        self.push(Change::Decided(attempt.id, outcome));
        self.refresh();
        let allowed = if attempt.id.section == Section::Arena { NO_SHOWS_IN_AN_ARENA } else { NO_SHOWS };
        for player in players {
            if self.status(player) == Status::Entered && self.no_shows_in_a_row(player) >= allowed {
                self.push(Change::Became(player, Status::Withdrawn));
            }
        }
        self.settle(now);
    }

    /// Takes back an arena's match that has not begun, so that whoever is still there can be paired anew.
    pub fn cancel(&mut self, attempt: Attempt) {
        if attempt.id.section == Section::Arena && self.players_of(attempt).is_some() {
            self.push(Change::Cancelled(attempt.id));
            self.refresh();
        }
    }

    /// `None` unless the attempt is the one that is due.
    pub(super) fn players_of(&self, attempt: Attempt) -> Option<[EntrantId; 2]> {
        self.due().find(|(due, _)| *due == attempt)?.1.pair()
    }

    fn no_shows_in_a_row(&self, player: EntrantId) -> usize {
        let latest_first = self.bracket.matches.iter().rev().filter_map(|game| game.outcome.as_ref());
        latest_first
            .filter(|outcome| outcome.players.contains(&player) && outcome.ending != Ending::Withdrawal)
            .take_while(|outcome| !outcome.was_attended_by(player))
            .count()
    }
}
