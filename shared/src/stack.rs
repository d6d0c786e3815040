//! Which cells are filled: a bitboard small enough to copy at every node of a search.

use crate::Piece;

pub const WIDTH: i8 = 10;
pub const MAX_HEIGHT: usize = 40;

pub(crate) const FULL_ROW: u16 = (1 << WIDTH) - 1;

/// Walls, floor and ceiling count as filled. A set of rows is a `u64` with bit `y` for row `y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stack {
    pub(crate) rows: [u16; MAX_HEIGHT],
    ceiling: u8,
}

impl Stack {
    /// An empty field of `height` rows, at most [`MAX_HEIGHT`].
    pub fn new(height: u8) -> Stack {
        Stack { rows: [0; MAX_HEIGHT], ceiling: height.min(MAX_HEIGHT as u8) }
    }

    /// Bottom first; bit `x` is column `x`.
    #[inline]
    pub fn rows(&self) -> &[u16] {
        &self.rows[..self.ceiling.into()]
    }

    /// The number of rows up to the highest filled cell.
    pub fn height(&self) -> usize {
        self.rows.iter().rposition(|&row| row != 0).map_or(0, |y| y + 1)
    }

    #[inline]
    pub fn filled(&self, x: i8, y: i8) -> bool {
        !(0..WIDTH).contains(&x) || self.rows().get(y as u8 as usize).is_none_or(|row| row >> x & 1 == 1)
    }

    #[inline]
    pub fn fits(&self, piece: Piece) -> bool {
        piece.cells().iter().all(|&(x, y)| !self.filled(x, y))
    }

    /// The piece moved, if it fits there.
    #[inline]
    pub fn shifted(&self, piece: Piece, dx: i8, dy: i8) -> Option<Piece> {
        Some(piece.moved(dx, dy)).filter(|&moved| self.fits(moved))
    }

    #[inline]
    pub fn rests(&self, piece: Piece) -> bool {
        self.shifted(piece, 0, -1).is_none()
    }

    /// Where the piece lands when it falls straight down.
    pub fn dropped(&self, mut piece: Piece) -> Piece {
        while let Some(lower) = self.shifted(piece, 0, -1) {
            piece = lower;
        }
        piece
    }

    /// Fills the cells of a piece that [`fits`](Self::fits).
    pub fn place(&mut self, piece: Piece) {
        for (x, y) in piece.cells() {
            self.rows[y as usize] |= 1 << x;
        }
    }

    pub fn full_rows(&self) -> u64 {
        self.rows.iter().enumerate().fold(0, |set, (y, &row)| set | u64::from(row == FULL_ROW) << y)
    }

    /// Takes rows out; those above come down.
    pub fn remove(&mut self, rows: u64) {
        close_up(&mut self.rows, rows);
    }

    /// Pushes in a garbage row from below. False if that pushed a cell through the ceiling.
    pub fn raise(&mut self, hole: u8) -> bool {
        push_under(&mut self.rows[..self.ceiling.into()], FULL_ROW & !(1 << (hole % WIDTH as u8))) == 0
    }
}

/// Removes the set `gone` from `rows`, and leaves empty rows on top.
pub(crate) fn close_up<T: Copy + Default>(rows: &mut [T; MAX_HEIGHT], mut gone: u64) {
    while let Some(y) = gone.checked_ilog2() {
        gone ^= 1 << y;
        rows.copy_within(y as usize + 1.., y as usize);
        rows[MAX_HEIGHT - 1] = T::default();
    }
}

/// Inserts a bottom row, and returns the one that left at the top.
pub(crate) fn push_under<T: Copy>(rows: &mut [T], row: T) -> T {
    rows.rotate_right(1);
    std::mem::replace(&mut rows[0], row)
}
