//! A board's number within a match.

use serde::{Deserialize, Serialize};

/// Counted from 0, and fixed for the whole match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Seat(pub u8);

impl Seat {
    /// The most seats in one match.
    pub const MAX: u8 = 100;

    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Pairs each item with its seat.
    pub fn each<T>(items: impl IntoIterator<Item = T>) -> impl Iterator<Item = (Seat, T)> {
        (0..u8::MAX).map(Seat).zip(items)
    }
}
