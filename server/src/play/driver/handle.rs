//! How other tasks reach a room.

use std::sync::Arc;

use axum::extract::ws::Utf8Bytes;
use stackfeud_shared::protocol::{ClientMessage, ErrorCode, GameResult, Identity, Refusal, RoomCode};
use tokio::sync::{Notify, mpsc, oneshot};

use crate::play::room::{Arrival, ConnectionId, Room};
use crate::store::Outcome;

/// Requests that can wait for a room. When it is full their senders wait, which stops reading their sockets.
pub(super) const INBOX: usize = 1024;
/// Messages that can wait for one connection. One more, and the room drops it.
pub(super) const OUTBOX: usize = 512;

pub(in crate::play) enum Request {
    Join {
        arrival: Box<Arrival>,
        outbox: mpsc::Sender<Delivery>,
        reply: oneshot::Sender<Result<(), Refusal>>,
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

/// What a room sends to a connection. If the channel closes without `Dismissed`, the connection fell behind.
pub(in crate::play) enum Delivery {
    Text(Utf8Bytes),
    Dismissed(Option<Box<Refusal>>),
}

#[derive(Clone)]
pub(in crate::play) struct RoomHandle {
    pub(in crate::play) code: RoomCode,
    pub(super) inbox: mpsc::Sender<Request>,
    /// Rung for a request that should not wait for a running game's next wake.
    pub(super) bell: Arc<Notify>,
}

impl RoomHandle {
    pub(in crate::play) async fn join(&self, arrival: Arrival) -> Result<mpsc::Receiver<Delivery>, Refusal> {
        let (outbox, deliveries) = mpsc::channel(OUTBOX);
        let (reply, answer) = oneshot::channel();
        self.send(Request::Join { arrival: Box::new(arrival), outbox, reply }).await;
        answer.await.unwrap_or_else(|_| Err(ErrorCode::NoSuchRoom.because("That room has closed.")))?;
        Ok(deliveries)
    }

    /// A room that has closed has told its connections so, and needs to hear nothing more.
    pub(in crate::play) async fn send(&self, request: Request) {
        let urgent = !matches!(&request, Request::Message(_, message) if !Room::is_urgent(message));
        if self.inbox.send(request).await.is_ok() && urgent {
            self.bell.notify_one();
        }
    }
}
