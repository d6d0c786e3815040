//! The people of the whole site, as one node knows them: who is online, and how to tell them something.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::Serialize;
use stackfeud_room::{ConnectionId, OpenGame};
use stackfeud_shared::protocol::{NodeName, RoomCode};
use tokio::time::Instant;

use super::book::Book;
use super::census::{Census, MAX_GAMES};
use super::elsewhere::Elsewhere;
use super::letter::Letter;
use super::online::Online;
use super::presence::{Doing, LiveGame, NodePresence, Person};
use super::quick_match::QuickMatch;
use crate::limits::Rates;
use crate::lock::lock;
use crate::rooms::Rooms;
use crate::store::{PlayerId, Store};
use crate::timer::every;

const UPKEEP_EVERY: Duration = Duration::from_millis(250);
/// Letters that can wait for the other nodes. More are dropped.
const MAX_UNSENT: usize = 10_000;
const PLAYERS_NAMED: usize = 4;

/// The locks are taken in the order in which they stand here, and all before `online`'s.
pub(crate) struct People {
    pub(super) store: Store,
    pub(super) rates: Arc<Rates>,
    pub(super) online: Arc<Online>,
    pub(super) rooms: Arc<Rooms>,
    pub(super) quick_match: Arc<QuickMatch>,
    pub(super) node: NodeName,
    pub(super) challenge_time: Duration,
    /// With the time until which it may be used.
    census: Mutex<(Arc<Census>, Instant)>,
    pub(super) book: Mutex<Book>,
    pub(super) elsewhere: Mutex<Elsewhere>,
    /// `None` for a server that is alone on its database.
    pub(super) outbox: Option<Mutex<Vec<Letter>>>,
    /// When idle players may next be told that someone wants a game.
    pub(super) next_invitation: Mutex<Instant>,
}

impl People {
    pub(crate) fn new(
        quick_match: Arc<QuickMatch>,
        node: NodeName,
        has_other_nodes: bool,
        challenge_time: Duration,
    ) -> People {
        People {
            store: quick_match.store.clone(),
            rates: Arc::clone(&quick_match.rates),
            online: Arc::clone(&quick_match.online),
            rooms: Arc::clone(&quick_match.rooms),
            quick_match,
            node,
            challenge_time,
            census: Mutex::new((Arc::default(), Instant::now())),
            book: Mutex::default(),
            elsewhere: Mutex::default(),
            outbox: has_other_nodes.then(Mutex::default),
            next_invitation: Mutex::new(Instant::now()),
        }
    }

    /// Sends a message to all of a player's sockets, on whichever node. It is lost if they have none just then.
    pub(crate) fn tell(&self, player: &PlayerId, message: &impl Serialize) {
        self.post(Letter::Text { to: player.clone(), text: encode(message) });
    }

    /// As `tell`, but only to their sockets on this node: for news that each node finds out by itself.
    pub(crate) fn tell_here(&self, player: &PlayerId, message: &impl Serialize) {
        self.online.tell(player, None, encode(message).into());
    }

    /// On any node, whether or not they appear offline.
    pub(crate) fn is_connected(&self, player: &PlayerId) -> bool {
        self.online.is_connected(player) || lock(&self.elsewhere).find(player).next().is_some()
    }

    pub(crate) fn census(&self) -> Arc<Census> {
        let (census, good_until) = &mut *lock(&self.census);
        if *good_until <= Instant::now() {
            let mut all = self.presence_here();
            lock(&self.elsewhere).add_to(&mut all);
            *census = Arc::new(Census::of(all));
            *good_until = Instant::now() + census.lifetime();
        }
        Arc::clone(census)
    }

    /// Runs until the future is dropped.
    pub(crate) async fn keep_up(self: Arc<Self>) {
        let mut timer = every(UPKEEP_EVERY);
        loop {
            timer.tick().await;
            self.online.forget_the_gone();
            self.end_stale_challenges();
            self.announce_long_search();
        }
    }

    /// Someone whom others can see to be online, without what they are doing.
    pub(super) fn find_visible(&self, player: &PlayerId) -> Option<Person> {
        self.online.find_visible(player).or_else(|| {
            let elsewhere = lock(&self.elsewhere);
            let presence = elsewhere.find(player).find(|presence| presence.visible)?;
            Some(Person { doing: None, game: None, ..presence.person.clone() })
        })
    }

    pub(super) fn presence_here(&self) -> NodePresence {
        let mut busy: HashMap<ConnectionId, (Doing, Option<RoomCode>)> = HashMap::new();
        let mut games = Vec::new();
        for room in self.rooms.activities().all() {
            let game =
                room.activity.game.as_ref().filter(|game| self.online.allows_watching(game) == Some(true));
            let game_id = game.map(|_| &room.game_id);
            busy.extend(room.activity.playing.iter().map(|&id| (id, (Doing::Playing, game_id.cloned()))));
            busy.extend(room.activity.watching.iter().map(|&id| (id, (Doing::Watching, None))));
            games.extend(game.map(|game| live_game(game, &room.game_id, &room.room.code)));
        }
        games.sort_by_cached_key(LiveGame::rank);
        games.truncate(MAX_GAMES);
        NodePresence { players: self.online.presences(&busy, &self.quick_match.queue.players()), games }
    }

    pub(super) fn post(&self, letter: Letter) {
        self.send_to_other_nodes(|| letter.clone());
        self.read(letter);
    }

    pub(super) fn send_to_other_nodes(&self, letter: impl FnOnce() -> Letter) {
        if let Some(mut unsent) = self.outbox.as_ref().map(lock).filter(|unsent| unsent.len() < MAX_UNSENT) {
            unsent.push(letter());
        }
    }

    pub(super) fn read(&self, letter: Letter) {
        match letter {
            Letter::Text { to, text } => self.online.tell(&to, None, text.into()),
            Letter::SocialChanged(player) => self.online.mark_social_stale(&player),
            Letter::Merged { guest, account } => {
                self.online.mark_social_stale(&account);
                self.online.mark_relations_to_stale(&guest);
            }
            Letter::GameWanted { by, rating } => self.invite_idle_players(&by, rating),
            Letter::Challenge(letter) => self.read_challenge(&mut lock(&self.book), letter),
        }
    }
}

fn live_game(game: &OpenGame, id: &RoomCode, room: &RoomCode) -> LiveGame {
    LiveGame {
        id: id.clone(),
        mode: game.mode,
        rated: game.rated,
        room: game.public.then(|| room.clone()),
        seats: game.players.len(),
        players: game.players.iter().take(PLAYERS_NAMED).cloned().collect(),
    }
}

pub(crate) fn encode(message: &impl Serialize) -> String {
    // No message has a map with keys other than strings, the one thing that could fail.
    serde_json::to_string(message).unwrap_or_default()
}
