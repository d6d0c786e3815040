//! The round trips of the players' pings, as the players see them.

use std::fmt;
use std::time::Duration;

use serde::Serialize;

const STEP: Duration = Duration::from_micros(100);
/// Anything slower counts as ten seconds.
const STEPS: usize = 100_000;

/// How many round trips took each tenth of a millisecond.
#[derive(Default)]
pub(super) struct PingCounts(Vec<u64>);

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Pings {
    pub count: u64,
    pub median_ms: f64,
    pub p99_ms: f64,
}

impl PingCounts {
    pub(super) fn add(&mut self, round_trip: Duration) {
        let step = (round_trip.as_nanos().div_ceil(STEP.as_nanos()) as usize).min(STEPS);
        self.0.resize(self.0.len().max(step + 1), 0);
        self.0[step] += 1;
    }

    /// `None` if no ping was answered.
    pub(super) fn summary(&self) -> Option<Pings> {
        let count: u64 = self.0.iter().sum();
        let percentile_ms = |percent: u64| {
            let mut below = 0;
            let step = self.0.iter().position(|&here| {
                below += here;
                below * 100 >= count * percent
            })?;
            Some((STEP * step as u32).as_micros() as f64 / 1000.0)
        };
        Some(Pings { count, median_ms: percentile_ms(50)?, p99_ms: percentile_ms(99)? })
    }
}

impl fmt::Display for Pings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} pings: median {:.1} ms, 99% within {:.1} ms", self.count, self.median_ms, self.p99_ms)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_of_every_round_trip() {
        let mut counts = PingCounts::default();
        assert_eq!(counts.summary(), None);
        (1..=199).for_each(|millis| counts.add(Duration::from_millis(millis)));
        counts.add(Duration::from_hours(1));
        assert_eq!(counts.summary(), Some(Pings { count: 200, median_ms: 100.0, p99_ms: 198.0 }));
    }
}
