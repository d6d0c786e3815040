//! Removing what is no longer needed, in small batches so that games are saved in between.

use sqlx::AssertSqlSafe;
use stackfeud_shared::Mode;

use super::{
    Day, Period, Store, StoreError, calendar::MS_PER_DAY, db::observed, rankings::standings::TableName,
};

const BATCH: i64 = 500;
/// A guest who has finished no game is forgotten after this long away.
const UNUSED_GUEST_DAYS: i64 = 30;
/// The same for one who has only looked around. Visits are noted to within a day.
const PASSING_GUEST_DAYS: i64 = 2;
/// A tournament that never started is removed this long after it was made, or after its time.
const UNSTARTED_TOURNAMENT_DAYS: i64 = 30;

/// What one sweep removed.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Swept {
    pub replays: u64,
    pub guests: u64,
}

impl Store {
    /// Removes past days' and weeks' tables, unused guests, and the replays older than `replay_days` that no
    /// tournament or table refers to, or is likely to again. With `replay_days` 0, replays are kept for ever.
    pub async fn sweep(&self, now: i64, replay_days: u32) -> Result<Swept, StoreError> {
        self.sweep_tables(now).await?;
        self.sweep_dodges(now).await?;
        self.drop_stale_notices(now).await?;
        self.sweep_claimed_names().await?;
        self.sweep_tournaments(now - UNSTARTED_TOURNAMENT_DAYS * MS_PER_DAY).await?;
        self.sweep_moderation(now).await?;
        let replays = match replay_days {
            0 => 0,
            days => self.sweep_replays(now - i64::from(days) * MS_PER_DAY).await?,
        };
        let passing = "AND id IN (SELECT player_id FROM player_options WHERE passing = 1)";
        let guests = self.sweep_guests(now - UNUSED_GUEST_DAYS * MS_PER_DAY, "").await?
            + self.sweep_guests(now - PASSING_GUEST_DAYS * MS_PER_DAY, passing).await?;
        Ok(Swept { replays, guests })
    }

    async fn sweep_tables(&self, now: i64) -> Result<(), StoreError> {
        // Yesterday's stay, for a daily game that began before midnight or a result that was saved late.
        let yesterday = self.calendar.day_of(now - MS_PER_DAY);
        for period in [Period::Today, Period::Week] {
            for statement in [
                "DELETE FROM standings WHERE (player_id, chart) IN
                    (SELECT player_id, chart FROM standings WHERE chart >= $1 AND chart < $2 LIMIT $3)",
                "DELETE FROM bucket_sizes WHERE (chart, bucket) IN
                    (SELECT chart, bucket FROM bucket_sizes WHERE chart >= $1 AND chart < $2 LIMIT $3)",
            ] {
                let batch = || async {
                    let (from, to) =
                        (TableName::prefix(period, Day(4)), TableName::prefix(period, yesterday));
                    let delete = sqlx::query(statement).bind(from).bind(to).bind(BATCH);
                    Ok(delete.execute(self.db.writer()).await?.rows_affected())
                };
                while observed("sweep", batch()).await? > 0 {}
            }
        }
        Ok(())
    }

    async fn sweep_replays(&self, before: i64) -> Result<u64, StoreError> {
        // Kept replays pile up at the old end, so walk past them a batch at a time instead of rescanning them.
        let mut from = (i64::MIN, String::new());
        let mut removed = 0;
        loop {
            let batch = async {
                let last: Option<(i64, String)> = sqlx::query_as(
                    "SELECT finished_at, game_id FROM replays
                     WHERE (finished_at, game_id) > ($1, $2) AND finished_at < $3
                     ORDER BY finished_at, game_id LIMIT 1 OFFSET $4",
                )
                .bind(from.0)
                .bind(&from.1)
                .bind(before)
                .bind(BATCH)
                .fetch_optional(self.db.reader())
                .await?;
                let to = last.clone().unwrap_or((before, String::new()));
                // An earlier best returns to its table if the later one is removed, and a banned player's games
                // if the ban is lifted. A daily game's `personal_best` means only the best of its day.
                let deleted = sqlx::query(
                    "DELETE FROM replays WHERE (finished_at, game_id) > ($1, $2) AND (finished_at, game_id) <= ($3, $4)
                        AND NOT EXISTS (SELECT 1 FROM tournament_games t WHERE t.game_id = replays.game_id)
                        AND NOT EXISTS (SELECT 1 FROM standings s WHERE s.game_id = replays.game_id)
                        AND NOT EXISTS (SELECT 1 FROM reports WHERE reports.game_id = replays.game_id)
                        AND NOT EXISTS (
                            SELECT 1 FROM results r JOIN players p ON p.id = r.player_id JOIN games g ON g.id = r.game_id
                            WHERE r.game_id = replays.game_id AND r.ranked = 1
                              AND (p.banned = 1 OR (r.personal_best = 1 AND g.mode <> $5)))",
                )
                .bind(from.0)
                .bind(&from.1)
                .bind(to.0)
                .bind(to.1)
.bind(Mode::Daily.as_str())
                .execute(self.db.writer())
                .await?;
                Ok((deleted.rows_affected(), last))
            };
            let (deleted, last) = observed("sweep", batch).await?;
            removed += deleted;
            let Some(last) = last else { return Ok(removed) };
            from = last;
        }
    }

    /// `only` is a further condition on a row of `players`.
    async fn sweep_guests(&self, before: i64, only: &'static str) -> Result<u64, StoreError> {
        let batch = || async {
            // Said twice, because PostgreSQL checks only the outer condition again on a row that changed meanwhile.
            let unused = "password_hash IS NULL AND played_at IS NULL AND banned = 0
                AND NOT EXISTS (SELECT 1 FROM tournament_entrants WHERE player_id = players.id)
                AND NOT EXISTS (SELECT 1 FROM tournament_organisers WHERE player_id = players.id)
                AND NOT EXISTS (SELECT 1 FROM reports WHERE player_id = players.id AND resolved = 0)
                AND created_at < $1 AND COALESCE(seen_at, created_at) < $1";
            let delete = sqlx::query(AssertSqlSafe(format!(
                "DELETE FROM players WHERE {unused} AND id IN (SELECT id FROM players WHERE {unused} {only} LIMIT $2)"
            )));
            Ok(delete.bind(before).bind(BATCH).execute(self.db.writer()).await?.rows_affected())
        };
        let mut removed = 0;
        while let deleted @ 1.. = observed("sweep", batch()).await? {
            removed += deleted;
        }
        Ok(removed)
    }
}
