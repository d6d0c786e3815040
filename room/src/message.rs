//! What a room says to its connections. Where the protocol has grown, new fields stand beside the released type.

use std::sync::{Arc, OnceLock};

use serde::Serialize;
use serde_json::value::RawValue;
use stackfeud_shared::protocol::{AllSettings, ChatLine, MemberId, RoomView, ServerMessage, Start};
use stackfeud_shared::{Pieces, Relief, Seat, Tick};

use crate::marks::Marks;
use crate::teams::Suggestion;

#[derive(Debug)]
#[non_exhaustive]
pub enum Message {
    Protocol(ServerMessage),
    /// A result, with the teams of its players.
    Marked(ServerMessage, Marks),
    Start(Box<RoundStart>),
    Relief(ReliefSent),
    Diff(DiffParts),
    Roster(OwnRoster),
    Chat(Said),
    ChatHistory(ChatHistory),
    ChatDeleted(ChatDeleted),
    Restored(Restored),
}

impl Message {
    /// The JSON for a text frame.
    pub fn encode(&self) -> String {
        match self {
            Message::Protocol(message) => message.encode(),
            Message::Marked(message, marks) => marked(message, marks),
            Message::Start(start) => marked(start, &start.marks),
            Message::Relief(relief) => json(relief),
            Message::Diff(diff) => json(diff),
            Message::Roster(roster) => roster.encode(),
            Message::Chat(said) => json(said),
            Message::ChatHistory(history) => json(history),
            Message::ChatDeleted(deleted) => json(deleted),
            Message::Restored(restored) => json(restored),
        }
    }
}

impl From<ServerMessage> for Message {
    fn from(message: ServerMessage) -> Message {
        Message::Protocol(message)
    }
}

#[derive(Debug, Serialize)]
#[serde(tag = "type", rename = "start")]
pub struct RoundStart {
    #[serde(flatten)]
    pub(crate) start: Start,
    /// The receiver may pause.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) pausable: bool,
    #[serde(skip)]
    pub(crate) marks: Marks,
}

#[derive(Debug, Serialize)]
#[serde(tag = "type", rename = "relief")]
pub struct ReliefSent {
    /// Whose garbage it cancels.
    pub(crate) seat: Seat,
    #[serde(flatten)]
    pub(crate) relief: Relief,
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "type", rename = "chat")]
pub struct Said {
    #[serde(flatten)]
    pub(crate) line: ChatLine,
    /// Random, so that a room which opens again does not reuse one.
    pub(crate) id: u32,
    /// The speaker's id, which stays the same when they leave and come back.
    pub(crate) player: Option<String>,
    /// It was said to this team alone.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) team: Option<u8>,
}

#[derive(Debug, Serialize)]
#[serde(tag = "type", rename = "chat_history")]
pub struct ChatHistory {
    pub(crate) lines: Vec<Said>,
}

#[derive(Debug, Serialize)]
#[serde(tag = "type", rename = "chat_deleted")]
pub struct ChatDeleted {
    pub(crate) id: u32,
}

/// To someone who comes back after the server restarted.
#[derive(Debug, Serialize)]
#[serde(tag = "type", rename = "restored")]
pub struct Restored {
    pub(crate) match_lost: bool,
}

/// Of a named room.
#[derive(Debug, Serialize)]
pub(crate) struct Naming {
    pub(crate) name: String,
    /// The ids of those who may be its host, the owner first.
    pub(crate) hosts: Vec<String>,
    /// Changes with each edit by its owner.
    pub(crate) revision: u32,
}

/// A `BoardDiff` or a `Well`, encoded once for all the diffs that carry it.
pub(crate) type Part = Arc<RawValue>;

pub(crate) fn part(value: &impl Serialize) -> Option<Part> {
    serde_json::value::to_raw_value(value).ok().map(Arc::from)
}

/// A [`Diff`](stackfeud_shared::protocol::Diff) whose boards and wells are already encoded.
#[derive(Debug, Default, Serialize)]
#[serde(tag = "type", rename = "diff")]
pub struct DiffParts {
    pub(crate) tick: Tick,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) ms: u8,
    pub(crate) boards: Vec<Part>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) wells: Vec<Part>,
    #[serde(skip_serializing_if = "Pieces::is_empty")]
    pub(crate) deal: Pieces,
    /// Moves are being passed on at once, and a predicting client should send its own at once too.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) quick: bool,
    /// Under league rules: the hard clears in a row of the boards whose streams this opens.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) chains: Vec<(Seat, u16)>,
}

/// The `room` message, as far as it is the same for everyone.
#[derive(Debug, Serialize)]
#[serde(tag = "type", rename = "room")]
pub(crate) struct Roster {
    /// Without `settings`, `you` and `seat_token`.
    #[serde(flatten)]
    pub(crate) view: RoomView,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) settings: Option<AllSettings>,
    /// Of a solo room, unless it is the mode's usual one.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) goal: Option<u8>,
    /// How long until the players who are not ready lose their seats, while they hold a match up.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) bench_ms: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) tournament: Option<FixtureLabel>,
    #[serde(flatten)]
    pub(crate) naming: Option<Naming>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) suggested_handicaps: Vec<Suggestion>,
    #[serde(skip)]
    pub(crate) marks: Marks,
    /// A large room's roster takes too long to encode for each member.
    #[serde(skip)]
    pub(crate) encoded: OnceLock<String>,
}

/// Which match of which tournament a room is for.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FixtureLabel {
    pub id: String,
    pub name: String,
    #[serde(rename = "match")]
    pub game: String,
}

impl FixtureLabel {
    pub fn new(id: String, name: String, game: String) -> FixtureLabel {
        FixtureLabel { id, name, game }
    }
}

/// The `room` message for one member.
#[derive(Debug, Serialize)]
pub struct OwnRoster {
    #[serde(skip)]
    pub(crate) shared: Arc<Roster>,
    pub(crate) you: MemberId,
    pub(crate) seat_token: String,
}

impl OwnRoster {
    /// One object with the shared fields, and then the member's own.
    fn encode(&self) -> String {
        let (shared, own) =
            (self.shared.encoded.get_or_init(|| marked(&self.shared, &self.shared.marks)), json(self));
        [shared.strip_suffix('}'), own.strip_prefix('{')].map(Option::unwrap_or_default).join(",")
    }
}

fn json(value: &impl Serialize) -> String {
    marked(value, &Marks::default())
}

fn marked(value: &impl Serialize, marks: &Marks) -> String {
    // No message has a map with keys other than strings, the one thing that could fail.
    marks.encode(value).unwrap_or_default()
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
