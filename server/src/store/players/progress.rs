//! What follows an account from one device to the next: its settings, and its lessons, puzzles and reviews.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::store::{
    PlayerId, Store, StoreError,
    db::{observed, unreadable},
};

pub(crate) const MAX_COLLECTIONS: usize = 8;
/// In one collection. The oldest make way.
const MAX_ENTRIES: i64 = 1000;

#[derive(Debug, Serialize, Deserialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ProgressEntry {
    pub(crate) collection: String,
    pub(crate) key: String,
    #[cfg_attr(test, ts(type = "unknown"))]
    pub(crate) value: Value,
    /// Milliseconds since 1970. Of two entries with one key, the later is kept.
    pub(crate) at: i64,
}

#[derive(Debug, Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ProgressChanges {
    entries: Vec<ProgressEntry>,
    /// The `since` that asks for whatever comes after these.
    revision: i64,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Merged {
    Done,
    /// Nothing was stored.
    TooManyCollections,
}

const LATEST_REVISION: &str = "SELECT COALESCE(MAX(revision), 0) FROM progress WHERE player_id = $1";

impl Store {
    /// The JSON of the settings file, if one was saved.
    pub(crate) async fn account_settings(&self, id: &PlayerId) -> Result<Option<String>, StoreError> {
        let query =
            sqlx::query_scalar("SELECT file FROM account_settings WHERE player_id = $1").bind(id.as_str());
        observed("account_settings", async { Ok(query.fetch_optional(self.db.reader()).await?) }).await
    }

    pub(crate) async fn save_account_settings(&self, id: &PlayerId, file: &str) -> Result<(), StoreError> {
        observed("save_account_settings", async {
            let mut tx = self.db.write().await?;
            self.lock_player(&mut tx, id).await?;
            sqlx::query(
                "INSERT INTO account_settings (player_id, file) VALUES ($1, $2)
                 ON CONFLICT (player_id) DO UPDATE SET file = $2",
            )
            .bind(id.as_str())
            .bind(file)
            .execute(&mut *tx)
            .await?;
            Ok(tx.commit().await?)
        })
        .await
    }

    /// A `since` that is still to come dates from before a backup was restored, and gets everything.
    pub(crate) async fn progress_since(
        &self,
        id: &PlayerId,
        since: i64,
    ) -> Result<ProgressChanges, StoreError> {
        observed("progress_since", async {
            let mut tx = self.db.snapshot().await?;
            let revision: i64 =
                sqlx::query_scalar(LATEST_REVISION).bind(id.as_str()).fetch_one(&mut *tx).await?;
            let rows: Vec<(String, String, String, i64)> = sqlx::query_as(
                "SELECT collection, name, value, at FROM progress WHERE player_id = $1 AND revision > $2
                 ORDER BY collection, at, name",
            )
            .bind(id.as_str())
            .bind(if since > revision { 0 } else { since })
            .fetch_all(&mut *tx)
            .await?;
            tx.commit().await?;
            let mut entries = Vec::new();
            for (collection, key, value, at) in rows {
                let value = serde_json::from_str(&value).map_err(|_| unreadable("progress is not JSON"))?;
                entries.push(ProgressEntry { collection, key, value, at });
            }
            Ok(ProgressChanges { entries, revision })
        })
        .await
    }

    /// Keeps each entry unless the account has one as new under its key.
    pub(crate) async fn merge_progress(
        &self,
        id: &PlayerId,
        entries: &[ProgressEntry],
    ) -> Result<Merged, StoreError> {
        observed("merge_progress", async {
            let mut tx = self.db.write().await?;
            self.lock_player(&mut tx, id).await?;
            let touched = BTreeSet::from_iter(entries.iter().map(|entry| entry.collection.as_str()));
            let held: Vec<String> =
                sqlx::query_scalar("SELECT DISTINCT collection FROM progress WHERE player_id = $1")
                    .bind(id.as_str())
                    .fetch_all(&mut *tx)
                    .await?;
            if touched.len() + held.iter().filter(|name| !touched.contains(name.as_str())).count() > MAX_COLLECTIONS {
                return Ok(Merged::TooManyCollections);
            }
            let latest: i64 = sqlx::query_scalar(LATEST_REVISION).bind(id.as_str()).fetch_one(&mut *tx).await?;
            for entry in entries {
                sqlx::query(
                    "INSERT INTO progress (player_id, collection, name, value, at, revision)
                     VALUES ($1, $2, $3, $4, $5, $6)
                     ON CONFLICT (player_id, collection, name) DO UPDATE SET value = $4, at = $5, revision = $6
                     WHERE progress.at < $5",
                )
                .bind(id.as_str())
                .bind(&entry.collection)
                .bind(&entry.key)
                .bind(entry.value.to_string())
                .bind(entry.at)
                .bind(latest + 1)
                .execute(&mut *tx)
                .await?;
            }
            for collection in touched {
                sqlx::query(
                    "DELETE FROM progress WHERE player_id = $1 AND collection = $2 AND (at, name) <=
                        (SELECT at, name FROM progress WHERE player_id = $1 AND collection = $2
                         ORDER BY at DESC, name DESC LIMIT 1 OFFSET $3)",
                )
                .bind(id.as_str())
                .bind(collection)
                .bind(MAX_ENTRIES)
                .execute(&mut *tx)
                .await?;
            }
            tx.commit().await?;
            Ok(Merged::Done)
        })
        .await
    }
}
