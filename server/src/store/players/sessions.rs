//! Sessions: the tokens that identify players, and every way that one ends.

use std::collections::HashMap;

use sqlx::{AnyConnection, AssertSqlSafe, Row};

use super::{NoticeKind, Player, notices};
use crate::store::{PlayerId, Store, StoreError, Token, db::observed, ids::hash_token, now_ms};

const SESSIONS_PER_QUERY: usize = 500;

/// Names a session without giving its token away.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SessionId(pub(super) String);

impl SessionId {
    pub(crate) fn of(token: &str) -> Self {
        Self(hash_token(token))
    }

    /// No token has this for its hash.
    pub(crate) fn of_proxy_user(user: &str) -> Self {
        Self(format!("proxy {}", hash_token(user)))
    }
}

impl Store {
    /// The player that a token belongs to, banned or not.
    pub async fn authenticate(&self, token: &str) -> Result<Option<Player>, StoreError> {
        self.player_of(&SessionId::of(token)).await
    }

    /// As `authenticate`. `None` once the session has ended.
    pub(crate) async fn player_of(
        &self,
        SessionId(token_hash): &SessionId,
    ) -> Result<Option<Player>, StoreError> {
        if let Some(guest) = self.unsaved_guests.get(token_hash) {
            return Ok(Some(guest));
        }
        let found = observed("authenticate", async {
            let row = sqlx::query(
                "SELECT p.* FROM sessions s JOIN players p ON p.id = s.player_id WHERE s.token_hash = $1",
            )
            .bind(token_hash)
            .fetch_optional(self.db.reader())
            .await?;
            match row {
                Some(row) if self.note_visit(&row).await? => Ok(Some(Player::from_row(&row)?)),
                _ => Ok(None),
            }
        })
        .await;
        match &found {
            Ok(Some(player)) => self.recent_tokens.remember(token_hash.clone(), player.clone()),
            Ok(None) => self.recent_tokens.forget(token_hash),
            Err(_) => return self.recent_tokens.get(token_hash).map_or(found, |player| Ok(Some(player))),
        }
        found
    }

    /// The player of each session, or `None` for one that has ended.
    pub(super) async fn players_of(
        &self,
        sessions: Vec<SessionId>,
    ) -> Result<HashMap<SessionId, Option<Player>>, StoreError> {
        let mut players = HashMap::new();
        for batch in sessions.chunks(SESSIONS_PER_QUERY) {
            // Check unsaved guests first: one is removed from memory only after it is saved.
            players
                .extend(batch.iter().map(|session| (session.clone(), self.unsaved_guests.get(&session.0))));
            let hashes = Vec::from_iter((1..=batch.len()).map(|number| format!("${number}"))).join(",");
            let query = sqlx::query(AssertSqlSafe(format!(
                "SELECT s.token_hash, p.* FROM sessions s JOIN players p ON p.id = s.player_id
                 WHERE s.token_hash IN ({hashes})"
            )));
            let query = batch.iter().fold(query, |query, session| query.bind(&session.0)).persistent(false);
            for row in observed("sessions", async { Ok(query.fetch_all(self.db.reader()).await?) }).await? {
                players.insert(SessionId(row.try_get("token_hash")?), Some(Player::from_row(&row)?));
            }
        }
        for (session, player) in &players {
            match player {
                Some(player) => self.recent_tokens.remember(session.0.clone(), player.clone()),
                None => self.recent_tokens.forget(&session.0),
            }
        }
        Ok(players)
    }

    /// Ends one session.
    pub async fn sign_out(&self, token: &str) -> Result<(), StoreError> {
        let token_hash = hash_token(token);
        self.recent_tokens.forget(&token_hash);
        self.save_waiting_guests().await?;
        observed("sign_out", async {
            let mut tx = self.db.write().await?;
            let end = sqlx::query_scalar("DELETE FROM sessions WHERE token_hash = $1 RETURNING player_id");
            if let Some(player) = end.bind(&token_hash).fetch_optional(&mut *tx).await? {
                notices::post_session_ended(&mut tx, &PlayerId(player), &token_hash).await?;
            }
            Ok(tx.commit().await?)
        })
        .await
    }

    pub async fn sign_out_everywhere(&self, id: &PlayerId) -> Result<(), StoreError> {
        observed("sign_out", async {
            let mut tx = self.db.write().await?;
            self.lock_player(&mut tx, id).await?;
            end_all_but_newest(&mut tx, id, 0).await?;
            notices::post(&mut tx, id, NoticeKind::SignedOut).await?;
            Ok(tx.commit().await?)
        })
        .await
    }
}

pub(super) async fn open(tx: &mut AnyConnection, id: &PlayerId) -> sqlx::Result<Token> {
    let token = Token::random();
    insert(tx, id, &hash_token(token.as_str())).await?;
    Ok(token)
}

pub(super) async fn insert(tx: &mut AnyConnection, id: &PlayerId, token_hash: &str) -> sqlx::Result<()> {
    sqlx::query(
        "INSERT INTO sessions (token_hash, player_id, created_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
    )
    .bind(token_hash)
    .bind(id.as_str())
    .bind(now_ms())
    .execute(tx)
    .await
    .map(drop)
}

/// Also tells every running server, which closes the sockets of those sessions.
pub(super) async fn end_all_but_newest(tx: &mut AnyConnection, id: &PlayerId, kept: i64) -> sqlx::Result<()> {
    let ended: Vec<String> = sqlx::query_scalar(
        "DELETE FROM sessions WHERE player_id = $1 AND token_hash NOT IN
            (SELECT token_hash FROM sessions WHERE player_id = $1 ORDER BY created_at DESC LIMIT $2)
         RETURNING token_hash",
    )
    .bind(id.as_str())
    .bind(kept)
    .fetch_all(&mut *tx)
    .await?;
    for token_hash in ended {
        notices::post_session_ended(tx, id, &token_hash).await?;
    }
    Ok(())
}
