//! The messages that begin, correct and end a game.

use serde::{Deserialize, Serialize};

use super::{Identity, MemberId, is_default};
use crate::{Board, Ending, Mode, Rules, Seat, Stats, Tick};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Start {
    /// The room will be at `tick` in `countdown_ms`. Keys before then are dropped.
    pub countdown_ms: u32,
    pub tick: Tick,
    pub paused: bool,
    pub mode: Mode,
    pub rules: Rules,
    /// Counted from 1.
    pub round: u8,
    /// By seat.
    pub seats: Vec<Entrant>,
    /// The receiver's. A spectator has none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seat: Option<Seat>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Entrant {
    pub member: MemberId,
    pub name: String,
    pub bot: bool,
    /// In percent of the usual attack.
    pub handicap: u16,
    /// Rounds won in this match.
    pub wins: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Snapshot {
    pub epoch: u32,
    /// The engine's own state. Its fields may change with any release; only the engine should read it.
    #[cfg_attr(feature = "ts", ts(type = "unknown"))]
    pub board: Board,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Resumed {
    /// The room will be at `tick` in `countdown_ms`.
    pub countdown_ms: u32,
    pub tick: Tick,
}

/// A board has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Out {
    pub seat: Seat,
    pub ending: Ending,
    /// As things stand: a lagging board may yet prove to have ended earlier. `round_over` is final.
    pub place: u8,
    /// Who gets the knock-out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by: Option<Seat>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct RoundOver {
    /// By seat. More than one first place is a draw.
    pub places: Vec<u8>,
    pub wins: Vec<u8>,
    /// The match is over too.
    pub last: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct GameResult {
    /// True only once the game is on disk.
    pub saved: bool,
    /// The game's id, for `/replay/<id>` once it is saved.
    pub replay: String,
    pub mode: Mode,
    /// Best first.
    pub standings: Vec<Standing>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Standing {
    pub seat: Seat,
    pub member: MemberId,
    #[serde(flatten)]
    pub identity: Identity,
    pub place: u8,
    /// Rounds won.
    pub wins: u8,
    /// Summed over the rounds, as are `ms` and `knockouts`.
    #[serde(flatten)]
    pub stats: Stats,
    pub ms: u32,
    pub knockouts: u32,
    /// Of the last round. The survivor has no `ending`.
    pub level: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ending: Option<Ending>,
    /// Of the player's best in the mode's table, once a ranked game is saved.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rank: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub personal_best: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rating_change: Option<RatingChange>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct RatingChange {
    pub before: i32,
    pub after: i32,
    pub provisional: bool,
}
