//! Days in a row on which a player played the daily game.

use serde::Serialize;
use stackfeud_shared::Mode;

use super::find_player;
use crate::store::{PlayerId, Store, StoreError, db::observed, now_ms};

#[derive(Debug, Default, PartialEq, Eq, Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Streak {
    /// Up to today, or up to yesterday while today's game can still be played.
    days: u32,
    longest: u32,
    played_today: bool,
}

impl Store {
    pub(crate) async fn daily_streak(&self, id: &PlayerId) -> Result<Streak, StoreError> {
        observed("daily_streak", async {
            let mut tx = self.db.snapshot().await?;
            find_player(&mut tx, id).await?;
            let days: Vec<i64> = sqlx::query_scalar(
                "SELECT DISTINCT g.day FROM results r CROSS JOIN games g
                 WHERE r.player_id = $1 AND r.ranked = 1 AND g.id = r.game_id AND g.mode = $2 ORDER BY g.day",
            )
            .bind(id.as_str())
            .bind(Mode::Daily.as_str())
            .fetch_all(&mut *tx)
            .await?;
            tx.commit().await?;
            Ok(streak_of(&days, self.calendar.day_of(now_ms()).0))
        })
        .await
    }
}

/// `days` ascend.
fn streak_of(days: &[i64], today: i64) -> Streak {
    let mut runs = days.chunk_by(|day, next| day + 1 == *next);
    let longest = runs.clone().map(<[i64]>::len).max().unwrap_or(0);
    let living = runs.next_back().filter(|run| run.last() >= Some(&(today - 1)));
    Streak {
        days: living.map_or(0, <[i64]>::len) as u32,
        longest: longest as u32,
        played_today: days.contains(&today),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_streak_lives_until_a_whole_day_is_missed() {
        let days = [1, 2, 3, 7, 8];
        assert_eq!(streak_of(&days, 8), Streak { days: 2, longest: 3, played_today: true });
        assert_eq!(streak_of(&days, 9), Streak { days: 2, longest: 3, played_today: false });
        assert_eq!(streak_of(&days, 10), Streak { days: 0, longest: 3, played_today: false });
        assert_eq!(streak_of(&[], 10), Streak::default());
    }
}
