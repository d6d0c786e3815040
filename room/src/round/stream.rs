//! What viewers have been told of one board, and what has happened to it since.

use stackfeud_shared::protocol::{BoardDiff, BoardView, ClearReport, Move, Well};
use stackfeud_shared::{Board, Event, Field, Piece, Rules, Seat, Tick};

/// A board that catches up after a stall runs many ticks at once. Viewers get only the last moves of those.
const MAX_MOVES: usize = 32;

pub(super) struct Stream {
    seat: Seat,
    // The full-detail stream.
    shown: BoardView,
    shown_tick: Tick,
    shown_lag: Tick,
    shown_hard_clears: u16,
    unsent: BoardDiff,
    /// The tick of the first of its moves.
    first_move: Option<Tick>,
    piece: Option<Piece>,
    // The summary stream.
    well: Field,
    well_pending: u32,
}

impl Stream {
    pub(super) fn new(seat: Seat, rules: &Rules, board: &Board) -> Stream {
        Stream {
            seat,
            shown: BoardView::of(rules, board),
            shown_tick: board.tick(),
            shown_lag: 0,
            shown_hard_clears: 0,
            unsent: BoardDiff::default(),
            first_move: None,
            piece: board.piece(),
            well: *board.field(),
            well_pending: 0,
        }
    }

    /// `board` has just closed a tick in which `events` happened.
    pub(super) fn note_tick(&mut self, board: &Board, events: &[Event]) {
        for event in events {
            if matches!(event, Event::Locked { .. } | Event::Held | Event::Cleared { .. }) {
                self.unsent.at = Some(board.tick());
            }
            if let Event::Cleared { clear, rows, .. } = *event {
                self.unsent.clears.push(ClearReport::new(clear, rows));
            }
        }
        if std::mem::replace(&mut self.piece, board.piece()) != self.piece {
            if self.unsent.moves.len() == MAX_MOVES {
                self.unsent.moves.remove(0);
            }
            self.unsent.moves.extend(self.piece.map(|piece| Move::new(board.tick(), piece)));
            self.first_move = self.unsent.moves.first().map(|first| first.0);
        }
    }

    pub(super) fn note_attack(&mut self, target: Seat, lines: u16) {
        self.unsent.attacks.push((target, lines));
    }

    /// The tick of the oldest change that viewers may not have been told of.
    pub(super) fn oldest_change(&self, board: &Board) -> Option<Tick> {
        let stamped = self.first_move.into_iter().chain(self.unsent.at).min();
        stamped.or((board.tick() > self.shown_tick).then_some(self.shown_tick + 1))
    }

    pub(super) fn has_moves(&self) -> bool {
        self.first_move.is_some() || self.has_lock_or_hold()
    }

    pub(super) fn has_lock_or_hold(&self) -> bool {
        self.unsent.at.is_some()
    }

    /// Moves the full-detail stream on to `board`. Gives the diff if it is `wanted` and not empty.
    pub(super) fn take_diff(
        &mut self,
        rules: &Rules,
        board: &Board,
        lag: Tick,
        wanted: bool,
    ) -> Option<BoardDiff> {
        let old = std::mem::replace(&mut self.shown, BoardView::of(rules, board));
        (self.shown_tick, self.first_move) = (board.tick(), None);
        self.shown_hard_clears = board.chain().difficult;
        let BoardDiff { moves, at, clears, attacks, .. } = std::mem::take(&mut self.unsent);
        let lag = Some(lag).filter(|&lag| std::mem::replace(&mut self.shown_lag, lag) != lag);
        let diff = wanted.then(|| BoardDiff {
            moves,
            at,
            clears,
            attacks,
            lag,
            ..self.shown.diff_from(&old, self.seat)
        });
        diff.filter(|diff| *diff != BoardDiff { seat: self.seat, ..BoardDiff::default() })
    }

    pub(super) fn take_well(&mut self, board: &Board) -> Option<Well> {
        if self.well == *board.field() && self.well_pending == board.pending() {
            return None;
        }
        let old = std::mem::replace(&mut self.well, *board.field());
        self.well_pending = board.pending();
        Some(Well::new(self.seat, &self.well, Some(&old), self.well_pending))
    }

    /// The whole board as the full-detail stream last left it, for a viewer who joins that stream.
    pub(super) fn opening_diff(&self, rules: &Rules, tick: Tick) -> BoardDiff {
        BoardDiff {
            reset: true,
            moves: self.shown.piece.map(|piece| Move::new(tick, piece)).into_iter().collect(),
            lag: Some(self.shown_lag),
            ..self.shown.diff_from(&BoardView::empty(rules), self.seat)
        }
    }

    /// The length of the back-to-back chain that goes with the opening diff.
    pub(super) fn opening_chain(&self) -> u16 {
        self.shown_hard_clears
    }

    pub(super) fn opening_well(&self) -> Well {
        Well::new(self.seat, &self.well, None, self.well_pending)
    }
}
