//! The player's own board, run ahead of any server: it takes actions at once and closes ticks by a clock.

use std::collections::VecDeque;

use stackfeud_shared::{Action, Board, Ending, Event, Garbage, Key, Pieces, Relief, Rules};

use crate::clock::Clock;
use crate::uplink::Uplink;

/// Presses that can wait for a later tick. More than this are dropped.
const MAX_BACKLOG: usize = 256;

pub(crate) struct Pilot {
    pub(crate) rules: Rules,
    board: Board,
    /// Presses that their own tick had no room for.
    backlog: VecDeque<Action>,
    /// Not yet turned into effects.
    pub(crate) events: Vec<Event>,
    /// Absent where no server is listening.
    pub(crate) uplink: Option<Uplink>,
    /// The time that the board has been run to.
    pub(crate) time: f64,
    /// Where there is undo: the board as it stood just after each lock.
    pub(crate) after_locks: Option<Vec<Board>>,
}

impl Pilot {
    pub(crate) fn new(rules: Rules, board: Board, uplink: Option<Uplink>, time: f64) -> Pilot {
        Pilot { rules, board, backlog: VecDeque::new(), events: Vec::new(), uplink, time, after_locks: None }
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    /// When the open tick closes, unless the board cannot go on.
    pub(crate) fn next_close(&self, clock: &Clock) -> Option<f64> {
        self.can_run().then(|| clock.time_of(self.board.tick() + 1))
    }

    pub(crate) fn close_tick(&mut self) {
        let pieces = self.board.stats().pieces;
        self.board.close_tick(&self.rules, &mut self.events);
        self.note_lock(pieces);
        if let Some(uplink) = &mut self.uplink {
            uplink.close(&self.board);
        }
        self.drain_backlog();
    }

    /// Applies the action now or, if the tick is full, in the first that has room.
    pub(crate) fn press(&mut self, action: Action) {
        if self.backlog.len() < MAX_BACKLOG {
            self.backlog.push_back(action);
        }
        self.drain_backlog();
    }

    /// Repeats `key` if that would change anything and the tick has room, so held keys never swell the log.
    pub(crate) fn repeat(&mut self, key: Key) -> bool {
        let Some(piece) = self.board.piece() else { return false };
        let stack = self.board.field().stack();
        let useful = match key {
            Key::Left => stack.shifted(piece, -1, 0).is_some(),
            Key::Right => stack.shifted(piece, 1, 0).is_some(),
            Key::SoftDrop | Key::SonicDrop => !stack.rests(piece) || self.board.locks(&self.rules, key),
            _ => true,
        };
        useful && self.backlog.is_empty() && self.can_run() && self.apply(Action::Repeat(key))
    }

    pub(crate) fn deal(&mut self, pieces: &Pieces) {
        self.board.deal(pieces);
        self.drain_backlog();
    }

    pub(crate) fn see(&mut self, garbage: Garbage) {
        self.board.offer(garbage);
        self.apply(Action::Seen);
    }

    pub(crate) fn see_relief(&mut self, relief: Relief) {
        self.board.offer_relief(relief);
        self.apply(Action::Seen);
    }

    pub(crate) fn end(&mut self, ending: Ending) {
        self.board.end(ending, &mut self.events);
    }

    /// With an empty queue the next lock would need a piece that only the dealer knows, so the board waits.
    fn can_run(&self) -> bool {
        self.board.ending().is_none() && !self.board.queue().is_empty()
    }

    fn note_lock(&mut self, pieces_before: u32) {
        if let Some(boards) = self.after_locks.as_mut().filter(|_| self.board.stats().pieces != pieces_before)
        {
            boards.push(self.board.clone());
        }
    }

    fn drain_backlog(&mut self) {
        while let Some(&action) = self.backlog.front()
            && self.can_run()
            && self.apply(action)
        {
            self.backlog.pop_front();
        }
    }

    fn apply(&mut self, action: Action) -> bool {
        let pieces = self.board.stats().pieces;
        if !self.board.apply(&self.rules, action, &mut self.events) {
            return false;
        }
        self.note_lock(pieces);
        if let Some(uplink) = &mut self.uplink {
            uplink.record(action);
        }
        if self.board.ending().is_some() {
            // Nothing more can happen in this tick, and the server is waiting to hear of it.
            self.close_tick();
        }
        true
    }
}
