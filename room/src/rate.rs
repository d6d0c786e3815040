//! The token bucket behind every rate limit. It is told the time, so it works in virtual time too.

use std::time::Duration;

/// How much may be taken at once, and how fast that comes back.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    burst: u32,
    refill: u32,
    interval: Duration,
}

impl Rate {
    /// `per_second` units in the long run, and `burst` at once.
    pub fn steady(per_second: u32, burst: u32) -> Rate {
        let interval = (Duration::from_secs(1) / per_second.max(1)).max(Duration::from_nanos(1));
        Rate { burst, refill: 1, interval }
    }

    /// `units` in a window that opens when the first is taken.
    pub const fn per_window(units: u32, window: Duration) -> Rate {
        Rate { burst: units, refill: units, interval: window }
    }
}

/// What one user of a [`Rate`] has taken and not yet got back.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bucket {
    taken: u32,
    refilled_at: Duration,
}

impl Bucket {
    /// Takes all of `units` or none. The error is the time until the next refill.
    pub fn take(&mut self, rate: Rate, units: u32, now: Duration) -> Result<(), Duration> {
        self.refill(rate, now);
        if units > rate.burst - self.taken {
            return Err((self.refilled_at + rate.interval).saturating_sub(now));
        }
        self.taken += units;
        Ok(())
    }

    pub fn give_back(&mut self, units: u32) {
        self.taken = self.taken.saturating_sub(units);
    }

    /// A full bucket is as good as a new one, and can be forgotten.
    pub fn is_full(mut self, rate: Rate, now: Duration) -> bool {
        self.refill(rate, now);
        self.taken == 0
    }

    fn refill(&mut self, rate: Rate, now: Duration) {
        let refills = now.saturating_sub(self.refilled_at).as_nanos() / rate.interval.as_nanos().max(1);
        let refills = u32::try_from(refills).unwrap_or(u32::MAX);
        self.taken = self.taken.saturating_sub(refills.saturating_mul(rate.refill));
        self.refilled_at = if self.taken == 0 { now } else { self.refilled_at + rate.interval * refills };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ms(millis: u64) -> Duration {
        Duration::from_millis(millis)
    }

    #[test]
    fn a_steady_rate_allows_its_burst_and_then_its_pace() {
        let (rate, mut bucket) = (Rate::steady(10, 30), Bucket::default());
        let allowed = (0..10_000).filter(|&at| bucket.take(rate, 1, ms(at)).is_ok()).count();
        assert_eq!(allowed, 30 + 99);
        assert_eq!(bucket.take(rate, 1, ms(9_999)), Err(ms(1)));
        assert!(!bucket.is_full(rate, ms(12_000)) && bucket.is_full(rate, ms(13_000)));
    }

    #[test]
    fn a_window_opens_with_its_first_unit_and_refills_all_at_once() {
        let (rate, mut bucket) = (Rate::per_window(3, ms(1000)), Bucket::default());
        assert_eq!(bucket.take(rate, 2, ms(700)), Ok(()));
        assert_eq!(bucket.take(rate, 2, ms(1600)), Err(ms(100)));
        bucket.give_back(1);
        assert_eq!(bucket.take(rate, 2, ms(1600)), Ok(()));
        assert_eq!(bucket.take(rate, 3, ms(1700)), Ok(()));
    }
}
