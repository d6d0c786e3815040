//! Which rooms are open, and which of them are public. Its lock is never taken on the way of a key press.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use stackfeud_room::shutting_down;
use stackfeud_shared::protocol::{Refusal, RoomCode, RoomListing, RoomState};
use tokio::time::Instant;

use super::handle::RoomHandle;
use crate::lock::lock;

const MAX_LISTED_ROOMS: usize = 100;

#[derive(Default)]
pub(super) struct Registry(Mutex<State>);

#[derive(Default)]
struct State {
    open: HashMap<RoomCode, RoomHandle>,
    listed: HashMap<RoomCode, RoomListing>,
    /// When the games must end, once the server is stopping. It is kept here so that no room can open unseen.
    deadline: Option<Instant>,
}

pub(super) enum Entered {
    Existing(RoomHandle),
    New(RoomHandle),
}

impl Registry {
    pub(super) fn get(&self, code: &RoomCode) -> Option<RoomHandle> {
        lock(&self.0).open.get(code).cloned()
    }

    /// Calls `open` unless the code is in use, or the server is stopping.
    pub(super) fn get_or_open(
        &self,
        code: RoomCode,
        open: impl FnOnce(RoomCode) -> Result<RoomHandle, Refusal>,
    ) -> Result<Entered, Refusal> {
        let mut state = lock(&self.0);
        if let Some(room) = state.open.get(&code) {
            return Ok(Entered::Existing(room.clone()));
        }
        if state.deadline.is_some() {
            return Err(shutting_down());
        }
        let room = open(code.clone())?;
        state.open.insert(code, room.clone());
        Ok(Entered::New(room))
    }

    pub(super) fn remove(&self, code: &RoomCode) {
        let mut state = lock(&self.0);
        state.open.remove(code);
        state.listed.remove(code);
    }

    pub(super) fn all(&self) -> Vec<RoomHandle> {
        lock(&self.0).open.values().cloned().collect()
    }

    pub(super) fn all_where(&self, wanted: impl Fn(&RoomCode) -> bool) -> Vec<RoomHandle> {
        lock(&self.0).open.values().filter(|room| wanted(&room.code)).cloned().collect()
    }

    pub(super) fn list(&self, code: &RoomCode, listing: Option<RoomListing>) {
        let listed = &mut lock(&self.0).listed;
        match listing {
            Some(listing) => listed.insert(code.clone(), listing),
            None => listed.remove(code),
        };
    }

    /// These and the rooms `elsewhere`. Those that can be played in now come first, and the fuller among them.
    pub(super) fn public_rooms(&self, elsewhere: &[RoomListing]) -> Vec<RoomListing> {
        let state = lock(&self.0);
        let mut rooms: Vec<_> = state.listed.values().chain(elsewhere).collect();
        rooms.sort_unstable_by_key(|room| {
            (room.players == room.seats, room.state != RoomState::Lobby, !room.players, room.code.as_str())
        });
        rooms.into_iter().take(MAX_LISTED_ROOMS).cloned().collect()
    }

    /// Opens no more rooms from now on.
    pub(super) fn close_by(&self, deadline: Instant) {
        lock(&self.0).deadline = Some(deadline);
    }

    pub(super) fn grace_left(&self) -> Option<Duration> {
        lock(&self.0).deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }
}
