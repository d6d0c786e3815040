//! Who is connected to this server, and how to tell their connections something.

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;

use stackfeud_room::ConnectionId;
use stackfeud_shared::protocol::{Refusal, RoomCode};
use tokio::sync::mpsc;

use crate::lock::lock;
use crate::store::{Player, PlayerId, SessionId};

/// Notices that can wait for one connection. One that is further behind is forgotten, which closes it.
const NOTICES: usize = 16;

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
    Draining,
    Closing,
}

#[derive(Default)]
pub(crate) struct Online(Mutex<HashMap<PlayerId, Vec<Entry>>>);

struct Entry {
    id: ConnectionId,
    session: SessionId,
    notices: mpsc::Sender<ConnectionNotice>,
}

impl Online {
    pub(crate) fn check_in(
        &self,
        id: ConnectionId,
        player: PlayerId,
        session: SessionId,
    ) -> mpsc::Receiver<ConnectionNotice> {
        let (notices, receiver) = mpsc::channel(NOTICES);
        lock(&self.0).entry(player).or_default().push(Entry { id, session, notices });
        receiver
    }

    pub(crate) fn check_out(&self, id: ConnectionId, player: &PlayerId) {
        self.retain(player, |entry| entry.id != id);
    }

    pub(crate) fn players(&self) -> HashSet<PlayerId> {
        lock(&self.0).keys().cloned().collect()
    }

    pub(crate) fn sessions(&self) -> Vec<(PlayerId, SessionId)> {
        let online = lock(&self.0);
        let each =
            online.iter().flat_map(|(player, entries)| entries.iter().map(move |entry| (player, entry)));
        each.map(|(player, entry)| (player.clone(), entry.session.clone())).collect()
    }

    /// Shows a player's new name or rating wherever they are.
    pub(crate) fn refresh(&self, player: &Player) {
        self.retain(&player.id, |entry| entry.tell(ConnectionNotice::Changed(Box::new(player.clone()))));
    }

    pub(crate) fn end_session(&self, session: &SessionId) {
        self.retain_all(|entry| entry.session != *session || entry.tell(ConnectionNotice::SessionEnded));
    }

    /// Takes a player out of their rooms, and closes their sockets.
    pub(crate) fn evict(&self, player: &PlayerId, reason: &Refusal) {
        self.retain(player, |entry| entry.tell(ConnectionNotice::Evicted(Box::new(reason.clone()))));
    }

    /// Only for the server's own stopping: nothing else is sent to everyone.
    pub(crate) fn notify_all(&self, notice: &ConnectionNotice) {
        self.retain_all(|entry| entry.tell(notice.clone()));
    }

    pub(super) fn notify_connection(&self, id: ConnectionId, player: &PlayerId, notice: &ConnectionNotice) {
        self.retain(player, |entry| entry.id != id || entry.tell(notice.clone()));
    }

    fn retain(&self, player: &PlayerId, keep: impl Fn(&Entry) -> bool) {
        let mut online = lock(&self.0);
        let Some(entries) = online.get_mut(player) else { return };
        entries.retain(keep);
        if entries.is_empty() {
            online.remove(player);
        }
    }

    fn retain_all(&self, keep: impl Fn(&Entry) -> bool) {
        lock(&self.0).retain(|_, entries| {
            entries.retain(&keep);
            !entries.is_empty()
        });
    }
}

impl Entry {
    /// Returns false if the connection is too far behind to take it.
    fn tell(&self, notice: ConnectionNotice) -> bool {
        self.notices.try_send(notice).is_ok()
    }
}
