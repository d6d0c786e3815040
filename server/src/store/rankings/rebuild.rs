//! Working out a player's places again, after a change to which of their results count.

use std::collections::BTreeMap;

use sqlx::AnyConnection;
use stackfeud_shared::Course;

use super::{
    ratings,
    standings::{Changes, Entry, TableName},
};
use crate::store::{Day, GameId, Period, PlayerId, db::stored_calendar, now_ms};

/// Derives a locked player's places on the present tables afresh from their results.
pub(in crate::store) async fn rebuild_standings(
    tx: &mut AnyConnection,
    player: &PlayerId,
    banned: bool,
) -> sqlx::Result<()> {
    let mut changes = Changes::default();
    changes.withdraw(tx, player).await?;
    if !banned {
        for (table, entry) in best_entries(tx, player).await? {
            changes.replace(tx, table, player, &entry).await?;
        }
        ratings::enter_ladder(tx, &mut changes, player).await?;
    }
    changes.finish(tx).await
}

async fn best_entries(tx: &mut AnyConnection, player: &PlayerId) -> sqlx::Result<BTreeMap<TableName, Entry>> {
    let oldest_first: Vec<(String, String, i64, i64, i64, i64)> = sqlx::query_as(
        "SELECT g.id, g.mode, g.day, g.finished_at, r.score, r.ms FROM results r JOIN games g ON g.id = r.game_id
         WHERE r.player_id = $1 AND r.ranked = 1 ORDER BY r.finished_at",
    )
    .bind(player.as_str())
    .fetch_all(&mut *tx)
    .await?;
    let today = stored_calendar(tx).await?.day_of(now_ms());
    let mut best = BTreeMap::<TableName, Entry>::new();
    for (game, course, day, finished_at, score, ms) in oldest_first {
        let Ok(course) = course.parse::<Course>() else { continue };
        let Some(ranking) = course.mode().ranking() else { continue };
        let entry = Entry::of_game(&GameId(game), finished_at, ranking, score, ms);
        for period in Period::ALL {
            let table = TableName::scores(course, period, Day(day));
            let present = table == TableName::scores(course, period, today);
            if present && best.get(&table).is_none_or(|held| entry.key < held.key) {
                best.insert(table, entry.clone());
            }
        }
    }
    Ok(best)
}
