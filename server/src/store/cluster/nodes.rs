//! The directory of a site's servers. Each writes its own row, and counts as alive while that row is fresh.

use std::time::Duration;

use sqlx::AssertSqlSafe;
use stackfeud_shared::protocol::{NodeName, RoomListing};

use crate::store::{
    Store, StoreError,
    db::{observed, unreadable},
    ids::random_id,
};

/// A node that has been silent for this long is taken for dead.
pub const NODE_TIMEOUT: Duration = Duration::from_secs(6);

/// One run of one server.
#[derive(Clone, Debug)]
pub struct Node {
    pub name: NodeName,
    instance: String,
}

impl Node {
    pub fn new(name: NodeName) -> Self {
        Self { name, instance: random_id() }
    }

    /// New with each start of the process.
    pub(crate) fn instance(&self) -> &str {
        &self.instance
    }
}

impl Store {
    /// Enters a node in the directory, or keeps it there. Returns false, and changes nothing, while another
    /// living process has its name.
    pub async fn heartbeat(&self, node: &Node, rooms: &[RoomListing]) -> Result<bool, StoreError> {
        observed("heartbeat", async {
            let mut tx = self.db.write().await?;
            // Deleted rather than overwritten, so that the tickets of a dead node of the same name go with it.
            let dead = format!("DELETE FROM nodes WHERE name = $1 AND instance <> $2 AND NOT {}", self.is_alive());
            sqlx::query(AssertSqlSafe(dead)).bind(node.name.as_str()).bind(&node.instance).execute(&mut *tx).await?;
            let written = sqlx::query(AssertSqlSafe(format!(
                "INSERT INTO nodes (name, instance, seen_at, rooms) VALUES ($1, $2, {}, $3)
                 ON CONFLICT (name) DO UPDATE SET seen_at = excluded.seen_at, rooms = $3 WHERE nodes.instance = $2",
                self.db.clock()
            )))
            .bind(node.name.as_str())
            .bind(&node.instance)
            .bind(serde_json::to_string(rooms).map_err(unreadable)?)
            .execute(&mut *tx)
            .await?;
            tx.commit().await?;
            Ok(written.rows_affected() == 1)
        })
        .await
    }

    /// Takes a node, its rooms and its tickets out of the directory.
    pub async fn retire(&self, node: &Node) -> Result<(), StoreError> {
        observed("retire", async {
            let delete = sqlx::query("DELETE FROM nodes WHERE instance = $1").bind(&node.instance);
            delete.execute(self.db.writer()).await?;
            Ok(())
        })
        .await
    }

    pub async fn is_node_alive(&self, name: &str) -> Result<bool, StoreError> {
        observed("directory", async {
            let sql = format!("SELECT name FROM nodes WHERE name = $1 AND {}", self.is_alive());
            Ok(sqlx::query(AssertSqlSafe(sql)).bind(name).fetch_optional(self.db.reader()).await?.is_some())
        })
        .await
    }

    /// The public rooms of every other living node.
    pub async fn rooms_elsewhere(&self, node: &Node) -> Result<Vec<RoomListing>, StoreError> {
        observed("directory", async {
            let sql = format!("SELECT rooms FROM nodes WHERE name <> $1 AND {}", self.is_alive());
            let lists: Vec<String> = sqlx::query_scalar(AssertSqlSafe(sql))
                .bind(node.name.as_str())
                .fetch_all(self.db.reader())
                .await?;
            // During an upgrade, a newer node may list rooms that this one cannot read.
            Ok(lists
                .iter()
                .flat_map(|json| serde_json::from_str::<Vec<_>>(json).unwrap_or_default())
                .collect())
        })
        .await
    }

    /// A condition on a row of `nodes`.
    pub(in crate::store) fn is_alive(&self) -> String {
        format!("(seen_at > {} - {})", self.db.clock(), NODE_TIMEOUT.as_millis())
    }
}
