//! The locked cells with their colours, and their text form.
//!
//! A row is ten characters: `.` is empty, `G` garbage, and a letter a cell of that piece. Where two
//! pieces of one kind touch, one is in lower case, so equal neighbours can be drawn as one shape.

use serde::{Deserialize, Serialize};

use crate::stack::{close_up, push_under};
use crate::{MAX_HEIGHT, Piece, Stack, WIDTH};

/// Indexed by a cell's four bits.
const LETTERS: &[u8; 16] = b".IOTJLSZGiotjlsz";
const GARBAGE: u64 = 8;
const LOWER_CASE: u64 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Written", try_from = "Written")]
pub struct Field {
    stack: Stack,
    paint: [u64; MAX_HEIGHT],
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FieldError {
    #[error("row {0} is above the field")]
    TooHigh(usize),
    #[error("row {0} is not up to ten of the characters .GIOTJLSZ")]
    BadRow(usize),
}

impl Field {
    pub fn new(height: u8) -> Field {
        Field { stack: Stack::new(height), paint: [0; MAX_HEIGHT] }
    }

    /// Reads rows, bottom first. `X` is accepted for garbage, and a short row ends in empty cells.
    pub fn from_rows<S: AsRef<str>>(
        height: u8,
        rows: impl IntoIterator<Item = S>,
    ) -> Result<Field, FieldError> {
        let mut field = Field::new(height);
        rows.into_iter().enumerate().try_for_each(|(y, row)| field.set_row(y, row.as_ref()))?;
        Ok(field)
    }

    pub fn stack(&self) -> &Stack {
        &self.stack
    }

    /// Row `y` as text; rows above the field are empty.
    pub fn row(&self, y: usize) -> String {
        (0..WIDTH).map(|x| char::from(LETTERS[self.cell(x, y as i8) as usize])).collect()
    }

    /// Every row up to the top of the stack, bottom first.
    pub fn rows(&self) -> Vec<String> {
        (0..self.stack.height()).map(|y| self.row(y)).collect()
    }

    pub(crate) fn set_row(&mut self, y: usize, text: &str) -> Result<(), FieldError> {
        if y >= self.stack.rows().len() {
            return Err(FieldError::TooHigh(y));
        }
        if text.len() > WIDTH as usize {
            return Err(FieldError::BadRow(y));
        }
        let (mut filled, mut paint) = (0, 0);
        for (x, letter) in text.bytes().enumerate() {
            let letter = if letter == b'X' { b'G' } else { letter };
            let cell = LETTERS.iter().position(|&known| known == letter).ok_or(FieldError::BadRow(y))?;
            filled |= u16::from(cell != 0) << x;
            paint |= (cell as u64) << (4 * x);
        }
        self.stack.rows[y] = filled;
        self.paint[y] = paint;
        Ok(())
    }

    /// The rows that differ from `other`'s, bottom first.
    pub(crate) fn changed_rows(&self, other: &Field) -> impl Iterator<Item = usize> {
        (0..MAX_HEIGHT).filter(|&y| self.paint[y] != other.paint[y])
    }

    pub(crate) fn paint(&self) -> &[u64] {
        &self.paint[..self.stack.height()]
    }

    pub(crate) fn place(&mut self, piece: Piece) {
        let upper = piece.kind as u64 + 1;
        let touches_its_like = piece.cells().iter().any(|&(x, y)| {
            [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].iter().any(|&(x, y)| self.cell(x, y) == upper)
        });
        let cell = if touches_its_like { upper + LOWER_CASE } else { upper };
        for (x, y) in piece.cells() {
            self.paint[y as usize] |= cell << (4 * x);
        }
        self.stack.place(piece);
    }

    pub(crate) fn remove(&mut self, rows: u64) {
        self.stack.remove(rows);
        close_up(&mut self.paint, rows);
    }

    /// As [`Stack::raise`].
    pub(crate) fn raise(&mut self, hole: u8) -> bool {
        let fits = self.stack.raise(hole);
        let row = (0..WIDTH).filter(|&x| self.stack.filled(x, 0)).fold(0, |row, x| row | GARBAGE << (4 * x));
        push_under(&mut self.paint[..self.stack.rows().len()], row);
        fits
    }

    /// How many of the set `rows` hold garbage.
    pub(crate) fn garbage_rows(&self, rows: u64) -> u32 {
        (0..MAX_HEIGHT as i8)
            .filter(|&y| rows >> y & 1 == 1 && (0..WIDTH).any(|x| self.cell(x, y) == GARBAGE))
            .count() as u32
    }

    fn cell(&self, x: i8, y: i8) -> u64 {
        match self.paint.get(y as u8 as usize) {
            Some(row) if (0..WIDTH).contains(&x) => row >> (4 * x) & 0xf,
            _ => 0,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Written {
    height: u8,
    rows: Vec<String>,
}

impl From<Field> for Written {
    fn from(field: Field) -> Written {
        Written { height: field.stack.rows().len() as u8, rows: field.rows() }
    }
}

impl TryFrom<Written> for Field {
    type Error = FieldError;

    fn try_from(written: Written) -> Result<Field, FieldError> {
        Field::from_rows(written.height, written.rows)
    }
}
