//! What the server says.

use serde::{Deserialize, Serialize};

use super::*;
use crate::{Garbage, Seat};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ServerMessage {
    /// `token` is the identity to keep. `build` changes whenever the browser client does.
    Welcome {
        token: String,
        player: Identity,
        build: String,
    },
    Pong {
        at: u32,
    },
    Renamed {
        player: Identity,
    },
    Error(Refusal),
    /// The server is stopping. Running games have this long to finish, and no new one starts.
    Draining {
        grace_ms: u32,
    },

    /// On joining, and again on every change.
    Room(RoomView),
    /// The connection is in no room any more. `reason` is absent when it asked to leave.
    Left {
        #[serde(default, skip_serializing_if = "is_default")]
        reason: Option<Refusal>,
    },
    Chat(ChatLine),
    /// The quick match queue has taken the player.
    Searching,
    /// An opponent is found: join this room. The match starts when both have.
    Matched {
        code: RoomCode,
    },

    /// A round's countdown begins, or the connection has joined a round under way.
    Start(Box<Start>),
    /// The whole of a predicting seat's board: after `start`, after `resumed`, and as a correction.
    Snapshot(Box<Snapshot>),
    Diff(Diff),
    Garbage(Garbage),
    /// Where this seat's next attack will go, among more than two.
    Target {
        seat: Seat,
    },
    Out(Out),
    Paused,
    Resumed(Resumed),
    /// A round has ended. Unless it was the last, another `start` follows; otherwise `result`.
    RoundOver(RoundOver),
    /// The match has ended. Each connection gets it once.
    Result(GameResult),
    /// A result that went out with `saved: false` is now on disk.
    Saved(GameResult),
}

impl ServerMessage {
    pub fn encode(&self) -> String {
        // No message has a map with keys other than strings, the one thing that could fail.
        serde_json::to_string(self).unwrap_or_default()
    }
}
