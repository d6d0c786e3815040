//! A position on its own: what a replay hands to practice, and what a link or a fumen carries.

use serde::{Deserialize, Serialize};
use stackfeud_shared::{Board, Field, FieldError, Kind, Pieces, Rules, Setup};

/// Enough to play on for a few minutes, and few enough for a link.
const MAX_QUEUE: usize = 300;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Position {
    /// Bottom first, as in a `BoardFrame`.
    pub rows: Vec<String>,
    pub hold: Option<Kind>,
    /// The piece in play, then those that follow.
    pub queue: Pieces,
}

impl Position {
    /// With every piece that the board has been dealt, up to 300.
    pub(crate) fn of(board: &Board) -> Position {
        let pieces = board.piece().map(|piece| piece.kind).into_iter().chain(board.queue().iter().copied());
        Position { rows: board.field().rows(), hold: board.hold(), queue: pieces.take(MAX_QUEUE).collect() }
    }

    /// With only the pieces that the player can see.
    pub(crate) fn on_screen(rules: &Rules, board: &Board) -> Position {
        Position::with_next(board, rules.previews.into())
    }

    /// With the piece in play, and at most `count` after it.
    pub(crate) fn with_next(board: &Board, count: usize) -> Position {
        let mut position = Position::of(board);
        position.queue.0.truncate(usize::from(board.piece().is_some()) + count);
        position
    }

    pub(crate) fn setup(&self, rules: &Rules) -> Result<Setup, FieldError> {
        Ok(Setup {
            field: Some(Field::from_rows(rules.height, &self.rows)?),
            hold: self.hold,
            pieces: self.queue.0.iter().copied().take(MAX_QUEUE).collect(),
            ..Setup::default()
        })
    }
}
