//! Claimed names, their passwords and their sessions. Hashing passwords is the caller's job.

use rand::RngExt;
use sqlx::{AnyConnection, Row};
use stackfeud_shared::PlayerName;

use super::{NoticeKind, Player, insert_player, insert_session, notices, set_name};
use crate::store::{
    PlayerId, Store, StoreError, Token,
    db::{observed, unreadable},
    ids::hash_token,
    rankings::standings,
};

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
            self.displace_guests(&mut tx, name).await?;
            tx.commit().await?;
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
            sqlx::query(
                "DELETE FROM sessions WHERE player_id = $1 AND token_hash NOT IN
                    (SELECT token_hash FROM sessions WHERE player_id = $1 ORDER BY created_at DESC LIMIT $2)",
            )
            .bind(id.as_str())
            .bind(MAX_SESSIONS - 1)
            .execute(&mut *tx)
            .await?;
            let token = Token::random();
            insert_session(&mut tx, id, &hash_token(token.as_str())).await?;
            tx.commit().await?;
            Ok(Some(token))
        })
        .await
    }

    /// Ends one session.
    pub async fn sign_out(&self, token: &str) -> Result<(), StoreError> {
        self.recent_tokens.forget(&hash_token(token));
        observed("sign_out", async {
            let end = sqlx::query("DELETE FROM sessions WHERE token_hash = $1").bind(hash_token(token));
            end.execute(self.db.writer()).await?;
            Ok(())
        })
        .await
    }

    pub async fn sign_out_everywhere(&self, id: &PlayerId) -> Result<(), StoreError> {
        observed("sign_out", async {
            let mut tx = self.db.write().await?;
            self.lock_player(&mut tx, id).await?;
            end_sessions(&mut tx, id).await?;
            notices::post(&mut tx, id, NoticeKind::SignedOut).await?;
            Ok(tx.commit().await?)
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

    /// Removes a player, the games they played alone, and every replay that holds their name. Their
    /// opponents keep their own results.
    pub async fn delete_player(&self, id: &PlayerId) -> Result<(), StoreError> {
        self.save_waiting_guests().await?;
        observed("delete_player", async {
            let mut tx = self.db.write().await?;
            self.lock_player(&mut tx, id).await?;
            let mut changes = standings::Changes::default();
            changes.withdraw(&mut tx, id).await?;
            changes.finish(&mut tx).await?;
            for statement in [
                "DELETE FROM replays WHERE game_id IN (SELECT game_id FROM results WHERE player_id = $1)",
                "DELETE FROM games WHERE id IN (SELECT game_id FROM results WHERE player_id = $1)
                    AND NOT EXISTS (SELECT 1 FROM results WHERE game_id = games.id AND player_id <> $1)",
                "UPDATE results SET player_id = NULL, name = NULL WHERE player_id = $1",
                "DELETE FROM players WHERE id = $1",
            ] {
                sqlx::query(statement).bind(id.as_str()).execute(&mut *tx).await?;
            }
            notices::post(&mut tx, id, NoticeKind::SignedOut).await?;
            Ok(tx.commit().await?)
        })
        .await
    }

    /// Renames the guests who were using a name when it was claimed.
    pub(super) async fn displace_guests(
        &self,
        tx: &mut AnyConnection,
        name: &PlayerName,
    ) -> Result<(), StoreError> {
        let guests: Vec<(String, String)> =
            sqlx::query_as("SELECT id, name FROM players WHERE folded_name = $1 AND password_hash IS NULL")
                .bind(name.folded())
                .fetch_all(&mut *tx)
                .await?;
        for (id, old_name) in guests {
            let id = PlayerId(id);
            loop {
                let new_name = numbered(&old_name)?;
                match self.reserve_name(tx, &new_name, &id).await {
                    Err(StoreError::NameTaken) => continue,
                    reserved => reserved?,
                }
                set_name(tx, &id, &new_name).await?;
                break;
            }
        }
        Ok(())
    }
}

/// `Ada` becomes `Ada 48213`; a name with no room for that becomes `Guest 48213`.
fn numbered(name: &str) -> sqlx::Result<PlayerName> {
    let number: u32 = rand::rng().random_range(10_000..100_000);
    PlayerName::new(&format!("{name} {number}"))
        .or_else(|_| PlayerName::new(&format!("Guest {number}")))
        .map_err(unreadable)
}

async fn replace_password(tx: &mut AnyConnection, id: &PlayerId, password_hash: &str) -> sqlx::Result<Token> {
    sqlx::query("UPDATE players SET password_hash = $1 WHERE id = $2")
        .bind(password_hash)
        .bind(id.as_str())
        .execute(&mut *tx)
        .await?;
    end_sessions(tx, id).await?;
    let token = Token::random();
    insert_session(tx, id, &hash_token(token.as_str())).await?;
    Ok(token)
}

async fn end_sessions(tx: &mut AnyConnection, id: &PlayerId) -> sqlx::Result<()> {
    sqlx::query("DELETE FROM sessions WHERE player_id = $1").bind(id.as_str()).execute(tx).await.map(drop)
}
