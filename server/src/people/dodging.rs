//! The price of leaving a quick match before it begins: a wait before the next search, longer each time.

use stackfeud_shared::protocol::ErrorCode;

use crate::refusals::Refused;
use crate::store::{PlayerId, Store, now_ms};

/// How long a dodge is held against a player.
const REMEMBERED_MS: i64 = 6 * 60 * 60 * 1000;
/// The wait after the first dodge, the second, and so on. The first is free: connections do drop.
const WAIT_SECONDS: [i64; 5] = [0, 30, 120, 600, 1800];

/// While the database fails, nobody has to wait.
pub(super) async fn check(store: &Store, player: &PlayerId) -> Result<(), Refused> {
    let now = now_ms();
    let dodges = store.dodges_since(player, now - REMEMBERED_MS).await.unwrap_or_default();
    let Some(seconds) = seconds_to_wait(&dodges, now) else { return Ok(()) };
    let why =
        format!("You left {} quick matches before they began. Search again in {seconds} s.", dodges.len());
    Err(Refused { refusal: ErrorCode::SearchSuspended.because(why), retry_after: Some(seconds), room: None })
}

/// `dodges` are times, oldest first.
fn seconds_to_wait(dodges: &[i64], now: i64) -> Option<u64> {
    let until = dodges.last()? + 1000 * WAIT_SECONDS[dodges.len().min(WAIT_SECONDS.len()) - 1];
    (dodges.len() > 1 && until > now).then(|| until.abs_diff(now).div_ceil(1000))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wait_grows_with_each_dodge_and_runs_from_the_last() {
        let waits: Vec<_> = (0..=6).map(|count| seconds_to_wait(&vec![5000; count], 6000)).collect();
        assert_eq!(waits, [None, None, Some(29), Some(119), Some(599), Some(1799), Some(1799)]);
        assert_eq!(seconds_to_wait(&[0, 5000], 35_000), None);
    }
}
