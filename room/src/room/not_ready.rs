//! Starting without the players who are not ready: at the host's word, or when they have held it up too long.

use std::time::Duration;

use stackfeud_shared::protocol::{ErrorCode, MemberId, Refusal};

use super::Room;
use crate::kind::Admission;

/// How long players who are not ready can keep others from a match that could start without them.
const IDLE_SEAT: Duration = Duration::from_secs(90);

/// A match is being held up. The clock starts again while the room still fills, and when the host acts.
#[derive(Clone, Copy)]
pub(super) struct HoldUp {
    since: Duration,
    most_players: usize,
}

impl HoldUp {
    pub(super) fn ends(self) -> Duration {
        self.since + IDLE_SEAT
    }
}

impl Room {
    /// Makes spectators of those who have held a match up for too long.
    pub(super) fn bench_the_unready(&mut self, now: Duration) {
        if self.is_held_up() && self.hold_up.take_if(|hold_up| hold_up.ends() <= now).is_some() {
            self.unready_players().into_iter().for_each(|id| self.lobby.stand(id));
            self.touch(now);
        }
        let most_players = self.lobby.players().count();
        let running = self.hold_up.filter(|hold_up| most_players <= hold_up.most_players);
        let hold_up = self.is_held_up().then(|| running.unwrap_or(HoldUp { since: now, most_players }));
        // The roster carries the countdown.
        if std::mem::replace(&mut self.hold_up, hold_up).map(HoldUp::ends) != hold_up.map(HoldUp::ends) {
            self.roster.mark_stale();
        }
    }

    /// Bots are always ready, so only a person's waiting counts.
    fn is_held_up(&self) -> bool {
        if self.is_busy() || self.draining || self.kind.admission != Admission::Anyone {
            return false;
        }
        let mut waiting = self.lobby.queue();
        waiting.extend(self.lobby.players().filter(|player| player.ready));
        self.lobby.has_sides(waiting.iter().copied(), self.kind.sides.fewest)
            && waiting.iter().any(|member| !member.identity.bot)
            && self.lobby.players().any(|player| !player.ready)
    }

    /// The host's start: those who are not ready watch, and the queue waits for the next match.
    pub(super) fn start_with_the_ready(&mut self, host: MemberId, now: Duration) -> Result<(), Refusal> {
        self.settle_lineup();
        let unready: Vec<_> = self.unready_players().into_iter().filter(|&id| id != host).collect();
        if self.lobby.players().count() - unready.len() < self.kind.sides.fewest {
            return Err(ErrorCode::NotAllowed.because("A match needs two players who are ready."));
        }
        let ready = self.lobby.players().filter(|player| !unready.contains(&player.id));
        if !self.lobby.has_sides(ready, self.kind.sides.fewest) {
            return Err(ErrorCode::OneTeam.because("A match needs players who are ready on two teams."));
        }
        self.lobby.hold_seats();
        unready.into_iter().for_each(|id| self.lobby.stand(id));
        self.lobby.get_mut(host)?.ready = true;
        self.start_if_ready(now);
        self.lobby.set_seats(self.kind.seats());
        Ok(())
    }

    fn unready_players(&self) -> Vec<MemberId> {
        self.lobby.players().filter(|player| !player.ready).map(|player| player.id).collect()
    }
}
