//! How pieces turn: the kick tables, the classic systems, and the three-corner rule for T-spins.

use serde::{Deserialize, Serialize};

use crate::{Kind, Orientation, Piece, Spin, Stack, WIDTH};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Rotation {
    /// The Super Rotation System. It has no half turn.
    Srs,
    /// SRS with symmetric kicks for I, and half turns.
    SrsPlus,
    /// Clockwise in the SRS box, with no kicks.
    Centre,
    /// Clockwise about the top-left corner of the piece's tight bounding box, with no kicks.
    Corner,
    /// As `Corner`, but a turn through a wall is pushed back inside.
    Nudged,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    Clockwise = 1,
    Half = 2,
    Anticlockwise = 3,
}

/// A turn that succeeded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turned {
    pub piece: Piece,
    /// Which test fitted; 0 is the turn in place.
    pub kick: u8,
    /// What locking here would count as.
    pub spin: Spin,
}

type Kicks = &'static [(i8, i8)];

// Each table is indexed by the orientation that the piece turns from, and leaves out the test in place.
const CLOCKWISE: [Kicks; 4] = [
    &[(-1, 0), (-1, 1), (0, -2), (-1, -2)],
    &[(1, 0), (1, -1), (0, 2), (1, 2)],
    &[(1, 0), (1, 1), (0, -2), (1, -2)],
    &[(-1, 0), (-1, -1), (0, 2), (-1, 2)],
];
const ANTICLOCKWISE: [Kicks; 4] = [CLOCKWISE[2], CLOCKWISE[1], CLOCKWISE[0], CLOCKWISE[3]];
const HALF: [Kicks; 4] = [
    &[(0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)],
    &[(1, 0), (1, 2), (1, 1), (0, 2), (0, 1)],
    &[(0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)],
    &[(-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)],
];
const I_CLOCKWISE: [Kicks; 4] = [
    &[(-2, 0), (1, 0), (-2, -1), (1, 2)],
    &[(-1, 0), (2, 0), (-1, 2), (2, -1)],
    &[(2, 0), (-1, 0), (2, 1), (-1, -2)],
    &[(1, 0), (-2, 0), (1, -2), (-2, 1)],
];
const I_ANTICLOCKWISE: [Kicks; 4] = [I_CLOCKWISE[1], I_CLOCKWISE[2], I_CLOCKWISE[3], I_CLOCKWISE[0]];
const I_PLUS_CLOCKWISE: [Kicks; 4] =
    [&[(1, 0), (-2, 0), (-2, -1), (1, 2)], I_CLOCKWISE[1], I_CLOCKWISE[2], I_CLOCKWISE[3]];
const I_PLUS_ANTICLOCKWISE: [Kicks; 4] = [
    &[(-1, 0), (2, 0), (2, -1), (-1, 2)],
    &[(-1, 0), (2, 0), (-1, -2), (2, 1)],
    &[(-2, 0), (1, 0), (-2, 1), (1, -2)],
    &[(1, 0), (-2, 0), (1, 2), (-2, -1)],
];
const I_HALF: [Kicks; 4] = [&[(0, 1)], &[(1, 0)], &[(0, -1)], &[(-1, 0)]];

impl Rotation {
    /// Turns `piece`, or gives `None` where no test fits.
    pub fn turn(self, stack: &Stack, piece: Piece, turn: Turn) -> Option<Turned> {
        let turn = if self.only_clockwise() { Turn::Clockwise } else { turn };
        let in_place = self.in_place(piece, turn);
        let kicks = self.kicks(piece, turn)?;
        let (kick, &offset) = [(0, 0)]
            .iter()
            .chain(kicks)
            .enumerate()
            .find(|(_, (dx, dy))| stack.fits(in_place.moved(*dx, *dy)))?;
        let piece = in_place.moved(offset.0, offset.1);
        let deep_kick = turn != Turn::Half && matches!(offset, (1 | -1, -2));
        Some(Turned { piece, kick: kick as u8, spin: spin(stack, piece, deep_kick) })
    }

    /// Whether every turn key turns clockwise.
    pub fn only_clockwise(self) -> bool {
        !matches!(self, Rotation::Srs | Rotation::SrsPlus)
    }

    /// Whether the box that turns is the piece's tight bounding box.
    pub(crate) fn tight(self) -> bool {
        matches!(self, Rotation::Corner | Rotation::Nudged)
    }

    fn in_place(self, piece: Piece, turn: Turn) -> Piece {
        let mut turned = Piece { orientation: piece.orientation.after(turn as u8), ..piece };
        if self.tight() {
            turned = turned.moved(piece.left() - turned.left(), piece.top() - turned.top());
        }
        if self == Rotation::Nudged {
            // The left edge stays put, so only the right wall can be crossed.
            turned = turned.moved((WIDTH - 1 - turned.right()).min(0), 0);
        }
        turned
    }

    fn kicks(self, piece: Piece, turn: Turn) -> Option<Kicks> {
        let table = match (self, piece.kind, turn) {
            (Rotation::Srs, _, Turn::Half) => return None,
            (Rotation::Centre | Rotation::Corner | Rotation::Nudged, ..) | (_, Kind::O, _) => {
                return Some(&[]);
            }
            (Rotation::Srs, Kind::I, Turn::Clockwise) => &I_CLOCKWISE,
            (Rotation::Srs, Kind::I, Turn::Anticlockwise) => &I_ANTICLOCKWISE,
            (_, Kind::I, Turn::Clockwise) => &I_PLUS_CLOCKWISE,
            (_, Kind::I, Turn::Anticlockwise) => &I_PLUS_ANTICLOCKWISE,
            (_, Kind::I, Turn::Half) => &I_HALF,
            (.., Turn::Clockwise) => &CLOCKWISE,
            (.., Turn::Anticlockwise) => &ANTICLOCKWISE,
            (.., Turn::Half) => &HALF,
        };
        Some(table[piece.orientation as usize])
    }
}

fn spin(stack: &Stack, piece: Piece, deep_kick: bool) -> Spin {
    if piece.kind != Kind::T {
        return Spin::None;
    }
    // Clockwise from the top left, so that corners `n` and `n + 1` flank the nose in orientation `n`.
    let corners = [(0, 2), (2, 2), (2, 0), (0, 0)].map(|(x, y)| stack.filled(piece.x + x, piece.y + y));
    let flanked = |nose: Orientation| corners[nose as usize] && corners[nose.after(1) as usize];
    if corners.iter().filter(|&&filled| filled).count() < 3 {
        Spin::None
    } else if deep_kick || flanked(piece.orientation) {
        Spin::Full
    } else {
        Spin::Mini
    }
}
