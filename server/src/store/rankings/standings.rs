//! Tables with one row a player: those of high scores, and the ladder.
//!
//! An index cannot say how many rows precede a given one without counting them. So neighbouring keys share
//! a bucket, and each bucket's size is kept: a rank is a sum over a few hundred buckets plus a count within one.

use std::collections::BTreeMap;

use sqlx::AnyConnection;
use stackfeud_shared::{Course, Ranking};

use crate::store::{Day, GameId, Period, PlayerId};

/// Each doubling of a key is split into 2^5 buckets.
const BUCKET_BITS: u32 = 5;

/// Stored in the column `chart`. The names of days' and weeks' tables sort by date, so old ones form a range.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::store) struct TableName(pub(in crate::store) String);

impl TableName {
    pub(in crate::store) fn ladder() -> Self {
        Self("ladder".into())
    }

    pub(in crate::store) fn scores(course: impl Into<Course>, period: Period, day: Day) -> Self {
        Self(format!("{}{}", Self::prefix(period, day), course.into()))
    }

    pub(in crate::store) fn prefix(period: Period, day: Day) -> String {
        match period {
            Period::All => "all/".into(),
            Period::Week => format!("week/{:06}/", day.monday().0),
            Period::Today => format!("day/{:06}/", day.0),
        }
    }
}

/// A place on a table. Lower keys rank higher, and the earlier of two equal keys.
#[derive(Clone, Debug)]
pub(in crate::store) struct Entry {
    pub(in crate::store) key: i64,
    pub(in crate::store) achieved_at: i64,
    pub(in crate::store) game: Option<GameId>,
}

impl Entry {
    pub(in crate::store) fn of_game(
        game: &GameId,
        finished_at: i64,
        ranking: Ranking,
        score: i64,
        ms: i64,
    ) -> Self {
        let key = match ranking {
            Ranking::Score => -score,
            Ranking::Time => ms,
        };
        Self { key, achieved_at: finished_at, game: Some(game.clone()) }
    }
}

/// Never decreases as the key grows. Stored, so changing it takes a migration.
pub(super) fn bucket(key: i64) -> i64 {
    let size = key.unsigned_abs();
    let dropped_bits = (u64::BITS - size.leading_zeros()).saturating_sub(BUCKET_BITS + 1);
    key.signum() * ((i64::from(dropped_bits) << BUCKET_BITS) + (size >> dropped_bits) as i64)
}

/// Edits to standings within one transaction, which must hold the lock of each player it edits.
#[derive(Default)]
#[must_use = "bucket sizes are wrong until `finish` is called"]
pub(in crate::store) struct Changes {
    growth: BTreeMap<(TableName, i64), i64>,
}

impl Changes {
    /// Enters a result unless the player already has one as good. Returns whether it did.
    pub(in crate::store) async fn improve(
        &mut self,
        tx: &mut AnyConnection,
        table: TableName,
        player: &PlayerId,
        entry: &Entry,
    ) -> sqlx::Result<bool> {
        let old = position(tx, &table, player).await?;
        let better = old.is_none_or(|old| (entry.key, entry.achieved_at) < old);
        if better {
            self.write(tx, table, player, entry, old).await?;
        }
        Ok(better)
    }

    /// Moves the player up or down.
    pub(super) async fn replace(
        &mut self,
        tx: &mut AnyConnection,
        table: TableName,
        player: &PlayerId,
        entry: &Entry,
    ) -> sqlx::Result<()> {
        let old = position(tx, &table, player).await?;
        self.write(tx, table, player, entry, old).await
    }

    /// Takes the player off every table.
    pub(in crate::store) async fn withdraw(
        &mut self,
        tx: &mut AnyConnection,
        player: &PlayerId,
    ) -> sqlx::Result<()> {
        let removed: Vec<(String, i64)> =
            sqlx::query_as("DELETE FROM standings WHERE player_id = $1 RETURNING chart, bucket")
                .bind(player.as_str())
                .fetch_all(tx)
                .await?;
        for (table, bucket) in removed {
            *self.growth.entry((TableName(table), bucket)).or_default() -= 1;
        }
        Ok(())
    }

    /// Updates the bucket sizes, last and in one order, so that concurrent transactions cannot deadlock on them.
    pub(in crate::store) async fn finish(self, tx: &mut AnyConnection) -> sqlx::Result<()> {
        for ((table, bucket), growth) in self.growth.into_iter().filter(|(_, growth)| *growth != 0) {
            sqlx::query(
                "INSERT INTO bucket_sizes (chart, bucket, players) VALUES ($1, $2, $3)
                 ON CONFLICT (chart, bucket) DO UPDATE SET players = bucket_sizes.players + $3",
            )
            .bind(table.0)
            .bind(bucket)
            .bind(growth)
            .execute(&mut *tx)
            .await?;
        }
        Ok(())
    }

    async fn write(
        &mut self,
        tx: &mut AnyConnection,
        table: TableName,
        player: &PlayerId,
        entry: &Entry,
        old: Option<(i64, i64)>,
    ) -> sqlx::Result<()> {
        sqlx::query(
            "INSERT INTO standings (player_id, chart, sort_key, bucket, achieved_at, game_id)
             VALUES ($1, $2, $3, $4, $5, $6)
             ON CONFLICT (player_id, chart) DO UPDATE SET sort_key = $3, bucket = $4, achieved_at = $5, game_id = $6",
        )
        .bind(player.as_str())
        .bind(&table.0)
        .bind(entry.key)
        .bind(bucket(entry.key))
        .bind(entry.achieved_at)
        .bind(entry.game.as_ref().map(GameId::to_string))
        .execute(tx)
        .await?;
        if let Some((old_key, _)) = old {
            *self.growth.entry((table.clone(), bucket(old_key))).or_default() -= 1;
        }
        *self.growth.entry((table, bucket(entry.key))).or_default() += 1;
        Ok(())
    }
}

async fn position(
    conn: &mut AnyConnection,
    table: &TableName,
    player: &PlayerId,
) -> sqlx::Result<Option<(i64, i64)>> {
    sqlx::query_as("SELECT sort_key, achieved_at FROM standings WHERE player_id = $1 AND chart = $2")
        .bind(player.as_str())
        .bind(&table.0)
        .fetch_optional(conn)
        .await
}

/// From 1; `None` if the player is not on the table.
pub(in crate::store) async fn rank(
    conn: &mut AnyConnection,
    table: &TableName,
    player: &PlayerId,
) -> sqlx::Result<Option<u32>> {
    let Some((key, achieved_at)) = position(conn, table, player).await? else { return Ok(None) };
    let ahead: i64 = sqlx::query_scalar(
        "SELECT (SELECT CAST(COALESCE(SUM(players), 0) AS BIGINT) FROM bucket_sizes WHERE chart = $1 AND bucket < $2)
              + (SELECT COUNT(*) FROM standings
                 WHERE chart = $1 AND bucket = $2 AND (sort_key, achieved_at, player_id) < ($3, $4, $5))",
    )
    .bind(&table.0)
    .bind(bucket(key))
    .bind(key)
    .bind(achieved_at)
    .bind(player.as_str())
    .fetch_one(conn)
    .await?;
    Ok(Some(ahead as u32 + 1))
}

pub(super) async fn size(conn: &mut AnyConnection, table: &TableName) -> sqlx::Result<u32> {
    sqlx::query_scalar("SELECT CAST(COALESCE(SUM(players), 0) AS BIGINT) FROM bucket_sizes WHERE chart = $1")
        .bind(&table.0)
        .fetch_one(conn)
        .await
        .map(|size: i64| size as u32)
}

/// The bucket that holds the row at `offset`, and that row's offset within it.
pub(super) async fn seek(
    conn: &mut AnyConnection,
    table: &TableName,
    offset: u32,
) -> sqlx::Result<Option<(i64, i64)>> {
    sqlx::query_as(
        "SELECT bucket, $2 - (through - players) FROM
            (SELECT bucket, players, CAST(SUM(players) OVER (ORDER BY bucket) AS BIGINT) AS through
             FROM bucket_sizes WHERE chart = $1) AS running
         WHERE through > $2 ORDER BY bucket LIMIT 1",
    )
    .bind(&table.0)
    .bind(i64::from(offset))
    .fetch_optional(conn)
    .await
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::bucket;

    proptest! {
        #[test]
        fn buckets_keep_the_order_of_keys(key in any::<i32>(), shift in 0..32u32, step in 0..100i64) {
            let key = i64::from(key >> shift);
            prop_assert!(bucket(key) <= bucket(key + step));
        }
    }

    #[test]
    fn a_bucket_spans_about_three_per_cent() {
        assert_eq!(bucket(65_536), bucket(67_583));
        assert_eq!(bucket(65_536) + 1, bucket(67_584));
        assert_eq!(bucket(65_535) + 1, bucket(65_536));
    }
}
