//! Lets everyone who opens one keyed link reach one room, whichever node each of them lands on.

use sqlx::AssertSqlSafe;
use stackfeud_shared::protocol::RoomCode;

use super::Node;
use crate::store::{
    Store, StoreError,
    db::{observed, unreadable},
    ids::hash_token,
};

/// Time for a node that has won a key to open the room.
const OPENING_MS: i64 = 5000;

impl Store {
    /// The room for a key: one that a living node already holds, or else `proposed`, which this node must open.
    pub async fn meet(&self, node: &Node, key: &str, proposed: &RoomCode) -> Result<RoomCode, StoreError> {
        observed("meet", async {
            let mut tx = self.db.write().await?;
            let orphaned = format!(
                "DELETE FROM meetings WHERE key_hash = $1 AND node NOT IN (SELECT name FROM nodes WHERE {})",
                self.is_alive()
            );
            sqlx::query(AssertSqlSafe(orphaned)).bind(hash_token(key)).execute(&mut *tx).await?;
            let room: Vec<String> = sqlx::query_scalar(AssertSqlSafe(format!(
                "INSERT INTO meetings (key_hash, node, room, claimed_at) VALUES ($1, $2, $3, {})
                 ON CONFLICT (key_hash) DO UPDATE
                    SET claimed_at = CASE meetings.node WHEN $2 THEN excluded.claimed_at ELSE meetings.claimed_at END
                 RETURNING room",
                self.db.clock()
            )))
            .bind(hash_token(key))
            .bind(node.name.as_str())
            .bind(proposed.as_str())
            .fetch_all(&mut *tx)
            .await?;
            tx.commit().await?;
            Ok(room.first().ok_or(sqlx::Error::RowNotFound)?.parse().map_err(unreadable)?)
        })
        .await
    }

    /// Frees the keys of this node's rooms that have closed.
    pub async fn end_meetings(
        &self,
        node: &Node,
        is_open: impl Fn(&RoomCode) -> bool,
    ) -> Result<(), StoreError> {
        let settled = format!("node = $1 AND claimed_at < {} - {OPENING_MS}", self.db.clock());
        observed("meet", async {
            let rooms: Vec<(String, String)> =
                sqlx::query_as(AssertSqlSafe(format!("SELECT key_hash, room FROM meetings WHERE {settled}")))
                    .bind(node.name.as_str())
                    .fetch_all(self.db.reader())
                    .await?;
            for (key_hash, room) in rooms {
                if !room.parse().is_ok_and(|code| is_open(&code)) {
                    sqlx::query(AssertSqlSafe(format!(
                        "DELETE FROM meetings WHERE {settled} AND key_hash = $2"
                    )))
                    .bind(node.name.as_str())
                    .bind(key_hash)
                    .execute(self.db.writer())
                    .await?;
                }
            }
            Ok(())
        })
        .await
    }
}
