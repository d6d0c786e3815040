//! Fumen, the format in which players share positions. Hold and queue travel in its quiz comment,
//! `#Q=[hold](current)next`.

use ::fumen::{CellColor, Fumen};
use stackfeud_shared::Kind;

use crate::Position;

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const CELLS: usize = 240;
const COLOURS: [(CellColor, char); 9] = [
    (CellColor::Empty, '.'),
    (CellColor::I, 'I'),
    (CellColor::L, 'L'),
    (CellColor::O, 'O'),
    (CellColor::Z, 'Z'),
    (CellColor::T, 'T'),
    (CellColor::J, 'J'),
    (CellColor::S, 'S'),
    (CellColor::Grey, 'G'),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FumenError {
    #[error("the text holds no fumen; one starts with v115@")]
    Missing,
    #[error("the fumen is of an older version than 115")]
    Old,
    #[error("the fumen is cut off or damaged")]
    Damaged,
    #[error("a fumen holds 23 rows, and the stack is higher")]
    TooHigh,
}

impl Position {
    /// The first page of the first fumen in `text`, which may be a link.
    pub fn from_fumen(text: &str) -> Result<Position, FumenError> {
        let digits = digits_in(text)?;
        let first_page = digits.get(..first_page_length(&digits).ok_or(FumenError::Damaged)?);
        let data = first_page.ok_or(FumenError::Damaged)?.iter().map(|&digit| char::from(DIGITS[digit]));
        let fumen = Fumen::decode(&"v115@".chars().chain(data).collect::<String>());
        let page = fumen.ok().and_then(|mut fumen| fumen.pages.pop()).ok_or(FumenError::Damaged)?;

        let letter = |colour: CellColor| COLOURS[colour as usize].1;
        let height = page.field.iter().rposition(|row| *row != [CellColor::Empty; 10]).map_or(0, |y| y + 1);
        let rows = page.field[..height].iter().map(|row| row.map(letter).iter().collect()).collect();
        let in_play = page.piece.map(|piece| letter(piece.kind.into()).to_string()).unwrap_or_default();
        // The editor ignores white space anywhere in a quiz.
        let comment = page.comment.unwrap_or_default().replace(char::is_whitespace, "");
        let quiz = comment.strip_prefix("#Q=[").and_then(|quiz| quiz.split_once(']'));
        let (hold, queue) = quiz.unwrap_or(("", &in_play));
        let queue = queue.chars().filter(|letter| !matches!(letter, '(' | ')'));
        let kind = |letter: char| Kind::from_letter(letter.to_ascii_uppercase());
        Ok(Position { rows, hold: hold.chars().find_map(kind), queue: queue.map_while(kind).collect() })
    }

    pub fn to_fumen(&self) -> Result<String, FumenError> {
        let mut fumen = Fumen::default();
        let page = fumen.add_page();
        if self.rows.len() > page.field.len() {
            return Err(FumenError::TooHigh);
        }
        for (cells, row) in page.field.iter_mut().zip(&self.rows) {
            for (cell, letter) in cells.iter_mut().zip(row.chars()) {
                let known = COLOURS.iter().find(|known| known.1 == letter.to_ascii_uppercase());
                *cell = known.map_or(CellColor::Grey, |known| known.0);
            }
        }
        if self.hold.is_some() || !self.queue.is_empty() {
            let hold: String = self.hold.map(Kind::letter).into_iter().collect();
            let queue = String::from(self.queue.clone());
            let (current, next) = queue.split_at(queue.len().min(1));
            page.comment = Some(format!("#Q=[{hold}]({current}){next}"));
        }
        Ok(fumen.encode())
    }
}

/// The values of the digits after `115@`, through percent-encoding and the breaks that editors put in.
fn digits_in(text: &str) -> Result<Vec<usize>, FumenError> {
    let mut text = text.to_owned();
    for (escape, plain) in [("%40", "@"), ("%2B", "+"), ("%2F", "/"), ("%3F", "?")] {
        text = text.replace(escape, plain).replace(&escape.to_ascii_lowercase(), plain);
    }
    let Some((_, data)) = text.split_once("115@") else {
        let old = ["110@", "105@", "100@", "095@"].iter().any(|version| text.contains(version));
        return Err(if old { FumenError::Old } else { FumenError::Missing });
    };
    let data = data.bytes().filter(|&byte| byte != b'?' && !byte.is_ascii_whitespace());
    Ok(data.map_while(|byte| DIGITS.iter().position(|&digit| digit == byte)).collect())
}

/// How many digits the first page takes, or `None` if it is malformed. The `fumen` crate panics on a cell or
/// a piece out of range, on any page, and a panic would take the page's whole engine with it.
fn first_page_length(digits: &[usize]) -> Option<usize> {
    let mut read = 0;
    let mut number = |length: usize| {
        read += length;
        Some(digits.get(read - length..read)?.iter().rev().fold(0, |number, digit| number * 64 + digit))
    };
    let (mut cells, mut empty) = (0, true);
    while cells < CELLS {
        let run = number(2)?;
        // The change from an empty cell, plus 8.
        let colour = (run / CELLS).checked_sub(8)?;
        empty &= colour == 0;
        cells += run % CELLS + 1;
    }
    if empty {
        number(1)?;
    }
    let action = number(3)?;
    let (kind, turn, place, flags) = (action % 8, action / 8 % 4, action / 32 % CELLS, action / 32 / CELLS);
    // Below the floor, or a cell beyond the floor or the left wall for the kinds whose centre the crate moves.
    let outside = match (kind, turn, place % 10, place / 10) {
        (0, ..) => false,
        (.., 23) | (7, 1, 0, _) | (3 | 4 | 7, 2, _, 22) | (1 | 3, 3, _, 22) => true,
        _ => false,
    };
    let comment = if flags & 8 == 0 { 0 } else { number(2)?.div_ceil(4) * 5 };
    (!outside).then_some(read + comment)
}
