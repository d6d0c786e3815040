//! What every server holds in memory and enforces: the site's settings, mutes, locked names and banned addresses.

use std::collections::HashMap;

use serde::Serialize;
use serde_json::{Map, Value};

use crate::store::{
    PlayerId, Store, StoreError,
    db::{observed, unreadable},
    now_ms,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Restraint {
    /// In the past for a player who is not muted.
    pub(crate) muted_until: i64,
    pub(crate) name_locked: bool,
}

#[derive(Default)]
pub(crate) struct StoredTerms {
    pub(crate) settings: Map<String, Value>,
    pub(crate) restraints: HashMap<PlayerId, Restraint>,
    /// When each ends, by the hash of its address.
    pub(crate) address_bans: HashMap<String, i64>,
}

impl Store {
    pub(crate) async fn terms(&self) -> Result<StoredTerms, StoreError> {
        observed("terms", async {
            let (mut tx, mut terms) = (self.db.snapshot().await?, StoredTerms::default());
            let settings: Vec<(String, String)> =
                sqlx::query_as("SELECT name, value FROM site_settings").fetch_all(&mut *tx).await?;
            for (name, value) in settings {
                terms.settings.insert(name, serde_json::from_str(&value).map_err(unreadable)?);
            }
            let restraints = sqlx::query_as("SELECT * FROM restraints WHERE muted_until > $1 OR name_locked = 1");
            let restraints: Vec<(String, i64, i64)> = restraints.bind(now_ms()).fetch_all(&mut *tx).await?;
            for (player, muted_until, locked) in restraints {
                terms.restraints.insert(PlayerId(player), Restraint { muted_until, name_locked: locked != 0 });
            }
            let bans = sqlx::query_as(
                "SELECT address_hash, MAX(ends_at) FROM address_bans WHERE ends_at > $1 GROUP BY address_hash",
            );
            let bans: Vec<(String, i64)> = bans.bind(now_ms()).fetch_all(&mut *tx).await?;
            terms.address_bans.extend(bans);
            tx.commit().await?;
            Ok(terms)
        })
        .await
    }

    /// Leaves the others as they are.
    pub(crate) async fn change_settings(&self, settings: Map<String, Value>) -> Result<(), StoreError> {
        observed("change_settings", async {
            let mut tx = self.db.write().await?;
            for (name, value) in settings {
                sqlx::query(
                    "INSERT INTO site_settings VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = $2",
                )
                .bind(name)
                .bind(value.to_string())
                .execute(&mut *tx)
                .await?;
            }
            Ok(tx.commit().await?)
        })
        .await
    }

    /// Returns what held before.
    pub(crate) async fn restrain(
        &self,
        player: &PlayerId,
        change: impl FnOnce(Restraint) -> Restraint,
    ) -> Result<Restraint, StoreError> {
        observed("restrain", async {
            let mut tx = self.db.write().await?;
            self.lock_player(&mut tx, player).await?;
            let stored =
                sqlx::query_as("SELECT muted_until, name_locked FROM restraints WHERE player_id = $1");
            let stored: Option<(i64, i64)> = stored.bind(player.as_str()).fetch_optional(&mut *tx).await?;
            let (muted_until, locked) = stored.unwrap_or_default();
            let before = Restraint { muted_until, name_locked: locked != 0 };
            let after = change(before);
            sqlx::query(
                "INSERT INTO restraints VALUES ($1, $2, $3)
                 ON CONFLICT (player_id) DO UPDATE SET muted_until = $2, name_locked = $3",
            )
            .bind(player.as_str())
            .bind(after.muted_until)
            .bind(i64::from(after.name_locked))
            .execute(&mut *tx)
            .await?;
            tx.commit().await?;
            Ok(before)
        })
        .await
    }
}
