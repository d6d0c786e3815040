//! How a room reaches the connections in it. It never waits for one.

use std::collections::BTreeMap;

use axum::extract::ws::Utf8Bytes;
use stackfeud_room::ConnectionId;
use stackfeud_shared::protocol::Refusal;
use tokio::sync::mpsc;

/// Messages that can wait for one connection. One more, and it is dropped.
pub(super) const BACKLOG: usize = 512;

pub(crate) enum Delivery {
    Text(Utf8Bytes),
    /// The last of a stay in the room, with a reason unless the connection asked to leave.
    Dismissed(Option<Box<Refusal>>),
}

/// What one stay in a room brings. If it ends without a dismissal, the connection fell too far behind.
pub(crate) type Deliveries = mpsc::Receiver<Delivery>;

/// The connection could not take the message, and has been forgotten.
pub(super) struct FellBehind;

#[derive(Default)]
pub(super) struct Outboxes(BTreeMap<ConnectionId, mpsc::Sender<Delivery>>);

impl Outboxes {
    pub(super) fn open(&mut self, id: ConnectionId) -> Deliveries {
        let (sender, deliveries) = mpsc::channel(BACKLOG);
        self.0.insert(id, sender);
        deliveries
    }

    pub(super) fn forget(&mut self, id: ConnectionId) {
        self.0.remove(&id);
    }

    /// A connection that has stopped listening is not behind: it is about to say whether it left or was lost.
    pub(super) fn send(&mut self, id: ConnectionId, text: Utf8Bytes) -> Result<(), FellBehind> {
        let sent = self.0.get(&id).map(|outbox| outbox.try_send(Delivery::Text(text)));
        if let Some(Err(mpsc::error::TrySendError::Full(_))) = sent {
            self.forget(id);
            return Err(FellBehind);
        }
        Ok(())
    }

    pub(super) fn dismiss(&mut self, id: ConnectionId, reason: Option<Refusal>) {
        if let Some(outbox) = self.0.remove(&id) {
            let _ = outbox.try_send(Delivery::Dismissed(reason.map(Box::new)));
        }
    }

    pub(super) fn dismiss_all(&mut self, reason: &Refusal) {
        while let Some(&id) = self.0.keys().next() {
            self.dismiss(id, Some(reason.clone()));
        }
    }
}
