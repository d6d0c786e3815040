//! Who may come in: the server password, and counting attempts by address.

use std::{
    collections::HashMap,
    hash::Hash,
    net::{IpAddr, Ipv6Addr},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use sha2::{Digest, Sha256};
use tokio::time::Instant;

/// Enough for a class in which everyone mistypes it.
const WRONG_SERVER_PASSWORDS: u32 = 100;
const WRONG_SERVER_PASSWORD_WINDOW: Duration = Duration::from_secs(300);
/// Keys that one `Attempts` remembers. While it is full, new keys are refused.
const MAX_KEYS: usize = 100_000;

/// The unit that limits apply to: an IPv4 address, or an IPv6 /64, since one subscriber has a whole one.
pub(crate) fn network_of(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(v6) if !v6.is_loopback() => Ipv6Addr::from_bits(v6.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

/// Allows each key so many attempts in a window that opens with its first.
pub(crate) struct Attempts<K> {
    allowed: u32,
    window: Duration,
    counts: Mutex<HashMap<K, (Instant, u32)>>,
}

impl<K: Eq + Hash> Attempts<K> {
    pub(crate) fn new(allowed: u32, window: Duration) -> Self {
        Self { allowed, window, counts: Mutex::default() }
    }

    /// Counts an attempt before its outcome is known, so that parallel ones cannot exceed the limit.
    /// The error is the time to wait.
    pub(crate) fn charge(&self, key: K) -> Result<(), Duration> {
        let now = Instant::now();
        let mut counts = self.lock();
        if counts.len() == counts.capacity() {
            counts.retain(|_, (closes, _)| *closes > now);
        }
        if counts.len() == counts.capacity() && counts.len() >= MAX_KEYS && !counts.contains_key(&key) {
            return Err(self.window);
        }
        let (closes, count) = counts.entry(key).or_insert((now, 0));
        if *closes <= now {
            (*closes, *count) = (now + self.window, 0);
        }
        if *count >= self.allowed {
            return Err(*closes - now);
        }
        *count += 1;
        Ok(())
    }

    /// Takes back the charge for an attempt that succeeded.
    pub(crate) fn refund(&self, key: &K) {
        if let Some((_, count)) = self.lock().get_mut(key) {
            *count = count.saturating_sub(1);
        }
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<K, (Instant, u32)>> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The optional password of the whole server. Clones share one count of wrong guesses.
#[derive(Clone)]
pub(crate) struct ServerPassword {
    /// Comparing hashes tells a guesser nothing through its timing.
    hash: Option<[u8; 32]>,
    guesses: Arc<Attempts<IpAddr>>,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum PasswordRefusal {
    Wrong,
    RateLimited(Duration),
}

impl ServerPassword {
    /// An empty password is none, as from an unset variable in a compose file.
    pub(crate) fn new(password: Option<&str>) -> Self {
        Self {
            hash: password.filter(|text| !text.is_empty()).map(|text| Sha256::digest(text).into()),
            guesses: Arc::new(Attempts::new(WRONG_SERVER_PASSWORDS, WRONG_SERVER_PASSWORD_WINDOW)),
        }
    }

    pub(crate) fn is_set(&self) -> bool {
        self.hash.is_some()
    }

    pub(crate) fn check(&self, client: IpAddr, given: Option<&str>) -> Result<(), PasswordRefusal> {
        let Some(expected) = self.hash else { return Ok(()) };
        let given = given.filter(|text| !text.is_empty()).ok_or(PasswordRefusal::Wrong)?;
        self.guesses.charge(network_of(client)).map_err(PasswordRefusal::RateLimited)?;
        if <[u8; 32]>::from(Sha256::digest(given)) != expected {
            return Err(PasswordRefusal::Wrong);
        }
        self.guesses.refund(&network_of(client));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ip(text: &str) -> IpAddr {
        text.parse().unwrap()
    }

    #[test]
    fn one_ipv6_subscriber_is_one_network() {
        assert_eq!(network_of(ip("2001:db8:0:1::5")), network_of(ip("2001:db8:0:1:ffff::9")));
        assert_ne!(network_of(ip("2001:db8:0:1::5")), network_of(ip("2001:db8:0:2::5")));
        assert_eq!(network_of(ip("::ffff:192.0.2.1")), ip("192.0.2.1"));
    }

    #[tokio::test(start_paused = true)]
    async fn guessing_locks_out_one_address_for_a_while() {
        let password = ServerPassword::new(Some("sesame"));
        let (guesser, other) = (ip("192.0.2.1"), ip("192.0.2.2"));
        for _ in 0..WRONG_SERVER_PASSWORDS {
            assert_eq!(password.check(guesser, Some("sesame")), Ok(()));
            assert_eq!(password.check(guesser, Some("guess")), Err(PasswordRefusal::Wrong));
        }
        let locked_out = Err(PasswordRefusal::RateLimited(WRONG_SERVER_PASSWORD_WINDOW));
        assert_eq!(password.check(guesser, Some("sesame")), locked_out);
        assert_eq!(password.check(other, Some("sesame")), Ok(()));

        tokio::time::advance(WRONG_SERVER_PASSWORD_WINDOW).await;
        assert_eq!(password.check(guesser, Some("sesame")), Ok(()));
    }
}
