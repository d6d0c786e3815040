//! From the value that a placement gave away to a word and a percentage.

use std::fmt;

use serde::Serialize;

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

/// The loss at which a placement's accuracy is a half.
const HALF_ACCURATE: f64 = 150.0;

impl Verdict {
    pub const ALL: &[Verdict] = &[Self::Best, Self::Good, Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// The largest loss that gets this verdict. A line of attack is worth 110.
    pub(crate) fn most_lost(self) -> u32 {
        match self {
            Verdict::Best => 15,
            Verdict::Good => 120,
            Verdict::Inaccuracy => 240,
            Verdict::Mistake => 480,
            Verdict::Blunder => u32::MAX,
        }
    }

    pub(crate) fn of(loss: u32) -> Verdict {
        Verdict::ALL.iter().copied().find(|verdict| loss <= verdict.most_lost()).unwrap_or(Verdict::Blunder)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["best", "good", "inaccuracy", "mistake", "blunder"][*self as usize])
    }
}

/// The mean accuracy of placements that lost so much, from 0 to 100, to one decimal. `None` without any.
pub fn accuracy(losses: impl IntoIterator<Item = u32>) -> Option<f64> {
    // Only arithmetic that rounds alike everywhere, so that the page and the command agree.
    let of_one = |loss: u32| {
        let halves = f64::from(loss) / HALF_ACCURATE;
        100.0 / (1.0 + halves * halves)
    };
    let (sum, count) =
        losses.into_iter().fold((0f64, 0u32), |(sum, count), loss| (sum + of_one(loss), count + 1));
    (count > 0).then(|| (sum / f64::from(count) * 10.0).round() / 10.0)
}
