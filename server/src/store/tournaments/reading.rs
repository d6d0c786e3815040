//! Reading a tournament: its sum so far comes from memory, and only later changes from the database.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sqlx::AnyConnection;
use stackfeud_shared::protocol::RoomCode;
use stackfeud_tournament::{Attempt, Change, EntrantId, Presence, Status, Tournament};

use super::people::TournamentPeople;
use crate::recent::Recent;
use crate::store::{
    PlayerId, Store, StoreError, TournamentId,
    db::{observed, unreadable},
};

pub(in crate::store) type TournamentCache = Recent<TournamentId, Sum>;

/// A tournament as of one of its changes.
#[derive(Clone)]
pub(in crate::store) struct Sum {
    version: i64,
    /// Tells that change from another of the same version, after a failover has lost commits.
    made_at: i64,
    tournament: Arc<Tournament>,
}

#[derive(Clone)]
pub(crate) struct StoredTournament {
    pub(crate) version: i64,
    pub(crate) tournament: Arc<Tournament>,
    pub(crate) people: TournamentPeople,
    pub(crate) live: Vec<LiveMatch>,
    pub(crate) runner: Option<String>,
    /// The name of the room whose weekly tournament it is.
    pub(crate) room: Option<String>,
    pub(super) room_owner: Option<PlayerId>,
}

/// A match that is due, as the tournament's runner last saw it. Lists are by the match's players.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct LiveMatch {
    pub(crate) attempt: Attempt,
    pub(crate) state: LiveState,
    pub(crate) code: Option<RoomCode>,
    pub(crate) deadline: Option<i64>,
    pub(crate) seats: [Presence; 2],
    pub(crate) score: [u8; 2],
    /// `None` for a built-in bot.
    pub(crate) players: [Option<PlayerId>; 2],
    pub(crate) names: [String; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TournamentCallState"))]
#[serde(rename_all = "snake_case")]
pub(crate) enum LiveState {
    Held,
    Called,
    Playing,
}

impl StoredTournament {
    /// Whether a player has been deleted or banned, and the tournament does not know yet.
    pub(crate) fn has_lost_entrants(&self) -> bool {
        let mut entrants = self.people.entrants.iter().zip(self.tournament.entrants());
        entrants.any(|(who, entrant)| who.is_gone() && entrant.status != Status::Removed)
    }

    /// Without those who are banned now. A ban can be lifted, so nobody moves up for it.
    pub(crate) fn placings(&self) -> Vec<(EntrantId, u16)> {
        let mut placings = self.tournament.placings();
        placings.retain(|&(entrant, _)| !self.people.get(entrant).banned);
        placings
    }

    pub(crate) fn looks_like(&self, other: &StoredTournament) -> bool {
        (self.version, &self.people, &self.live, &self.room)
            == (other.version, &other.people, &other.live, &other.room)
    }
}

impl Store {
    pub(crate) async fn tournament(&self, id: &TournamentId) -> Result<Option<StoredTournament>, StoreError> {
        observed("tournament", async {
            // Before the snapshot begins, so that it cannot be ahead of it.
            let known = self.tournaments.get(id);
            let mut tx = self.db.snapshot().await?;
            let stored = self.read_tournament(&mut tx, id, known).await?;
            tx.commit().await?;
            Ok(stored)
        })
        .await
    }

    pub(super) async fn read_tournament(
        &self,
        conn: &mut AnyConnection,
        id: &TournamentId,
        known: Option<Sum>,
    ) -> sqlx::Result<Option<StoredTournament>> {
        type Head = (Option<String>, String, Option<String>, Option<String>);
        let head: Option<Head> = sqlx::query_as(
            "SELECT runner, live, r.name, r.owner_id
             FROM tournaments t LEFT JOIN named_rooms r ON r.id = room_id WHERE t.id = $1",
        )
        .bind(id.as_str())
        .fetch_optional(&mut *conn)
        .await?;
        let Some((runner, live, room, owner)) = head else { return Ok(None) };
        let Sum { version, tournament, .. } = self.add_up(conn, id, known).await?;
        let (people, live) = (TournamentPeople::read(conn, id).await?, read_live(&live));
        Ok(Some(StoredTournament {
            version,
            tournament,
            people,
            live,
            runner,
            room,
            room_owner: owner.map(PlayerId),
        }))
    }

    /// With its version, and without its people.
    pub(super) async fn read_sum(
        &self,
        conn: &mut AnyConnection,
        id: &TournamentId,
    ) -> sqlx::Result<Option<(i64, Arc<Tournament>)>> {
        let exists = sqlx::query("SELECT 1 FROM tournaments WHERE id = $1").bind(id.as_str());
        if exists.fetch_optional(&mut *conn).await?.is_none() {
            return Ok(None);
        }
        let Sum { version, tournament, .. } = self.add_up(conn, id, self.tournaments.get(id)).await?;
        Ok(Some((version, tournament)))
    }

    /// What it reads is remembered, so `conn` must not have changed this tournament itself.
    async fn add_up(
        &self,
        conn: &mut AnyConnection,
        id: &TournamentId,
        mut known: Option<Sum>,
    ) -> sqlx::Result<Sum> {
        let mut rows = changes_from(conn, id, known.as_ref().map_or(0, |known| known.version)).await?;
        if let Some(sum) = &known {
            match &rows[..] {
                [(_, made_at, _)] if *made_at == sum.made_at => return Ok(sum.clone()),
                [(_, made_at, _), ..] if *made_at == sum.made_at => drop(rows.remove(0)),
                _ => {
                    self.tournaments.remove(id);
                    (known, rows) = (None, changes_from(conn, id, 0).await?);
                }
            }
        }
        let sum = off_thread(move || {
            let mut changes = Vec::new();
            for (_, _, json) in &rows {
                changes.extend(serde_json::from_str::<Vec<Change>>(json).ok()?);
            }
            let tournament = match known {
                Some(known) => {
                    let mut tournament = Arc::unwrap_or_clone(known.tournament);
                    tournament.catch_up(&changes);
                    tournament
                }
                None => Tournament::restore(&changes)?,
            };
            let &(version, made_at, _) = rows.last()?;
            Some(Sum { version, made_at, tournament: Arc::new(tournament) })
        });
        let sum = sum.await?.ok_or_else(|| unreadable(format!("the changes of tournament {id}")))?;
        self.tournaments
            .update(id, |known| known.filter(|known| known.version > sum.version).unwrap_or(sum.clone()));
        Ok(sum)
    }
}

async fn changes_from(
    conn: &mut AnyConnection,
    id: &TournamentId,
    version: i64,
) -> sqlx::Result<Vec<(i64, i64, String)>> {
    sqlx::query_as(
        "SELECT version, made_at, changes FROM tournament_changes WHERE tournament_id = $1 AND version >= $2
         ORDER BY version",
    )
    .bind(id.as_str())
    .bind(version)
    .fetch_all(conn)
    .await
}

/// During an upgrade, a newer runner may write what this node cannot read.
pub(super) fn read_live(json: &str) -> Vec<LiveMatch> {
    serde_json::from_str(json).unwrap_or_default()
}

/// Working out a large tournament takes too long for a thread that runs rooms.
pub(super) async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> sqlx::Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(unreadable)
}
