//! What players have founded and named, public or not, as a moderator's list shows it.

use serde::Serialize;
use sqlx::{Row, any::AnyRow};

use super::NamedPlayer;
use crate::store::{Store, StoreError, db::observed};

const MAX_LISTED: i64 = 300;

/// The newest of each kind, newest first.
#[derive(Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Gatherings {
    named_rooms: Vec<FoundedRoom>,
    tournaments: Vec<FoundedTournament>,
}

#[derive(Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct FoundedRoom {
    name: String,
    owner: Option<NamedPlayer>,
}

impl FoundedRoom {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        Ok(Self { name: row.try_get("name")?, owner: NamedPlayer::in_row(row, "owner")? })
    }
}

#[derive(Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct FoundedTournament {
    id: String,
    name: String,
    state: String,
    entrants: i64,
    /// The first of them.
    organiser: Option<NamedPlayer>,
}

impl FoundedTournament {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        Ok(Self {
            id: row.try_get("id")?,
            name: row.try_get("name")?,
            state: row.try_get("state")?,
            entrants: row.try_get("entrants")?,
            organiser: NamedPlayer::in_row(row, "organiser")?,
        })
    }
}

impl Store {
    pub(crate) async fn gatherings(&self) -> Result<Gatherings, StoreError> {
        let rooms = sqlx::query(
            "SELECT r.name, r.owner_id, p.name AS owner_name FROM named_rooms r JOIN players p ON p.id = r.owner_id
             ORDER BY r.created_at DESC LIMIT $1",
        );
        let tournaments = sqlx::query(
            "SELECT t.id, t.name, t.state, t.entrants, p.id AS organiser_id, p.name AS organiser_name
             FROM (SELECT * FROM tournaments ORDER BY created_at DESC LIMIT $1) t LEFT JOIN players p ON p.id =
                (SELECT player_id FROM tournament_organisers WHERE tournament_id = t.id ORDER BY since LIMIT 1)
             ORDER BY t.created_at DESC",
        );
        observed("gatherings", async {
            let rooms = rooms.bind(MAX_LISTED).fetch_all(self.db.reader()).await?;
            let tournaments = tournaments.bind(MAX_LISTED).fetch_all(self.db.reader()).await?;
            Ok(Gatherings {
                named_rooms: rooms.iter().map(FoundedRoom::from_row).collect::<Result<_, _>>()?,
                tournaments: tournaments.iter().map(FoundedTournament::from_row).collect::<Result<_, _>>()?,
            })
        })
        .await
    }
}
