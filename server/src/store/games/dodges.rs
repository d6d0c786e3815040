//! Quick matches that a player left before they began.

use crate::store::{PlayerId, Store, StoreError, calendar::MS_PER_DAY, db::observed};

impl Store {
    /// `at` is in milliseconds since 1970. Does nothing for a player who has been deleted.
    #[doc(hidden)]
    pub async fn note_dodge(&self, player: &PlayerId, at: i64) -> Result<(), StoreError> {
        observed("note_dodge", async {
            let mut tx = self.db.write().await?;
            self.db.lock(&mut tx, player.as_str()).await?;
            sqlx::query("INSERT INTO dodges (player_id, at) SELECT id, $2 FROM players WHERE id = $1")
                .bind(player.as_str())
                .bind(at)
                .execute(&mut *tx)
                .await?;
            Ok(tx.commit().await?)
        })
        .await
    }

    /// When the player dodged, oldest first. Dodges are kept for a day.
    #[doc(hidden)]
    pub async fn dodges_since(&self, player: &PlayerId, since: i64) -> Result<Vec<i64>, StoreError> {
        let times = sqlx::query_scalar("SELECT at FROM dodges WHERE player_id = $1 AND at >= $2 ORDER BY at");
        observed("dodges", async {
            Ok(times.bind(player.as_str()).bind(since).fetch_all(self.db.reader()).await?)
        })
        .await
    }

    pub(in crate::store) async fn sweep_dodges(&self, now: i64) -> Result<(), StoreError> {
        let old = sqlx::query("DELETE FROM dodges WHERE at < $1").bind(now - MS_PER_DAY);
        observed("sweep", async { Ok(old.execute(self.db.writer()).await.map(drop)?) }).await
    }
}
