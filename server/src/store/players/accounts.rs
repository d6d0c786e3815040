//! Claiming a name, its password, and signing in. Hashing passwords is the caller's job.

use sqlx::{AnyConnection, Row};
use stackfeud_shared::PlayerName;

use super::{NoticeKind, Player, insert_player, names::set_name, notices, sessions};
use crate::store::{PlayerId, Store, StoreError, Token, db::observed};

/// Signing in once more than this ends the oldest session.
const MAX_SESSIONS: i64 = 20;

pub struct Credentials {
    pub player: Player,
    pub password_hash: String,
}

impl Store {
    /// Gives `guest`, or a new player, the sole use of `name`. Other guests of that name get a number after
    /// it. The guest's old token stops working, since it may have been used on a shared computer.
    pub async fn claim(
        &self,
        guest: Option<&PlayerId>,
        name: &PlayerName,
        password_hash: &str,
    ) -> Result<(Player, Token), StoreError> {
        self.save_waiting_guests().await?;
        observed("claim", async {
            let mut tx = self.db.write().await?;
            let player = match guest {
                Some(id) => self.lock_player(&mut tx, id).await?,
                None => {
                    let player = Player::guest(name.clone(), false);
                    insert_player(&mut tx, &player).await?;
                    player
                }
            };
            if player.claimed {
                return Err(StoreError::AlreadyClaimed);
            }
            self.reserve_name(&mut tx, name, &player.id).await?;
            set_name(&mut tx, &player.id, name).await?;
            let token = replace_password(&mut tx, &player.id, password_hash).await?;
            let more_guests = self.displace_first_guests(&mut tx, name).await?;
            tx.commit().await?;
            if more_guests {
                self.displace_other_guests_later(name);
            }
            Ok((Player { name: name.clone(), claimed: true, ..player }, token))
        })
        .await
    }

    /// The account that has claimed `name`, in any letter case.
    pub async fn credentials_by_name(&self, name: &PlayerName) -> Result<Option<Credentials>, StoreError> {
        observed("credentials", async {
            let row =
                sqlx::query("SELECT * FROM players WHERE folded_name = $1 AND password_hash IS NOT NULL")
                    .bind(name.folded())
                    .fetch_optional(self.db.reader())
                    .await?;
            let Some(row) = row else { return Ok(None) };
            Ok(Some(Credentials {
                player: Player::from_row(&row)?,
                password_hash: row.try_get("password_hash")?,
            }))
        })
        .await
    }

    /// Opens a session for credentials that the caller has checked, unless the password has changed since.
    pub async fn sign_in(&self, checked: &Credentials) -> Result<Option<Token>, StoreError> {
        let id = &checked.player.id;
        observed("sign_in", async {
            let mut tx = self.db.write().await?;
            self.db.lock(&mut tx, id.as_str()).await?;
            let unchanged = sqlx::query("SELECT id FROM players WHERE id = $1 AND password_hash = $2")
                .bind(id.as_str())
                .bind(&checked.password_hash);
            if unchanged.fetch_optional(&mut *tx).await?.is_none() {
                return Ok(None);
            }
            sessions::end_all_but_newest(&mut tx, id, MAX_SESSIONS - 1).await?;
            let token = sessions::open(&mut tx, id).await?;
            tx.commit().await?;
            Ok(Some(token))
        })
        .await
    }

    /// Ends every session of the account, and returns a token for a new one.
    pub async fn set_password(&self, id: &PlayerId, password_hash: &str) -> Result<Token, StoreError> {
        observed("set_password", async {
            let mut tx = self.db.write().await?;
            if !self.lock_player(&mut tx, id).await?.claimed {
                return Err(StoreError::NotClaimed);
            }
            let token = replace_password(&mut tx, id, password_hash).await?;
            notices::post(&mut tx, id, NoticeKind::SignedOut).await?;
            tx.commit().await?;
            Ok(token)
        })
        .await
    }
}

async fn replace_password(tx: &mut AnyConnection, id: &PlayerId, password_hash: &str) -> sqlx::Result<Token> {
    sqlx::query("UPDATE players SET password_hash = $1 WHERE id = $2")
        .bind(password_hash)
        .bind(id.as_str())
        .execute(&mut *tx)
        .await?;
    sessions::end_all_but_newest(tx, id, 0).await?;
    sessions::open(tx, id).await
}
