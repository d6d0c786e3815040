//! How a change to a player reaches the servers that hold their sockets, whichever process made it.

use std::collections::HashSet;

use sqlx::AnyConnection;

use crate::store::{PlayerId, Store, StoreError, db::observed, ids::random_id, now_ms};

/// Far longer than the time between two looks, and than the clocks of two nodes may differ.
pub(super) const LIFETIME_MS: i64 = 60_000;

/// The kind of notice whose id is the hash of a token that no longer works.
const SESSION_ENDED: &str = "session_ended";
/// The kind of notice that stands for too many players to name.
const MANY_CHANGED: &str = "many_changed";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub player: PlayerId,
    pub kind: NoticeKind,
    pub posted_at: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoticeKind {
    /// Renamed, or claimed a name.
    Changed,
    /// Lost every session, or was deleted.
    SignedOut,
    Banned,
}

impl NoticeKind {
    const ALL: [Self; 3] = [Self::Changed, Self::SignedOut, Self::Banned];

    fn as_str(self) -> &'static str {
        match self {
            Self::Changed => "changed",
            Self::SignedOut => "signed_out",
            Self::Banned => "banned",
        }
    }
}

/// A notice as it is stored, of any kind.
pub(super) struct Row {
    pub(super) player: PlayerId,
    kind: String,
    posted_at: i64,
}

impl Row {
    pub(super) fn concerns_many(&self) -> bool {
        self.kind == MANY_CHANGED
    }
}

/// Yields each notice once.
pub struct NoticeReader {
    store: Store,
    seen: HashSet<String>,
}

impl NoticeReader {
    pub fn new(store: Store) -> Self {
        Self { store, seen: HashSet::new() }
    }

    /// Oldest first.
    pub async fn unread(&mut self) -> Result<Vec<Notice>, StoreError> {
        let notice = |Row { player, kind, posted_at }| {
            let kind = NoticeKind::ALL.into_iter().find(|known| known.as_str() == kind)?;
            Some(Notice { player, kind, posted_at })
        };
        Ok(self.unread_rows().await?.into_iter().filter_map(notice).collect())
    }

    /// Rereads the whole last minute, because transactions do not commit in the order of their times.
    pub(super) async fn unread_rows(&mut self) -> Result<Vec<Row>, StoreError> {
        let recent = sqlx::query_as(
            "SELECT id, player_id, kind, posted_at FROM notices WHERE posted_at > $1 ORDER BY posted_at",
        )
        .bind(now_ms() - LIFETIME_MS)
        .fetch_all(self.store.db.reader());
        let rows: Vec<(String, String, String, i64)> =
            observed("notices", async { Ok(recent.await?) }).await?;

        let seen = std::mem::replace(&mut self.seen, rows.iter().map(|row| row.0.clone()).collect());
        if !seen.is_subset(&self.seen) {
            // The hourly sweep gets what this misses.
            let _ = self.store.drop_stale_notices(now_ms()).await;
        }
        let mut unread = Vec::new();
        for (id, player, kind, posted_at) in rows.into_iter().filter(|row| !seen.contains(&row.0)) {
            let player = PlayerId(player);
            if kind == SESSION_ENDED {
                self.store.recent_tokens.forget(&id);
            } else if kind == NoticeKind::SignedOut.as_str() || kind == NoticeKind::Banned.as_str() {
                self.store.recent_tokens.forget_player(&player);
            }
            unread.push(Row { player, kind, posted_at });
        }
        Ok(unread)
    }
}

impl Store {
    pub(in crate::store) async fn drop_stale_notices(&self, now: i64) -> Result<(), StoreError> {
        let stale = sqlx::query("DELETE FROM notices WHERE posted_at <= $1").bind(now - LIFETIME_MS);
        observed("sweep", async { Ok(stale.execute(self.db.writer()).await.map(drop)?) }).await
    }
}

pub(super) async fn post(tx: &mut AnyConnection, player: &PlayerId, kind: NoticeKind) -> sqlx::Result<()> {
    insert(tx, &random_id(), player.as_str(), kind.as_str()).await
}

pub(super) async fn post_session_ended(
    tx: &mut AnyConnection,
    player: &PlayerId,
    token_hash: &str,
) -> sqlx::Result<()> {
    insert(tx, token_hash, player.as_str(), SESSION_ENDED).await
}

pub(super) async fn post_many_changed(tx: &mut AnyConnection) -> sqlx::Result<()> {
    insert(tx, &random_id(), "", MANY_CHANGED).await
}

async fn insert(tx: &mut AnyConnection, id: &str, player: &str, kind: &str) -> sqlx::Result<()> {
    sqlx::query(
        "INSERT INTO notices (id, player_id, kind, posted_at) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
    )
    .bind(id)
    .bind(player)
    .bind(kind)
    .bind(now_ms())
    .execute(tx)
    .await
    .map(drop)
}
