//! Being one node of several on PostgreSQL. Nodes never talk to each other: all that they share is in the
//! database, and a room and its traffic stay on one node.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::bail;
use stackfeud_shared::protocol::{NodeName, RoomCode, RoomListing};
use tokio::time::Instant;

use crate::lock::lock;
use crate::store::{NODE_TIMEOUT, Node, Store, StoreError};
use crate::timer::every;

const HEARTBEAT_EVERY: Duration = Duration::from_secs(1);
/// After this long without a heartbeat, a node has lost contact with the database.
const LOST_CONTACT: Duration = Duration::from_secs(3);

pub(crate) struct Cluster {
    store: Store,
    node: Node,
    rooms_elsewhere: Mutex<Vec<RoomListing>>,
    contact: Mutex<Contact>,
}

struct Contact {
    last_beat: Instant,
    /// By then every living node has had time for a heartbeat since the database came back.
    steady_from: Instant,
}

impl Cluster {
    /// Takes `name` in the directory. After a crash that means waiting until the old process counts as dead.
    pub(crate) async fn join(store: Store, name: NodeName) -> anyhow::Result<Arc<Cluster>> {
        let node = Node::new(name);
        let deadline = Instant::now() + NODE_TIMEOUT + HEARTBEAT_EVERY;
        let mut timer = every(HEARTBEAT_EVERY / 4);
        loop {
            let is_last_try = timer.tick().await > deadline;
            if store.heartbeat(&node, &[]).await? {
                let contact = Mutex::new(Contact { last_beat: Instant::now(), steady_from: Instant::now() });
                return Ok(Arc::new(Cluster { store, node, rooms_elsewhere: Mutex::default(), contact }));
            }
            if is_last_try {
                bail!(
                    "another server on this database is already node {}. Give each its own --node",
                    node.name.as_str()
                );
            }
        }
    }

    pub(crate) fn node(&self) -> &Node {
        &self.node
    }

    /// Spares the other nodes the wait for this one to time out.
    pub(crate) async fn leave(&self) {
        if let Err(error) = self.store.retire(&self.node).await {
            tracing::warn!(%error, "could not leave the directory of nodes; the entry will time out");
        }
    }

    pub(crate) fn rooms_elsewhere(&self) -> Vec<RoomListing> {
        lock(&self.rooms_elsewhere).clone()
    }

    /// Rooms outlive the database, so without it the best guess is that a node is there.
    pub(crate) async fn is_alive(&self, node: &str) -> bool {
        self.store.is_node_alive(node).await.unwrap_or(true)
    }

    /// False just after the database was away, when every node looks dead.
    pub(crate) fn has_steady_contact(&self) -> bool {
        let contact = lock(&self.contact);
        contact.last_beat.elapsed() < LOST_CONTACT && contact.steady_from <= Instant::now()
    }

    fn note_contact(&self) {
        let (mut contact, now) = (lock(&self.contact), Instant::now());
        if now - std::mem::replace(&mut contact.last_beat, now) >= LOST_CONTACT {
            contact.steady_from = now + NODE_TIMEOUT;
        }
    }

    /// The room for a link's key: another node's if one has it open, or else `proposed`.
    pub(crate) async fn meet(&self, key: &str, proposed: RoomCode) -> RoomCode {
        self.store.meet(&self.node, key, &proposed).await.unwrap_or(proposed)
    }

    /// Keeps this node in the directory with its `listed` rooms, until the future is dropped.
    pub(crate) async fn send_heartbeats(
        &self,
        listed: impl Fn() -> Vec<RoomListing>,
        is_open: impl Fn(&RoomCode) -> bool,
    ) {
        let mut timer = every(HEARTBEAT_EVERY);
        let mut in_touch = true;
        loop {
            timer.tick().await;
            let beat = self.beat(&listed(), &is_open).await;
            match (&beat, in_touch) {
                (Ok(true), false) => tracing::info!("this node is back in the directory"),
                (Ok(false), true) => {
                    tracing::error!("another server has taken this node's name; check --node")
                }
                (Err(error), true) => {
                    tracing::error!(%error, "cannot reach the database; running matches go on, and results wait");
                    lock(&self.rooms_elsewhere).clear();
                }
                _ => {}
            }
            in_touch = matches!(beat, Ok(true));
        }
    }

    async fn beat(
        &self,
        rooms: &[RoomListing],
        is_open: impl Fn(&RoomCode) -> bool,
    ) -> Result<bool, StoreError> {
        if !self.store.heartbeat(&self.node, rooms).await? {
            return Ok(false);
        }
        self.note_contact();
        let elsewhere = self.store.rooms_elsewhere(&self.node).await?;
        *lock(&self.rooms_elsewhere) = elsewhere;
        self.store.end_meetings(&self.node, is_open).await?;
        Ok(true)
    }
}
