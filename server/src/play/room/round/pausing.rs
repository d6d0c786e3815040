//! Pausing a solo game: the room's clock stops at the board's tick, and both start again from there.

use std::time::Duration;

use stackfeud_shared::protocol::{ErrorCode, Refusal, Resumed, ServerMessage};
use stackfeud_shared::{Seat, Tick};

use super::{Clock, Round};
use crate::play::room::audience::Audience;

const MAX_PAUSES: usize = 200;
/// A longer pause ends the game, which counts as it stands.
pub(super) const LONGEST_PAUSE: Duration = Duration::from_hours(1);
const RESUME_COUNTDOWN: Duration = Duration::from_millis(1500);

impl Round {
    /// `at` is the last tick that a predicting client has closed.
    pub(in crate::play::room) fn pause(
        &mut self,
        at: Option<Tick>,
        now: Duration,
        audience: &mut Audience,
    ) -> Result<(), Refusal> {
        if !self.rules.pausable || self.tables.len() > 1 {
            return Err(ErrorCode::PauseRefused.because("This game cannot be paused."));
        }
        if self.is_paused() {
            return Ok(());
        }
        if self.pauses.len() == MAX_PAUSES {
            return Err(ErrorCode::PauseRefused.because(format!("A game can be paused {MAX_PAUSES} times.")));
        }
        // A predicting board stops where its log does, which is never further ahead than a stamp may be.
        let most = at.filter(|_| self.tables[0].authority.predicts()).unwrap_or(self.clock.tick(now));
        self.run_boards(|_| 0, most, audience);
        let tick = self.tables[0].authority.board().tick();
        self.broadcast_all(tick, true, audience);
        self.clock.pause(tick, now);
        self.pauses.push((tick, 0));
        audience.broadcast(&ServerMessage::Paused);
        Ok(())
    }

    pub(in crate::play::room) fn resume(&mut self, now: Duration, audience: &mut Audience) {
        let (Some(since), Some((tick, millis))) = (self.clock.paused_since(), self.pauses.last_mut()) else {
            return;
        };
        *millis = (now - since).as_millis() as u32;
        self.clock = Clock::new(*tick, now + RESUME_COUNTDOWN);
        let countdown_ms = RESUME_COUNTDOWN.as_millis() as u32;
        audience.broadcast(&ServerMessage::Resumed(Resumed { countdown_ms, tick: *tick }));
        self.schedule = Default::default();
        if self.tables[0].authority.predicts() {
            self.send_snapshot(Seat(0), audience);
        }
    }

    pub(in crate::play::room) fn is_paused(&self) -> bool {
        self.clock.paused_since().is_some()
    }
}
