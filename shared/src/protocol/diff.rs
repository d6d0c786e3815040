//! A board as others see it, and the two streams of changes that keep their copy whole.

use serde::{Deserialize, Serialize};

use super::is_default;
use crate::{
    Board, Clear, Field, FieldError, Kind, MAX_HEIGHT, Orientation, Piece, Pieces, Rules, Seat, Stats, Tick,
    WIDTH,
};

/// Sent within 200 ms of a change, and at least twice a second.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Diff {
    /// The room's tick, by which predicting clients set their clocks.
    pub tick: Tick,
    /// Milliseconds from the close of that tick until this was sent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ms: u8,
    /// Full detail. A predicting seat's own board is never among them.
    pub boards: Vec<BoardDiff>,
    /// The small wells of a crowd.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub wells: Vec<Well>,
    /// More pieces for a predicting seat's queue.
    #[serde(default, skip_serializing_if = "Pieces::is_empty")]
    pub deal: Pieces,
}

/// Only what changed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(optional_fields))]
#[serde(default)]
pub struct BoardDiff {
    pub seat: Seat,
    /// Start from an empty board: this is the first diff of a stream.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reset: bool,
    /// Where the piece stood at the end of each tick in which it moved. The last is where it is now.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub moves: Vec<Move>,
    /// The tick of the last lock or hold among the changes: when a viewer should show the fields below.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<Tick>,
    /// Ticks by which this board's log trails the room at best: its player's round trip.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lag: Option<Tick>,
    /// `[y, row]`, with y from the bottom.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rows: Vec<(u8, String)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub clears: Vec<ClearReport>,
    /// `[target, lines]`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub attacks: Vec<(Seat, u16)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hold: Option<Kind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hold_used: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<Pieces>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lines: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pieces: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attack: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dug: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub keys: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub faults: Option<u32>,
    /// Lines on the garbage meter, and how many of them can rise.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pending: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ripe: Option<u32>,
}

/// `[tick, kind, quarter turns clockwise from spawn, x, y]`, where x and y are the bottom left of the box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Move(pub Tick, Kind, u8, i8, i8);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct ClearReport {
    pub clear: Clear,
    /// Where the rows were before they went.
    pub rows: Vec<u8>,
}

/// `[seat, pending, y, cells]`: from row `y` up the field is now `cells`, ten to a row, and empty above them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Well(pub Seat, u32, u8, String);

/// What spectators may know of a board: the previews, but no spares and no holes to come.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardView {
    pub field: Field,
    pub piece: Option<Piece>,
    pub hold: Option<Kind>,
    pub hold_used: bool,
    pub next: Pieces,
    /// Without `cancelled` and `risen`, which only the result reports.
    pub stats: Stats,
    pub level: u32,
    pub pending: u32,
    pub ripe: u32,
}

impl Move {
    pub fn new(tick: Tick, piece: Piece) -> Move {
        Move(tick, piece.kind, piece.orientation as u8, piece.x, piece.y)
    }

    pub fn piece(self) -> Piece {
        Piece { kind: self.1, orientation: Orientation::North.after(self.2), x: self.3, y: self.4 }
    }
}

impl ClearReport {
    /// From the set of rows in [`Event::Cleared`](crate::Event::Cleared).
    pub fn new(clear: Clear, rows: u64) -> ClearReport {
        ClearReport { clear, rows: (0..MAX_HEIGHT as u8).filter(|y| rows >> y & 1 == 1).collect() }
    }
}

impl BoardView {
    /// What every stream starts from.
    pub fn empty(rules: &Rules) -> BoardView {
        BoardView {
            field: Field::new(rules.height),
            piece: None,
            hold: None,
            hold_used: false,
            next: Pieces::default(),
            stats: Stats::default(),
            level: 0,
            pending: 0,
            ripe: 0,
        }
    }

    pub fn of(rules: &Rules, board: &Board) -> BoardView {
        BoardView {
            field: *board.field(),
            piece: board.piece(),
            hold: board.hold(),
            hold_used: board.hold_used(),
            next: board.previews(rules),
            stats: Stats { cancelled: 0, risen: 0, ..*board.stats() },
            level: board.level(),
            pending: board.pending(),
            ripe: board.ripe(),
        }
    }

    /// Everything but the piece and the events, which only whoever ran the ticks between can tell.
    pub fn diff_from(&self, old: &BoardView, seat: Seat) -> BoardDiff {
        let changed = |figure: fn(&BoardView) -> u32| Some(figure(self)).filter(|&new| new != figure(old));
        BoardDiff {
            seat,
            rows: self.field.changed_rows(&old.field).map(|y| (y as u8, self.field.row(y))).collect(),
            hold: self.hold.filter(|_| self.hold != old.hold),
            hold_used: Some(self.hold_used).filter(|&used| used != old.hold_used),
            next: (self.next != old.next).then(|| self.next.clone()),
            score: changed(|view| view.stats.score),
            lines: changed(|view| view.stats.lines),
            level: changed(|view| view.level),
            pieces: changed(|view| view.stats.pieces),
            attack: changed(|view| view.stats.attack),
            dug: changed(|view| view.stats.dug),
            keys: changed(|view| view.stats.keys),
            faults: changed(|view| view.stats.faults),
            pending: changed(|view| view.pending),
            ripe: changed(|view| view.ripe),
            ..BoardDiff::default()
        }
    }

    pub fn apply(&mut self, rules: &Rules, diff: &BoardDiff) -> Result<(), FieldError> {
        if diff.reset {
            *self = BoardView::empty(rules);
        }
        self.piece = diff.moves.last().map(|last| last.piece()).or(self.piece);
        self.hold = diff.hold.or(self.hold);
        self.hold_used = diff.hold_used.unwrap_or(self.hold_used);
        if let Some(next) = &diff.next {
            self.next.clone_from(next);
        }
        for (figure, new) in [
            (&mut self.stats.score, diff.score),
            (&mut self.stats.lines, diff.lines),
            (&mut self.level, diff.level),
            (&mut self.stats.pieces, diff.pieces),
            (&mut self.stats.attack, diff.attack),
            (&mut self.stats.dug, diff.dug),
            (&mut self.stats.keys, diff.keys),
            (&mut self.stats.faults, diff.faults),
            (&mut self.pending, diff.pending),
            (&mut self.ripe, diff.ripe),
        ] {
            *figure = new.unwrap_or(*figure);
        }
        diff.rows.iter().try_for_each(|(y, row)| self.field.set_row((*y).into(), row))
    }

    pub fn apply_well(&mut self, Well(_, pending, from, cells): &Well) -> Result<(), FieldError> {
        self.pending = *pending;
        let mut rows = cells.as_bytes().chunks(WIDTH as usize);
        (usize::from(*from)..self.field.stack().rows().len()).try_for_each(|y| {
            let row =
                std::str::from_utf8(rows.next().unwrap_or_default()).map_err(|_| FieldError::BadRow(y))?;
            self.field.set_row(y, row)
        })
    }
}

impl Well {
    /// The change from `old` to `field`; without `old`, the whole of it.
    pub fn new(seat: Seat, field: &Field, old: Option<&Field>, pending: u32) -> Well {
        let from = old.map_or(0, |old| field.changed_rows(old).next().unwrap_or(MAX_HEIGHT));
        Well(seat, pending, from as u8, (from..field.stack().height()).map(|y| field.row(y)).collect())
    }
}
