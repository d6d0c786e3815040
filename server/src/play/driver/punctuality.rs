//! Measures how late a running room gets its turns.

use std::time::Duration;

use stackfeud_shared::time::TICKS_PER_SECOND;

use crate::play::gauges::Gauges;
use crate::play::room::TICK;

#[derive(Default)]
pub(super) struct Punctuality {
    /// While a game runs: the time up to which its ticks have been counted.
    counted: Option<Duration>,
}

impl Punctuality {
    pub(super) fn follow(&mut self, is_ticking: bool, now: Duration) {
        self.counted = is_ticking.then(|| self.counted.unwrap_or(now));
    }

    /// A turn that was due, for an alarm or in a poller's round, stands for all the ticks since the last such. If
    /// it is a whole tick late, none of them counts as run in time.
    pub(super) fn note(&mut self, lateness: Duration, now: Duration, gauges: &Gauges) {
        let Some(counted) = &mut self.counted else { return };
        gauges.tick_lateness.record(lateness);
        let ticks = |at: Duration| (at * TICKS_PER_SECOND).as_secs();
        let counter = if lateness >= TICK { &gauges.ticks_skipped } else { &gauges.ticks };
        counter.increment(ticks(now) - ticks(std::mem::replace(counted, now)));
    }
}
