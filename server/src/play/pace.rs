//! A rate limit that is told the time, so that rooms can use it in virtual time too.

use std::time::Duration;

/// Lets through `per_second` units in the long run, and `burst` at once.
#[derive(Clone, Debug)]
pub(super) struct Pace {
    interval: Duration,
    burst: u32,
    /// When everything let through so far would have passed at the steady rate.
    caught_up: Duration,
}

impl Pace {
    pub(super) fn new(per_second: u32, burst: u32) -> Pace {
        Pace { interval: Duration::from_secs(1) / per_second, burst, caught_up: Duration::ZERO }
    }

    pub(super) fn allows(&mut self, units: u32, now: Duration) -> bool {
        let caught_up = self.caught_up.max(now) + self.interval * units;
        let allowed = caught_up <= now + self.interval * self.burst;
        if allowed {
            self.caught_up = caught_up;
        }
        allowed
    }
}
