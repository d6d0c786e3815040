//! What the store keeps in memory so that people can go on playing while the database fails.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use super::Player;
use crate::store::{PlayerId, Store};

/// Past this many, newcomers are refused until the database can be written.
const MAX_UNSAVED_GUESTS: usize = 10_000;
/// Past this many, no more tokens are remembered until some have been forgotten.
const MAX_RECENT_TOKENS: usize = 100_000;
/// From when its player was last seen. It is longer than any room keeps a place for them.
const REMEMBER_FOR: Duration = Duration::from_mins(6);

type ByTokenHash = HashMap<String, Player>;

/// Guests who were let in while the database could not be written.
#[derive(Default)]
pub(in crate::store) struct UnsavedGuests(Mutex<ByTokenHash>);

impl UnsavedGuests {
    /// Returns how many there are now, or `None` if there is no room.
    pub(super) fn add(&self, token_hash: String, guest: Player) -> Option<usize> {
        let mut guests = lock(&self.0);
        (guests.len() < MAX_UNSAVED_GUESTS).then(|| {
            guests.insert(token_hash, guest);
            guests.len()
        })
    }

    pub(super) fn get(&self, token_hash: &str) -> Option<Player> {
        lock(&self.0).get(token_hash).cloned()
    }

    pub(super) fn all(&self) -> ByTokenHash {
        lock(&self.0).clone()
    }

    pub(super) fn remove(&self, saved: &ByTokenHash) {
        lock(&self.0).retain(|token_hash, _| !saved.contains_key(token_hash));
    }

    pub(in crate::store) fn is_empty(&self) -> bool {
        lock(&self.0).is_empty()
    }
}

/// Tokens that were valid lately. Asked only when the database cannot be read, so that a player who drops
/// from a match can still return to it.
#[derive(Default)]
pub(in crate::store) struct RecentTokens(Mutex<BTreeMap<String, (Player, Instant)>>);

impl RecentTokens {
    pub(super) fn remember(&self, token_hash: String, player: Player) {
        let mut tokens = lock(&self.0);
        if tokens.len() < MAX_RECENT_TOKENS || tokens.contains_key(&token_hash) {
            tokens.insert(token_hash, (player, Instant::now()));
        }
    }

    pub(super) fn get(&self, token_hash: &str) -> Option<Player> {
        lock(&self.0).get(token_hash).map(|(player, _)| player.clone())
    }

    pub(super) fn forget(&self, token_hash: &str) {
        lock(&self.0).remove(token_hash);
    }

    pub(super) fn forget_player(&self, id: &PlayerId) {
        lock(&self.0).retain(|_, (player, _)| player.id != *id);
    }

    fn sweep(&self, online: &HashSet<PlayerId>, now: Instant) {
        lock(&self.0).retain(|_, (player, seen)| {
            if online.contains(&player.id) {
                *seen = now;
            }
            now - *seen < REMEMBER_FOR
        });
    }
}

impl Store {
    /// Frees what is kept for players who have gone. Call it at least once a minute.
    pub(crate) fn expire_cached_tokens(&self, online: &HashSet<PlayerId>) {
        self.recent_tokens.sweep(online, Instant::now());
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use stackfeud_shared::PlayerName;

    use super::*;

    #[test]
    fn a_token_is_remembered_while_its_player_is_online_and_some_minutes_after() {
        let tokens = RecentTokens::default();
        let [stayer, leaver] = ["Ada", "Bo"].map(|name| Player::guest(PlayerName::new(name).unwrap(), false));
        tokens.remember("stayer".into(), stayer.clone());
        tokens.remember("leaver".into(), leaver);
        let began = Instant::now();
        let known_after = |minutes, online: &[&Player]| {
            let online = online.iter().map(|player| player.id.clone()).collect();
            tokens.sweep(&online, began + Duration::from_mins(minutes));
            ["stayer", "leaver"].map(|token| tokens.get(token).is_some())
        };
        assert_eq!(known_after(5, &[&stayer]), [true, true]);
        assert_eq!(known_after(60, &[&stayer]), [true, false]);
        assert_eq!(known_after(65, &[]), [true, false]);
        assert_eq!(known_after(67, &[]), [false, false]);
    }
}
