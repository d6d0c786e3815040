//! What a client may say.

use serde::{Deserialize, Serialize};

use super::{ErrorCode, MemberId, Refusal, SettingsChange, is_default, naming_fields};
use crate::{Key, Log, Mode, Seat, Tick};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ClientMessage {
    /// The first message on a connection.
    Hello(#[serde(deserialize_with = "naming_fields")] Hello),
    /// Answered by `pong` with the same `at`.
    Ping {
        at: u32,
    },
    Rename {
        name: String,
    },

    /// Leaves any other room. A solo mode makes a room of one seat.
    CreateRoom {
        mode: Mode,
        /// A secret of 16 to 64 bytes. Everyone who sends the same one reaches the same versus room, which the
        /// first of them makes. If that room is on another server of the site, the answer is `matched`.
        #[serde(default, skip_serializing_if = "is_default")]
        key: Option<String>,
        #[serde(flatten, deserialize_with = "naming_fields")]
        settings: SettingsChange,
    },
    JoinRoom {
        code: String,
        /// From an earlier `room` message: takes that place back.
        #[serde(default, skip_serializing_if = "is_default")]
        seat_token: Option<String>,
        /// Watch, even if a seat is free.
        #[serde(default, skip_serializing_if = "is_default")]
        watch: bool,
    },
    LeaveRoom,
    /// Waits for a rated opponent. Other rooms stay open to the player meanwhile.
    QuickMatch,
    CancelQuickMatch,

    Ready,
    Unready,
    /// Asks for a seat, or a place in the queue for one.
    Sit,
    /// Gives up the seat or the place in the queue, and watches. In a running match that forfeits.
    Stand,
    Chat {
        text: String,
    },

    // The host's.
    Configure(#[serde(deserialize_with = "naming_fields")] SettingsChange),
    /// Starts with those who are ready, the host included. The others watch.
    Start,
    Kick {
        member: MemberId,
    },
    MakeHost {
        member: MemberId,
    },
    /// Silences a member's chat for everyone.
    Mute {
        member: MemberId,
        muted: bool,
    },
    /// Scales a member's attacks: 10 to 400 percent.
    Handicap {
        member: MemberId,
        percent: u16,
    },
    /// Level 1 to 5.
    AddBot {
        level: u8,
    },

    /// A plain seat's keys, applied in order from the next tick on.
    Keys {
        keys: Vec<Key>,
    },
    /// A predicting seat's log.
    Input(Input),
    /// Solo games only. `tick` is the last that the client has closed; a plain seat leaves it out.
    Pause {
        #[serde(default, skip_serializing_if = "is_default")]
        tick: Option<Tick>,
    },
    Resume,
    /// Begins a new solo game. The old one is recorded only if it is ranked by score and has ten lines.
    Restart,
    /// Whom to attack, among more than two.
    Target {
        rule: Targeting,
    },
    /// In a crowd, the one board to see in full detail.
    Focus {
        seat: Seat,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Hello {
    pub protocol: u32,
    /// Names a new guest, or renames a returning one. Without it a new guest gets a generated name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    /// From an earlier `welcome`, or from signing in. One that is no longer valid makes a new guest.
    #[serde(default, skip_serializing_if = "is_default")]
    pub token: Option<String>,
    /// A program is playing: it is labelled, and stays off tables and ratings.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bot: bool,
    /// The client runs the engine and sends `input`, not `keys`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub predict: bool,
    /// The server's password, where it has one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub password: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Input {
    /// From the last `snapshot`. Input of another epoch is dropped.
    pub epoch: u32,
    /// Every tick up to this one is closed, and `log` has its remaining actions.
    pub through: Tick,
    #[serde(default, skip_serializing_if = "Log::is_empty")]
    pub log: Log,
    /// The board's hash as each tick with a lock closed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hashes: Vec<(Tick, u32)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Targeting {
    /// A new draw after each attack.
    #[default]
    Random,
    /// Whoever attacked last.
    Payback,
    /// The highest stack, pending garbage included.
    NearestTop,
}

impl ClientMessage {
    pub fn decode(text: &str) -> Result<ClientMessage, Refusal> {
        // Nearly all are input, which is spared the copy that serde makes while it looks for the type.
        if text.starts_with(r#"{"type":"input","#)
            && let Ok(input) = serde_json::from_str(text)
        {
            return Ok(ClientMessage::Input(input));
        }
        // Serde would also read a message from an array, which the protocol does not promise.
        if !text.trim_start().starts_with('{') {
            return Err(ErrorCode::BadMessage.because("A message is a JSON object with a `type`."));
        }
        serde_json::from_str(text)
            .map_err(|error| ErrorCode::BadMessage.because(format!("Cannot read that message: {error}")))
    }

    pub fn encode(&self) -> String {
        // No message has a map with keys other than strings, the one thing that could fail.
        serde_json::to_string(self).unwrap_or_default()
    }
}
