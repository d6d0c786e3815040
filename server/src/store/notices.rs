//! How a change to a player reaches the servers that hold their sockets, whichever process made it.

use sqlx::AnyConnection;

use super::{PlayerId, Store, StoreError, database::observed, ids::random_id, now_ms};

/// Far longer than the time between two looks, and than the clocks of two nodes may differ.
pub(super) const LIFETIME_MS: i64 = 60_000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Notice {
    id: String,
    pub player: PlayerId,
    pub kind: NoticeKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

impl Store {
    /// The notices of the last minute, oldest first.
    pub async fn recent_notices(&self) -> Result<Vec<Notice>, StoreError> {
        observed("notices", async {
            let rows: Vec<(String, String, String)> = sqlx::query_as(
                "SELECT id, player_id, kind FROM notices WHERE posted_at > $1 ORDER BY posted_at",
            )
            .bind(now_ms() - LIFETIME_MS)
            .fetch_all(self.db.reader())
            .await?;
            let notices = rows.into_iter().filter_map(|(id, player, kind)| {
                let kind = NoticeKind::ALL.into_iter().find(|known| known.as_str() == kind)?;
                Some(Notice { id, player: PlayerId(player), kind })
            });
            Ok(notices.collect())
        })
        .await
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
