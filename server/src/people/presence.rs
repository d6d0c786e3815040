//! A player who is online, and a game that can be watched, as everyone may see them.

use serde::{Deserialize, Serialize};
use stackfeud_shared::Mode;
use stackfeud_shared::protocol::{Identity, RoomCode};

use crate::store::{Player, PlayerId};

/// Of a player's tabs, the one that comes last here counts.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, schemars::JsonSchema,
)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Doing {
    Idle,
    Watching,
    Searching,
    Playing,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Person {
    pub(crate) id: PlayerId,
    pub(crate) name: String,
    pub(super) claimed: bool,
    pub(super) bot: bool,
    pub(super) rating: i32,
    pub(super) provisional: bool,
    pub(super) rated_games: u32,
    /// Absent for someone who is away, or appears so.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(super) doing: Option<Doing>,
    /// The id of their game, if it can be watched.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional, as = "Option<String>"))]
    pub(super) game: Option<RoomCode>,
}

impl Person {
    pub(crate) fn away(player: &Player) -> Person {
        Person {
            id: player.id.clone(),
            name: player.name.to_string(),
            claimed: player.claimed,
            bot: player.bot,
            rating: player.rating,
            provisional: player.provisional,
            rated_games: player.rated_games,
            doing: None,
            game: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct LiveGame {
    /// For `watch`. It opens no room.
    #[cfg_attr(test, ts(type = "string"))]
    pub(super) id: RoomCode,
    #[cfg_attr(test, ts(type = "string"))]
    pub(super) mode: Mode,
    pub(super) rated: bool,
    /// The code of its room, if that is public.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional, as = "Option<String>"))]
    pub(super) room: Option<RoomCode>,
    pub(super) seats: usize,
    /// The first four.
    #[cfg_attr(test, ts(type = "Array<import('./engine.js').Identity>"))]
    pub(super) players: Vec<Identity>,
}

impl LiveGame {
    /// The best to watch is least: a match between people before one with bots or a solo game, then by rating.
    pub(super) fn rank(&self) -> impl Ord + use<> {
        let people = self.players.iter().filter(|player| !player.bot).count().min(2);
        let rating = self.players.iter().filter_map(|player| player.rating).take(2).sum::<i32>();
        (std::cmp::Reverse((people, self.seats > 1, self.rated, rating)), self.id.to_string())
    }
}

/// What a node knows of a player who is connected to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Presence {
    pub(super) person: Person,
    pub(super) visible: bool,
    /// Also while they play something else meanwhile.
    pub(super) searching: bool,
    /// When they arrived, in milliseconds since 1970.
    pub(super) since: i64,
}

/// The players and games of one node.
#[derive(Default)]
pub(super) struct NodePresence {
    pub(super) players: Vec<Presence>,
    pub(super) games: Vec<LiveGame>,
}
