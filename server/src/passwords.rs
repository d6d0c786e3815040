//! Account passwords: their length, and Argon2id hashing away from the threads that run games.

use std::ops::RangeInclusive;

use argon2::{Argon2, PasswordHasher, PasswordVerifier, password_hash::phc::PasswordHash};
use tokio::sync::Semaphore;
use unicode_normalization::UnicodeNormalization;

pub(crate) const LENGTH: RangeInclusive<usize> = 8..=128;

/// A hash takes 19 MiB and tens of milliseconds, so few run at once and few wait.
static RUNNING: Semaphore = Semaphore::const_new(2);
static ADMITTED: Semaphore = Semaphore::const_new(128);

#[derive(Debug, thiserror::Error)]
#[error("too many passwords are being checked; try again in a moment")]
pub(crate) struct Busy;

pub(crate) fn is_acceptable(password: &str) -> bool {
    LENGTH.contains(&normalized(password).chars().count())
}

pub(crate) async fn hash(password: &str) -> Result<String, Busy> {
    let password = normalized(password);
    let hashed = in_turn(move || Argon2::default().hash_password(password.as_bytes())).await?;
    hashed.map(|hash| hash.to_string()).map_err(|_| Busy)
}

pub(crate) async fn verify(password: &str, hash: &str) -> Result<bool, Busy> {
    let password = normalized(password);
    let Ok(hash) = PasswordHash::new(hash) else { return Ok(false) };
    in_turn(move || Argon2::default().verify_password(password.as_bytes(), &hash).is_ok()).await
}

/// Keyboards differ in how they compose Hangul and accents, and in the width of Latin letters.
fn normalized(password: &str) -> String {
    password.nfkc().collect()
}

async fn in_turn<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T, Busy> {
    let _admitted = ADMITTED.try_acquire().map_err(|_| Busy)?;
    let running = RUNNING.acquire().await.map_err(|_| Busy)?;
    // The permit goes with the work, which runs on even if the request is dropped.
    let task = tokio::task::spawn_blocking(move || {
        let _running = running;
        work()
    });
    task.await.map_err(|_| Busy)
}
