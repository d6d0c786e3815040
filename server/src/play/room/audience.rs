//! The connections in a room, and everything that is waiting to leave it.

use std::collections::{BTreeMap, VecDeque};

use stackfeud_shared::protocol::{MemberId, Refusal, RoomListing, ServerMessage};
use stackfeud_shared::{Seat, Tick};
use tungstenite::Utf8Bytes;

use super::Finished;

/// One socket, or one built-in bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::play) struct ConnectionId(pub(in crate::play) u64);

/// What a room asks of whoever drives it.
pub(in crate::play) enum Output {
    Send(ConnectionId, Utf8Bytes),
    /// The connection is out of the room, with a reason unless it asked to be.
    Dismiss(ConnectionId, Option<Refusal>),
    /// Save this, and answer with [`Room::stored`](super::Room::stored).
    Save(Box<Finished>),
    /// A seat is reserved for a built-in bot, which should join with this token.
    SeatBot {
        level: u8,
        seat_token: String,
    },
    /// The room's entry in the public list has changed.
    List(Option<RoomListing>),
    /// A predicting seat was overruled.
    Corrected,
}

pub(super) struct Viewer {
    pub(super) member: MemberId,
    pub(super) predicts: bool,
    /// In the match under way.
    pub(super) seat: Option<Seat>,
    pub(super) focus: Option<Seat>,
    /// The diff that opens the round's streams is held back until the room has passed this tick.
    pub(super) opens_after: Option<Tick>,
}

#[derive(Default)]
pub(super) struct Audience {
    pub(super) viewers: BTreeMap<ConnectionId, Viewer>,
    pub(super) outputs: VecDeque<Output>,
}

impl Audience {
    pub(super) fn connection_of(&self, member: MemberId) -> Option<ConnectionId> {
        self.viewers.iter().find(|(_, viewer)| viewer.member == member).map(|(&id, _)| id)
    }

    pub(super) fn send(&mut self, to: ConnectionId, message: &ServerMessage) {
        self.outputs.push_back(Output::Send(to, message.encode().into()));
    }

    pub(super) fn send_to_seat(&mut self, seat: Seat, message: &ServerMessage) {
        if let Some((&to, _)) = self.viewers.iter().find(|(_, viewer)| viewer.seat == Some(seat)) {
            self.send(to, message);
        }
    }

    /// Encodes the message once.
    pub(super) fn broadcast(&mut self, message: &ServerMessage) {
        let text = Utf8Bytes::from(message.encode());
        self.outputs.extend(self.viewers.keys().map(|&to| Output::Send(to, text.clone())));
    }

    pub(super) fn dismiss(&mut self, member: MemberId, reason: Option<Refusal>) {
        if let Some(id) = self.connection_of(member) {
            self.viewers.remove(&id);
            self.outputs.push_back(Output::Dismiss(id, reason));
        }
    }
}
