//! Who the moderators are. Nothing of it is cached, so a change holds at once on every node.

use sqlx::AnyConnection;

use super::NamedPlayer;
use crate::store::{PlayerId, Store, StoreError, db::observed, now_ms};

impl Store {
    pub(crate) async fn is_moderator(&self, id: &PlayerId) -> Result<bool, StoreError> {
        let found = sqlx::query("SELECT player_id FROM moderators WHERE player_id = $1").bind(id.as_str());
        observed("is_moderator", async { Ok(found.fetch_optional(self.db.reader()).await?.is_some()) }).await
    }

    /// Those who are not banned, the longest-serving first.
    pub(crate) async fn moderators(&self) -> Result<Vec<NamedPlayer>, StoreError> {
        observed("moderators", async { Ok(list(&mut *self.db.reader().acquire().await?).await?) }).await
    }

    pub(crate) async fn grant(&self, account: &PlayerId) -> Result<(), StoreError> {
        observed("grant", async {
            let mut tx = self.db.write().await?;
            self.lock_moderators(&mut tx).await?;
            self.insert_moderator(&mut tx, account).await?;
            Ok(tx.commit().await?)
        })
        .await
    }

    /// `check` is given the moderators, who cannot change before its answer is acted on.
    pub(crate) async fn revoke<Objection>(
        &self,
        id: &PlayerId,
        check: impl FnOnce(&[NamedPlayer]) -> Result<(), Objection>,
    ) -> Result<Result<(), Objection>, StoreError> {
        observed("revoke", async {
            let mut tx = self.db.write().await?;
            let verdict = check(&self.lock_moderators(&mut tx).await?);
            if verdict.is_ok() {
                let delete = sqlx::query("DELETE FROM moderators WHERE player_id = $1");
                delete.bind(id.as_str()).execute(&mut *tx).await?;
            }
            tx.commit().await?;
            Ok(verdict)
        })
        .await
    }

    pub(super) async fn lock_moderators(&self, tx: &mut AnyConnection) -> sqlx::Result<Vec<NamedPlayer>> {
        self.db.lock(tx, "the moderators").await?;
        list(tx).await
    }

    /// Also ends every link to become the first one.
    pub(super) async fn insert_moderator(
        &self,
        tx: &mut AnyConnection,
        id: &PlayerId,
    ) -> Result<(), StoreError> {
        if !self.lock_player(tx, id).await?.claimed {
            return Err(StoreError::NotClaimed);
        }
        let insert = sqlx::query("INSERT INTO moderators VALUES ($1, $2) ON CONFLICT DO NOTHING");
        insert.bind(id.as_str()).bind(now_ms()).execute(&mut *tx).await?;
        sqlx::query("DELETE FROM invitations WHERE first_moderator = 1").execute(tx).await?;
        Ok(())
    }
}

pub(super) async fn list(conn: &mut AnyConnection) -> sqlx::Result<Vec<NamedPlayer>> {
    let rows: Vec<(String, String)> = sqlx::query_as(
        "SELECT id, name FROM moderators JOIN players ON id = player_id WHERE banned = 0 ORDER BY granted_at, id",
    )
    .fetch_all(conn)
    .await?;
    Ok(rows.into_iter().map(|(id, name)| NamedPlayer { id: PlayerId(id), name }).collect())
}
