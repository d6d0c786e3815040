//! The optional password of the whole server.

use std::{net::IpAddr, sync::Arc};

use sha2::{Digest, Sha256};

use crate::limits::{Network, Rates, TooMany};

#[derive(Clone)]
pub(crate) struct ServerPassword {
    /// Comparing hashes tells a guesser nothing through its timing.
    hash: Option<[u8; 32]>,
    rates: Arc<Rates>,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum PasswordRefusal {
    Wrong,
    RateLimited(TooMany),
}

impl ServerPassword {
    /// An empty password is none, as from an unset variable in a compose file.
    pub(crate) fn new(password: Option<&str>, rates: Arc<Rates>) -> Self {
        Self { hash: password.filter(|text| !text.is_empty()).map(|text| Sha256::digest(text).into()), rates }
    }

    pub(crate) fn is_set(&self) -> bool {
        self.hash.is_some()
    }

    pub(crate) fn check(&self, client: IpAddr, given: Option<&str>) -> Result<(), PasswordRefusal> {
        let Some(expected) = self.hash else { return Ok(()) };
        let given = given.filter(|text| !text.is_empty()).ok_or(PasswordRefusal::Wrong)?;
        let (guesses, network) = (&self.rates.wrong_server_passwords, Network::of(client));
        guesses.charge(network).map_err(PasswordRefusal::RateLimited)?;
        if <[u8; 32]>::from(Sha256::digest(given)) != expected {
            return Err(PasswordRefusal::Wrong);
        }
        guesses.refund(&network);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::{num::NonZeroU32, time::Duration};

    use super::*;
    use crate::limits::Limits;

    #[tokio::test(start_paused = true)]
    async fn guessing_locks_out_one_address_for_a_while() {
        let rates = Arc::new(Rates::new(&Limits::default(), NonZeroU32::MIN));
        let password = ServerPassword::new(Some("sesame"), rates);
        let (guesser, other) = ([192, 0, 2, 1].into(), [192, 0, 2, 2].into());
        for _ in 0..100 {
            assert_eq!(password.check(guesser, Some("sesame")), Ok(()));
            assert_eq!(password.check(guesser, Some("guess")), Err(PasswordRefusal::Wrong));
        }
        let Err(PasswordRefusal::RateLimited(refusal)) = password.check(guesser, Some("sesame")) else {
            panic!("the guesser was not locked out");
        };
        assert_eq!(refusal.wait, Duration::from_mins(5));
        assert_eq!(password.check(other, Some("sesame")), Ok(()));

        tokio::time::advance(refusal.wait).await;
        assert_eq!(password.check(guesser, Some("sesame")), Ok(()));
    }
}
