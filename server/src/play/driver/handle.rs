//! How other tasks reach a room.

use std::sync::Weak;
use std::sync::atomic::Ordering;

use stackfeud_shared::protocol::{ClientMessage, ErrorCode, GameResult, Identity, Refusal, RoomCode};
use tokio::sync::{mpsc, oneshot};

use super::Shared;
use super::outbox::{Dismissal, Route};
use crate::play::footprint::Footprint;
use crate::play::room::{Arrival, ConnectionId};
use crate::play::socket::Round;
use crate::store::Outcome;

/// Requests that can wait for a room. When it is full their senders wait, which stops reading their sockets.
pub(super) const INBOX: usize = 1024;

pub(in crate::play) enum Request {
    Join {
        arrival: Box<Arrival>,
        route: Route,
        reply: oneshot::Sender<Result<Dismissal, Refusal>>,
    },
    Message(ConnectionId, ClientMessage),
    Disconnect(ConnectionId),
    Identity(ConnectionId, Box<Identity>),
    Stored(Box<GameResult>, Option<Vec<Outcome>>),
    Drain,
    Stop,
    /// Runs in the room's place, so that a test can make it panic.
    #[cfg(test)]
    Run(fn()),
}

#[derive(Clone)]
pub(in crate::play) struct RoomHandle {
    pub(in crate::play) code: RoomCode,
    pub(super) inbox: mpsc::Sender<Request>,
    pub(super) shared: Weak<Shared>,
}

impl RoomHandle {
    pub(in crate::play) async fn join(&self, arrival: Arrival, route: Route) -> Result<Dismissal, Refusal> {
        let (reply, answer) = oneshot::channel();
        self.send(Request::Join { arrival: Box::new(arrival), route, reply }).await;
        answer.await.unwrap_or_else(|_| Err(ErrorCode::NoSuchRoom.because("That room has closed.")))
    }

    /// Queues the request for the room's task. A room that has closed has told its connections so, and needs to
    /// hear nothing more.
    pub(in crate::play) async fn send(&self, request: Request) {
        if let (Ok(place), Some(shared)) = (self.inbox.reserve().await, self.shared.upgrade()) {
            shared.queued.fetch_add(1, Ordering::Relaxed);
            place.send(request);
        }
    }

    pub(in crate::play) fn shortcut(&self, id: ConnectionId) -> Shortcut {
        Shortcut { id, shared: self.shared.clone(), footprint: Footprint::default() }
    }
}

/// One connection's way round the room's queue.
pub(in crate::play) struct Shortcut {
    id: ConnectionId,
    shared: Weak<Shared>,
    /// What this connection's last turn used.
    footprint: Footprint,
}

impl Shortcut {
    /// A message is about to be read.
    pub(in crate::play) fn prefetch(&self) {
        self.footprint.prefetch();
    }

    /// Runs the room here and now, since handing input to another thread would cost more than running it does.
    /// Never waits: gives the message back if the room is busy, or has others to serve first.
    pub(in crate::play) fn serve_if_free(
        &mut self,
        message: ClientMessage,
        round: Option<&mut Round>,
    ) -> Option<ClientMessage> {
        let (shared, mut message) = (self.shared.upgrade()?, Some(message));
        shared.borrow_if_free(|driver| {
            driver.take_turn(message.take().map(|message| Request::Message(self.id, message)), round);
            self.footprint.clear();
            self.footprint.add::<Shared>(&shared);
            driver.trace(self.id, &mut self.footprint);
        });
        message
    }
}
