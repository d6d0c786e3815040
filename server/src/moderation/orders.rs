//! What every running server is asked to do, through the database.

use serde::{Deserialize, Serialize};
use serde_json::json;
use stackfeud_shared::{PlayerName, protocol::RoomCode};

use crate::store::{PlayerId, Store, StoreError};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Order {
    /// A policy, a mute, a locked name, a banned address or the announcement has changed.
    Reload,
    CloseRoom(RoomCode),
    DeleteLine(RoomCode, u32),
    /// A moderator has given this name, so it shows even in a room that has muted the player.
    ShowName(PlayerId, PlayerName),
    AttachChat {
        report: String,
        player: PlayerId,
        line: Option<u32>,
    },
    CallRoll,
}

impl Order {
    pub(super) async fn post(&self, store: &Store) -> Result<(), StoreError> {
        store.post_order(json!(self).to_string()).await
    }
}
