//! Glicko-2 ratings and the ladder's order.

use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, decay_deviation, glicko2},
};
use sqlx::AnyConnection;

use super::standings::{Changes, Entry, TableName};
use crate::store::{PlayerId, calendar::MS_PER_DAY};

/// A rating less certain than this is provisional.
const PROVISIONAL_DEVIATION: f64 = 110.0;
/// A rating grows less certain for each such stretch without a rated game.
const IDLE_PERIOD_MS: i64 = 7 * MS_PER_DAY;
/// Above any rating; the ladder counts down from it to put provisional players last.
const CEILING: i64 = 4096;

pub(in crate::store) fn shown(rating: f64) -> i32 {
    rating.round() as i32
}

pub(in crate::store) fn is_provisional(deviation: f64) -> bool {
    deviation > PROVISIONAL_DEVIATION
}

/// Rates a game between two locked players, given with their places. Returns each one's rating before and after.
pub(in crate::store) async fn rate(
    tx: &mut AnyConnection,
    [(first, first_place), (second, second_place)]: [(&PlayerId, u32); 2],
    at: i64,
) -> sqlx::Result<[(i32, i32); 2]> {
    let outcome = match first_place.cmp(&second_place) {
        std::cmp::Ordering::Less => Outcomes::WIN,
        std::cmp::Ordering::Equal => Outcomes::DRAW,
        std::cmp::Ordering::Greater => Outcomes::LOSS,
    };
    let before = [load(tx, first, at).await?, load(tx, second, at).await?];
    let after: [_; 2] = glicko2(&before[0], &before[1], &outcome, &Glicko2Config::new()).into();
    save(tx, first, after[0], outcome == Outcomes::WIN, at).await?;
    save(tx, second, after[1], outcome == Outcomes::LOSS, at).await?;
    Ok([0, 1].map(|side| (shown(before[side].rating), shown(after[side].rating))))
}

async fn load(tx: &mut AnyConnection, player: &PlayerId, at: i64) -> sqlx::Result<Glicko2Rating> {
    let (rating, deviation, volatility, rated_at): (f64, f64, f64, Option<i64>) =
        sqlx::query_as("SELECT rating, deviation, volatility, rated_at FROM players WHERE id = $1")
            .bind(player.as_str())
            .fetch_one(tx)
            .await?;
    let idle_periods = rated_at.map_or(0, |last| (at - last) / IDLE_PERIOD_MS);
    let rating = Glicko2Rating { rating, deviation, volatility };
    Ok((0..idle_periods).fold(rating, |rating, _| decay_deviation(&rating)))
}

async fn save(
    tx: &mut AnyConnection,
    player: &PlayerId,
    new: Glicko2Rating,
    won: bool,
    at: i64,
) -> sqlx::Result<()> {
    sqlx::query(
        "UPDATE players SET rating = $1, deviation = $2, volatility = $3, rated_at = $4,
                            rated_games = rated_games + 1, rated_wins = rated_wins + $5
         WHERE id = $6",
    )
    .bind(new.rating)
    .bind(new.deviation)
    .bind(new.volatility)
    .bind(at)
    .bind(i64::from(won))
    .bind(player.as_str())
    .execute(tx)
    .await
    .map(drop)
}

/// Puts a player on the ladder by their stored rating, if they belong there.
pub(in crate::store) async fn enter_ladder(
    tx: &mut AnyConnection,
    changes: &mut Changes,
    player: &PlayerId,
) -> sqlx::Result<()> {
    let stored: Option<(f64, f64, i64)> = sqlx::query_as(
        "SELECT rating, deviation, rated_at FROM players WHERE id = $1 AND rated_at IS NOT NULL AND banned = 0",
    )
    .bind(player.as_str())
    .fetch_optional(&mut *tx)
    .await?;
    let Some((rating, deviation, achieved_at)) = stored else { return Ok(()) };
    let rating = i64::from(shown(rating)).clamp(1, CEILING - 1);
    let key = if is_provisional(deviation) { CEILING - rating } else { -rating };
    changes.replace(tx, TableName::ladder(), player, &Entry { key, achieved_at, game: None }).await
}
