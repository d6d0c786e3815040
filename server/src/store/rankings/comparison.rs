//! One solo game beside its player's best.

use serde::Serialize;
use stackfeud_shared::{Course, Mode, Ranking};

use super::{
    ScoreRow,
    standings::{self, TableName},
    tables::row_of,
};
use crate::store::{Day, GameId, Period, PlayerId, Store, StoreError, db::observed};

/// On the all-time table of the game's mode and goal; for a daily game, on its day's.
#[derive(Debug, Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Comparison {
    /// The player's row now.
    best: Option<ScoreRow>,
    /// Players on the table.
    total: u32,
    /// The player's best score, or time in milliseconds, before this game.
    best_before: Option<i64>,
}

impl Store {
    /// Fails with `NoSuchGame` unless the player played it, in a mode that has tables.
    pub(crate) async fn compare_game(
        &self,
        game: &GameId,
        player: &PlayerId,
    ) -> Result<Comparison, StoreError> {
        observed("compare_game", async {
            let mut tx = self.db.snapshot().await?;
            let found: Option<(String, i64, i64)> = sqlx::query_as(
                "SELECT mode, day, finished_at FROM games
                 WHERE id = $1 AND EXISTS (SELECT 1 FROM results WHERE game_id = $1 AND player_id = $2)",
            )
            .bind(game.as_str())
            .bind(player.as_str())
            .fetch_optional(&mut *tx)
            .await?;
            let (name, day, finished_at) = found.ok_or(StoreError::NoSuchGame)?;
            let course: Course = name.parse().map_err(|_| StoreError::NoSuchGame)?;
            let ranking = course.mode().ranking().ok_or(StoreError::NoSuchGame)?;
            let (period, first_day, last_day) = match course.mode() {
                Mode::Daily => (Period::Today, day, day),
                _ => (Period::All, i64::MIN, i64::MAX),
            };
            let (highest, quickest): (Option<i64>, Option<i64>) = sqlx::query_as(
                "SELECT MAX(r.score), MIN(r.ms) FROM results r CROSS JOIN games g
                 WHERE r.player_id = $1 AND r.finished_at < $2 AND r.ranked = 1
                   AND g.id = r.game_id AND g.mode = $3 AND g.day BETWEEN $4 AND $5",
            )
            .bind(player.as_str())
            .bind(finished_at)
            .bind(name)
            .bind(first_day)
            .bind(last_day)
            .fetch_one(&mut *tx)
            .await?;
            let table = TableName::scores(course, period, Day(day));
            let comparison = Comparison {
                best: row_of(&mut tx, &table, player).await?,
                total: standings::size(&mut tx, &table).await?,
                best_before: if ranking == Ranking::Score { highest } else { quickest },
            };
            tx.commit().await?;
            Ok(comparison)
        })
        .await
    }
}
