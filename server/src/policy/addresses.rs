//! Players' addresses, which are stored only as keyed hashes.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Mutex,
};

use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

use crate::{
    limits::Network,
    lock::lock,
    store::{Day, PlayerId, Store, StoreError},
};

/// Past this many players, what has been written is forgotten, and what waits to be is not added to.
const MAX_PLAYERS: usize = 50_000;
/// In one transaction, so that games are saved in between.
const WRITTEN_AT_ONCE: usize = 200;

pub(super) struct Addresses {
    keyed: Hmac<Sha256>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// Spares a write for each socket that a page opens.
    noted: HashMap<PlayerId, (Network, Day)>,
    waiting: BTreeMap<PlayerId, Network>,
}

impl Addresses {
    pub(super) fn new(key: &[u8]) -> Addresses {
        let keyed = Hmac::new_from_slice(key).expect("HMAC takes a key of any length");
        Addresses { keyed, state: Mutex::default() }
    }

    pub(super) fn hash(&self, network: Network) -> String {
        let hash = self.keyed.clone().chain_update(format!("address {}", network.address())).finalize();
        hash.into_bytes().iter().take(16).map(|byte| format!("{byte:02x}")).collect()
    }

    /// Returns at once.
    pub(super) fn note(&self, player: &PlayerId, network: Network) {
        let (state, visit) = (&mut *lock(&self.state), (network, Day::today()));
        if state.noted.len() >= MAX_PLAYERS {
            state.noted.clear();
        }
        if state.waiting.len() < MAX_PLAYERS && state.noted.insert(player.clone(), visit) != Some(visit) {
            state.waiting.insert(player.clone(), network);
        }
    }

    pub(super) async fn write(&self, store: &Store) -> Result<(), StoreError> {
        let waiting = Vec::from_iter(lock(&self.state).waiting.clone());
        for batch in waiting.chunks(WRITTEN_AT_ONCE) {
            let hashes = batch.iter().map(|(player, network)| (player.clone(), self.hash(*network)));
            store.note_addresses(&Vec::from_iter(hashes)).await?;
            let mut state = lock(&self.state);
            for (player, network) in batch {
                if state.waiting.get(player) == Some(network) {
                    state.waiting.remove(player);
                }
            }
        }
        Ok(())
    }
}
