//! The timer for work that is done again and again.

use std::time::Duration;

use tokio::time::{Interval, MissedTickBehavior};

/// Ticks at once and then after each `period`. It does not catch up on ticks that it missed.
pub(crate) fn every(period: Duration) -> Interval {
    let mut timer = tokio::time::interval(period);
    timer.set_missed_tick_behavior(MissedTickBehavior::Delay);
    timer
}
