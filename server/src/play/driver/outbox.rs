//! How a room reaches the connections in it. It never waits for one.

use std::collections::BTreeMap;
use std::sync::Arc;

use metrics::Counter;
use stackfeud_shared::protocol::Refusal;
use tokio::sync::{mpsc, oneshot};
use tungstenite::{Message, Utf8Bytes};

use crate::play::footprint::Footprint;
use crate::play::room::ConnectionId;
use crate::play::socket::{Broken, Round, Socket};

/// A room writes to this many sockets itself. More are left to their own tasks, which other cores can run.
const DIRECT_WRITES: usize = 8;

/// Ends a stay in a room, with a reason unless the connection asked to leave. If it is dropped unsent, the
/// connection fell behind.
pub(in crate::play) type Dismissal = oneshot::Receiver<Option<Box<Refusal>>>;

/// Where a connection's texts go.
pub(in crate::play) enum Route {
    Socket(Arc<Socket>),
    /// For a built-in bot.
    Channel(mpsc::Sender<Utf8Bytes>),
}

struct Outbox {
    route: Route,
    visit: u64,
    dismissal: oneshot::Sender<Option<Box<Refusal>>>,
}

pub(super) struct Outboxes {
    open: BTreeMap<ConnectionId, Outbox>,
    /// Those with texts queued since the last flush.
    unflushed: Vec<Arc<Socket>>,
    sent: Counter,
}

impl Outboxes {
    pub(super) fn new(sent: Counter) -> Outboxes {
        Outboxes { open: BTreeMap::new(), unflushed: Vec::new(), sent }
    }

    /// From now on the connection hears no other room.
    pub(super) fn open(&mut self, id: ConnectionId, route: Route) -> Dismissal {
        let visit = match &route {
            Route::Socket(socket) => socket.begin_visit(),
            Route::Channel(_) => 0,
        };
        let (dismissal, receiver) = oneshot::channel();
        self.open.insert(id, Outbox { route, visit, dismissal });
        receiver
    }

    pub(super) fn forget(&mut self, id: ConnectionId) {
        self.open.remove(&id);
    }

    /// A connection that cannot take the text is forgotten.
    pub(super) fn send(&mut self, id: ConnectionId, text: Utf8Bytes) -> Result<(), Broken> {
        let Some(outbox) = self.open.get(&id) else { return Ok(()) };
        let queued = match &outbox.route {
            Route::Channel(texts) => texts.try_send(text).map_err(|_| Broken),
            Route::Socket(socket) => {
                if self.unflushed.last().is_none_or(|last| !Arc::ptr_eq(last, socket)) {
                    self.unflushed.push(Arc::clone(socket));
                }
                self.sent.increment(1);
                socket.queue(outbox.visit, Message::Text(text))
            }
        };
        queued.inspect_err(|_| self.forget(id))
    }

    pub(super) fn dismiss(&mut self, id: ConnectionId, reason: Option<Refusal>) {
        if let Some(outbox) = self.open.remove(&id) {
            let _ = outbox.dismissal.send(reason.map(Box::new));
        }
    }

    pub(super) fn dismiss_all(&mut self, reason: &Refusal) {
        while let Some(&id) = self.open.keys().next() {
            self.dismiss(id, Some(reason.clone()));
        }
    }

    /// The first two are nearly always those of a duel's players.
    pub(super) fn trace(&self, footprint: &mut Footprint) {
        footprint.add(&self.unflushed[..]);
        for (id, outbox) in self.open.iter().take(2) {
            footprint.add(id);
            footprint.add(outbox);
            if let Route::Socket(socket) = &outbox.route {
                footprint.add::<Socket>(socket);
            }
        }
    }

    pub(super) fn flush(&mut self, round: Option<&mut Round>) {
        let sockets = self.unflushed.drain(..);
        match round {
            _ if sockets.len() > DIRECT_WRITES => sockets.for_each(|socket| socket.wake()),
            Some(round) => round.unflushed.extend(sockets),
            None => sockets.for_each(|socket| socket.flush()),
        }
    }
}
