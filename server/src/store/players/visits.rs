//! When a guest who has finished no game was last here. The sweep spares those who came lately, on any node.

use std::collections::HashSet;

use sqlx::{AssertSqlSafe, Row, any::AnyRow};

use crate::store::{PlayerId, Store, StoreError, calendar::MS_PER_DAY, db::observed, now_ms};

const PLAYERS_PER_UPDATE: usize = 500;

impl Store {
    /// Notes that these players are here at the time `now`. Call it at least daily, for sockets that stay open.
    #[doc(hidden)]
    pub async fn note_online(&self, online: &HashSet<PlayerId>, now: i64) -> Result<(), StoreError> {
        for batch in Vec::from_iter(online).chunks(PLAYERS_PER_UPDATE) {
            let ids = Vec::from_iter((0..batch.len()).map(|index| format!("${}", index + 3))).join(",");
            let update = sqlx::query(AssertSqlSafe(format!(
                "UPDATE players SET seen_at = $1 WHERE password_hash IS NULL AND played_at IS NULL
                    AND COALESCE(seen_at, created_at) < $2 AND id IN ({ids})"
            )));
            let update = update.bind(now).bind(now - MS_PER_DAY);
            let update = batch.iter().fold(update, |update, id| update.bind(id.as_str()));
            observed("note_online", async { Ok(update.execute(self.db.writer()).await?) }).await?;
        }
        Ok(())
    }

    /// Notes a visit by the player of a whole row of `players`. False if the sweep has removed them since it was read.
    pub(super) async fn note_visit(&self, player: &AnyRow) -> sqlx::Result<bool> {
        let time = |column| player.try_get::<Option<i64>, _>(column);
        let kept_for_good =
            time("played_at")?.is_some() || player.try_get::<Option<String>, _>("password_hash")?.is_some();
        if kept_for_good || time("seen_at")?.or(time("created_at")?) >= Some(now_ms() - MS_PER_DAY) {
            return Ok(true);
        }
        let update = sqlx::query("UPDATE players SET seen_at = $1 WHERE id = $2")
            .bind(now_ms())
            .bind(player.try_get::<String, _>("id")?);
        // A database that cannot be written cannot be swept either, and must not keep the guest out.
        Ok(update.execute(self.db.writer()).await.map_or(true, |done| done.rows_affected() == 1))
    }
}
