//! The emblems that players have chosen. An emblem is a number, from which the page draws a face.

use std::collections::BTreeMap;

use sqlx::AssertSqlSafe;

use super::social;
use crate::store::{PlayerId, Store, StoreError, db::observed};

impl Store {
    /// By player id. Those who have chosen none are left out.
    pub(crate) async fn emblems(&self, players: &[PlayerId]) -> Result<BTreeMap<String, i64>, StoreError> {
        if players.is_empty() {
            return Ok(BTreeMap::new());
        }
        let ids = Vec::from_iter((1..=players.len()).map(|number| format!("${number}"))).join(",");
        let sql = format!("SELECT player_id, emblem FROM emblems WHERE player_id IN ({ids})");
        let mut select = sqlx::query_as(AssertSqlSafe(sql));
        for id in players {
            select = select.bind(id.as_str());
        }
        let rows: Vec<(String, i64)> =
            observed("emblems", async { Ok(select.fetch_all(self.db.reader()).await?) }).await?;
        Ok(rows.into_iter().collect())
    }

    pub(crate) async fn choose_emblem(&self, id: &PlayerId, emblem: u16) -> Result<(), StoreError> {
        self.save_waiting_guests().await?;
        observed("choose_emblem", async {
            let mut tx = self.db.write().await?;
            self.lock_player(&mut tx, id).await?;
            let upsert = sqlx::query(
                "INSERT INTO emblems (player_id, emblem) VALUES ($1, $2)
                 ON CONFLICT (player_id) DO UPDATE SET emblem = excluded.emblem",
            );
            upsert.bind(id.as_str()).bind(i64::from(emblem)).execute(&mut *tx).await?;
            social::keep(&mut tx, id).await?;
            Ok(tx.commit().await?)
        })
        .await
    }
}
