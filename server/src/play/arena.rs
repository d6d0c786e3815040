//! What all of a server's sockets and rooms share: who is online, the limits, and stopping.
//!
//! The locks here are taken when something opens or closes, and never on the way of a key press.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use stackfeud_shared::protocol::{NodeName, Refusal};
use tokio::sync::mpsc;
use tokio::time::{Instant, timeout, timeout_at};
use tokio_util::task::TaskTracker;

use super::bots::Bots;
use super::connection::{Notice, Pollers};
use super::directory::Rooms;
use super::driver::Request;
use super::gauges::Gauges;
use super::quick_match::Queue;
use super::room::{ConnectionId, shutting_down};
use super::{Cluster, Limits};
use crate::access::ServerPassword;
use crate::limits::{Quota, Rates};
pub(super) use crate::lock::lock;
use crate::store::{Player, PlayerId, Recorder, Store, now_ms};

/// For stopped games to be announced, and then for sockets to flush and close.
const WIND_DOWN: Duration = Duration::from_secs(4);

pub(crate) struct Arena {
    pub(super) store: Store,
    pub(super) recorder: Recorder,
    pub(super) password: ServerPassword,
    pub(super) limits: Limits,
    pub(super) build: String,
    pub(super) bots: Bots,
    pub(super) gauges: Gauges,
    pub(super) pollers: Pollers,
    pub(super) queue: Queue,
    pub(super) socket_quota: Arc<Quota>,
    /// Counts the rooms that have a match under way.
    pub(super) matches: TaskTracker,
    pub(super) sockets: TaskTracker,
    pub(super) node: NodeName,
    /// `None` for a server that is alone on its database.
    pub(super) cluster: Option<Arc<Cluster>>,
    pub(super) room_quota: Arc<Quota>,
    pub(super) rates: Arc<Rates>,
    next_connection: AtomicU64,
    pub(super) rooms: Mutex<Rooms>,
    online: Mutex<HashMap<ConnectionId, Online>>,
}

struct Online {
    player: PlayerId,
    since_ms: i64,
    notices: mpsc::Sender<Notice>,
}

impl Arena {
    /// `build` names the browser client that this server carries.
    pub(crate) fn new(
        store: Store,
        recorder: Recorder,
        password: ServerPassword,
        (limits, rates): (Limits, Arc<Rates>),
        node: NodeName,
        cluster: Option<Arc<Cluster>>,
        build: String,
    ) -> std::io::Result<Arc<Arena>> {
        Ok(Arc::new(Arena {
            store,
            recorder,
            password,
            limits,
            build,
            bots: Bots::new(&limits),
            gauges: Gauges::new(),
            pollers: Pollers::start()?,
            queue: Queue::default(),
            socket_quota: Quota::new(
                limits.max_connections,
                limits.max_connections_per_address,
                metrics::gauge!("stackfeud_connections"),
            ),
            matches: TaskTracker::new(),
            sockets: TaskTracker::new(),
            node,
            cluster,
            room_quota: Quota::new(
                limits.max_rooms,
                limits.max_rooms_per_address,
                metrics::gauge!("stackfeud_rooms"),
            ),
            rates,
            next_connection: AtomicU64::new(0),
            rooms: Mutex::default(),
            online: Mutex::default(),
        }))
    }

    pub(crate) fn online_players(&self) -> HashSet<PlayerId> {
        lock(&self.online).values().map(|online| online.player.clone()).collect()
    }

    /// Shows a player's new name or rating wherever they are.
    pub(crate) fn refresh(&self, player: &Player) {
        self.notify(|online| online.player == player.id, || Notice::Changed(Box::new(player.clone())));
    }

    /// Takes a player out of their rooms, and closes the sockets that they had opened by `as_of_ms`.
    pub(crate) fn evict(&self, player: &PlayerId, as_of_ms: i64, reason: &Refusal) {
        let concerned = |online: &Online| online.player == *player && online.since_ms <= as_of_ms;
        self.notify(concerned, || Notice::Evicted(Box::new(reason.clone())));
    }

    /// Starts no more games, gives the running ones `grace` to finish, ends the rest, and closes every socket.
    pub(crate) async fn drain(&self, grace: Duration) {
        let deadline = *lock(&self.rooms).deadline.insert(Instant::now() + grace);
        self.notify(|_| true, || Notice::Draining);
        for ticket in self.queue.take_all() {
            self.notify_connection(ticket.connection, Notice::SearchEnded(Box::new(shutting_down())));
        }
        self.tell_rooms(|| Request::Drain).await;
        self.matches.close();
        let _ = timeout_at(deadline, self.matches.wait()).await;
        self.tell_rooms(|| Request::Stop).await;
        let _ = timeout(WIND_DOWN, self.matches.wait()).await;
        self.notify(|_| true, || Notice::Closing);
        self.sockets.close();
        let _ = timeout(WIND_DOWN / 4, self.sockets.wait()).await;
    }

    /// How long running games have left, once the server is stopping.
    pub(super) fn grace_left(&self) -> Option<Duration> {
        lock(&self.rooms).deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub(super) fn new_connection_id(&self) -> ConnectionId {
        ConnectionId(self.next_connection.fetch_add(1, Ordering::Relaxed))
    }

    pub(super) fn check_in(&self, id: ConnectionId, player: PlayerId, notices: mpsc::Sender<Notice>) {
        lock(&self.online).insert(id, Online { player, since_ms: now_ms(), notices });
    }

    pub(super) fn check_out(&self, id: ConnectionId) {
        lock(&self.online).remove(&id);
    }

    /// A connection too far behind to take a notice is forgotten, which closes it.
    fn notify(&self, concerned: impl Fn(&Online) -> bool, notice: impl Fn() -> Notice) {
        lock(&self.online)
            .retain(|_, online| !concerned(online) || online.notices.try_send(notice()).is_ok());
    }

    pub(super) fn notify_connection(&self, id: ConnectionId, notice: Notice) {
        let mut online = lock(&self.online);
        if online.get(&id).is_some_and(|online| online.notices.try_send(notice).is_err()) {
            online.remove(&id);
        }
    }

    async fn tell_rooms(&self, request: impl Fn() -> Request) {
        let rooms: Vec<_> = lock(&self.rooms).open.values().cloned().collect();
        for room in rooms {
            room.send(request()).await;
        }
    }
}
