//! Pausing a game that only one person plays: the room's clock stops, and starts again from where it stood.

use std::time::Duration;

use stackfeud_shared::protocol::{ErrorCode, LEAD_ALLOWANCE, Refusal, Resumed, ServerMessage};
use stackfeud_shared::{Seat, Tick};

use super::Round;
use super::clock::Clock;
use crate::audience::Audience;

const MAX_PAUSES: usize = 200;
/// A longer pause ends the game, which counts as it stands.
pub(super) const LONGEST_PAUSE: Duration = Duration::from_hours(1);
const RESUME_COUNTDOWN: Duration = Duration::from_millis(1500);

impl Round {
    /// `at` is the last tick that a predicting client has closed.
    pub(crate) fn pause(
        &mut self,
        seat: Seat,
        at: Option<Tick>,
        now: Duration,
        audience: &mut Audience,
    ) -> Result<(), Refusal> {
        let state = &self.seats[seat.index()];
        if !state.terms.may_pause {
            return Err(ErrorCode::PauseRefused.because("This game cannot be paused."));
        }
        if self.is_paused() {
            return Ok(());
        }
        if self.pauses.len() == MAX_PAUSES {
            return Err(ErrorCode::PauseRefused.because(format!("A game can be paused {MAX_PAUSES} times.")));
        }
        // A predicting board stops where its log does, which is never further ahead than a stamp may be.
        let latest = self.clock.tick(now);
        let most =
            at.filter(|_| state.authority.predicts()).map_or(latest, |at| at.min(latest + LEAD_ALLOWANCE));
        self.run_boards(|_| 0, most, audience);
        let tick = self.seats.iter().map(|state| state.board().tick()).max().unwrap_or(0);
        self.broadcast_all(tick, true, audience);
        self.clock.pause(tick, now);
        self.pauses.push((tick, 0));
        audience.broadcast(ServerMessage::Paused);
        Ok(())
    }

    pub(crate) fn resume(&mut self, now: Duration, audience: &mut Audience) {
        let (Some(since), Some((tick, millis))) = (self.clock.paused_since(), self.pauses.last_mut()) else {
            return;
        };
        *millis = (now - since).as_millis() as u32;
        self.clock = Clock::new(*tick, now + RESUME_COUNTDOWN);
        let countdown_ms = RESUME_COUNTDOWN.as_millis() as u32;
        audience.broadcast(ServerMessage::Resumed(Resumed { countdown_ms, tick: *tick }));
        self.schedule = Default::default();
        for seat in self.all_seats() {
            if self.seats[seat.index()].authority.predicts() {
                self.send_snapshot(seat, audience);
            }
        }
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.clock.paused_since().is_some()
    }
}
