//! The replay file: rules, pieces dealt, accepted logs and the result, complete in itself.

mod read;
mod recording;
mod rerun;
mod seat_record;
mod verify;

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

pub use read::ReadError;
pub use recording::{Lineup, Recording};
pub use rerun::Rerun;
pub use seat_record::SeatRecord;
pub use verify::Mismatch;

use crate::hash::Fingerprint;
use crate::{Board, Course, Ending, Garbage, Log, Mode, Pieces, Rules, Tick};

/// The value of [`Replay::format`].
pub const FORMAT: &str = "stackfeud-replay";
/// The version that a [`Replay`] holds whole.
pub const VERSION: u32 = 1;
/// The latest that a [`Recording`] does.
pub const LATEST_VERSION: u32 = 2;

/// The largest replay file.
pub const MAX_BYTES: usize = 32 << 20;
/// The most rounds in a match.
pub const MAX_ROUNDS: usize = 99;
/// The most ticks in a match, summed over its boards. A room ends a match rather than start a round past half of it.
pub const MAX_TOTAL_TICKS: u64 = 150_000_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Replay {
    pub format: String,
    pub version: u32,
    pub id: String,
    pub mode: Mode,
    /// Seconds since 1970, UTC.
    pub finished_at: u64,
    /// By seat.
    pub players: Vec<Player>,
    pub rules: Rules,
    pub rounds: Vec<Round>,
}

/// A player's result over all rounds. Places follow [`standings`](crate::standings).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "ReplayPlayer"))]
pub struct Player {
    pub name: String,
    pub bot: bool,
    pub place: u8,
    pub score: u32,
    pub lines: u32,
    /// The sum of the boards' ticks, in milliseconds.
    pub ms: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    /// The sequence that every board drew from.
    pub pieces: Pieces,
    #[serde(default, skip_serializing_if = "VecDeque::is_empty")]
    pub dig_holes: VecDeque<u8>,
    /// `[tick, milliseconds]` for each pause of a solo game.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pauses: Vec<(Tick, u32)>,
    /// By seat.
    pub boards: Vec<BoardRecord>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoardRecord {
    pub handicap: u16,
    pub log: Log,
    /// What was sent to this board, in order. The log says when each was seen.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub garbage: Vec<Garbage>,
    /// The last tick that the board closed.
    pub ticks: Tick,
    /// Absent for the survivor.
    pub ending: Option<Ending>,
    /// [`BoardRecord::digest`] when the game ended.
    pub digest: u32,
}

impl Replay {
    pub fn encode(&self) -> String {
        // A replay has no map with keys other than strings, the one thing that could fail.
        serde_json::to_string(self).unwrap_or_default()
    }

    /// Whether it was played under this release's rules for the mode that it names, with any of its goals. A room
    /// chooses its own rules for a match.
    pub fn follows_its_mode(&self) -> bool {
        match self.mode {
            Mode::Versus => self.rules.versus.is_some(),
            solo => Course::with_rules(solo, &self.rules).is_some(),
        }
    }
}

impl BoardRecord {
    /// Covers the log as well as where it led, since two logs can end in one position.
    pub fn digest(log: &Log, last_position: &Board) -> u32 {
        let mut hash = Fingerprint::new();
        hash.add_all(log.as_str().bytes());
        hash.add(last_position.hash());
        hash.finish()
    }
}
