//! The memories of open rooms, and which node holds each. A node can take a room only from one that is dead.

use sqlx::{AnyConnection, AssertSqlSafe};
use stackfeud_shared::protocol::NodeName;

use super::id::RoomId;
use crate::store::{
    Store, StoreError,
    db::{observed, unreadable},
    now_ms,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    Open,
    /// Nobody is in it, and its code works until then.
    LapsesAt(i64),
    Closed,
}

pub(crate) struct RoomWrite {
    pub(crate) id: RoomId,
    pub(crate) fate: Fate,
    pub(crate) memory: String,
    /// The part that a named room keeps for good.
    pub(crate) lasting: Option<String>,
}

pub(crate) struct KeptRoom {
    pub(crate) node: NodeName,
    pub(crate) node_is_alive: bool,
    pub(crate) memory: String,
    pub(crate) lapses_at: Option<i64>,
}

impl Store {
    /// Writes them in one transaction. Returns those that another living node has taken, which stay as they are.
    pub(crate) async fn keep_rooms(
        &self,
        node: &NodeName,
        writes: &[RoomWrite],
    ) -> Result<Vec<RoomId>, StoreError> {
        observed("keep_rooms", async {
            let mut tx = self.db.write().await?;
            let mut taken = Vec::new();
            for write in writes {
                if !self.keep_room(&mut tx, node, write).await? {
                    taken.push(write.id.clone());
                }
            }
            tx.commit().await?;
            Ok(taken)
        })
        .await
    }

    async fn keep_room(
        &self,
        tx: &mut AnyConnection,
        node: &NodeName,
        write: &RoomWrite,
    ) -> sqlx::Result<bool> {
        let (id, node) = (write.id.as_str(), node.as_str());
        let is_ours = if write.fate == Fate::Closed {
            let delete = sqlx::query("DELETE FROM kept_rooms WHERE id = $1 AND node = $2");
            delete.bind(id).bind(node).execute(&mut *tx).await?;
            true
        } else {
            let upsert = sqlx::query(AssertSqlSafe(format!(
                "INSERT INTO kept_rooms (id, node, memory, lapses_at) VALUES ($1, $2, $3, $4)
                 ON CONFLICT (id) DO UPDATE SET node = $2, memory = $3, lapses_at = $4
                 WHERE kept_rooms.node = $2 OR kept_rooms.lapses_at <= $5 OR kept_rooms.node NOT IN {}",
                self.living_nodes()
            )));
            let lapses_at = if let Fate::LapsesAt(time) = write.fate { Some(time) } else { None };
            let upsert = upsert.bind(id).bind(node).bind(&write.memory).bind(lapses_at).bind(now_ms());
            upsert.execute(&mut *tx).await?.rows_affected() == 1
        };
        if let Some(lasting) = &write.lasting {
            let update = sqlx::query(
                "UPDATE named_rooms SET node = $2, memory = $3 WHERE id = $1 AND (node <> $2 OR memory <> $3)
                    AND NOT EXISTS (SELECT 1 FROM kept_rooms WHERE id = $1 AND node <> $2)",
            );
            update.bind(id).bind(node).bind(lasting).execute(tx).await?;
        }
        Ok(is_ours)
    }

    /// `None` once it has lapsed.
    pub(crate) async fn kept_room(&self, id: &RoomId) -> Result<Option<KeptRoom>, StoreError> {
        observed("kept_room", async {
            let row: Option<(String, Option<String>, String, Option<i64>)> =
                sqlx::query_as(AssertSqlSafe(format!(
                    "SELECT node, name, memory, lapses_at FROM kept_rooms LEFT JOIN {} living ON name = node
                     WHERE id = $1 AND (lapses_at IS NULL OR lapses_at > $2)",
                    self.living_nodes()
                )))
                .bind(id.as_str())
                .bind(now_ms())
                .fetch_optional(self.db.reader())
                .await?;
            let Some((node, living, memory, lapses_at)) = row else { return Ok(None) };
            let node = node.parse().map_err(unreadable)?;
            Ok(Some(KeptRoom { node, node_is_alive: living.is_some(), memory, lapses_at }))
        })
        .await
    }

    /// The rooms that a node had when it last ran, unless they have lapsed.
    pub(crate) async fn rooms_left_by(&self, node: &NodeName) -> Result<Vec<RoomId>, StoreError> {
        let ids = sqlx::query_scalar(
            "SELECT id FROM kept_rooms WHERE node = $1 AND (lapses_at IS NULL OR lapses_at > $2)",
        );
        let ids = ids.bind(node.as_str()).bind(now_ms());
        observed("kept_room", async {
            Ok(ids.fetch_all(self.db.reader()).await?.into_iter().map(RoomId).collect())
        })
        .await
    }

    /// For a node that has just started, and so has no room open: its rooms wait until `lapses_at`.
    pub(crate) async fn await_visitors(&self, node: &NodeName, lapses_at: i64) -> Result<(), StoreError> {
        let update = sqlx::query(
            "UPDATE kept_rooms SET lapses_at = $3 WHERE node = $1 AND (lapses_at IS NULL OR lapses_at > $2)",
        );
        let update = update.bind(node.as_str()).bind(now_ms()).bind(lapses_at);
        observed("keep_rooms", async { Ok(update.execute(self.db.writer()).await.map(drop)?) }).await
    }

    /// Removes the rooms that have lapsed. Those of dead nodes, other than `node`, will at `orphans_lapse_at`.
    pub(crate) async fn sweep_kept_rooms(
        &self,
        node: &NodeName,
        orphans_lapse_at: i64,
    ) -> Result<(), StoreError> {
        observed("sweep", async {
            let orphans = sqlx::query(AssertSqlSafe(format!(
                "UPDATE kept_rooms SET lapses_at = $2 WHERE lapses_at IS NULL AND node <> $1 AND node NOT IN {}",
                self.living_nodes()
            )));
            orphans.bind(node.as_str()).bind(orphans_lapse_at).execute(self.db.writer()).await?;
            let lapsed = sqlx::query("DELETE FROM kept_rooms WHERE lapses_at <= $1").bind(now_ms());
            Ok(lapsed.execute(self.db.writer()).await.map(drop)?)
        })
        .await
    }

    #[cfg(test)]
    pub(crate) async fn count_kept_rooms(&self) -> i64 {
        sqlx::query_scalar("SELECT COUNT(*) FROM kept_rooms").fetch_one(self.db.reader()).await.unwrap()
    }

    /// A subquery.
    fn living_nodes(&self) -> String {
        format!("(SELECT name FROM nodes WHERE {})", self.is_alive())
    }
}
