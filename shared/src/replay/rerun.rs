//! Running one board of a replay again.

use super::{BoardRecord, Round, SeatRecord};
use crate::log::Cursor;
use crate::{Action, Board, Event, Handicaps, Rules, Setup, Tick};

/// A board part of the way through its record. Clone one to keep a point to seek to.
#[derive(Clone, Debug)]
pub struct Rerun {
    board: Board,
    cursor: Cursor,
    next: Option<(Tick, Action)>,
    finished: bool,
}

impl Rerun {
    /// `record` is one of `round`'s boards, and the one to pass to [`step`](Self::step).
    pub fn new(rules: &Rules, round: &Round, record: &BoardRecord) -> Rerun {
        Rerun::with(rules, round, record, None)
    }

    pub(super) fn with(
        rules: &Rules,
        round: &Round,
        record: &BoardRecord,
        seat: Option<&SeatRecord>,
    ) -> Rerun {
        let setup = Setup {
            pieces: round.pieces.clone(),
            dig_holes: round.dig_holes.clone(),
            duel: round.boards.len() == 2,
            ..Setup::default()
        };
        let handicaps = seat.map_or(Handicaps::of_attack(record.handicap), |seat| seat.handicaps);
        let mut board = Board::handicapped(rules, handicaps, setup);
        seat.into_iter().flat_map(|seat| &seat.relief).for_each(|&relief| board.offer_relief(relief));
        record.garbage.iter().for_each(|&garbage| board.offer(garbage));
        let mut cursor = Cursor::default();
        Rerun { board, next: record.log.read(&mut cursor), cursor, finished: false }
    }

    /// Runs the next tick. Returns false once the record has no more, and has been given its ending.
    pub fn step(&mut self, rules: &Rules, record: &BoardRecord, events: &mut Vec<Event>) -> bool {
        if self.finished {
            return false;
        }
        // The last open tick never closes, but garbage may have been seen in it.
        while let Some((_, action)) = self.next.filter(|&(tick, _)| tick <= self.board.tick() + 1) {
            self.board.apply(rules, action, events);
            self.next = record.log.read(&mut self.cursor);
        }
        let before = self.board.tick();
        if before < record.ticks {
            self.board.close_tick(rules, events);
        }
        self.finished = self.board.tick() == before;
        if let Some(ending) = record.ending.filter(|ending| self.finished && ending.is_imposed()) {
            self.board.end(ending, events);
        }
        !self.finished
    }

    pub fn board(&self) -> &Board {
        &self.board
    }
}
