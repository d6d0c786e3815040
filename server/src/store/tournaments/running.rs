//! Which process runs each tournament. A claim holds for as long as its node's heartbeat does, and each of the runner's
//! writes checks it.

use sqlx::AssertSqlSafe;

use super::reading::{LiveMatch, read_live};
use crate::store::{
    Store, StoreError, TournamentId,
    db::{observed, unreadable},
};

/// A tournament that is running, or whose time to start has come.
pub(crate) struct AwakeTournament {
    pub(crate) id: TournamentId,
    pub(crate) name: String,
    pub(crate) started: bool,
    pub(crate) version: i64,
    pub(crate) live_version: i64,
    pub(crate) runner: Option<String>,
    /// Never on SQLite, where no other process can be.
    pub(crate) runner_is_alive: bool,
}

impl Store {
    pub(crate) async fn awake_tournaments(&self, now: i64) -> Result<Vec<AwakeTournament>, StoreError> {
        type Row = (String, String, Option<i64>, i64, i64, Option<String>, Option<String>);
        let query = sqlx::query_as(AssertSqlSafe(format!(
            "SELECT id, t.name, started_at, version, live_version, runner, instance
             FROM tournaments t LEFT JOIN nodes ON instance = runner AND {} WHERE wake_at <= $1",
            self.is_alive()
        )));
        let rows: Vec<Row> =
            observed("tournaments", async { Ok(query.bind(now).fetch_all(self.db.reader()).await?) }).await?;
        let awake = |(id, name, started_at, version, live_version, runner, alive): Row| AwakeTournament {
            id: TournamentId(id),
            name,
            started: started_at.is_some(),
            version,
            live_version,
            runner,
            runner_is_alive: alive.is_some(),
        };
        Ok(rows.into_iter().map(awake).collect())
    }

    /// Those that have finished since the last call, on whichever node that was.
    pub(crate) async fn take_unannounced_tournaments(&self) -> Result<Vec<TournamentId>, StoreError> {
        observed("announce_tournaments", async {
            // Nearly always there is none, and a read holds up no writer.
            let any =
                sqlx::query("SELECT 1 FROM tournaments WHERE announced = 0 AND finished_at > 0 LIMIT 1");
            if any.fetch_optional(self.db.reader()).await?.is_none() {
                return Ok(Vec::new());
            }
            let mut tx = self.db.write().await?;
            let ids: Vec<String> = sqlx::query_scalar(
                "UPDATE tournaments SET announced = 1 WHERE announced = 0 AND finished_at > 0 RETURNING id",
            )
            .fetch_all(&mut *tx)
            .await?;
            tx.commit().await?;
            Ok(ids.into_iter().map(TournamentId).collect())
        })
        .await
    }

    /// Makes `to` the runner if `from` still is, and forgets the rooms of that one. Returns whether it did.
    pub(crate) async fn hand_over_tournament(
        &self,
        id: &TournamentId,
        from: Option<&str>,
        to: Option<&str>,
    ) -> Result<bool, StoreError> {
        observed("claim_tournament", async {
            let mut tx = self.db.write().await?;
            self.db.lock(&mut tx, id.as_str()).await?;
            let handed = sqlx::query(
                "UPDATE tournaments SET runner = $3, live = '[]', live_version = live_version + 1
                 WHERE id = $1 AND state = 'running' AND COALESCE(runner, '') = $2",
            )
            .bind(id.as_str())
            .bind(from.unwrap_or_default())
            .bind(to.map(str::to_owned))
            .execute(&mut *tx)
            .await?;
            tx.commit().await?;
            Ok(handed.rows_affected() == 1)
        })
        .await
    }

    /// Returns false, and writes nothing, unless `runner` is the tournament's.
    pub(crate) async fn publish_live_matches(
        &self,
        id: &TournamentId,
        runner: &str,
        live: &[LiveMatch],
    ) -> Result<bool, StoreError> {
        observed("live_matches", async {
            let written = sqlx::query(
                "UPDATE tournaments SET live = $3, live_version = live_version + 1 WHERE id = $1 AND runner = $2",
            )
            .bind(id.as_str())
            .bind(runner)
            .bind(serde_json::to_string(live).map_err(unreadable)?)
            .execute(self.db.writer())
            .await?;
            Ok(written.rows_affected() == 1)
        })
        .await
    }

    pub(crate) async fn live_matches(&self, id: &TournamentId) -> Result<Vec<LiveMatch>, StoreError> {
        let query = sqlx::query_scalar("SELECT live FROM tournaments WHERE id = $1").bind(id.as_str());
        let json: Option<String> =
            observed("live_matches", async { Ok(query.fetch_optional(self.db.reader()).await?) }).await?;
        Ok(json.as_deref().map(read_live).unwrap_or_default())
    }

    /// Removes those that never started, and whose time was before `before`.
    pub(in crate::store) async fn sweep_tournaments(&self, before: i64) -> Result<(), StoreError> {
        let delete = sqlx::query(
            "DELETE FROM tournaments WHERE started_at IS NULL AND created_at < $1 AND COALESCE(starts_at, 0) < $1",
        );
        observed("sweep", async { Ok(delete.bind(before).execute(self.db.writer()).await.map(drop)?) }).await
    }
}
