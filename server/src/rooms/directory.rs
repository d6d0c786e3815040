//! Opening rooms, finding them by code or by a link's key, and stopping them all.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::ChaCha20Rng;
use sha2::{Digest, Sha256};
use stackfeud_room::{Fixture, OpenGame, RoomKind, Summary, shutting_down};
use stackfeud_shared::PlayerName;
use stackfeud_shared::protocol::{ErrorCode, NodeName, Refusal, RoomCode, RoomListing};
use stackfeud_tournament::Attempt;
use tokio::sync::oneshot;
use tokio::time::{Instant, timeout, timeout_at};
use tokio_util::task::TaskTracker;

use super::activity::Activities;
use super::bots::Bots;
use super::cadence::CadenceSwitch;
use super::fixture::{FixtureRoom, Reporter};
use super::handle::{RoomHandle, RoomRequest};
use super::keeper::{Keeper, Recalled};
use super::lateness::LatenessMetrics;
use super::named::NamedRooms;
use super::onlookers::not_watchable;
use super::recent_chat::RecentChat;
use super::registry::{Entered, Registry};
use super::saving::Results;
use super::task::{self, Origin, RoomServices};
use crate::cluster::Cluster;
use crate::limits::{Exceeded, Limits, Network, Quota, Rates};
use crate::refusals::Refused;
use crate::store::{PlayerId, RoomId, Store, StoreError, TournamentId};

const KEY_BYTES: RangeInclusive<usize> = 16..=64;
/// For the results of games that were stopped to be announced.
const ANNOUNCING: Duration = Duration::from_secs(4);

pub(crate) struct Rooms {
    pub(crate) named: NamedRooms,
    services: Arc<RoomServices>,
    quota: Arc<Quota>,
    /// Tournaments' matches may have half of the rooms, besides counting as rooms.
    match_quota: Arc<Quota>,
    rates: Arc<Rates>,
    node: NodeName,
    /// `None` for a server that is alone on its database.
    cluster: Option<Arc<Cluster>>,
}

/// Where the room of a link's key is.
pub(crate) enum Meeting {
    Here(RoomHandle),
    Elsewhere(RoomCode),
}

impl Rooms {
    pub(crate) fn new(
        limits: &Limits,
        rates: Arc<Rates>,
        store: Store,
        results: Results,
        node: NodeName,
        cluster: Option<Arc<Cluster>>,
    ) -> Rooms {
        let registry = Arc::new(Registry::default());
        let named = NamedRooms {
            store: store.clone(),
            rates: Arc::clone(&rates),
            registry: Arc::clone(&registry),
            node: node.clone(),
        };
        let services = Arc::new(RoomServices {
            limits: limits.of_a_room(),
            registry,
            keeper: Keeper::new(store.clone(), node.clone(), cluster.clone()),
            store,
            results,
            bots: Bots::new(limits),
            recent_chat: RecentChat::default(),
            cadence: CadenceSwitch::new(limits.message_rate),
            activities: Activities::default(),
            matches: TaskTracker::new(),
            lateness: LatenessMetrics::new(),
            corrections: metrics::counter!("stackfeud_corrections_total"),
        });
        let quota =
            Quota::new(limits.max_rooms, limits.max_rooms_per_address, metrics::gauge!("stackfeud_rooms"));
        let match_quota = Quota::new(limits.max_rooms.div_ceil(2), 0, metrics::Gauge::noop());
        Rooms { named, services, quota, match_quota, rates, node, cluster }
    }

    /// Those of the whole site.
    pub(crate) fn public_rooms(&self) -> Vec<RoomListing> {
        let elsewhere = self.cluster.as_ref().map(|cluster| cluster.rooms_elsewhere()).unwrap_or_default();
        self.services.registry.public_rooms(&elsewhere)
    }

    pub(crate) fn activities(&self) -> &Activities {
        &self.services.activities
    }

    pub(crate) fn find_game(&self, id: &RoomCode) -> Result<(RoomHandle, OpenGame), Refusal> {
        if self.cluster.is_some() && id.node() != self.node.as_str() {
            let why = format!("That game is on another server of this site. Connect to /ws?room={id}.");
            return Err(ErrorCode::WrongNode.because(why));
        }
        self.services.activities.game(id).ok_or_else(not_watchable)
    }

    /// `maker` is the network that the room counts against.
    pub(crate) fn open(&self, kind: &RoomKind, maker: Option<Network>) -> Result<RoomHandle, Refusal> {
        loop {
            let code = RoomCode::random(&self.node, &mut rand::rng());
            if let Entered::New(room) = self.get_or_open(code, Origin::New(kind.clone()), maker)? {
                return Ok(room);
            }
        }
    }

    /// Counts against no address: a class that holds a cup is all behind one.
    pub(crate) fn open_fixture(
        &self,
        fixture: &Fixture,
        tournament: &TournamentId,
        attempt: Attempt,
    ) -> Result<FixtureRoom, Refusal> {
        loop {
            let (reporter, other_end) = Reporter::new(tournament.clone(), attempt);
            let share = self.match_quota.take(None).map_err(|_| {
                ErrorCode::ServerFull.because("This server has as many tournament matches as it allows.")
            })?;
            let origin = Origin::Fixture(Box::new(fixture.clone()), Box::new(reporter), share);
            if let Entered::New(room) =
                self.get_or_open(RoomCode::random(&self.node, &mut rand::rng()), origin, None)?
            {
                return Ok(other_end(room));
            }
        }
    }

    /// Opens the room if it was only written down. That counts against the `asker`.
    pub(crate) async fn find(&self, code: &str, asker: Network) -> Result<RoomHandle, Refused> {
        self.rates.wrong_room_codes.charge(asker)?;
        let found = match code.parse() {
            Ok(code) => self.locate(code, asker).await,
            Err(_) => Ok(None),
        };
        if matches!(found, Ok(Some(_))) {
            self.rates.wrong_room_codes.refund(&asker);
        }
        match found? {
            Some(Meeting::Here(room)) => Ok(room),
            Some(Meeting::Elsewhere(code)) => Err(Refused::wrong_node(code)),
            None => Err(ErrorCode::NoSuchRoom
                .because(
                    "There is no room with that code. It may have closed, or its server may have stopped.",
                )
                .into()),
        }
    }

    async fn locate(&self, code: RoomCode, asker: Network) -> Result<Option<Meeting>, Refused> {
        if code.node() != self.node.as_str() {
            match &self.cluster {
                None => return Ok(None),
                Some(cluster) if cluster.is_alive(code.node()).await => {
                    return Ok(Some(Meeting::Elsewhere(code)));
                }
                Some(_) => {}
            }
        }
        // A dead node's room goes on under this node's name.
        let code = RoomId::of(&code).code_at(&self.node);
        if let Some(room) = self.services.registry.get(&code) {
            return Ok(Some(Meeting::Here(room)));
        }
        if self.grace_left().is_some() {
            return Err(shutting_down().into());
        }
        Ok(match self.services.keeper.recall(&code).await? {
            Recalled::Nothing => None,
            Recalled::Elsewhere(code) => Some(Meeting::Elsewhere(code)),
            Recalled::Here(remembered) => {
                let (Entered::New(room) | Entered::Existing(room)) =
                    self.get_or_open(code, Origin::Remembered(remembered), Some(asker))?;
                Some(Meeting::Here(room))
            }
        })
    }

    /// The room of a link's key, opened as `kind` if nobody has yet. The code follows from the key, so a link
    /// keeps its room without any record of it on this node.
    pub(crate) async fn meet(&self, key: &str, kind: &RoomKind, asker: Network) -> Result<Meeting, Refused> {
        if !KEY_BYTES.contains(&key.len()) {
            let (least, most) = KEY_BYTES.into_inner();
            return Err(ErrorCode::BadSettings.because(format!("`key` has {least} to {most} bytes.")).into());
        }
        // Trying a key is as good as trying its code.
        self.rates.wrong_room_codes.charge(asker)?;
        let mut code = RoomCode::random(&self.node, &mut ChaCha20Rng::from_seed(Sha256::digest(key).into()));
        if let Some(cluster) = &self.cluster {
            code = cluster.meet(key, code).await;
        }
        let existing = if code.node() == self.node.as_str() {
            // Making a room goes on while the database is down.
            match self.locate(code.clone(), asker).await {
                Ok(Some(existing)) => existing,
                Ok(None) | Err(_) => match self.get_or_open(code, Origin::New(kind.clone()), Some(asker))? {
                    Entered::New(room) => return Ok(Meeting::Here(room)),
                    Entered::Existing(room) => Meeting::Here(room),
                },
            }
        } else {
            Meeting::Elsewhere(code)
        };
        self.rates.wrong_room_codes.refund(&asker);
        Ok(existing)
    }

    /// Tells the site's other nodes of these rooms, until the future is dropped.
    pub(crate) async fn publish(self: Arc<Self>, cluster: Arc<Cluster>) {
        let registry = &self.services.registry;
        // Nobody should be sent to a node that starts no more games.
        let listed = || if self.grace_left().is_some() { Vec::new() } else { registry.public_rooms(&[]) };
        cluster.send_heartbeats(listed, |code| registry.get(code).is_some()).await;
    }

    /// Call it before any room opens. The rooms of the last run then wait for `kept_for`.
    pub(crate) async fn resume(&self, kept_for: Duration) -> Result<(), StoreError> {
        self.services.keeper.resume(kept_for).await
    }

    /// Keeps the rooms and the database in step, until the future is dropped.
    pub(crate) async fn keep(self: Arc<Self>, kept_for: Duration) {
        let RoomServices { keeper, registry, .. } = &*self.services;
        tokio::join!(keeper.write_on(registry), keeper.sweep_on(kept_for), self.named.follow_on());
    }

    /// Writes down the latest changes, for the next run.
    pub(crate) async fn write_down(&self) -> Result<(), StoreError> {
        self.services.keeper.write(&self.services.registry).await
    }

    pub(crate) fn recent_chat(&self) -> &RecentChat {
        &self.services.recent_chat
    }

    /// Sends everyone out of a room that is open here. One that waits after a restart waits no longer.
    pub(crate) async fn close(&self, code: &RoomCode, reason: Refusal) {
        let RoomServices { keeper, registry, .. } = &*self.services;
        // A dead node's room goes on under this node's name.
        let code = RoomId::of(code).code_at(&self.node);
        if registry.get(&code).is_none()
            && let Err(error) = keeper.discard(&code).await
        {
            tracing::warn!(room = %code, %error, "cannot close a room that may be written down");
        }
        if let Some(room) = registry.get(&code) {
            room.send(RoomRequest::Close(Box::new(reason))).await;
        }
    }

    /// For a name that a moderator has given. Any room may remember the player as muted.
    pub(crate) async fn impose_name(&self, player: &PlayerId, name: &PlayerName) {
        let given = Arc::new((player.clone(), name.clone()));
        self.tell_all(|| RoomRequest::ImposeName(Arc::clone(&given))).await;
    }

    /// Takes a line of chat back from everyone in a room, if it is open here.
    pub(crate) async fn delete_line(&self, code: &RoomCode, line: u32) {
        if let Some(room) = self.services.registry.get(code) {
            room.send(RoomRequest::DeleteLine(line)).await;
        }
    }

    /// How many rooms are open here, and what goes on in the first of them by code.
    pub(crate) async fn summaries(&self, most: usize) -> (usize, Vec<(RoomCode, Summary)>) {
        let (mut open, mut summaries) = (self.services.registry.all(), Vec::new());
        open.sort_unstable_by(|one, other| one.code.as_str().cmp(other.code.as_str()));
        for room in open.iter().take(most) {
            let (reply, summary) = oneshot::channel();
            room.send(RoomRequest::Summarise(reply)).await;
            summaries.extend(summary.await.map(|summary| (room.code.clone(), summary)));
        }
        (open.len(), summaries)
    }

    /// Opens no more rooms, and sets the time by which running games must end.
    pub(crate) fn close_by(&self, deadline: Instant) {
        self.services.registry.close_by(deadline);
    }

    /// How long running games have left, once the server is stopping.
    pub(crate) fn grace_left(&self) -> Option<Duration> {
        self.services.registry.grace_left()
    }

    /// Starts no more games, waits until `deadline` for the running ones, and ends the rest.
    pub(crate) async fn finish_games(&self, deadline: Instant) {
        let matches = &self.services.matches;
        self.tell_all(|| RoomRequest::Drain).await;
        matches.close();
        let _ = timeout_at(deadline, matches.wait()).await;
        self.tell_all(|| RoomRequest::Stop).await;
        let _ = timeout(ANNOUNCING, matches.wait()).await;
    }

    async fn tell_all(&self, request: impl Fn() -> RoomRequest) {
        for room in self.services.registry.all() {
            room.send(request()).await;
        }
    }

    fn get_or_open(
        &self,
        code: RoomCode,
        origin: Origin,
        maker: Option<Network>,
    ) -> Result<Entered, Refusal> {
        self.services.registry.get_or_open(code, |code| {
            let share = self.quota.take(maker).map_err(|exceeded| match exceeded {
                Exceeded::InAll => {
                    ErrorCode::ServerFull.because("This server has as many rooms as it allows.")
                }
                Exceeded::ByAddress => {
                    ErrorCode::TooManyRooms.because("Your address has too many rooms open.")
                }
            })?;
            Ok(task::spawn(Arc::clone(&self.services), code, origin, share))
        })
    }
}
