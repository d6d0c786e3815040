//! What all of a server's sockets and rooms share: the directories of both, their limits, and stopping.
//!
//! The locks here are taken when something opens or closes, and never on the way of a key press.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use stackfeud_shared::protocol::{ErrorCode, NodeName, Refusal, RoomCode, RoomListing, RoomState};
use tokio::sync::mpsc;
use tokio::time::{Instant, timeout, timeout_at};
use tokio_util::task::TaskTracker;

use super::Limits;
use super::bots::Bots;
use super::connection::Notice;
use super::driver::{self, Request, RoomHandle};
use super::gauges::Gauges;
use super::quick_match::Queue;
use super::quota::{Exceeded, Quota};
use super::room::{ConnectionId, Purpose, shutting_down};
use crate::access::{Attempts, ServerPassword, network_of};
use crate::store::{Player, PlayerId, Recorder, Store};

const MAX_LISTED_ROOMS: usize = 100;
const NEW_GUEST_WINDOW: Duration = Duration::from_mins(10);
/// Codes that lead nowhere, from one address in a minute.
const WRONG_CODES: u32 = 120;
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
    pub(super) queue: Queue,
    pub(super) socket_quota: Arc<Quota>,
    /// Counts the rooms that have a match under way.
    pub(super) matches: TaskTracker,
    pub(super) sockets: TaskTracker,
    node: NodeName,
    room_quota: Arc<Quota>,
    new_guests: Attempts<()>,
    new_guests_by_address: Attempts<IpAddr>,
    wrong_codes: Attempts<IpAddr>,
    next_connection: AtomicU64,
    rooms: Mutex<Rooms>,
    online: Mutex<HashMap<ConnectionId, Online>>,
}

#[derive(Default)]
struct Rooms {
    open: HashMap<RoomCode, RoomHandle>,
    listed: HashMap<RoomCode, RoomListing>,
    /// When the games must end, once the server is stopping. It is kept here so that no room can open unseen.
    deadline: Option<Instant>,
}

struct Online {
    player: PlayerId,
    notices: mpsc::Sender<Notice>,
}

impl Arena {
    /// `build` names the browser client that this server carries.
    pub(crate) fn new(
        store: Store,
        recorder: Recorder,
        password: ServerPassword,
        limits: Limits,
        node: NodeName,
        build: String,
    ) -> Arc<Arena> {
        Arc::new(Arena {
            store,
            recorder,
            password,
            limits,
            build,
            bots: Bots::new(&limits),
            gauges: Gauges::new(),
            queue: Queue::default(),
            socket_quota: Quota::new(
                limits.max_connections,
                limits.max_connections_per_address,
                metrics::gauge!("stackfeud_connections"),
            ),
            matches: TaskTracker::new(),
            sockets: TaskTracker::new(),
            node,
            room_quota: Quota::new(
                limits.max_rooms,
                limits.max_rooms_per_address,
                metrics::gauge!("stackfeud_rooms"),
            ),
            new_guests: Attempts::new(limits.max_new_guests, NEW_GUEST_WINDOW),
            new_guests_by_address: Attempts::new(limits.max_new_guests_per_address, NEW_GUEST_WINDOW),
            wrong_codes: Attempts::new(WRONG_CODES, Duration::from_mins(1)),
            next_connection: AtomicU64::new(0),
            rooms: Mutex::default(),
            online: Mutex::default(),
        })
    }

    /// Rooms that can be played in now come first, and the fuller among them.
    pub(crate) fn public_rooms(&self) -> Vec<RoomListing> {
        let rooms = lock(&self.rooms);
        let mut listed: Vec<_> = rooms.listed.values().collect();
        listed.sort_unstable_by_key(|room| {
            (room.players == room.seats, room.state != RoomState::Lobby, !room.players, room.code.as_str())
        });
        listed.into_iter().take(MAX_LISTED_ROOMS).cloned().collect()
    }

    /// Shows a player's new name or rating wherever they are.
    pub(crate) fn refresh(&self, player: &Player) {
        self.notify(|online| online.player == player.id, || Notice::Changed(Box::new(player.clone())));
    }

    /// Takes a player out of their rooms, and closes their sockets.
    pub(crate) fn evict(&self, player: &PlayerId, reason: &Refusal) {
        self.notify(|online| online.player == *player, || Notice::Evicted(Box::new(reason.clone())));
    }

    /// Starts no more games, gives the running ones `grace` to finish, ends the rest, and closes every socket.
    pub(crate) async fn drain(&self, grace: Duration) {
        let deadline = *lock(&self.rooms).deadline.get_or_insert(Instant::now() + grace);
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

    /// `maker` is the address that the room counts against.
    pub(super) fn open_room(
        self: &Arc<Self>,
        purpose: Purpose,
        maker: Option<IpAddr>,
    ) -> Result<RoomHandle, Refusal> {
        let share = self.room_quota.take(maker).map_err(|exceeded| match exceeded {
            Exceeded::InAll => ErrorCode::ServerFull.because("This server has as many rooms as it allows."),
            Exceeded::ByAddress => ErrorCode::TooManyRooms.because("Your address has too many rooms open."),
        })?;
        let mut rooms = lock(&self.rooms);
        if rooms.deadline.is_some() {
            return Err(shutting_down());
        }
        let code = loop {
            let code = RoomCode::random(&self.node, &mut rand::rng());
            if !rooms.open.contains_key(&code) {
                break code;
            }
        };
        let handle = driver::spawn(Arc::clone(self), code.clone(), purpose, share);
        rooms.open.insert(code, handle.clone());
        Ok(handle)
    }

    pub(super) fn find_room(&self, code: &str, asker: IpAddr) -> Result<RoomHandle, Refusal> {
        // Past the limit even a right code is refused, or the limit would not slow a search.
        self.wrong_codes.charge(network_of(asker)).map_err(|wait| too_soon("wrong room codes", wait))?;
        let room = code.parse::<RoomCode>().ok().and_then(|code| lock(&self.rooms).open.get(&code).cloned());
        let room = room.ok_or_else(|| {
            ErrorCode::NoSuchRoom.because("There is no room with that code. It may have closed.")
        })?;
        self.wrong_codes.refund(&network_of(asker));
        Ok(room)
    }

    pub(super) fn list_room(&self, code: &RoomCode, listing: Option<RoomListing>) {
        let listed = &mut lock(&self.rooms).listed;
        match listing {
            Some(listing) => listed.insert(code.clone(), listing),
            None => listed.remove(code),
        };
    }

    pub(super) fn forget_room(&self, code: &RoomCode) {
        let mut rooms = lock(&self.rooms);
        rooms.open.remove(code);
        rooms.listed.remove(code);
    }

    pub(super) fn allow_new_guest(&self, address: IpAddr) -> Result<(), Refusal> {
        self.new_guests_by_address
            .charge(network_of(address))
            .map_err(|wait| too_soon("new guests from your address", wait))?;
        self.new_guests.charge(()).map_err(|wait| too_soon("new guests on this server", wait))
    }

    pub(super) fn new_connection_id(&self) -> ConnectionId {
        ConnectionId(self.next_connection.fetch_add(1, Ordering::Relaxed))
    }

    pub(super) fn check_in(&self, id: ConnectionId, player: PlayerId, notices: mpsc::Sender<Notice>) {
        lock(&self.online).insert(id, Online { player, notices });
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

pub(super) fn too_soon(what: &str, wait: Duration) -> Refusal {
    ErrorCode::RateLimited.because(format!("Too many {what}. Try again in {} s.", wait.as_secs() + 1))
}

/// Every change under these locks is complete or not begun, so a panic elsewhere leaves nothing to repair.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
