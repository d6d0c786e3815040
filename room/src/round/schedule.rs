//! When diffs go out.
//!
//! At the quick cadence a board's moves are passed on as they arrive. Otherwise a move may wait for two batches in
//! all: its player's, and one at the server. Most rounds then send every board each 100 ms, so that a viewer gets
//! one message for all of them. Where a player watches one board at most, each board is *relayed* instead, with
//! every second batch. No move waits longer for that, and it halves the messages.

use stackfeud_shared::protocol::{BATCH_TICKS, CADENCE_EASING, HEARTBEAT_TICKS, Input};
use stackfeud_shared::{Key, Seat, Tick};

use super::Round;
use super::broadcast::{Contents, FULL_DETAIL_SEATS};
use super::seat::SeatState;
use crate::audience::Audience;

/// If the next batch is late, changes go out without it at this age, beyond their player's usual lag. That is two
/// ticks before viewers would show them.
const OLDEST_CHANGE: Tick = 2 * BATCH_TICKS + 2;
/// One new piece can wait for the next diff. With two, the player is fast and needs them now.
const URGENT_PIECES: usize = 2;

/// When each kind of message is next due.
#[derive(Default)]
pub(super) struct Schedule {
    diffs: Tick,
    wells: Tick,
    heartbeat: Tick,
    /// Before this tick, moves are passed on at once.
    quick_until: Tick,
}

impl Round {
    /// The tick by which something must go out, if no more input comes.
    pub(super) fn next_diffs(&self) -> Tick {
        if !self.relays() {
            self.schedule.diffs
        } else if self.seats.iter().any(|state| state.authority.undelivered() >= URGENT_PIECES) {
            0
        } else {
            self.seats.iter().filter_map(relay_due).fold(self.next_relayed_heartbeat(), Tick::min)
        }
    }

    pub(super) fn broadcast_if_due(&mut self, tick: Tick, audience: &mut Audience) {
        if audience.is_quick() {
            self.schedule.quick_until = tick + CADENCE_EASING;
        }
        let (is_due, relays) = (tick >= self.next_diffs(), self.relays());
        if is_due && (!relays || tick >= self.next_relayed_heartbeat()) {
            return self.broadcast_all(tick, false, audience);
        }
        let goes_now = |state: &SeatState| {
            (tick < self.schedule.quick_until && state.stream.has_moves())
                || (is_due && relay_due(state).is_some_and(|due| due <= tick))
        };
        let boards: Vec<_> =
            Seat::each(&self.seats).filter(|(_, state)| goes_now(state)).map(|(seat, _)| seat).collect();
        if is_due || !boards.is_empty() {
            self.broadcast(tick, only(boards), audience);
        }
    }

    pub(super) fn broadcast_all(&mut self, tick: Tick, flush_wells: bool, audience: &mut Audience) {
        let seats = self.seats.len();
        // Spread out in a large crowd, so that a viewer's traffic stays under 25 KB a second.
        let shortest = if audience.is_quick() { BATCH_TICKS } else { 2 * BATCH_TICKS };
        let well_ticks = (seats as Tick * 2 / 5).max(shortest);
        let wells =
            seats > FULL_DETAIL_SEATS && (is_due(&mut self.schedule.wells, tick, well_ticks) || flush_wells);
        let heartbeat = is_due(&mut self.schedule.heartbeat, tick, HEARTBEAT_TICKS);
        self.schedule.diffs = tick + BATCH_TICKS;
        self.broadcast(
            tick,
            Contents { boards: self.all_seats().collect(), wells, pieces: 1, heartbeat },
            audience,
        );
    }

    /// Sends a lock or hold that is still waiting, if `input` brings another. A diff shows one state of the field
    /// and the hold, so the second would hide the first.
    pub(super) fn send_earlier_lock(
        &mut self,
        seat: Seat,
        input: &Input,
        tick: Tick,
        audience: &mut Audience,
    ) {
        let locks_or_holds = || {
            !input.hashes.is_empty() || input.log.iter().any(|(_, action)| action.key() == Some(Key::Hold))
        };
        if self.seats[seat.index()].stream.has_lock_or_hold() && self.relays() && locks_or_holds() {
            self.broadcast(tick, only(vec![seat]), audience);
        }
    }

    /// Whether every player predicts, and watches one board at most.
    fn relays(&self) -> bool {
        (self.sides.count() == 1 || self.sides.is_duel())
            && self.seats.iter().all(|state| state.authority.predicts())
    }

    /// While both boards of a duel are changing, everyone gets diffs anyway.
    fn next_relayed_heartbeat(&self) -> Tick {
        let quietest = self.seats.iter().map(|state| state.heartbeat).min().filter(|_| self.sides.is_duel());
        self.schedule.heartbeat.max(quietest.unwrap_or(0))
    }
}

fn only(boards: Vec<Seat>) -> Contents {
    Contents { boards, wells: false, pieces: URGENT_PIECES, heartbeat: false }
}

/// A change waits for the next batch, unless it would be more than two batches old by then.
fn relay_due(state: &SeatState) -> Option<Tick> {
    let oldest = state.stream.oldest_change(state.board())?;
    let second_batch_came = state.board().tick() >= oldest + BATCH_TICKS;
    Some(if second_batch_came { 0 } else { oldest + state.authority.lag() + OLDEST_CHANGE })
}

fn is_due(next: &mut Tick, tick: Tick, period: Tick) -> bool {
    let due = tick >= *next;
    if due {
        *next = tick + period;
    }
    due
}
