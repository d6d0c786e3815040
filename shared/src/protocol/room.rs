//! A room and the people in it, as clients see them.

use serde::{Deserialize, Serialize};

use super::{RoomCode, RoomSettings, is_default};
use crate::Mode;
use crate::rules::Preset;

/// Someone in a room, for as long as they stay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct MemberId(pub u32);

/// Who a player is, in every room.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Identity {
    /// For `/player/<id>`. A built-in bot has none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub id: Option<String>,
    pub name: String,
    /// The name belongs to an account.
    #[serde(default, skip_serializing_if = "is_default")]
    pub claimed: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub bot: bool,
    /// Absent until the first rated match.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rating: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub provisional: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Member {
    pub member: MemberId,
    #[serde(flatten)]
    pub identity: Identity,
    pub host: bool,
    pub ready: bool,
    /// False while the room keeps the place of someone whose connection has dropped.
    pub connected: bool,
    /// In percent of the usual attack.
    pub handicap: u16,
    /// Matches won in this room, and how many of them in a row up to now.
    pub wins: u32,
    pub streak: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub muted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum RoomState {
    Lobby,
    Playing,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct RoomView {
    pub code: RoomCode,
    pub mode: Mode,
    pub state: RoomState,
    /// Made by quick match. It has no host, and its settings are fixed.
    pub rated: bool,
    /// Absent in a solo room.
    #[serde(default, skip_serializing_if = "is_default")]
    pub settings: Option<RoomSettings>,
    /// Those with a seat.
    pub players: Vec<Member>,
    /// Those who watch while they wait for one, next first. Lists the first 30.
    pub queue: Vec<Member>,
    /// Those who only watch. Lists the first 30.
    pub spectators: Vec<Member>,
    /// Everyone without a seat, listed or not.
    pub watching: u32,
    /// The receiver.
    #[serde(default, skip_serializing_if = "is_default")]
    pub you: MemberId,
    /// The receiver's secret for `join_room`, to keep per tab.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seat_token: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct ChatLine {
    pub member: MemberId,
    pub name: String,
    pub text: String,
}

/// A public room in `/api/v1/rooms`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct RoomListing {
    pub code: RoomCode,
    /// The host's name.
    pub host: String,
    pub state: RoomState,
    pub preset: Preset,
    pub players: u8,
    pub seats: u8,
    pub watching: u32,
    pub winner_stays: bool,
}
