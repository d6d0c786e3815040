//! Replay files, stored as gzip so that they can be served as they are.

use sqlx::{AnyConnection, AssertSqlSafe};

use super::{GameId, Store, StoreError, db::observed};
use crate::gzip;

#[derive(Debug, PartialEq, Eq)]
pub enum StoredReplay {
    Gzip(Vec<u8>),
    /// The game is known, but its replay has been removed.
    Expired,
}

impl Store {
    pub async fn replay(&self, id: &GameId) -> Result<StoredReplay, StoreError> {
        observed("replay", async {
            let stored: Option<Option<Vec<u8>>> = sqlx::query_scalar(
                "SELECT r.gzip FROM games g LEFT JOIN replays r ON r.game_id = g.id WHERE g.id = $1",
            )
            .bind(id.as_str())
            .fetch_optional(self.db.reader())
            .await?;
            Ok(stored.ok_or(StoreError::NoSuchGame)?.map_or(StoredReplay::Expired, StoredReplay::Gzip))
        })
        .await
    }

    /// Those of `games` whose replay has been removed. A table may show one after a better score was taken off it.
    #[doc(hidden)]
    pub async fn expired_replays(&self, games: &[&GameId]) -> Result<Vec<GameId>, StoreError> {
        if games.is_empty() {
            return Ok(Vec::new());
        }
        let ids = Vec::from_iter((1..=games.len()).map(|number| format!("${number}"))).join(",");
        let query = sqlx::query_scalar(AssertSqlSafe(format!(
            "SELECT id FROM games WHERE id IN ({ids})
                AND NOT EXISTS (SELECT 1 FROM replays WHERE game_id = games.id) ORDER BY id"
        )));
        let query = games.iter().fold(query, |query, game| query.bind(game.as_str()));
        observed("expired_replays", async {
            Ok(query.fetch_all(self.db.reader()).await?.into_iter().map(GameId).collect())
        })
        .await
    }
}

/// On a thread of its own: a large match takes longer to encode and compress than a tick lasts.
pub(super) async fn compress(encode: impl FnOnce() -> String + Send + 'static) -> Vec<u8> {
    let work = tokio::task::spawn_blocking(move || gzip::compress(encode().as_bytes()));
    work.await.expect("compressing into memory does not panic")
}

/// The same replay with an empty name at each of `seats`; no result depends on a name. `None` for a file that is
/// too damaged for that.
pub(super) async fn without_names(stored: Vec<u8>, seats: Vec<usize>) -> Option<Vec<u8>> {
    let rewrite = move || {
        // Not as a `Replay`, which would drop what a newer node has added to the format.
        let mut replay: serde_json::Value = serde_json::from_slice(&gzip::decompress(&stored).ok()?).ok()?;
        for seat in seats {
            *replay.pointer_mut(&format!("/players/{seat}/name"))? = "".into();
        }
        Some(gzip::compress(replay.to_string().as_bytes()))
    };
    tokio::task::spawn_blocking(rewrite).await.expect("rewriting in memory does not panic")
}

pub(super) async fn insert(
    tx: &mut AnyConnection,
    game: &GameId,
    finished_at: i64,
    gzip: &[u8],
) -> sqlx::Result<()> {
    sqlx::query("INSERT INTO replays (game_id, finished_at, gzip) VALUES ($1, $2, $3)")
        .bind(game.as_str())
        .bind(finished_at)
        .bind(gzip)
        .execute(tx)
        .await
        .map(drop)
}
