//! What is building up in a round: each board's back-to-back chain, and the margin multiplier.

use serde::Serialize;
use stackfeud_shared::{Rules, Seat, Tick};

/// For the page to paint beside a [`Frame`](crate::Frame). It is whole each time, and not a change.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Pressure {
    /// Under league rules, the boards in full detail that have a chain.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub charges: Vec<Charge>,
    /// Attack in percent of the usual, once margin time has raised it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub margin: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Charge {
    pub seat: Seat,
    /// Hard clears in a row, after the first.
    pub chain: u16,
    /// The lines that breaking it would release.
    pub surge: u16,
}

impl Pressure {
    /// Takes in a board that has closed `tick`, with so many hard clears in a row.
    pub(crate) fn add(&mut self, rules: &Rules, seat: Seat, hard_clears: u16, tick: Tick) {
        let percent = rules.attack_per_mille(tick + 1) / 10;
        self.margin = self.margin.max((percent > 100).then_some(percent));
        if rules.extras().league && hard_clears > 1 {
            self.charges.push(Charge {
                seat,
                chain: hard_clears - 1,
                surge: rules.surge(hard_clears, tick + 1),
            });
        }
    }
}
