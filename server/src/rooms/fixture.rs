//! The line between a tournament and the room of one of its matches.

use stackfeud_room::{Finished, FixtureReport, FixtureStage, Room};
use stackfeud_shared::protocol::{ErrorCode, RoomCode};
use stackfeud_tournament::{Attempt, Played};
use tokio::sync::watch;

use super::handle::RoomHandle;
use crate::store::{MatchResult, TournamentId};

/// The tournament's end. Dropping it stops the match, unless that is over.
pub(crate) struct FixtureRoom {
    reports: watch::Receiver<FixtureReport>,
    /// After `reports`, so that the room finds those gone when this wakes it.
    room: WakeOnDrop,
}

struct WakeOnDrop(RoomHandle);

/// The room's end. It goes on with the result, until the store has answered.
pub(super) struct Reporter {
    tournament: TournamentId,
    attempt: Attempt,
    reports: watch::Sender<FixtureReport>,
}

impl FixtureRoom {
    pub(crate) fn code(&self) -> &RoomCode {
        &self.room.0.code
    }

    pub(crate) fn report(&self) -> FixtureReport {
        *self.reports.borrow()
    }

    /// Nothing more will come of it: any result that it had is in the store.
    pub(crate) fn is_done(&self) -> bool {
        self.reports.has_changed().is_err()
    }
}

impl Drop for WakeOnDrop {
    fn drop(&mut self) {
        self.0.wake();
    }
}

impl Reporter {
    /// Also gives what makes the other end, once there is a room.
    pub(super) fn new(
        tournament: TournamentId,
        attempt: Attempt,
    ) -> (Reporter, impl FnOnce(RoomHandle) -> FixtureRoom) {
        let (reports, receiver) = watch::channel(FixtureReport::default());
        (Reporter { tournament, attempt, reports }, |room| FixtureRoom {
            reports: receiver,
            room: WakeOnDrop(room),
        })
    }

    /// Tells the tournament how the match stands, or closes the room if the tournament no longer wants to know.
    pub(super) fn follow(&self, room: &mut Room) {
        if room.fixture_report().is_some_and(|report| self.reports.send(report).is_err()) {
            let why = "This match has been stopped. Its tournament says what comes next.";
            room.close(&ErrorCode::MatchStopped.because(why));
        }
    }

    /// `None` for a match that both players walked away from.
    pub(super) fn result(&self, finished: &Finished, finished_at: i64) -> Option<MatchResult> {
        let FixtureReport { stage: FixtureStage::Over { winner }, score, .. } = *self.reports.borrow() else {
            return None;
        };
        let played = Played::new(winner, score, finished.result.replay.clone(), finished_at);
        Some(MatchResult { tournament: self.tournament.clone(), attempt: self.attempt, played })
    }
}
