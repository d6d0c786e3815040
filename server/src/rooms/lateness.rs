//! Measures how late a running room gets its turns.

use std::time::Duration;

use metrics::{Counter, Histogram, counter, histogram};
use stackfeud_shared::time::TICKS_PER_SECOND;

/// Looked up once, since every turn uses them.
#[derive(Clone)]
pub(super) struct LatenessMetrics {
    lateness: Histogram,
    ticks: Counter,
    /// Ticks that a room ran more than a tick after it meant to. They are not among `ticks`.
    ticks_skipped: Counter,
}

impl LatenessMetrics {
    pub(super) fn new() -> LatenessMetrics {
        LatenessMetrics {
            lateness: histogram!("stackfeud_tick_lateness_seconds"),
            ticks: counter!("stackfeud_ticks_total"),
            ticks_skipped: counter!("stackfeud_ticks_skipped_total"),
        }
    }
}

#[derive(Default)]
pub(super) struct LatenessMeter {
    /// While a game runs: the time up to which its ticks have been counted.
    counted: Option<Duration>,
}

impl LatenessMeter {
    pub(super) fn follow(&mut self, is_ticking: bool, now: Duration) {
        self.counted = is_ticking.then(|| self.counted.unwrap_or(now));
    }

    /// A turn stands for all the ticks since the last. If it is a whole tick late, they all count as skipped.
    pub(super) fn note(&mut self, lateness: Duration, now: Duration, metrics: &LatenessMetrics) {
        let Some(counted) = &mut self.counted else { return };
        metrics.lateness.record(lateness);
        let ticks = |at: Duration| (at * TICKS_PER_SECOND).as_secs();
        let counter = if ticks(lateness) > 0 { &metrics.ticks_skipped } else { &metrics.ticks };
        counter.increment(ticks(now) - ticks(std::mem::replace(counted, now)));
    }
}
