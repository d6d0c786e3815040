//! A piece as the page paints it.

use serde::Serialize;
use stackfeud_shared::{Kind, Piece};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct PieceFrame {
    pub kind: Kind,
    /// `[x, y]`, from the bottom left.
    pub cells: [(i8, i8); 4],
}

impl From<Piece> for PieceFrame {
    fn from(piece: Piece) -> PieceFrame {
        PieceFrame { kind: piece.kind, cells: piece.cells() }
    }
}
