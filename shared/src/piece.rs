//! The seven pieces and where one stands. x runs from the left, y from the bottom.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub enum Kind {
    I,
    O,
    T,
    J,
    L,
    S,
    Z,
}

impl Kind {
    pub const ALL: [Kind; 7] = [Kind::I, Kind::O, Kind::T, Kind::J, Kind::L, Kind::S, Kind::Z];

    pub fn letter(self) -> char {
        b"IOTJLSZ"[self as usize].into()
    }

    pub fn from_letter(letter: char) -> Option<Kind> {
        Kind::ALL.into_iter().find(|kind| kind.letter() == letter)
    }

    /// The side of the square that the piece turns in.
    pub(crate) const fn box_size(self) -> i8 {
        match self {
            Kind::I => 4,
            Kind::O => 2,
            _ => 3,
        }
    }
}

/// `North` is the spawn orientation; the others follow clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Orientation {
    North,
    East,
    South,
    West,
}

impl Orientation {
    pub const ALL: [Orientation; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The orientation that many clockwise quarter turns on.
    pub fn after(self, quarters: u8) -> Orientation {
        Self::ALL[(self as usize + usize::from(quarters)) % 4]
    }
}

/// A piece in the field. `x` and `y` locate the bottom-left corner of its box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Piece {
    pub kind: Kind,
    pub orientation: Orientation,
    pub x: i8,
    pub y: i8,
}

type Cells = [(i8, i8); 4];

const NORTH: [Cells; 7] = [
    [(0, 2), (1, 2), (2, 2), (3, 2)],
    [(0, 0), (1, 0), (0, 1), (1, 1)],
    [(0, 1), (1, 1), (2, 1), (1, 2)],
    [(0, 1), (1, 1), (2, 1), (0, 2)],
    [(0, 1), (1, 1), (2, 1), (2, 2)],
    [(0, 1), (1, 1), (1, 2), (2, 2)],
    [(1, 1), (2, 1), (0, 2), (1, 2)],
];

static SHAPES: [[Cells; 4]; 7] = {
    let mut shapes = [[[(0, 0); 4]; 4]; 7];
    let mut n = 0;
    while n < 7 * 4 * 4 {
        let (kind, turns, cell) = (n / 16, n / 4 % 4, n % 4);
        shapes[kind][turns][cell] = if turns == 0 {
            NORTH[kind][cell]
        } else {
            let (x, y) = shapes[kind][turns - 1][cell];
            (y, Kind::ALL[kind].box_size() - 1 - x)
        };
        n += 1;
    }
    shapes
};

impl Piece {
    /// The piece that covers exactly `cells`, in any order, if there is one.
    pub fn covering(kind: Kind, orientation: Orientation, mut cells: Cells) -> Option<Piece> {
        let mut shape = Piece { kind, orientation, x: 0, y: 0 }.cells();
        shape.sort_unstable();
        cells.sort_unstable();
        let piece = Piece { kind, orientation, x: 0, y: 0 }
            .moved(cells[0].0.wrapping_sub(shape[0].0), cells[0].1.wrapping_sub(shape[0].1));
        piece.cells().iter().all(|cell| cells.contains(cell)).then_some(piece)
    }

    #[inline]
    pub fn cells(self) -> Cells {
        SHAPES[self.kind as usize][self.orientation as usize]
            .map(|(x, y)| (self.x.wrapping_add(x), self.y.wrapping_add(y)))
    }

    #[inline]
    #[must_use]
    pub fn moved(self, dx: i8, dy: i8) -> Piece {
        Piece { x: self.x.wrapping_add(dx), y: self.y.wrapping_add(dy), ..self }
    }

    pub fn left(self) -> i8 {
        self.cells().iter().fold(i8::MAX, |least, cell| least.min(cell.0))
    }

    pub fn right(self) -> i8 {
        self.cells().iter().fold(i8::MIN, |most, cell| most.max(cell.0))
    }

    pub fn bottom(self) -> i8 {
        self.cells().iter().fold(i8::MAX, |least, cell| least.min(cell.1))
    }

    pub fn top(self) -> i8 {
        self.cells().iter().fold(i8::MIN, |most, cell| most.max(cell.1))
    }
}

/// A run of pieces, written as their letters: `"TILJ"`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(type = "string"))]
#[serde(into = "String", try_from = "String")]
pub struct Pieces(pub VecDeque<Kind>);

impl Pieces {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl FromIterator<Kind> for Pieces {
    fn from_iter<T: IntoIterator<Item = Kind>>(kinds: T) -> Self {
        Self(kinds.into_iter().collect())
    }
}

impl From<Pieces> for String {
    fn from(pieces: Pieces) -> String {
        pieces.0.into_iter().map(Kind::letter).collect()
    }
}

impl TryFrom<String> for Pieces {
    type Error = &'static str;

    fn try_from(letters: String) -> Result<Self, Self::Error> {
        letters.chars().map(Kind::from_letter).collect::<Option<_>>().ok_or("pieces are the letters IOTJLSZ")
    }
}
