//! What a room asks of whoever runs it.

use stackfeud_shared::protocol::{Refusal, RoomListing};

use crate::finished::Finished;
use crate::message::Message;

/// One socket, or one built-in bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConnectionId(pub(crate) u64);

impl ConnectionId {
    /// No two connections of a room may have the same number.
    pub fn new(number: u64) -> ConnectionId {
        ConnectionId(number)
    }
}

#[non_exhaustive]
pub enum Output {
    /// Encode the message once, and send it to each of these.
    Send(Vec<ConnectionId>, Message),
    /// The connection is out of the room, with a reason unless it asked to be.
    Dismiss(ConnectionId, Option<Refusal>),
    /// Save this, and answer with [`Room::stored`](crate::Room::stored).
    Save(Box<Finished>),
    /// A seat is reserved for a built-in bot, which should join with this token.
    #[non_exhaustive]
    SeatBot { level: u8, seat_token: String },
    /// The room's entry in the public list has changed.
    List(Option<RoomListing>),
    /// A predicting seat was overruled.
    Corrected,
    /// The player with this id kept an opponent from a match that was arranged for them.
    Dodged(String),
    /// A line of chat has been sent out.
    Spoken(Spoken),
}

#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Spoken {
    pub id: u32,
    /// The speaker's id.
    pub player: String,
    pub name: String,
    pub text: String,
    pub to_team: bool,
}
