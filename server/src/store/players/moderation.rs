//! What a host can do to players and their scores.

use stackfeud_shared::PlayerName;

use super::{NoticeKind, Player, notices};
use crate::store::{GameId, PlayerId, Store, StoreError, db::observed, rankings::rebuild_standings};

const MAX_NAMESAKES: i64 = 50;

impl Store {
    /// The players of that name in any letter case: the account first, then guests by their last game.
    pub async fn players_named(&self, name: &PlayerName) -> Result<Vec<Player>, StoreError> {
        observed("players_named", async {
            let rows = sqlx::query(
                "SELECT * FROM players WHERE folded_name = $1
                 ORDER BY password_hash IS NULL, COALESCE(played_at, 0) DESC LIMIT $2",
            )
            .bind(name.folded())
            .bind(MAX_NAMESAKES)
            .fetch_all(self.db.reader())
            .await?;
            Ok(rows.iter().map(Player::from_row).collect::<Result<_, _>>()?)
        })
        .await
    }

    /// The player with that id, and those whose names begin so.
    pub(crate) async fn players_beginning(&self, start: &PlayerName) -> Result<Vec<Player>, StoreError> {
        observed("players_named", async {
            let rows = sqlx::query(
                "SELECT * FROM players WHERE id = $1 OR (folded_name >= $1 AND folded_name < $2)
                 ORDER BY folded_name, password_hash IS NULL, COALESCE(played_at, 0) DESC LIMIT $3",
            )
            .bind(start.folded())
            .bind(format!("{}{}", start.folded(), char::MAX))
            .bind(MAX_NAMESAKES)
            .fetch_all(self.db.reader())
            .await?;
            Ok(rows.iter().map(Player::from_row).collect::<Result<_, _>>()?)
        })
        .await
    }

    /// Takes a game off every table; its players' next best games take its place. Returns those players.
    pub async fn remove_score(&self, game: &GameId) -> Result<Vec<Player>, StoreError> {
        observed("remove_score", async {
            let mut tx = self.db.write().await?;
            let seats: Vec<(Option<String>, i64)> =
                sqlx::query_as("SELECT player_id, ranked FROM results WHERE game_id = $1 ORDER BY player_id")
                    .bind(game.as_str())
                    .fetch_all(&mut *tx)
                    .await?;
            if seats.is_empty() {
                return Err(StoreError::NoSuchGame);
            }
            let mut players = Vec::new();
            for (id, ranked) in seats {
                if let Some(id) = id.filter(|_| ranked != 0) {
                    players.push(self.lock_player(&mut tx, &PlayerId(id)).await?);
                }
            }
            sqlx::query("UPDATE results SET ranked = 0 WHERE game_id = $1")
                .bind(game.as_str())
                .execute(&mut *tx)
                .await?;
            for player in &players {
                rebuild_standings(&mut tx, &player.id, player.banned).await?;
            }
            tx.commit().await?;
            Ok(players)
        })
        .await
    }

    /// Undoes `remove_score` for the players that it returned. Returns those who still exist.
    pub(crate) async fn restore_score(
        &self,
        game: &GameId,
        ids: &[PlayerId],
    ) -> Result<Vec<Player>, StoreError> {
        observed("restore_score", async {
            let (mut tx, mut players) = (self.db.write().await?, Vec::new());
            for id in ids {
                let player = match self.lock_player(&mut tx, id).await {
                    Err(StoreError::NoSuchPlayer) => continue,
                    found => found?,
                };
                let count =
                    sqlx::query("UPDATE results SET ranked = 1 WHERE game_id = $1 AND player_id = $2");
                count.bind(game.as_str()).bind(id.as_str()).execute(&mut *tx).await?;
                rebuild_standings(&mut tx, id, player.banned).await?;
                players.push(player);
            }
            tx.commit().await?;
            Ok(players)
        })
        .await
    }

    /// A banned player cannot connect and is on no table. Lifting the ban brings their entries back.
    pub async fn set_banned(&self, id: &PlayerId, banned: bool) -> Result<Player, StoreError> {
        observed("set_banned", async {
            let mut tx = self.db.write().await?;
            let player = Player { banned, ..self.lock_player(&mut tx, id).await? };
            sqlx::query("UPDATE players SET banned = $1 WHERE id = $2")
                .bind(i64::from(banned))
                .bind(id.as_str())
                .execute(&mut *tx)
                .await?;
            rebuild_standings(&mut tx, id, banned).await?;
            if banned {
                notices::post(&mut tx, id, NoticeKind::Banned).await?;
            }
            tx.commit().await?;
            Ok(player)
        })
        .await
    }
}
