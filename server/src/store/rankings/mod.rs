//! Who ranks where: the high-score tables, ratings and the ladder.

mod comparison;
pub(super) mod ratings;
mod rebuild;
#[cfg(test)]
mod scale;
pub(super) mod standings;
pub(super) mod tables;

pub(crate) use comparison::Comparison;
pub(super) use rebuild::rebuild_standings;
pub use tables::{LadderRow, Page, ScoreRow, Table};
