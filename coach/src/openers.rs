//! Openers: shapes for the first two bags, which look bad to a search until their T arrives.

use serde::Serialize;
use stackfeud_shared::{Piece, WIDTH};

use crate::decision::Decision;

/// Two bags.
const OPENING_PIECES: u32 = 14;
const FULL: u16 = (1 << WIDTH) - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Opener {
    Tki,
    PerfectClear,
    DtCannon,
}

/// Top row first, and each in its mirror image too. A piece may fill a `#`, and may cover only a `_`.
#[rustfmt::skip]
const OUTLINES: [(Opener, &[&str]); 3] = [
    (Opener::Tki, &[
        "...#######",
        "#._#######",
        "#___######",
        "##_#######",
    ]),
    (Opener::PerfectClear, &[
        "####....##",
        "####...###",
        "####..####",
        "####.._###",
    ]),
    (Opener::DtCannon, &[
        "..########",
        ".._#######",
        "##_#######",
        "#__#######",
        "#___######",
        "##_#######",
        "##_#######",
    ]),
];

impl Opener {
    /// The opener whose outline holds everything that the player has placed, `piece` included.
    pub(crate) fn continued_by(decision: &Decision, piece: Piece) -> Option<Opener> {
        let rows = own_rows(decision, piece)?;
        let mirrored: Vec<u16> = rows.iter().map(|row| row.reverse_bits() >> (16 - WIDTH)).collect();
        let found = OUTLINES.iter().find(|(_, outline)| holds(outline, &rows) || holds(outline, &mirrored));
        found.map(|&(opener, _)| opener)
    }
}

/// There are hundreds more. They all build overhangs, but leave a way into each.
pub(crate) fn may_be_unknown_opener(decision: &Decision, piece: Piece) -> bool {
    own_rows(decision, piece).is_some_and(|rows| !has_sealed_cell(&rows))
}

/// The rows above any garbage with `piece` in them, bottom first. `None` once the opening is over.
fn own_rows(decision: &Decision, piece: Piece) -> Option<Vec<u16>> {
    if decision.placed >= OPENING_PIECES {
        return None;
    }
    let mut stack = *decision.field.stack();
    stack.place(piece);
    let garbage = decision.field.rows().iter().take_while(|row| row.contains('G')).count();
    Some(stack.rows()[garbage..stack.height()].to_vec())
}

fn holds(outline: &[&str], rows: &[u16]) -> bool {
    let cells =
        |line: &str, mark: u8| line.bytes().rev().fold(0u16, |set, cell| set << 1 | u16::from(cell == mark));
    let Some(unused) = outline.len().checked_sub(rows.len()) else { return false };
    let mut covered = 0u16;
    outline[unused..].iter().zip(rows.iter().rev()).all(|(line, &row)| {
        let holes = covered & !row;
        covered |= row;
        row & !cells(line, b'#') == 0 && holes & !cells(line, b'_') == 0
    })
}

/// Whether an empty cell has no path of empty cells to the air above.
fn has_sealed_cell(rows: &[u16]) -> bool {
    let mut open = vec![0u16; rows.len()];
    loop {
        let before = open.clone();
        for y in (0..rows.len()).rev() {
            let above = open.get(y + 1).copied().unwrap_or(FULL);
            let below = y.checked_sub(1).map_or(0, |y| open[y]);
            open[y] |= (above | below | open[y] << 1 | open[y] >> 1) & FULL & !rows[y];
        }
        if open == before {
            return rows.iter().zip(open).any(|(row, open)| row | open != FULL);
        }
    }
}
