//! What one node tells all the others about people. The node that writes a letter acts on it too, at once, so a
//! server that is alone works in the same way.

use serde::{Deserialize, Serialize};
use stackfeud_shared::protocol::{AllSettings, RoomCode};

use super::presence::Person;
use crate::store::PlayerId;

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Letter {
    /// For all of a player's sockets.
    Text {
        to: PlayerId,
        text: String,
    },
    /// Their options, or whom they follow or block, must be read again.
    SocialChanged(PlayerId),
    /// The account has the guest's relations now, both ways.
    Merged {
        guest: PlayerId,
        account: PlayerId,
    },
    /// Someone with this rating has been searching for a while.
    GameWanted {
        by: PlayerId,
        rating: i32,
    },
    Challenge(ChallengeLetter),
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum ChallengeLetter {
    Opened(Box<Challenge>),
    /// Asks the challenge's node for a room.
    Accepted(String),
    /// Asks the challenge's node to end it.
    Ending(String, Reason),
    /// That node's last word on it.
    Closed(String, Outcome),
    /// The player has a match to go to, which ends their search and their other challenges.
    CalledAway(PlayerId),
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Challenge {
    pub(super) id: String,
    /// The one node that decides how it ends, and opens its room.
    pub(super) node: String,
    pub(super) from: Person,
    pub(super) to: Person,
    pub(super) settings: AllSettings,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Outcome {
    Matched(RoomCode),
    Over(Reason),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Reason {
    Declined,
    Expired,
    Withdrawn,
    Offline,
}
