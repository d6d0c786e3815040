//! When diffs go out.
//!
//! A move may wait for two batches in all: its player's, and one at the server. Most rounds send every board on one
//! grid of 100 ms, so that a viewer gets one message for all of them. Where a player watches one board at most,
//! each board is *relayed* instead, as its batches arrive. No move waits longer for that, and it halves the messages.

use stackfeud_shared::protocol::{BATCH_TICKS, Input};
use stackfeud_shared::time::TICKS_PER_SECOND;
use stackfeud_shared::{Key, Seat, Tick};

use super::broadcast::FULL_DETAIL_SEATS;
use super::{Round, Table};
use crate::play::room::audience::Audience;

/// If the next batch is late, news goes out without it at this age, beyond its player's usual lag. Viewers show
/// it at 16.
const OLDEST_NEWS: Tick = 2 * BATCH_TICKS + 2;
/// One new piece can wait for a message to ride on. With two, the player is fast and needs the spares.
const PRESSING_PIECES: usize = 2;

/// When each kind of message is next due.
#[derive(Default)]
pub(super) struct Schedule {
    diffs: Tick,
    wells: Tick,
    heartbeat: Tick,
}

/// What one broadcast carries.
pub(super) struct Due {
    /// Those to relay, or `None` for all.
    boards: Option<[bool; 2]>,
    pub(super) wells: bool,
    /// This many new pieces are worth a message of their own.
    pub(super) pieces: usize,
    /// Everyone gets a message, even an empty one.
    pub(super) heartbeat: bool,
}

impl Due {
    fn relay(boards: [bool; 2]) -> Due {
        Due { boards: Some(boards), wells: false, pieces: PRESSING_PIECES, heartbeat: false }
    }

    pub(super) fn has_board(&self, seat: Seat) -> bool {
        self.boards.is_none_or(|boards| boards[seat.index()])
    }
}

impl Round {
    pub(super) fn next_diffs(&self) -> Tick {
        if !self.relays() {
            self.schedule.diffs
        } else if self.tables.iter().any(|table| table.authority.undelivered() >= PRESSING_PIECES) {
            0
        } else {
            self.tables.iter().filter_map(Table::news_due).fold(self.next_relayed_heartbeat(), Tick::min)
        }
    }

    pub(super) fn broadcast_if_due(&mut self, tick: Tick, audience: &mut Audience) {
        if tick < self.next_diffs() {
            return;
        }
        if !self.relays() || tick >= self.next_relayed_heartbeat() {
            return self.broadcast_all(tick, false, audience);
        }
        let is_due = |seat| self.tables.get(seat).and_then(Table::news_due).is_some_and(|due| due <= tick);
        self.broadcast(tick, Due::relay([0, 1].map(is_due)), audience);
    }

    pub(super) fn broadcast_all(&mut self, tick: Tick, flush_wells: bool, audience: &mut Audience) {
        let seats = self.tables.len();
        // Spread out in a large crowd, so that a viewer's traffic stays under 25 KB a second.
        let well_ticks = (seats as Tick * 2 / 5).max(2 * BATCH_TICKS);
        let wells =
            seats > FULL_DETAIL_SEATS && (is_due(&mut self.schedule.wells, tick, well_ticks) || flush_wells);
        let heartbeat = is_due(&mut self.schedule.heartbeat, tick, TICKS_PER_SECOND);
        self.schedule.diffs = tick + BATCH_TICKS;
        self.broadcast(tick, Due { boards: None, wells, pieces: 1, heartbeat }, audience);
    }

    /// A diff shows one state of the field and the hold, so a second lock or hold would hide the first.
    pub(super) fn make_way_for(&mut self, seat: Seat, input: &Input, tick: Tick, audience: &mut Audience) {
        let lands = || {
            !input.hashes.is_empty() || input.log.iter().any(|(_, action)| action.key() == Some(Key::Hold))
        };
        if self.tables[seat.index()].stream.has_landing() && self.relays() && lands() {
            self.broadcast(tick, Due::relay([Seat(0), Seat(1)].map(|other| other == seat)), audience);
        }
    }

    fn relays(&self) -> bool {
        self.tables.len() <= 2 && self.tables.iter().all(|table| table.authority.predicts())
    }

    /// While both boards of a duel have news, everyone hears some.
    fn next_relayed_heartbeat(&self) -> Tick {
        match &self.tables[..] {
            [one, other] => self.schedule.heartbeat.max(one.heartbeat.min(other.heartbeat)),
            _ => self.schedule.heartbeat,
        }
    }
}

impl Table {
    /// News waits for the next batch, unless it would be more than two batches old by then.
    fn news_due(&self) -> Option<Tick> {
        let board = self.authority.board();
        let oldest = self.stream.oldest_news(board)?;
        Some(if board.tick() >= oldest + BATCH_TICKS {
            0
        } else {
            oldest + self.authority.lag() + OLDEST_NEWS
        })
    }
}

fn is_due(next: &mut Tick, tick: Tick, period: Tick) -> bool {
    let due = tick >= *next;
    if due {
        *next = tick + period;
    }
    due
}
