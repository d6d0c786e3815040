//! Every change is stored and read again, so there is an end to those that can be asked for over and over. Past it a
//! tournament still starts, plays on and finishes.

use super::Tournament;
use crate::change::{Change, Status};
use crate::matches::EntrantId;
use crate::refusal::Refusal;

/// Of one entrant, so that nobody can use up what is another's.
const MAX_RETURNS: u16 = 50;
const MAX_CONTROLS: usize = 2000;
/// Besides those, so that a script can enter every result.
const CONTROLS_PER_MATCH: usize = 2;

impl Tournament {
    pub(super) fn count(&mut self, change: &Change) {
        match change {
            Change::Became(entrant, Status::Entered) => self.entrants[entrant.index()].returns += 1,
            Change::Planned(_)
            | Change::Ordered(_)
            | Change::Reset(_)
            | Change::Featured { .. }
            | Change::Extended { .. }
            | Change::Paused { until: Some(_) } => self.controls_used += 1,
            _ => {}
        }
    }

    pub(super) fn check_may_return(&self, entrant: EntrantId) -> Result<(), Refusal> {
        if self.entrants[entrant.index()].returns >= MAX_RETURNS {
            return Err(Refusal::Full(MAX_RETURNS.into(), "returns of one entrant"));
        }
        Ok(())
    }

    pub(super) fn check_controls_left(&self) -> Result<(), Refusal> {
        let most = MAX_CONTROLS + CONTROLS_PER_MATCH * self.bracket.matches.len();
        if self.controls_used >= most {
            return Err(Refusal::Full(most, "changes by its organisers"));
        }
        Ok(())
    }
}
