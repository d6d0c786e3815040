//! Who is connected to this server, what they have set about others, and how to tell their connections something.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::extract::ws::Utf8Bytes;
use stackfeud_room::{ConnectionId, OpenGame};
use stackfeud_shared::Mode;
use stackfeud_shared::protocol::{Refusal, RoomCode};
use tokio::sync::mpsc;
use tokio::time::Instant;

use super::presence::{Doing, Person, Presence};
use crate::lock::lock;
use crate::store::{Player, PlayerId, SessionId, Social, now_ms};

/// Notices that can wait for one connection. One that is further behind is forgotten, which closes it.
const NOTICES: usize = 64;
/// Texts leave so many of those places free and are dropped instead, so that other players cannot close a socket.
const KEPT_FREE: usize = 16;
/// A page changes its socket between screens, and its player stays online for this long without one.
const BETWEEN_SOCKETS: Duration = Duration::from_secs(3);

/// What the rest of the server tells a connection.
#[derive(Clone)]
pub(crate) enum ConnectionNotice {
    Changed(Box<Player>),
    /// Close, as if the connection had dropped: a seat is kept for a return.
    SessionEnded,
    /// Leave the room, and close.
    Evicted(Box<Refusal>),
    Matched(RoomCode),
    SearchEnded(Box<Refusal>),
    /// A message to pass on.
    Text(Utf8Bytes),
    /// The policies or the announcement have changed.
    Bulletin,
    Draining,
    Closing,
}

/// What is behind a socket.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Client {
    /// A script, or a page's second socket.
    Plain,
    /// The socket by which a page hears of the site.
    Page,
    /// A projector, or a further player at one device: nobody who could answer a challenge.
    Unlisted,
}

#[derive(Default)]
pub(crate) struct Online(Mutex<HashMap<PlayerId, Record>>);

struct Record {
    person: Person,
    since: i64,
    entries: Vec<Entry>,
    /// With the time when it was asked for. Absent until the database has answered.
    social: Option<(Arc<Social>, Instant)>,
    /// When `social` was last known to have changed, until it has been read again.
    stale_since: Option<Instant>,
    awaited_until: Option<Instant>,
    invited: Option<Instant>,
}

struct Entry {
    id: ConnectionId,
    session: SessionId,
    client: Client,
    looks_on: bool,
    notices: mpsc::Sender<ConnectionNotice>,
}

impl Online {
    /// A player who `is_new` has set nothing yet.
    pub(crate) fn check_in(
        &self,
        id: ConnectionId,
        player: &Player,
        session: SessionId,
        client: Client,
        is_new: bool,
    ) -> mpsc::Receiver<ConnectionNotice> {
        let (notices, receiver) = mpsc::channel(NOTICES);
        let mut online = lock(&self.0);
        let record = online.entry(player.id.clone()).or_insert_with(|| Record {
            person: Person::away(player),
            since: now_ms(),
            entries: Vec::new(),
            social: is_new.then(|| (Arc::default(), Instant::now())),
            stale_since: None,
            awaited_until: None,
            invited: None,
        });
        record.person = Person::away(player);
        record.entries.push(Entry { id, session, client, looks_on: false, notices });
        receiver
    }

    /// A page that `may_return` keeps its player online for a moment.
    pub(crate) fn check_out(&self, id: ConnectionId, player: &PlayerId, may_return: bool) {
        if may_return {
            self.with(player, |record| record.awaited_until = Some(Instant::now() + BETWEEN_SOCKETS));
        }
        self.retain(player, |entry| entry.id != id);
    }

    pub(crate) fn players(&self) -> HashSet<PlayerId> {
        lock(&self.0).keys().cloned().collect()
    }

    pub(crate) fn sessions(&self) -> Vec<(PlayerId, SessionId)> {
        let online = lock(&self.0);
        let each = online
            .iter()
            .flat_map(|(player, record)| record.entries.iter().map(move |entry| (player, entry)));
        each.map(|(player, entry)| (player.clone(), entry.session.clone())).collect()
    }

    /// Shows a player's new name or rating wherever they are.
    pub(crate) fn refresh(&self, player: &Player) {
        self.retain(&player.id, |entry| entry.tell(ConnectionNotice::Changed(Box::new(player.clone()))));
    }

    /// Shows it in the list of who is online.
    pub(crate) fn describe(&self, player: &Player) {
        self.with(&player.id, |record| record.person = Person::away(player));
    }

    pub(crate) fn set_looking_on(&self, id: ConnectionId, player: &PlayerId, looks_on: bool) {
        self.with(player, |record| {
            record
                .entries
                .iter_mut()
                .filter(|entry| entry.id == id)
                .for_each(|entry| entry.looks_on = looks_on);
        });
    }

    pub(crate) fn end_session(&self, session: &SessionId) {
        self.retain_all(|entry| entry.session != *session || entry.tell(ConnectionNotice::SessionEnded));
    }

    /// Takes a player out of their rooms, and closes their sockets.
    pub(crate) fn evict(&self, player: &PlayerId, reason: &Refusal) {
        self.retain(player, |entry| entry.tell(ConnectionNotice::Evicted(Box::new(reason.clone()))));
    }

    /// Only for the server's own stopping and the moderators' bulletin: nothing else is sent to everyone.
    pub(crate) fn notify_all(&self, notice: &ConnectionNotice) {
        self.retain_all(|entry| entry.tell(notice.clone()));
    }

    pub(crate) fn social(&self, player: &PlayerId) -> Option<Arc<Social>> {
        self.with(player, |record| record.social().cloned()).flatten()
    }

    /// Whether all of a game's players let onlookers see it. `None` while that is not known of one of them.
    pub(crate) fn allows_watching(&self, game: &OpenGame) -> Option<bool> {
        let mut answer = Some(true);
        for player in game.players.iter().filter_map(|player| PlayerId::parse(player.id.as_ref()?)) {
            match self.social(&player) {
                Some(set) if set.appear_offline || !(set.solo_watchable || game.mode == Mode::Versus) => {
                    return Some(false);
                }
                Some(_) => {}
                None => answer = None,
            }
        }
        answer
    }

    pub(super) fn has_blocked(&self, player: &PlayerId, other: &PlayerId) -> bool {
        self.with(player, |record| record.has_blocked(other)) == Some(true)
    }

    pub(super) fn is_connected(&self, player: &PlayerId) -> bool {
        self.with(player, |record| record.is_connected()) == Some(true)
    }

    pub(super) fn find_visible(&self, player: &PlayerId) -> Option<Person> {
        self.with(player, |record| record.is_visible().then(|| record.person.clone())).flatten()
    }

    /// `busy` has what each connection does in its room, with its game's id if that can be watched.
    pub(super) fn presences(
        &self,
        busy: &HashMap<ConnectionId, (Doing, Option<RoomCode>)>,
        searchers: &HashSet<PlayerId>,
    ) -> Vec<Presence> {
        let presence = |record: &Record| {
            let searching = searchers.contains(&record.person.id);
            let in_rooms = record.listed().filter_map(|entry| busy.get(&entry.id).cloned());
            let others = [
                searching.then_some(Doing::Searching),
                record.listed().any(|entry| entry.looks_on).then_some(Doing::Watching),
            ];
            let (doing, game) = in_rooms
                .chain(others.into_iter().flatten().map(|doing| (doing, None)))
                .max_by_key(|(doing, game)| (*doing, game.is_some()))
                .unwrap_or((Doing::Idle, None));
            let person = Person { doing: Some(doing), game, ..record.person.clone() };
            Presence { person, visible: record.is_visible(), searching, since: record.since }
        };
        lock(&self.0).values().filter(|record| record.is_connected()).map(presence).collect()
    }

    /// Sends a text to the player's sockets here, unless they have blocked whoever it is `from`.
    pub(super) fn tell(&self, player: &PlayerId, from: Option<&PlayerId>, text: Utf8Bytes) {
        self.with(player, |record| {
            if !from.is_some_and(|from| record.has_blocked(from)) {
                record.listed().for_each(|entry| entry.offer(&text));
            }
        });
    }

    /// As `tell`, to their pages alone, and not within `pause` of the last time. Returns whether it was sent.
    pub(super) fn invite(
        &self,
        player: &PlayerId,
        from: &PlayerId,
        pause: Duration,
        text: Utf8Bytes,
    ) -> bool {
        let invite = |record: &mut Record| {
            let is_due = record.invited.is_none_or(|at| at.elapsed() >= pause);
            let is_sent = is_due && !record.has_blocked(from) && record.pages().next().is_some();
            if is_sent {
                record.invited = Some(Instant::now());
                record.pages().for_each(|entry| entry.offer(&text));
            }
            is_sent
        };
        self.with(player, invite) == Some(true)
    }

    /// Takes what the database said when it was `asked`, unless a later answer is known. A change goes to the
    /// player's pages as `text`.
    pub(super) fn set_social(
        &self,
        player: &PlayerId,
        social: &Arc<Social>,
        asked: Instant,
        text: impl FnOnce() -> Utf8Bytes,
    ) {
        self.with(player, |record| {
            if record.social.as_ref().is_some_and(|(_, known)| *known > asked) {
                return;
            }
            record.stale_since.take_if(|since| *since <= asked);
            let before = record.social.replace((Arc::clone(social), asked));
            if before.is_none_or(|(before, _)| before != *social) {
                let text = text();
                record.pages().for_each(|entry| entry.offer(&text));
            }
        });
    }

    pub(super) fn mark_social_stale(&self, player: &PlayerId) {
        self.with(player, |record| record.stale_since = Some(Instant::now()));
    }

    /// For all who follow or block `other`, or may: an answer that is on its way can be from before.
    pub(super) fn mark_relations_to_stale(&self, other: &PlayerId) {
        for record in lock(&self.0).values_mut() {
            if record.social().is_none_or(|set| set.follows.contains(other) || set.blocks.contains(other)) {
                record.stale_since = Some(Instant::now());
            }
        }
    }

    pub(super) fn with_stale_social(&self) -> Vec<PlayerId> {
        let online = lock(&self.0);
        online.iter().filter(|(_, record)| record.stale_since.is_some()).map(|(id, _)| id.clone()).collect()
    }

    /// Forgets the players whose pages have not come back in time.
    pub(super) fn forget_the_gone(&self) {
        let now = Instant::now();
        lock(&self.0).retain(|_, record| {
            record.awaited_until.take_if(|until| *until <= now);
            !record.is_gone()
        });
    }

    pub(super) fn notify_connection(&self, id: ConnectionId, player: &PlayerId, notice: &ConnectionNotice) {
        self.retain(player, |entry| entry.id != id || entry.tell(notice.clone()));
    }

    fn with<T>(&self, player: &PlayerId, work: impl FnOnce(&mut Record) -> T) -> Option<T> {
        lock(&self.0).get_mut(player).map(work)
    }

    fn retain(&self, player: &PlayerId, keep: impl Fn(&Entry) -> bool) {
        let mut online = lock(&self.0);
        let Some(record) = online.get_mut(player) else { return };
        record.entries.retain(keep);
        if record.is_gone() {
            online.remove(player);
        }
    }

    fn retain_all(&self, keep: impl Fn(&Entry) -> bool) {
        lock(&self.0).retain(|_, record| {
            record.entries.retain(&keep);
            !record.is_gone()
        });
    }
}

impl Record {
    fn listed(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| entry.client != Client::Unlisted)
    }

    fn pages(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| entry.client == Client::Page)
    }

    fn social(&self) -> Option<&Arc<Social>> {
        self.social.as_ref().map(|(social, _)| social)
    }

    fn has_blocked(&self, other: &PlayerId) -> bool {
        self.social().is_some_and(|social| social.blocks.contains(other))
    }

    fn is_gone(&self) -> bool {
        self.entries.is_empty() && self.awaited_until.is_none()
    }

    fn is_connected(&self) -> bool {
        self.awaited_until.is_some() || self.listed().next().is_some()
    }

    fn is_visible(&self) -> bool {
        self.is_connected() && self.social().is_some_and(|social| !social.appear_offline)
    }
}

impl Entry {
    /// Returns false if the connection is too far behind to take it.
    fn tell(&self, notice: ConnectionNotice) -> bool {
        self.notices.try_send(notice).is_ok()
    }

    fn offer(&self, text: &Utf8Bytes) {
        if self.notices.capacity() > KEPT_FREE {
            self.tell(ConnectionNotice::Text(text.clone()));
        }
    }
}
