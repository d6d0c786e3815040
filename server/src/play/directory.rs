//! Opening rooms, and finding them by code, by a link's key or in the public list.

use std::collections::HashMap;
use std::net::IpAddr;
use std::ops::RangeInclusive;
use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::ChaCha20Rng;
use sha2::{Digest, Sha256};
use stackfeud_shared::protocol::{ErrorCode, Refusal, RoomCode, RoomListing, RoomState};
use tokio::time::Instant;

use super::Arena;
use super::arena::lock;
use super::connection::too_many;
use super::driver::{self, RoomHandle};
use super::room::{Purpose, shutting_down};
use crate::limits::{Exceeded, Network};

const MAX_LISTED_ROOMS: usize = 100;
const KEY_BYTES: RangeInclusive<usize> = 16..=64;

#[derive(Default)]
pub(super) struct Rooms {
    pub(super) open: HashMap<RoomCode, RoomHandle>,
    listed: HashMap<RoomCode, RoomListing>,
    /// When the games must end, once the server is stopping. It is kept here so that no room can open unseen.
    pub(super) deadline: Option<Instant>,
}

pub(super) enum Meeting {
    Here(RoomHandle),
    Elsewhere(RoomCode),
}

impl Arena {
    /// Those of the whole site.
    pub(crate) fn public_rooms(&self) -> Vec<RoomListing> {
        let elsewhere = self.cluster.as_ref().map(|cluster| cluster.rooms_elsewhere()).unwrap_or_default();
        most_inviting(lock(&self.rooms).listed.values().chain(&elsewhere))
    }

    pub(super) fn own_public_rooms(&self) -> Vec<RoomListing> {
        most_inviting(lock(&self.rooms).listed.values())
    }

    pub(super) fn has_room(&self, code: &RoomCode) -> bool {
        lock(&self.rooms).open.contains_key(code)
    }

    /// `maker` is the address that the room counts against.
    pub(super) fn open_room(
        self: &Arc<Self>,
        purpose: Purpose,
        maker: Option<IpAddr>,
    ) -> Result<RoomHandle, Refusal> {
        let mut rooms = lock(&self.rooms);
        let code = loop {
            let code = RoomCode::random(&self.node, &mut rand::rng());
            if !rooms.open.contains_key(&code) {
                break code;
            }
        };
        self.open_as(&mut rooms, code, purpose, maker)
    }

    pub(super) async fn find_room(&self, code: &str, asker: IpAddr) -> Result<RoomHandle, Refusal> {
        self.rates.wrong_room_codes.charge(Network::of(asker)).map_err(too_many)?;
        let code = code.parse::<RoomCode>().ok();
        if let (Some(code), Some(cluster)) = (&code, &self.cluster)
            && code.node() != self.node.as_str()
        {
            return Err(cluster.redirect(code).await);
        }
        let room = code.and_then(|code| lock(&self.rooms).open.get(&code).cloned()).ok_or_else(|| {
            ErrorCode::NoSuchRoom.because("There is no room with that code. It may have closed.")
        })?;
        self.rates.wrong_room_codes.refund(&Network::of(asker));
        Ok(room)
    }

    /// The room of a link's key, opened for `purpose` if nobody has yet. The code follows from the key, so a
    /// link keeps its room without any record of it on this node.
    pub(super) async fn meet(
        self: &Arc<Self>,
        key: &str,
        purpose: Purpose,
        asker: IpAddr,
    ) -> Result<Meeting, Refusal> {
        if !KEY_BYTES.contains(&key.len()) {
            let (least, most) = KEY_BYTES.into_inner();
            return Err(ErrorCode::BadSettings.because(format!("`key` has {least} to {most} bytes.")));
        }
        // Trying a key is as good as trying its code.
        self.rates.wrong_room_codes.charge(Network::of(asker)).map_err(too_many)?;
        let mut code = RoomCode::random(&self.node, &mut ChaCha20Rng::from_seed(Sha256::digest(key).into()));
        if let Some(cluster) = &self.cluster {
            code = cluster.meet(key, code).await;
        }
        if code.node() != self.node.as_str() {
            self.rates.wrong_room_codes.refund(&Network::of(asker));
            return Ok(Meeting::Elsewhere(code));
        }
        let mut rooms = lock(&self.rooms);
        if let Some(room) = rooms.open.get(&code) {
            self.rates.wrong_room_codes.refund(&Network::of(asker));
            return Ok(Meeting::Here(room.clone()));
        }
        self.open_as(&mut rooms, code, purpose, Some(asker)).map(Meeting::Here)
    }

    pub(super) fn list_room(&self, code: &RoomCode, listing: Option<RoomListing>) {
        let listed = &mut lock(&self.rooms).listed;
        match listing {
            Some(listing) => listed.insert(code.clone(), listing),
            None => listed.remove(code),
        };
    }

    pub(super) fn forget_room(&self, code: &RoomCode) {
        let mut rooms = lock(&self.rooms);
        rooms.open.remove(code);
        rooms.listed.remove(code);
    }

    fn open_as(
        self: &Arc<Self>,
        rooms: &mut Rooms,
        code: RoomCode,
        purpose: Purpose,
        maker: Option<IpAddr>,
    ) -> Result<RoomHandle, Refusal> {
        if rooms.deadline.is_some() {
            return Err(shutting_down());
        }
        let share = self.room_quota.take(maker.map(Network::of)).map_err(|exceeded| match exceeded {
            Exceeded::InAll => ErrorCode::ServerFull.because("This server has as many rooms as it allows."),
            Exceeded::ByAddress => ErrorCode::TooManyRooms.because("Your address has too many rooms open."),
        })?;
        let handle = driver::spawn(Arc::clone(self), code.clone(), purpose, share);
        rooms.open.insert(code, handle.clone());
        Ok(handle)
    }
}

/// Rooms that can be played in now come first, and the fuller among them.
fn most_inviting<'a>(rooms: impl Iterator<Item = &'a RoomListing>) -> Vec<RoomListing> {
    let mut rooms: Vec<_> = rooms.collect();
    rooms.sort_unstable_by_key(|room| {
        (room.players == room.seats, room.state != RoomState::Lobby, !room.players, room.code.as_str())
    });
    rooms.into_iter().take(MAX_LISTED_ROOMS).cloned().collect()
}
