//! One player's history: bests, ratings, recent games, and the record against another player.

use serde::Serialize;
use sqlx::{AnyConnection, AssertSqlSafe, Row, any::AnyRow};
use stackfeud_shared::{Mode, Ranking};

use super::{Player, find_player};
use crate::store::{
    Day, GameId, Period, PlayerId, Store, StoreError,
    db::observed,
    rankings::{
        ScoreRow,
        standings::{self, TableName},
        tables::row_of,
    },
};

const RECENT_GAMES: i64 = 20;
pub(super) const PLACES_SHOWN: i64 = 8;
const RATING_POINTS: i64 = 200;
const GAMES_WITH_RESULTS: &str = "
    SELECT g.id, g.mode, g.finished_at, g.rated, (SELECT game_id FROM replays WHERE game_id = g.id) AS replay,
           r.player_id, COALESCE(p.name, r.name) AS name, r.bot, r.place, r.score, r.lines, r.ms,
           r.ranked, r.rating_before, r.rating_after
    FROM games g JOIN results r ON r.game_id = g.id LEFT JOIN players p ON p.id = r.player_id";

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Profile {
    pub player: Player,
    pub ladder_rank: Option<u32>,
    pub bests: Vec<Best>,
    pub ratings: Vec<RatingPoint>,
    pub recent: Vec<PastGame>,
    /// The viewer's record against this player.
    pub against: Option<HeadToHead>,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Best {
    pub mode: &'static str,
    #[cfg_attr(test, ts(type = "'score' | 'time'"))]
    pub ranked_by: Ranking,
    #[serde(flatten)]
    pub row: ScoreRow,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RatingPoint {
    pub at: i64,
    pub rating: i64,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PastGame {
    pub id: GameId,
    pub mode: String,
    pub finished_at: i64,
    pub rated: bool,
    /// `None` once expired.
    pub replay: Option<GameId>,
    pub players: Vec<PastResult>,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PastResult {
    pub player: Option<PlayerId>,
    /// The player's present name; `None` if they were deleted.
    pub name: Option<String>,
    pub bot: bool,
    pub place: i64,
    pub score: i64,
    pub lines: i64,
    pub ms: i64,
    /// Whether it counted for its mode's tables.
    pub ranked: bool,
    pub rating_before: Option<i64>,
    pub rating_after: Option<i64>,
}

#[derive(Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HeadToHead {
    pub wins: i64,
    pub losses: i64,
    pub draws: i64,
}

impl Store {
    pub async fn profile(&self, id: &PlayerId, viewer: Option<&PlayerId>) -> Result<Profile, StoreError> {
        observed("profile", async {
            let mut tx = self.db.snapshot().await?;
            let profile = Profile {
                player: find_player(&mut tx, id).await?,
                ladder_rank: standings::rank(&mut tx, &TableName::ladder(), id).await?,
                bests: bests(&mut tx, id).await?,
                ratings: rating_history(&mut tx, id).await?,
                recent: recent_games(&mut tx, id).await?,
                against: match viewer {
                    Some(viewer) if viewer != id => Some(head_to_head(&mut tx, viewer, id).await?),
                    _ => None,
                },
            };
            tx.commit().await?;
            Ok(profile)
        })
        .await
    }

    /// A game with its first few places.
    pub(crate) async fn past_game(&self, id: &GameId) -> Result<Option<PastGame>, StoreError> {
        let query = sqlx::query(AssertSqlSafe(format!(
            "{GAMES_WITH_RESULTS} WHERE g.id = $1 ORDER BY r.place, r.seat LIMIT $2"
        )));
        let rows = query.bind(id.as_str()).bind(PLACES_SHOWN).fetch_all(self.db.reader());
        observed("past_game", async { Ok(past_games(rows.await?)?.pop()) }).await
    }

    /// The player's all-time best in each mode that they have a ranked game in.
    pub async fn bests(&self, id: &PlayerId) -> Result<Vec<Best>, StoreError> {
        observed("bests", async {
            let mut tx = self.db.snapshot().await?;
            let bests = bests(&mut tx, id).await?;
            tx.commit().await?;
            Ok(bests)
        })
        .await
    }
}

async fn bests(conn: &mut AnyConnection, id: &PlayerId) -> sqlx::Result<Vec<Best>> {
    let mut bests = Vec::new();
    for mode in Mode::ALL {
        let Some(ranked_by) = mode.ranking() else { continue };
        if let Some(row) = row_of(conn, &TableName::scores(mode, Period::All, Day::today()), id).await? {
            bests.push(Best { mode: mode.as_str(), ranked_by, row });
        }
    }
    Ok(bests)
}

async fn rating_history(conn: &mut AnyConnection, id: &PlayerId) -> sqlx::Result<Vec<RatingPoint>> {
    let newest_first: Vec<(i64, i64)> = sqlx::query_as(
        "SELECT finished_at, rating_after FROM results WHERE player_id = $1 AND rating_after IS NOT NULL
         ORDER BY finished_at DESC LIMIT $2",
    )
    .bind(id.as_str())
    .bind(RATING_POINTS)
    .fetch_all(conn)
    .await?;
    Ok(newest_first.into_iter().rev().map(|(at, rating)| RatingPoint { at, rating }).collect())
}

async fn recent_games(conn: &mut AnyConnection, id: &PlayerId) -> sqlx::Result<Vec<PastGame>> {
    let rows = sqlx::query(AssertSqlSafe(format!(
        "{GAMES_WITH_RESULTS}
         WHERE g.id IN (SELECT game_id FROM results WHERE player_id = $1 ORDER BY finished_at DESC LIMIT $2)
           AND (r.place <= $3 OR r.player_id = $1)
         ORDER BY g.finished_at DESC, g.id, r.place, r.seat"
    )))
    .bind(id.as_str())
    .bind(RECENT_GAMES)
    .bind(PLACES_SHOWN)
    .fetch_all(conn)
    .await?;
    past_games(rows)
}

/// The rows of one game must come together.
fn past_games(rows: Vec<AnyRow>) -> sqlx::Result<Vec<PastGame>> {
    let mut games: Vec<PastGame> = Vec::new();
    for row in rows {
        let result = PastResult {
            player: row.try_get::<Option<String>, _>("player_id")?.map(PlayerId),
            name: row.try_get("name")?,
            bot: row.try_get::<i64, _>("bot")? != 0,
            place: row.try_get("place")?,
            score: row.try_get("score")?,
            lines: row.try_get("lines")?,
            ms: row.try_get("ms")?,
            ranked: row.try_get::<i64, _>("ranked")? != 0,
            rating_before: row.try_get("rating_before")?,
            rating_after: row.try_get("rating_after")?,
        };
        let id = GameId(row.try_get("id")?);
        match games.last_mut() {
            Some(game) if game.id == id => game.players.push(result),
            _ => games.push(PastGame {
                id,
                mode: row.try_get("mode")?,
                finished_at: row.try_get("finished_at")?,
                rated: row.try_get::<i64, _>("rated")? != 0,
                replay: row.try_get::<Option<String>, _>("replay")?.map(GameId),
                players: vec![result],
            }),
        }
    }
    Ok(games)
}

/// The results of player `$1`, as `you`, beside those of everyone on another side of the same game, as `them`.
pub(super) const MEETINGS: &str = "FROM results you CROSS JOIN results them
    WHERE you.player_id = $1 AND them.game_id = you.game_id AND them.finished_at = you.finished_at
      AND COALESCE(them.side, them.seat) <> COALESCE(you.side, you.seat)";
/// Your wins, losses and draws among those: whoever placed higher wins.
pub(super) const OUTCOMES: &str = "COUNT(*) FILTER (WHERE you.place < them.place),
    COUNT(*) FILTER (WHERE you.place > them.place), COUNT(*) FILTER (WHERE you.place = them.place)";

async fn head_to_head(conn: &mut AnyConnection, you: &PlayerId, them: &PlayerId) -> sqlx::Result<HeadToHead> {
    let sql = format!("SELECT {OUTCOMES} {MEETINGS} AND them.player_id = $2");
    let (wins, losses, draws) =
        sqlx::query_as(AssertSqlSafe(sql)).bind(you.as_str()).bind(them.as_str()).fetch_one(conn).await?;
    Ok(HeadToHead { wins, losses, draws })
}
