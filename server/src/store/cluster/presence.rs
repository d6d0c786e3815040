//! How nodes tell each other who is online, and pass messages on. The contents are JSON that only they read.

use std::time::Duration;

use sqlx::AssertSqlSafe;

use super::Node;
use crate::store::{Store, StoreError, db::observed};

/// How long the row of something that has gone is kept. A reader that has been away longer must start afresh.
const GONE_KEPT: Duration = Duration::from_mins(1);

/// A subject, and its entry or `None` if it has gone.
pub(crate) type PresenceChange = (String, Option<String>);

impl Store {
    /// `version` is in milliseconds from any fixed moment, and greater at each call.
    pub(crate) async fn publish_presence(
        &self,
        node: &Node,
        version: i64,
        changes: &[PresenceChange],
    ) -> Result<(), StoreError> {
        observed("presence", async {
            let mut tx = self.db.write().await?;
            sqlx::query("DELETE FROM presence WHERE node = $1 AND entry IS NULL AND version < $2")
                .bind(node.name.as_str())
                .bind(version - GONE_KEPT.as_millis() as i64)
                .execute(&mut *tx)
                .await?;
            for (subject, entry) in changes {
                sqlx::query(
                    "INSERT INTO presence (node, subject, version, entry) VALUES ($1, $2, $3, NULLIF($4, ''))
                     ON CONFLICT (node, subject) DO UPDATE SET version = $3, entry = excluded.entry",
                )
                .bind(node.name.as_str())
                .bind(subject)
                .bind(version)
                .bind(entry.as_deref().unwrap_or_default())
                .execute(&mut *tx)
                .await?;
            }
            Ok(tx.commit().await?)
        })
        .await
    }

    /// The name of each other living node, and what tells this run of it from the last.
    pub(crate) async fn other_nodes(&self, node: &Node) -> Result<Vec<(String, String)>, StoreError> {
        let sql = format!("SELECT name, instance FROM nodes WHERE name <> $1 AND {}", self.is_alive());
        let nodes = sqlx::query_as(AssertSqlSafe(sql)).bind(node.name.as_str());
        observed("presence", async { Ok(nodes.fetch_all(self.db.reader()).await?) }).await
    }

    /// What a node has changed after `version`, and the version that this brings the reader to.
    pub(crate) async fn presence_since(
        &self,
        node: &str,
        version: i64,
    ) -> Result<(Vec<PresenceChange>, i64), StoreError> {
        let rows =
            sqlx::query_as("SELECT subject, entry, version FROM presence WHERE node = $1 AND version > $2")
                .bind(node)
                .bind(version);
        let rows: Vec<(String, Option<String>, i64)> =
            observed("presence", async { Ok(rows.fetch_all(self.db.reader()).await?) }).await?;
        let latest = rows.iter().map(|row| row.2).fold(version, i64::max);
        Ok((rows.into_iter().map(|(subject, entry, _)| (subject, entry)).collect(), latest))
    }

    /// Leaves `body` for every other living node.
    pub(crate) async fn send_letter(&self, from: &Node, body: &str) -> Result<(), StoreError> {
        let insert = sqlx::query(AssertSqlSafe(format!(
            "INSERT INTO letters (node, sent_at, body) SELECT name, {}, $2 FROM nodes WHERE name <> $1 AND {}",
            self.db.clock(),
            self.is_alive()
        )));
        let insert = insert.bind(from.name.as_str()).bind(body);
        observed("letters", async { Ok(insert.execute(self.db.writer()).await.map(drop)?) }).await
    }

    /// Oldest first.
    pub(crate) async fn take_letters(&self, node: &Node) -> Result<Vec<String>, StoreError> {
        let take = sqlx::query_as("DELETE FROM letters WHERE node = $1 RETURNING sent_at, body");
        let take = take.bind(node.name.as_str());
        let mut letters: Vec<(i64, String)> =
            observed("letters", async { Ok(take.fetch_all(self.db.writer()).await?) }).await?;
        letters.sort_by_key(|letter| letter.0);
        Ok(letters.into_iter().map(|(_, body)| body).collect())
    }
}
