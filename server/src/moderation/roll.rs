//! Who and what is on each server of the site. Unlike the public lists, it leaves out nobody who appears offline and
//! no private room. It is taken only when a moderator looks.

use serde::{Deserialize, Serialize};
use serde_json::json;
use stackfeud_shared::Mode;
use stackfeud_shared::protocol::RoomCode;

use super::{Moderation, orders::Order};
use crate::store::{NamedPlayer, PlayerId, StoreError};

/// Of each node.
const MAX_PLAYERS: usize = 300;
const MAX_ROOMS: usize = 300;
/// Another node's roll is asked for again once it is so old.
const FRESH_MS: i64 = 2000;
/// One that came too late for the last request still serves the next.
const USABLE_MS: i64 = 15_000;

#[derive(Serialize, Deserialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Roll {
    /// Null for a server that is alone on its database.
    node: Option<String>,
    version: String,
    uptime_seconds: u64,
    /// All of them, where the lists hold only the first.
    online: usize,
    open_rooms: usize,
    players: Vec<NamedPlayer>,
    rooms: Vec<OpenRoom>,
}

#[derive(Serialize, Deserialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct OpenRoom {
    #[cfg_attr(test, ts(type = "string"))]
    code: RoomCode,
    name: Option<String>,
    #[cfg_attr(test, ts(type = "string"))]
    mode: Mode,
    public: bool,
    playing: bool,
    size: usize,
    people: Vec<NamedPlayer>,
}

impl Moderation {
    /// This server's first. Also gives the names of the nodes that have not answered.
    pub(crate) async fn call_roll(&self) -> Result<(Vec<Roll>, Vec<String>), StoreError> {
        let (mut rolls, mut silent) = (vec![self.take_roll().await?], Vec::new());
        let Some(node) = &self.node else { return Ok((rolls, silent)) };
        let are_fresh = || async {
            Ok(self.store.other_rolls(node, FRESH_MS).await?.iter().all(|(_, roll)| roll.is_some()))
        };
        if !are_fresh().await? {
            Order::CallRoll.post(&self.store).await?;
            self.await_other_nodes(are_fresh).await;
        }
        for (name, roll) in self.store.other_rolls(node, USABLE_MS).await? {
            match roll.and_then(|json| serde_json::from_str(&json).ok()) {
                Some(roll) => rolls.push(roll),
                None => silent.push(name),
            }
        }
        Ok((rolls, silent))
    }

    pub(super) async fn publish_roll(&self) -> Result<(), StoreError> {
        let Some(node) = &self.node else { return Ok(()) };
        self.store.publish_roll(node, json!(self.take_roll().await?).to_string()).await
    }

    async fn take_roll(&self) -> Result<Roll, StoreError> {
        let mut online = Vec::from_iter(self.online.players());
        online.sort_unstable();
        let (open_rooms, summaries) = self.rooms.summaries(MAX_ROOMS).await;
        let rooms = summaries.into_iter().map(|(code, room)| {
            let people = room.people.into_iter();
            let people =
                people.filter_map(|one| Some(NamedPlayer { id: PlayerId::parse(&one.id?)?, name: one.name }));
            let (name, mode, public, playing, size) =
                (room.name, room.mode, room.public, room.playing, room.size);
            OpenRoom { code, name, mode, public, playing, size, people: people.collect() }
        });
        Ok(Roll {
            node: self.node.clone(),
            version: env!("CARGO_PKG_VERSION").to_owned(),
            uptime_seconds: self.started.elapsed().as_secs(),
            online: online.len(),
            open_rooms,
            rooms: rooms.collect(),
            players: self.store.names_of(&online[..online.len().min(MAX_PLAYERS)]).await?,
        })
    }
}
