//! What is written down of a versus room, so that it can be opened again. Matches and chat are no part of it.

use serde::{Deserialize, Serialize};
use stackfeud_shared::Handicaps;
use stackfeud_shared::protocol::{AllSettings, Identity, MemberId};

use crate::lobby::Role;
use crate::lobby::TeamSizes;
use crate::player_list::PlayerList;

/// Its JSON is stored, so a new field needs a default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
    pub(crate) settings: AllSettings,
    /// Seats first, and then the queue in its order.
    pub(crate) places: Vec<Place>,
    /// The highest number that a member has had.
    pub(crate) newest: MemberId,
    pub(crate) barred: PlayerList<()>,
    pub(crate) muted: PlayerList<Identity>,
    pub(crate) handicaps: PlayerList<Handicaps>,
    /// Of a named room: who has given its password, as of that revision of its charter.
    pub(crate) admitted: PlayerList<()>,
    pub(crate) revision: u32,
}

/// One member.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Place {
    pub(crate) member: MemberId,
    pub(crate) identity: Identity,
    pub(crate) seat_token: String,
    pub(crate) signed_out: bool,
    /// `None` for someone who has not come back since an earlier restart, and is owed only the rest.
    pub(crate) role: Option<Role>,
    pub(crate) host: bool,
    pub(crate) wins: u32,
    pub(crate) streak: u32,
    pub(crate) team: u8,
    pub(crate) handicaps: Handicaps,
    pub(crate) suggested_for: Option<(u8, TeamSizes)>,
    pub(crate) bot_level: Option<u8>,
    /// A match was under way, and they are to be told that it is lost.
    pub(crate) in_match: bool,
}

impl Memory {
    /// Of a room that nobody has been in.
    pub fn new(settings: AllSettings) -> Memory {
        Memory { settings, ..Memory::default() }
    }

    /// What a named room keeps while it is empty. No player's name is in it.
    pub fn lasting(&self) -> Memory {
        Memory {
            barred: self.barred.clone(),
            handicaps: self.handicaps.clone(),
            admitted: self.admitted.clone(),
            revision: self.revision,
            ..Memory::new(self.settings)
        }
    }

    pub fn encode(&self) -> String {
        // It has no map, and so nothing that could fail.
        serde_json::to_string(self).unwrap_or_default()
    }

    pub fn decode(json: &str) -> Result<Memory, serde_json::Error> {
        serde_json::from_str(json)
    }
}
