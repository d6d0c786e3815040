//! What a lesson or a drill asks of each piece on the way to its goal.

use serde::{Deserialize, Serialize};
use stackfeud_shared::{Board, Stack};

use crate::Move;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Conditions {
    /// These moves come before any other, in any order.
    pub outline: Vec<Move>,
    /// No piece may cover an empty cell.
    pub no_holes: bool,
    /// The most rows that the stack may reach.
    pub max_height: Option<u8>,
    /// No piece may be a finesse fault.
    pub finesse: bool,
}

/// A broken condition. It ends the attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Slip {
    OffOutline,
    Hole,
    TooHigh,
    ExtraKeys,
}

impl Conditions {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Conditions::default()
    }

    /// What is wrong with `played`, the move that led from `before` to `after`.
    pub(crate) fn slip(&self, before: &Board, played: &Move, after: &Board) -> Option<Slip> {
        let stack = after.field().stack();
        let building = (before.stats().pieces as usize) < self.outline.len();
        if building && !self.outline.iter().any(|wanted| played.does(wanted)) {
            Some(Slip::OffOutline)
        } else if self.no_holes && covered_cells(stack) > covered_cells(before.field().stack()) {
            Some(Slip::Hole)
        } else if self.max_height.is_some_and(|rows| stack.height() > usize::from(rows)) {
            Some(Slip::TooHigh)
        } else if self.finesse && after.stats().faults > before.stats().faults {
            Some(Slip::ExtraKeys)
        } else {
            None
        }
    }
}

fn covered_cells(stack: &Stack) -> u32 {
    let (mut roof, mut covered) = (0u16, 0u32);
    for &row in stack.rows().iter().rev() {
        covered += (roof & !row).count_ones();
        roof |= row;
    }
    covered
}
