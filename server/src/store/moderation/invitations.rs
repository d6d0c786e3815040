//! The keys in links that let someone sign up, or become the first moderator. Only their hashes are stored.

use serde::Serialize;

use super::moderators;
use crate::store::{
    PlayerId, Store, StoreError, Token,
    db::observed,
    ids::{hash_token, random_id},
    now_ms,
};

const MAX_LISTED: i64 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    SignUp,
    /// Its holder can sign up too. It is void while the site has a moderator.
    FirstModerator,
}

/// One to sign up.
#[derive(Debug, Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Invitation {
    id: String,
    uses_left: i64,
    ends_at: i64,
}

impl Store {
    /// Returns its id and its key.
    pub(crate) async fn invite(
        &self,
        purpose: Purpose,
        uses: u32,
        ends_at: i64,
    ) -> Result<(String, Token), StoreError> {
        let (id, key) = (random_id(), Token::random());
        let insert = sqlx::query("INSERT INTO invitations VALUES ($1, $2, $3, $4, $5)")
            .bind(id.clone())
            .bind(hash_token(key.as_str()))
            .bind(i64::from(purpose == Purpose::FirstModerator))
            .bind(i64::from(uses))
            .bind(ends_at);
        observed("invite", async { Ok(insert.execute(self.db.writer()).await?) }).await?;
        Ok((id, key))
    }

    /// Those that can still be used, the last to end first.
    pub(crate) async fn invitations(&self) -> Result<Vec<Invitation>, StoreError> {
        let live = sqlx::query_as(
            "SELECT id, uses_left, ends_at FROM invitations WHERE first_moderator = 0 AND uses_left > 0 AND ends_at > $1
             ORDER BY ends_at DESC LIMIT $2",
        );
        let live = live.bind(now_ms()).bind(MAX_LISTED).fetch_all(self.db.reader());
        let rows: Vec<(String, i64, i64)> = observed("invitations", async { Ok(live.await?) }).await?;
        Ok(rows.into_iter().map(|(id, uses_left, ends_at)| Invitation { id, uses_left, ends_at }).collect())
    }

    /// Returns whether there was one.
    pub(crate) async fn withdraw_invitation(&self, id: &str) -> Result<bool, StoreError> {
        let delete = sqlx::query("DELETE FROM invitations WHERE id = $1").bind(id).execute(self.db.writer());
        observed("invite", async { Ok(delete.await?.rows_affected() == 1) }).await
    }

    /// Takes one use of a key, if it has any left.
    pub(crate) async fn use_invitation(&self, key: &str) -> Result<Option<Purpose>, StoreError> {
        observed("use_invitation", async {
            let mut tx = self.db.write().await?;
            let first_moderator: Option<i64> = sqlx::query_scalar(
                "UPDATE invitations SET uses_left = uses_left - 1 WHERE key_hash = $1 AND uses_left > 0 AND ends_at > $2
                 RETURNING first_moderator",
            )
            .bind(hash_token(key))
            .bind(now_ms())
            .fetch_optional(&mut *tx)
            .await?;
            let purpose = match first_moderator {
                None => None,
                Some(0) => Some(Purpose::SignUp),
                Some(_) => moderators::list(&mut tx).await?.is_empty().then_some(Purpose::FirstModerator),
            };
            tx.commit().await?;
            Ok(purpose)
        })
        .await
    }

    /// For a use that came to nothing.
    pub(crate) async fn return_invitation(&self, key: &str) -> Result<(), StoreError> {
        let back = sqlx::query("UPDATE invitations SET uses_left = uses_left + 1 WHERE key_hash = $1");
        let back = back.bind(hash_token(key)).execute(self.db.writer());
        observed("use_invitation", async { Ok(back.await.map(drop)?) }).await
    }

    /// Returns false if the site has a moderator by now.
    pub(crate) async fn grant_first_moderator(&self, account: &PlayerId) -> Result<bool, StoreError> {
        observed("grant", async {
            let mut tx = self.db.write().await?;
            let is_first = self.lock_moderators(&mut tx).await?.is_empty();
            if is_first {
                self.insert_moderator(&mut tx, account).await?;
            }
            tx.commit().await?;
            Ok(is_first)
        })
        .await
    }
}
