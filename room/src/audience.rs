//! The connections in a room, and everything that is waiting to leave it.

use std::collections::{BTreeMap, VecDeque};

use stackfeud_shared::protocol::{MemberId, Refusal};
use stackfeud_shared::{Seat, Tick};

use crate::message::Message;
use crate::output::{ConnectionId, Output};

/// How soon moves are passed on. It can change at any moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cadence {
    /// Each at once, which takes about twice the messages.
    #[default]
    Quick,
    /// Within 200 ms, several to a message.
    Batched,
}

pub(crate) struct Viewer {
    pub(crate) member: MemberId,
    pub(crate) predicts: bool,
    /// In the match under way.
    pub(crate) seat: Option<Seat>,
    pub(crate) focus: Option<Seat>,
    /// The diff that opens the round's streams is held back until the room has passed this tick.
    pub(crate) opens_after: Option<Tick>,
}

#[derive(Default)]
pub(crate) struct Audience {
    pub(crate) viewers: BTreeMap<ConnectionId, Viewer>,
    pub(crate) outputs: VecDeque<Output>,
    pub(crate) cadence: Cadence,
}

impl Audience {
    /// A player whom nobody watches gains nothing from the quick cadence.
    pub(crate) fn is_quick(&self) -> bool {
        self.cadence == Cadence::Quick && self.viewers.len() > 1
    }

    pub(crate) fn connection_of(&self, member: MemberId) -> Option<ConnectionId> {
        self.viewers.iter().find(|(_, viewer)| viewer.member == member).map(|(&id, _)| id)
    }

    pub(crate) fn send(&mut self, to: ConnectionId, message: impl Into<Message>) {
        self.outputs.push_back(Output::Send(vec![to], message.into()));
    }

    pub(crate) fn send_to_seat(&mut self, seat: Seat, message: impl Into<Message>) {
        if let Some((&to, _)) = self.viewers.iter().find(|(_, viewer)| viewer.seat == Some(seat)) {
            self.send(to, message);
        }
    }

    pub(crate) fn broadcast(&mut self, message: impl Into<Message>) {
        self.outputs.push_back(Output::Send(self.viewers.keys().copied().collect(), message.into()));
    }

    pub(crate) fn dismiss(&mut self, member: MemberId, reason: Option<Refusal>) {
        if let Some(id) = self.connection_of(member) {
            self.viewers.remove(&id);
            self.outputs.push_back(Output::Dismiss(id, reason));
        }
    }
}
