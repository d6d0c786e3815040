//! How a change to a player reaches the servers that hold their sockets, whichever process made it.

use std::collections::HashSet;

use sqlx::AnyConnection;

use crate::store::{PlayerId, Store, StoreError, db::observed, ids::random_id, now_ms};

/// Far longer than the time between two looks, and than the clocks of two nodes may differ.
const LIFETIME_MS: i64 = 60_000;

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

/// Yields each notice once.
pub struct NoticeReader {
    store: Store,
    seen: HashSet<String>,
}

impl NoticeReader {
    pub fn new(store: Store) -> Self {
        Self { store, seen: HashSet::new() }
    }

    /// Oldest first. Rereads the whole last minute, because transactions do not commit in the order of their times.
    pub async fn unread(&mut self) -> Result<Vec<Notice>, StoreError> {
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
        let mut notices = Vec::new();
        for (_, player, kind, posted_at) in rows.into_iter().filter(|row| !seen.contains(&row.0)) {
            let Some(kind) = NoticeKind::ALL.into_iter().find(|known| known.as_str() == kind) else {
                continue;
            };
            let player = PlayerId(player);
            if kind != NoticeKind::Changed {
                self.store.recent_tokens.forget_player(&player);
            }
            notices.push(Notice { player, kind, posted_at });
        }
        Ok(notices)
    }
}

impl Store {
    pub(in crate::store) async fn drop_stale_notices(&self, now: i64) -> Result<(), StoreError> {
        let stale = sqlx::query("DELETE FROM notices WHERE posted_at <= $1").bind(now - LIFETIME_MS);
        observed("sweep", async { Ok(stale.execute(self.db.writer()).await.map(drop)?) }).await
    }
}

pub(super) async fn post(tx: &mut AnyConnection, player: &PlayerId, kind: NoticeKind) -> sqlx::Result<()> {
    sqlx::query("INSERT INTO notices (id, player_id, kind, posted_at) VALUES ($1, $2, $3, $4)")
        .bind(random_id())
        .bind(player.as_str())
        .bind(kind.as_str())
        .bind(now_ms())
        .execute(tx)
        .await
        .map(drop)
}
