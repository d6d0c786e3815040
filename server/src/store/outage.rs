//! What the store keeps in memory so that people can go on playing while the database fails.

use std::{
    collections::HashMap,
    sync::{Mutex, MutexGuard, PoisonError},
};

use super::{Player, PlayerId};

/// Past this many, newcomers are refused until the database can be written.
const MAX_UNSAVED_GUESTS: usize = 10_000;
/// At least this many of the latest tokens are remembered, and at most twice as many.
const RECENT_TOKENS: usize = 20_000;

type ByTokenHash = HashMap<String, Player>;

/// Guests who were let in while the database could not be written.
#[derive(Default)]
pub(super) struct UnsavedGuests(Mutex<ByTokenHash>);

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

    pub(super) fn is_empty(&self) -> bool {
        lock(&self.0).is_empty()
    }
}

/// Tokens that were valid lately. Asked only when the database cannot be read, so that a player who drops
/// from a match can still return to it.
#[derive(Default)]
pub(super) struct RecentTokens(Mutex<[ByTokenHash; 2]>);

impl RecentTokens {
    pub(super) fn remember(&self, token_hash: String, player: Player) {
        let [newer, older] = &mut *lock(&self.0);
        if newer.len() >= RECENT_TOKENS {
            *older = std::mem::take(newer);
        }
        newer.insert(token_hash, player);
    }

    pub(super) fn get(&self, token_hash: &str) -> Option<Player> {
        lock(&self.0).iter().find_map(|tokens| tokens.get(token_hash)).cloned()
    }

    pub(super) fn forget(&self, token_hash: &str) {
        lock(&self.0).iter_mut().for_each(|tokens| drop(tokens.remove(token_hash)));
    }

    pub(super) fn forget_player(&self, id: &PlayerId) {
        lock(&self.0).iter_mut().for_each(|tokens| tokens.retain(|_, player| player.id != *id));
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
