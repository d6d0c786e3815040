//! What is going on in each of this server's rooms, for the list of who is online.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use stackfeud_room::{Activity, OpenGame};
use stackfeud_shared::protocol::RoomCode;

use super::handle::RoomHandle;
use crate::lock::lock;

/// By each room's game id: a second code, which is good only for looking on. It begins with the node's name as a
/// room's code does, so a proxy routes it alike.
#[derive(Default)]
pub(crate) struct Activities(Mutex<HashMap<RoomCode, Arc<RoomActivity>>>);

pub(crate) struct RoomActivity {
    pub(crate) game_id: RoomCode,
    pub(crate) room: RoomHandle,
    pub(crate) activity: Activity,
}

impl Activities {
    pub(crate) fn all(&self) -> Vec<Arc<RoomActivity>> {
        lock(&self.0).values().cloned().collect()
    }

    pub(crate) fn game(&self, id: &RoomCode) -> Option<(RoomHandle, OpenGame)> {
        let found = lock(&self.0).get(id).cloned()?;
        Some((found.room.clone(), found.activity.game.clone()?))
    }

    pub(super) fn set(&self, game_id: &RoomCode, room: &RoomHandle, activity: Activity) {
        let entry = RoomActivity { game_id: game_id.clone(), room: room.clone(), activity };
        lock(&self.0).insert(game_id.clone(), Arc::new(entry));
    }

    pub(super) fn remove(&self, game_id: &RoomCode) {
        lock(&self.0).remove(game_id);
    }
}
