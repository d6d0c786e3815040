//! How a moderator's action reaches every running server, whichever process carried it out.

use std::collections::HashSet;

use crate::store::{Store, StoreError, db::observed, ids::random_id, now_ms};

/// Far longer than the time between two looks, and than the clocks of two nodes may differ.
const LIFETIME_MS: i64 = 60_000;

/// Yields each order once.
#[derive(Default)]
pub(crate) struct OrderReader {
    seen: HashSet<String>,
}

impl OrderReader {
    /// Oldest first. It rereads the whole last minute, because transactions do not commit in the order of their times.
    pub(crate) async fn unread(&mut self, store: &Store) -> Result<Vec<String>, StoreError> {
        let recent =
            sqlx::query_as("SELECT id, body FROM moderation_orders WHERE posted_at > $1 ORDER BY posted_at");
        let recent = recent.bind(now_ms() - LIFETIME_MS).fetch_all(store.db.reader());
        let rows: Vec<(String, String)> = observed("orders", async { Ok(recent.await?) }).await?;
        let seen = std::mem::replace(&mut self.seen, rows.iter().map(|(id, _)| id.clone()).collect());
        Ok(rows.into_iter().filter(|(id, _)| !seen.contains(id)).map(|(_, body)| body).collect())
    }
}

impl Store {
    pub(crate) async fn post_order(&self, body: String) -> Result<(), StoreError> {
        observed("post_order", async {
            let insert = sqlx::query("INSERT INTO moderation_orders VALUES ($1, $2, $3)");
            insert.bind(random_id()).bind(body).bind(now_ms()).execute(self.db.writer()).await?;
            let stale = sqlx::query("DELETE FROM moderation_orders WHERE posted_at < $1");
            Ok(stale.bind(now_ms() - 2 * LIFETIME_MS).execute(self.db.writer()).await.map(drop)?)
        })
        .await
    }
}
