//! Each node's account of itself for the moderators' page, written only when one of them asks.

use sqlx::AssertSqlSafe;

use crate::store::{Store, StoreError, db::observed};

impl Store {
    pub(crate) async fn publish_roll(&self, node: &str, json: String) -> Result<(), StoreError> {
        let upsert = sqlx::query(AssertSqlSafe(format!(
            "INSERT INTO rolls VALUES ($1, {}, $2) ON CONFLICT (node) DO UPDATE SET taken_at = excluded.taken_at, body = $2",
            self.db.clock()
        )));
        let upsert = upsert.bind(node).bind(json).execute(self.db.writer());
        observed("rolls", async { Ok(upsert.await.map(drop)?) }).await
    }

    /// The name of every other living node, with its roll if that is at most `age_ms` old.
    pub(crate) async fn other_rolls(
        &self,
        node: &str,
        age_ms: i64,
    ) -> Result<Vec<(String, Option<String>)>, StoreError> {
        let rolls = sqlx::query_as(AssertSqlSafe(format!(
            "SELECT name, body FROM nodes LEFT JOIN rolls ON node = name AND taken_at >= {} - $2
             WHERE name <> $1 AND {} ORDER BY name",
            self.db.clock(),
            self.is_alive()
        )));
        observed("rolls", async { Ok(rolls.bind(node).bind(age_ms).fetch_all(self.db.reader()).await?) })
            .await
    }
}
