//! Lists of tournaments, and a player's placings.

use serde::{Serialize, de::DeserializeOwned};
use sqlx::{AssertSqlSafe, Row, any::AnyRow};
use stackfeud_tournament::{Format, Phase};

use super::people::Competitor;
use crate::store::{
    PlayerId, Store, StoreError, TournamentId,
    db::{observed, unreadable},
};

const MAX_LISTED: u32 = 100;
const MAX_FINISHED_LISTED: u32 = 20;
const MAX_PLACINGS: u32 = 50;

/// Those that are running, then those that are open by their time, and then the latest to finish.
const IN_ORDER: &str =
    "ORDER BY COALESCE(t.finished_at, 0) > 0, COALESCE(t.finished_at, 0) DESC, t.started_at IS NULL,
    t.starts_at IS NULL, t.starts_at, t.entrants DESC, t.created_at DESC";

/// An organiser who is banned takes theirs off the list.
const LISTED: &str = "public = 1 AND NOT EXISTS (SELECT 1 FROM tournament_organisers o
    JOIN players b ON b.id = o.player_id WHERE o.tournament_id = t.id AND b.banned = 1)";

#[derive(Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct TournamentSummary {
    id: TournamentId,
    name: String,
    format: Format,
    state: Phase,
    entrants: i64,
    starts_at: Option<i64>,
    finished_at: Option<i64>,
    /// Their name.
    winner: Option<String>,
    /// The name of the room whose weekly tournament it is.
    room: Option<String>,
}

#[derive(Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct TournamentPlacing {
    tournament: TournamentId,
    name: String,
    format: Format,
    place: i64,
    entrants: i64,
    finished_at: i64,
}

impl Store {
    pub(crate) async fn is_listed(&self, id: &TournamentId) -> Result<bool, StoreError> {
        Ok(!self.tournaments_where(&format!("t.id = $1 AND {LISTED}"), Some(id.as_str())).await?.is_empty())
    }

    pub(crate) async fn public_tournaments(&self) -> Result<Vec<TournamentSummary>, StoreError> {
        let unfinished = format!("{LISTED} AND state IN ('running', 'open') {IN_ORDER} LIMIT {MAX_LISTED}");
        let finished = format!(
            "{LISTED} AND state = 'finished' AND started_at IS NOT NULL
             ORDER BY finished_at DESC LIMIT {MAX_FINISHED_LISTED}"
        );
        let mut tournaments = self.tournaments_where(&unfinished, None).await?;
        tournaments.extend(self.tournaments_where(&finished, None).await?);
        Ok(tournaments)
    }

    /// Those that the player organises or has entered.
    pub(crate) async fn tournaments_of(
        &self,
        player: &PlayerId,
    ) -> Result<Vec<TournamentSummary>, StoreError> {
        let own = format!(
            "t.id IN (SELECT tournament_id FROM tournament_entrants WHERE player_id = $1
                      UNION SELECT tournament_id FROM tournament_organisers WHERE player_id = $1)
             {IN_ORDER} LIMIT {MAX_LISTED}"
        );
        self.tournaments_where(&own, Some(player.as_str())).await
    }

    /// The latest first.
    pub(crate) async fn placings(&self, player: &PlayerId) -> Result<Vec<TournamentPlacing>, StoreError> {
        let query = sqlx::query(
            "SELECT id, name, format, place, entrants, finished_at
             FROM tournament_entrants JOIN tournaments ON id = tournament_id
             WHERE player_id = $1 AND place IS NOT NULL ORDER BY finished_at DESC LIMIT $2",
        );
        let placing = |row: &AnyRow| -> sqlx::Result<_> {
            Ok(TournamentPlacing {
                tournament: TournamentId(row.try_get("id")?),
                name: row.try_get("name")?,
                format: word(row, "format")?,
                place: row.try_get("place")?,
                entrants: row.try_get("entrants")?,
                finished_at: row.try_get("finished_at")?,
            })
        };
        observed("placings", async {
            let rows =
                query.bind(player.as_str()).bind(i64::from(MAX_PLACINGS)).fetch_all(self.db.reader()).await?;
            Ok(rows.iter().map(placing).collect::<Result<_, _>>()?)
        })
        .await
    }

    /// `value` is the `$1` of the condition, which may end with an order and a limit.
    pub(super) async fn tournaments_where(
        &self,
        condition: &str,
        value: Option<&str>,
    ) -> Result<Vec<TournamentSummary>, StoreError> {
        let query = sqlx::query(AssertSqlSafe(format!(
            "SELECT t.id, t.name, format, state, entrants, starts_at, finished_at, r.name AS room,
                    p.name AS winner, w.bot_level
             FROM tournaments t LEFT JOIN named_rooms r ON r.id = room_id
                LEFT JOIN tournament_entrants w ON w.tournament_id = t.id AND w.place = 1
                LEFT JOIN players p ON p.id = w.player_id AND p.banned = 0
             WHERE {condition}"
        )));
        let query = value.into_iter().fold(query, |query, value| query.bind(value));
        observed("tournaments", async {
            Ok(query.fetch_all(self.db.reader()).await?.iter().map(summary).collect::<Result<_, _>>()?)
        })
        .await
    }
}

fn summary(row: &AnyRow) -> sqlx::Result<TournamentSummary> {
    Ok(TournamentSummary {
        id: TournamentId(row.try_get("id")?),
        name: row.try_get("name")?,
        format: word(row, "format")?,
        state: word(row, "state")?,
        entrants: row.try_get("entrants")?,
        starts_at: row.try_get("starts_at")?,
        finished_at: row.try_get("finished_at")?,
        winner: match row.try_get::<Option<i64>, _>("bot_level")? {
            Some(level) => Competitor::built_in(level as u8, &[]).name,
            None => row.try_get("winner")?,
        },
        room: row.try_get("room")?,
    })
}

/// An enum, from its name in JSON.
fn word<T: DeserializeOwned>(row: &AnyRow, column: &str) -> sqlx::Result<T> {
    serde_json::from_value(row.try_get::<String, _>(column)?.into()).map_err(unreadable)
}
