//! Writes rooms down so that they outlast the process, and recalls them when someone asks for one that is not open.
//! A room only leaves a note here. Notes of one room replace each other, and wait while the database is down.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use stackfeud_room::{Charter, Memory};
use stackfeud_shared::protocol::{ErrorCode, NodeName, RoomCode};
use tokio::sync::Notify;
use tokio::time::sleep;

use super::handle::RoomRequest;
use super::named::charter_of;
use super::registry::Registry;
use crate::cluster::Cluster;
use crate::lock::lock;
use crate::store::{Fate, RoomId, RoomWrite, Store, StoreError, now_ms};
use crate::timer::every;

/// How long a room waits for visitors after a restart.
pub(crate) const KEPT_FOR: Duration = Duration::from_mins(10);
/// A lone change is written at once. Those that follow it share a transaction.
const BETWEEN_WRITES: Duration = Duration::from_millis(50);
const RETRY_AFTER: Duration = Duration::from_secs(1);
const ROOMS_AT_ONCE: usize = 100;
/// Past this many waiting notes, rooms that close leave none. What was written of them lapses after a restart.
const MAX_NOTES: usize = 50_000;

pub(super) struct Keeper {
    store: Store,
    node: NodeName,
    cluster: Option<Arc<Cluster>>,
    /// A note stays until it is in the database.
    notes: Mutex<HashMap<RoomCode, Note>>,
    has_notes: Notify,
    left_behind: Mutex<LeftBehind>,
}

#[derive(Clone)]
struct Note {
    memory: Arc<Memory>,
    fate: Fate,
}

/// The rooms that this node had when it last ran.
#[derive(Default)]
struct LeftBehind {
    ids: HashSet<RoomId>,
    lapse_at: i64,
}

pub(super) enum Recalled {
    Nothing,
    /// Another node holds it, under this code.
    Elsewhere(RoomCode),
    Here(Box<Remembered>),
}

pub(super) struct Remembered {
    pub(super) memory: Memory,
    pub(super) charter: Option<Charter>,
    /// Until then its people are awaited, and its code works even if it empties.
    pub(super) lapses_at: i64,
}

impl Keeper {
    pub(super) fn new(store: Store, node: NodeName, cluster: Option<Arc<Cluster>>) -> Keeper {
        let (notes, has_notes, left_behind) = Default::default();
        Keeper { store, node, cluster, notes, has_notes, left_behind }
    }

    /// Returns at once.
    pub(super) fn note(&self, code: &RoomCode, memory: Arc<Memory>, fate: Fate) {
        let mut notes = lock(&self.notes);
        if fate != Fate::Open && notes.len() > MAX_NOTES {
            notes.remove(code);
        } else {
            notes.insert(code.clone(), Note { memory, fate });
            self.has_notes.notify_one();
        }
    }

    /// Before any room opens: the rooms of the last run wait for `kept_for` from now.
    pub(super) async fn resume(&self, kept_for: Duration) -> Result<(), StoreError> {
        let ids = HashSet::from_iter(self.store.rooms_left_by(&self.node).await?);
        let lapse_at = now_ms() + kept_for.as_millis() as i64;
        if !ids.is_empty() {
            tracing::info!(rooms = ids.len(), "rooms from before the restart wait for their players");
            // They can be visited all the same, as on a full disk.
            if let Err(error) = self.store.await_visitors(&self.node, lapse_at).await {
                tracing::warn!(%error, "cannot write down when they lapse");
            }
        }
        *lock(&self.left_behind) = LeftBehind { ids, lapse_at };
        Ok(())
    }

    /// Writes the notes as they come, until the future is dropped.
    pub(super) async fn write_on(&self, registry: &Registry) {
        let mut failing = false;
        loop {
            if !failing {
                self.has_notes.notified().await;
            }
            let written = self.write(registry).await;
            if let (Err(error), false) = (&written, failing) {
                tracing::warn!(%error, "cannot write rooms down; they play on, and it will be retried");
            }
            failing = written.is_err();
            sleep(if failing { RETRY_AFTER } else { BETWEEN_WRITES }).await;
        }
    }

    /// Removes the rooms that nobody came back to, until the future is dropped.
    pub(super) async fn sweep_on(&self, kept_for: Duration) {
        let mut timer = every(kept_for / 20);
        loop {
            timer.tick().await;
            if self.can_tell_who_is_dead() {
                // The next sweep makes up for one that fails.
                let _ = self.store.sweep_kept_rooms(&self.node, now_ms() + kept_for.as_millis() as i64).await;
            }
        }
    }

    /// Writes the notes that are waiting now. Closes any room that another node has taken over meanwhile.
    pub(super) async fn write(&self, registry: &Registry) -> Result<(), StoreError> {
        let mut notes = Vec::from_iter(lock(&self.notes).clone());
        // In one order, so that two nodes cannot deadlock.
        notes.sort_unstable_by(|(one, _), (other, _)| one.as_str().cmp(other.as_str()));
        for batch in notes.chunks(ROOMS_AT_ONCE) {
            let writes: Vec<_> =
                batch.iter().map(|(code, note)| to_write(code, &note.memory, note.fate)).collect();
            let taken = self.store.keep_rooms(&self.node, &writes).await?;
            self.forget_notes(batch);
            for room in taken.iter().filter_map(|id| registry.get(&id.code_at(&self.node))) {
                let why = "The room has moved to another server of this site. Join it again.";
                room.send(RoomRequest::Close(Box::new(ErrorCode::WrongNode.because(why)))).await;
            }
        }
        Ok(())
    }

    /// Unless a newer one has come meanwhile.
    fn forget_notes(&self, written: &[(RoomCode, Note)]) {
        let mut notes = lock(&self.notes);
        for (code, old) in written {
            if notes
                .get(code)
                .is_some_and(|note| Arc::ptr_eq(&note.memory, &old.memory) && note.fate == old.fate)
            {
                notes.remove(code);
            }
        }
    }

    /// Looks for a room that is not open here, by the `code` that it would have here. Takes it over if its node is
    /// dead. A server that is alone asks the database only about rooms that it may have.
    pub(super) async fn recall(&self, code: &RoomCode) -> Result<Recalled, StoreError> {
        let (id, is_named) = (RoomId::of(code), RoomId::is_named(code));
        let lapse_at = {
            let left_behind = lock(&self.left_behind);
            left_behind.ids.contains(&id).then_some(left_behind.lapse_at)
        };
        if self.cluster.is_none() && !is_named && lapse_at.is_none() {
            return Ok(Recalled::Nothing);
        }
        let charter = if is_named {
            match self.store.named_rooms_by_id(std::slice::from_ref(&id)).await?.first() {
                Some(room) => Some(charter_of(room)),
                None => return Ok(Recalled::Nothing),
            }
        } else {
            None
        };

        // A note is newer than the database.
        let note = lock(&self.notes).get(code).cloned();
        let kept = if note.is_none() { self.store.kept_room(&id).await? } else { None };
        let is_held = kept.as_ref().is_some_and(|kept| kept.node == self.node);
        let (memory, lapses_at) = match (note, kept) {
            (Some(Note { memory, fate }), _) => {
                (Some(Memory::clone(&memory)), if let Fate::LapsesAt(time) = fate { time } else { 0 })
            }
            (None, Some(kept)) if !is_held && (kept.node_is_alive || !self.can_tell_who_is_dead()) => {
                return Ok(Recalled::Elsewhere(id.code_at(&kept.node)));
            }
            (None, Some(kept)) => {
                let from_now = now_ms() + KEPT_FOR.as_millis() as i64;
                (
                    read(code, &kept.memory),
                    kept.lapses_at.or(lapse_at.filter(|_| is_held)).unwrap_or(from_now),
                )
            }
            (None, None) => (None, 0),
        };
        let memory = match memory {
            Some(memory) if lapses_at > now_ms() => memory,
            _ if !is_named => return Ok(Recalled::Nothing),
            Some(memory) => memory.lasting(),
            None => {
                self.store.lasting_memory(&id).await?.and_then(|json| read(code, &json)).unwrap_or_default()
            }
        };
        if !is_held && let Some(holder) = self.claim(code, &memory, lapses_at).await? {
            return Ok(Recalled::Elsewhere(id.code_at(&holder)));
        }
        Ok(Recalled::Here(Box::new(Remembered { memory, charter, lapses_at })))
    }

    /// Ends the wait of a room that is not open here, unless another node holds it. `code` is as for `recall`.
    pub(super) async fn discard(&self, code: &RoomCode) -> Result<(), StoreError> {
        if let Recalled::Here(remembered) = self.recall(code).await? {
            self.note(code, Arc::new(remembered.memory), Fate::Closed);
        }
        Ok(())
    }

    /// Makes the room this node's. Returns the node that was quicker, if one was.
    async fn claim(
        &self,
        code: &RoomCode,
        memory: &Memory,
        lapses_at: i64,
    ) -> Result<Option<NodeName>, StoreError> {
        /// For the first visitor to get in, after which the room holds its row as an open one.
        const OPENING_MS: i64 = 30_000;

        if self.cluster.is_none() {
            return Ok(None);
        }
        let claim = to_write(code, memory, Fate::LapsesAt(lapses_at.max(now_ms() + OPENING_MS)));
        match self.store.keep_rooms(&self.node, &[claim]).await?.first() {
            Some(taken) => Ok(self.store.kept_room(taken).await?.map(|kept| kept.node)),
            None => Ok(None),
        }
    }

    fn can_tell_who_is_dead(&self) -> bool {
        self.cluster.as_ref().is_none_or(|cluster| cluster.has_steady_contact())
    }
}

fn to_write(code: &RoomCode, memory: &Memory, fate: Fate) -> RoomWrite {
    let lasting = RoomId::is_named(code).then(|| memory.lasting().encode());
    RoomWrite { id: RoomId::of(code), fate, memory: memory.encode(), lasting }
}

fn read(code: &RoomCode, json: &str) -> Option<Memory> {
    let unreadable = |error: &_| tracing::error!(room = %code, %error, "cannot read what was kept of a room");
    Memory::decode(json).inspect_err(unreadable).ok()
}
