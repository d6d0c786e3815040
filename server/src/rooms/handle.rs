//! How other tasks reach a room: through its one bounded channel.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use stackfeud_room::{Arrival, Charter, Command, ConnectionId, Summary};
use stackfeud_shared::PlayerName;
use stackfeud_shared::protocol::{ErrorCode, GameResult, Identity, Refusal, RoomCode};
use tokio::sync::{mpsc, oneshot};
use tokio::time::Instant;

use super::onlookers::{Feed, Look, not_watchable};
use super::outbox::Deliveries;
use crate::store::PlayerId;

/// Requests that can wait for a room. When it is full their senders wait, which stops reading their sockets.
pub(super) const INBOX: usize = 1024;

pub(super) enum RoomRequest {
    Join(Box<Arrival>, oneshot::Sender<Result<Deliveries, Refusal>>),
    /// With the time when it was sent.
    Command(ConnectionId, Command, Instant),
    LookOn(Look),
    EndSession(ConnectionId),
    Disconnect(ConnectionId),
    Identity(ConnectionId, Box<Identity>),
    Stored(Box<GameResult>),
    Charter(Box<Charter>),
    Close(Box<Refusal>),
    /// Only takes a turn.
    Wake,
    DeleteLine(u32),
    /// A player, and the name that a moderator has given them.
    ImposeName(Arc<(PlayerId, PlayerName)>),
    Summarise(oneshot::Sender<Summary>),
    Drain,
    Stop,
    /// Runs in the room's task, so that a test can make it panic.
    #[cfg(test)]
    Run(fn()),
}

#[derive(Clone)]
pub(crate) struct RoomHandle {
    pub(crate) code: RoomCode,
    inbox: mpsc::Sender<RoomRequest>,
}

impl RoomHandle {
    pub(super) fn new(code: RoomCode) -> (RoomHandle, mpsc::Receiver<RoomRequest>) {
        let (inbox, requests) = mpsc::channel(INBOX);
        (RoomHandle { code, inbox }, requests)
    }

    pub(crate) async fn join(&self, arrival: Arrival) -> Result<Deliveries, Refusal> {
        let (reply, answer) = oneshot::channel();
        self.send(RoomRequest::Join(Box::new(arrival), reply)).await;
        answer.await.unwrap_or_else(|_| Err(ErrorCode::NoSuchRoom.because("That room has closed.")))
    }

    /// A `glance` is one that nobody asked for, and is the first to be refused.
    pub(crate) async fn look_on(&self, glance: bool) -> Result<Feed, Refusal> {
        let (reply, answer) = oneshot::channel();
        self.send(RoomRequest::LookOn(Look { glance, reply })).await;
        answer.await.unwrap_or_else(|_| Err(not_watchable()))
    }

    pub(crate) async fn command(&self, from: ConnectionId, command: Command) {
        self.send(RoomRequest::Command(from, command, Instant::now())).await;
    }

    pub(crate) async fn end_session(&self, id: ConnectionId) {
        self.send(RoomRequest::EndSession(id)).await;
    }

    pub(crate) async fn disconnect(&self, id: ConnectionId) {
        self.send(RoomRequest::Disconnect(id)).await;
    }

    pub(crate) async fn update_identity(&self, id: ConnectionId, identity: Identity) {
        self.send(RoomRequest::Identity(id, Box::new(identity))).await;
    }

    /// A room whose inbox is full is awake already.
    pub(super) fn wake(&self) {
        let _ = self.inbox.try_send(RoomRequest::Wake);
    }

    /// A room that has closed has told its connections so, and needs to hear nothing more.
    pub(super) async fn send(&self, request: RoomRequest) {
        let _ = self.inbox.send(request).await;
    }
}

pub(crate) fn new_connection_id() -> ConnectionId {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    ConnectionId::new(NEXT.fetch_add(1, Ordering::Relaxed))
}
