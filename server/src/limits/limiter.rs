//! One rate, counted apart for each player or address.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Mutex;
use std::time::Duration;

use stackfeud_room::{Bucket, Rate};
use tokio::time::Instant;

use crate::lock::lock;

/// Keys that one limiter remembers. While it is full, new keys are refused.
const MAX_KEYS: usize = 100_000;
/// How often the keys whose buckets have filled up again are forgotten.
const FORGET_EVERY: Duration = Duration::from_secs(10);

pub(crate) struct Limiter<K> {
    what: &'static str,
    rate: Rate,
    created: Instant,
    state: Mutex<State<K>>,
}

struct State<K> {
    buckets: HashMap<K, Bucket>,
    next_forgetting: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Too many {what}. Try again in {} s.", self.seconds())]
pub(crate) struct TooMany {
    what: &'static str,
    pub(crate) wait: Duration,
}

impl TooMany {
    /// The wait, rounded up.
    pub(crate) fn seconds(&self) -> u64 {
        self.wait.as_secs() + 1
    }
}

impl<K: Eq + Hash> Limiter<K> {
    /// `what` follows "Too many" in the refusal.
    pub(crate) fn new(what: &'static str, rate: Rate) -> Self {
        let state = Mutex::new(State { buckets: HashMap::new(), next_forgetting: FORGET_EVERY });
        Self { what, rate, created: Instant::now(), state }
    }

    /// Counts an attempt before its outcome is known, so that parallel ones cannot exceed the limit.
    pub(crate) fn charge(&self, key: K) -> Result<(), TooMany> {
        let state = &mut *lock(&self.state);
        let now = self.created.elapsed();
        if now >= state.next_forgetting {
            state.buckets.retain(|_, bucket| !bucket.is_full(self.rate, now));
            state.next_forgetting = now + FORGET_EVERY;
        }
        let taken = if state.buckets.len() >= MAX_KEYS && !state.buckets.contains_key(&key) {
            Err(state.next_forgetting - now)
        } else {
            state.buckets.entry(key).or_default().take(self.rate, 1, now)
        };
        taken.map_err(|wait| TooMany { what: self.what, wait })
    }

    /// Takes back the charge for an attempt that succeeded.
    pub(crate) fn refund(&self, key: &K) {
        if let Some(bucket) = lock(&self.state).buckets.get_mut(key) {
            bucket.give_back(1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_full_limiter_refuses_new_keys_until_old_ones_lapse() {
        let limiter = Limiter::new("tries", Rate::per_window(2, Duration::from_mins(1)));
        assert!((0..MAX_KEYS).all(|key| limiter.charge(key).is_ok()));
        assert!(limiter.charge(MAX_KEYS).is_err() && limiter.charge(0).is_ok());
        assert_eq!(limiter.charge(0).unwrap_err().to_string(), "Too many tries. Try again in 61 s.");

        tokio::time::advance(Duration::from_mins(1)).await;
        assert_eq!(limiter.charge(MAX_KEYS), Ok(()));
        assert_eq!(lock(&limiter.state).buckets.len(), 1);
    }
}
