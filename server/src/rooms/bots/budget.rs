//! The CPU time that all built-in bots share. The less is left, the less each one searches.

use std::time::Duration;

/// Unused time is kept for this long. That bounds a burst of searches, and so how late a bot's keys can be.
const SAVED_SECONDS: f64 = 0.4;

pub(super) struct Budget {
    /// Of one core.
    share: f64,
    /// In seconds. It goes below zero when even the least search costs more than the share.
    balance: f64,
    topped_up: Duration,
}

impl Budget {
    pub(super) fn new(share: f64) -> Budget {
        Budget { share, balance: share * SAVED_SECONDS, topped_up: Duration::ZERO }
    }

    /// The part of its full search that a bot may make now, from 0 to 1.
    pub(super) fn effort(&mut self, now: Duration) -> f64 {
        let most = self.share * SAVED_SECONDS;
        let earned = self.share * now.saturating_sub(self.topped_up).as_secs_f64();
        (self.balance, self.topped_up) = ((self.balance + earned).clamp(-most, most), now);
        (2.0 * self.balance / most).clamp(0.0, 1.0)
    }

    pub(super) fn spend(&mut self, time: Duration) {
        self.balance -= time.as_secs_f64();
    }
}
