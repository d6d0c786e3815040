//! A board's running totals.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Stats {
    pub score: u32,
    pub lines: u32,
    pub pieces: u32,
    /// Lines of attack made, after multipliers and before cancelling.
    pub attack: u32,
    /// Rows of garbage cleared.
    pub dug: u32,
    /// Key presses spent on the pieces locked.
    pub keys: u32,
    /// Pieces placed with more presses than they needed.
    pub faults: u32,
    /// Lines of attack that ended here without rising: incoming ones, and those spent on cancelling them.
    pub cancelled: u32,
    /// Rows of opponents' garbage that rose.
    pub risen: u32,
}

impl Stats {
    pub(crate) fn counters(&self) -> [u32; 9] {
        let Stats { score, lines, pieces, attack, dug, keys, faults, cancelled, risen } = *self;
        [score, lines, pieces, attack, dug, keys, faults, cancelled, risen]
    }

    /// The totals of two rounds.
    #[must_use]
    pub fn plus(&self, other: &Stats) -> Stats {
        let (ours, theirs) = (self.counters(), other.counters());
        let [score, lines, pieces, attack, dug, keys, faults, cancelled, risen] =
            std::array::from_fn(|n| ours[n].saturating_add(theirs[n]));
        Stats { score, lines, pieces, attack, dug, keys, faults, cancelled, risen }
    }
}
