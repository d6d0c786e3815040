//! Who may use which name: renaming, an account's sole use of its name, and names that the host took away.

use std::time::Duration;

use rand::RngExt;
use sqlx::AnyConnection;
use stackfeud_shared::PlayerName;

use super::{NoticeKind, Player, notices};
use crate::store::{
    PlayerId, Store, StoreError,
    db::{observed, unreadable},
};

/// Guests who make way for a claimed name in one transaction. Any number may share a name, and games must be
/// saved in between.
const GUESTS_AT_ONCE: usize = 100;
/// Lets another process have SQLite's write lock, for which it does not queue.
const BETWEEN_BATCHES: Duration = Duration::from_millis(10);

impl Store {
    /// Refuses a name that someone else has claimed. An account's claim moves to its new name.
    pub async fn rename(&self, id: &PlayerId, name: &PlayerName) -> Result<Player, StoreError> {
        self.change_name(id, name, false).await
    }

    /// As `rename`, and bars the player from their old name until the host gives it back.
    #[doc(hidden)]
    pub async fn rename_by_host(&self, id: &PlayerId, name: &PlayerName) -> Result<Player, StoreError> {
        self.change_name(id, name, true).await
    }

    /// Whether the host took this name from this player. Ask before a player renames themselves or claims a name.
    #[doc(hidden)]
    pub async fn is_name_barred(&self, id: &PlayerId, name: &PlayerName) -> Result<bool, StoreError> {
        let barred =
            sqlx::query("SELECT player_id FROM barred_names WHERE player_id = $1 AND folded_name = $2")
                .bind(id.as_str())
                .bind(name.folded());
        observed("barred_name", async { Ok(barred.fetch_optional(self.db.reader()).await?.is_some()) }).await
    }

    async fn change_name(
        &self,
        id: &PlayerId,
        name: &PlayerName,
        by_host: bool,
    ) -> Result<Player, StoreError> {
        self.save_waiting_guests().await?;
        observed("rename", async {
            let mut tx = self.db.write().await?;
            let player = self.lock_player(&mut tx, id).await?;
            self.reserve_name(&mut tx, name, id).await?;
            set_name(&mut tx, id, name).await?;
            if by_host {
                for (statement, name) in [
                    ("INSERT INTO barred_names VALUES ($1, $2) ON CONFLICT DO NOTHING", &player.name),
                    ("DELETE FROM barred_names WHERE player_id = $1 AND folded_name = $2", name),
                ] {
                    sqlx::query(statement).bind(id.as_str()).bind(name.folded()).execute(&mut *tx).await?;
                }
            }
            let more_guests = player.claimed && self.displace_first_guests(&mut tx, name).await?;
            tx.commit().await?;
            if more_guests {
                self.displace_other_guests_later(name);
            }
            Ok(Player { name: name.clone(), ..player })
        })
        .await
    }

    /// Checks that nobody but `user` has claimed `name`, and keeps it so until the transaction ends.
    pub(super) async fn reserve_name(
        &self,
        tx: &mut AnyConnection,
        name: &PlayerName,
        user: &PlayerId,
    ) -> Result<(), StoreError> {
        match self.lock_name(tx, &name.folded()).await? {
            Some(owner) if owner != *user => Err(StoreError::NameTaken),
            _ => Ok(()),
        }
    }

    /// Returns who has claimed it.
    async fn lock_name(&self, tx: &mut AnyConnection, folded: &str) -> sqlx::Result<Option<PlayerId>> {
        self.db.lock(tx, &format!("name {folded}")).await?;
        let owner =
            sqlx::query_scalar("SELECT id FROM players WHERE folded_name = $1 AND password_hash IS NOT NULL");
        Ok(owner.bind(folded).fetch_optional(tx).await?.map(PlayerId))
    }

    /// Renames guests who use a name that has just been claimed. Returns whether there may be more of them.
    pub(super) async fn displace_first_guests(
        &self,
        tx: &mut AnyConnection,
        name: &PlayerName,
    ) -> Result<bool, StoreError> {
        let renamed = self.displace_batch(tx, &name.folded()).await?;
        for id in &renamed {
            notices::post(tx, id, NoticeKind::Changed).await?;
        }
        Ok(renamed.len() == GUESTS_AT_ONCE)
    }

    /// If this fails, or the process ends first, the next sweep finishes it.
    pub(super) fn displace_other_guests_later(&self, name: &PlayerName) {
        let (store, folded) = (self.clone(), name.folded());
        tokio::spawn(async move {
            if let Err(error) = store.displace_all_guests(&folded).await {
                tracing::warn!(%error, "some guests keep a claimed name until the next sweep");
            }
        });
    }

    /// Renames every guest who still uses a claimed name.
    pub(in crate::store) async fn sweep_claimed_names(&self) -> Result<(), StoreError> {
        let shared = sqlx::query_scalar(
            "SELECT folded_name FROM players owner WHERE password_hash IS NOT NULL AND EXISTS
                (SELECT 1 FROM players WHERE folded_name = owner.folded_name AND password_hash IS NULL)",
        );
        let shared: Vec<String> =
            observed("sweep", async { Ok(shared.fetch_all(self.db.reader()).await?) }).await?;
        for folded in shared {
            self.displace_all_guests(&folded).await?;
        }
        Ok(())
    }

    async fn displace_all_guests(&self, folded: &str) -> Result<(), StoreError> {
        let batch = || async {
            let mut tx = self.db.write().await?;
            let still_claimed = self.lock_name(&mut tx, folded).await?.is_some();
            if !still_claimed || self.displace_batch(&mut tx, folded).await?.is_empty() {
                return Ok(false);
            }
            notices::post_many_changed(&mut tx).await?;
            tx.commit().await?;
            Ok(true)
        };
        while observed("displace_guests", batch()).await? {
            tokio::time::sleep(BETWEEN_BATCHES).await;
        }
        Ok(())
    }

    /// Returns the guests that it chose.
    async fn displace_batch(&self, tx: &mut AnyConnection, folded: &str) -> sqlx::Result<Vec<PlayerId>> {
        let guests: Vec<(String, String)> = sqlx::query_as(
            "SELECT id, name FROM players WHERE folded_name = $1 AND password_hash IS NULL LIMIT $2",
        )
        .bind(folded)
        .bind(GUESTS_AT_ONCE as i64)
        .fetch_all(&mut *tx)
        .await?;
        for (id, old_name) in &guests {
            let mut name = numbered(old_name)?;
            while self.lock_name(tx, &name.folded()).await?.is_some() {
                name = numbered(old_name)?;
            }
            // The guest is not locked, and may have chosen another name meanwhile.
            sqlx::query("UPDATE players SET name = $1, folded_name = $2 WHERE id = $3 AND folded_name = $4")
                .bind(name.as_str())
                .bind(name.folded())
                .bind(id)
                .bind(folded)
                .execute(&mut *tx)
                .await?;
        }
        Ok(guests.into_iter().map(|(id, _)| PlayerId(id)).collect())
    }
}

/// Also tells every running server, so that rooms show the new name.
pub(super) async fn set_name(tx: &mut AnyConnection, id: &PlayerId, name: &PlayerName) -> sqlx::Result<()> {
    sqlx::query("UPDATE players SET name = $1, folded_name = $2 WHERE id = $3")
        .bind(name.as_str())
        .bind(name.folded())
        .bind(id.as_str())
        .execute(&mut *tx)
        .await?;
    notices::post(tx, id, NoticeKind::Changed).await
}

/// `Ada` becomes `Ada 48213`; a name with no room for that becomes `Guest 48213`.
pub(super) fn numbered(name: &str) -> sqlx::Result<PlayerName> {
    let number: u32 = rand::rng().random_range(10_000..100_000);
    PlayerName::new(&format!("{name} {number}"))
        .or_else(|_| PlayerName::new(&format!("Guest {number}")))
        .map_err(unreadable)
}
