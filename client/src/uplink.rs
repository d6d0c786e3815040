//! Gathers a predicted board's log into `input` messages.

use stackfeud_shared::protocol::{BATCH_TICKS, Input};
use stackfeud_shared::{Action, Board, Piece, Tick};

/// A batch closes at either size, which keeps it well inside the limit on a message.
const MAX_LOG_BYTES: usize = 2000;
const MAX_HASHES: usize = 50;

pub(crate) struct Uplink {
    /// The actions of the open tick.
    open: Vec<Action>,
    batch: Input,
    /// The batch has a lock, seen garbage or the end of the game: things that others are waiting for.
    urgent: bool,
    sent_through: Tick,
    /// Up to this tick, every move is urgent too.
    pub(crate) quick_until: Tick,
    pieces: u32,
    piece: Option<Piece>,
    ready: Vec<Input>,
}

impl Uplink {
    pub(crate) fn new(epoch: u32, board: &Board) -> Uplink {
        Uplink {
            open: Vec::new(),
            batch: Input { epoch, through: board.tick(), ..Input::default() },
            urgent: false,
            sent_through: board.tick(),
            quick_until: 0,
            pieces: board.stats().pieces,
            piece: board.piece(),
            ready: Vec::new(),
        }
    }

    pub(crate) fn record(&mut self, action: Action) {
        self.open.push(action);
    }

    /// `board` has just closed a tick.
    pub(crate) fn close(&mut self, board: &Board) {
        self.batch.through = board.tick();
        self.urgent |= board.ending().is_some() || self.open.contains(&Action::Seen);
        let moved = std::mem::replace(&mut self.piece, board.piece()) != self.piece;
        self.urgent |= moved && board.tick() <= self.quick_until;
        for action in self.open.drain(..) {
            self.batch.log.push(board.tick(), action);
        }
        if std::mem::replace(&mut self.pieces, board.stats().pieces) != self.pieces {
            self.batch.hashes.push((board.tick(), board.hash()));
            self.urgent = true;
        }
        if self.batch.log.as_str().len() >= MAX_LOG_BYTES || self.batch.hashes.len() >= MAX_HASHES {
            self.flush();
        }
    }

    /// Sends every closed tick, due or not.
    pub(crate) fn flush(&mut self) {
        let next = Input { epoch: self.batch.epoch, through: self.batch.through, ..Input::default() };
        (self.urgent, self.sent_through) = (false, next.through);
        self.ready.push(std::mem::replace(&mut self.batch, next));
    }

    /// The first tick at whose close the batch may have to go, unless a lock or garbage sends it sooner.
    pub(crate) fn next_due(&self) -> Tick {
        if self.batch.through < self.quick_until { self.batch.through + 1 } else { self.last_tick() }
    }

    fn last_tick(&self) -> Tick {
        self.sent_through + BATCH_TICKS
    }

    pub(crate) fn take_due(&mut self) -> impl Iterator<Item = Input> {
        if self.urgent || self.batch.through >= self.last_tick() {
            self.flush();
        }
        self.ready.drain(..)
    }
}
