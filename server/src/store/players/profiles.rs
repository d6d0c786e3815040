//! One player's history: bests, ratings, recent games, and the record against another player.

use serde::Serialize;
use sqlx::{AnyConnection, AssertSqlSafe};
use stackfeud_shared::{Course, Mode, Ranking};

use super::{PastGame, Player, find_player, history::past_games};
use crate::store::{
    Day, Period, PlayerId, Store, StoreError,
    db::observed,
    rankings::{
        ScoreRow,
        standings::{self, TableName},
        tables::row_of,
    },
};

const RECENT_GAMES: i64 = 20;
const RATING_POINTS: i64 = 200;

#[derive(Debug, PartialEq, Serialize, schemars::JsonSchema)]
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

#[derive(Debug, PartialEq, Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Best {
    pub mode: &'static str,
    #[cfg_attr(test, ts(type = "'score' | 'time'"))]
    pub ranked_by: Ranking,
    #[serde(flatten)]
    pub row: ScoreRow,
}

#[derive(Debug, PartialEq, Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RatingPoint {
    pub at: i64,
    pub rating: i64,
}

/// A best with another goal than its mode's usual one.
#[derive(Debug, PartialEq, Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct GoalBest {
    goal: u8,
    #[serde(flatten)]
    pub(crate) best: Best,
}

#[derive(Debug, PartialEq, Eq, Serialize, schemars::JsonSchema)]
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
                recent: past_games(&mut tx, id, &[], None, RECENT_GAMES).await?,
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

    /// The bests that `bests` leaves out, because their goal is not the usual one.
    pub(crate) async fn goal_bests(&self, id: &PlayerId) -> Result<Vec<GoalBest>, StoreError> {
        observed("goal_bests", async {
            let mut tx = self.db.snapshot().await?;
            let mut bests = Vec::new();
            for course in Mode::ALL.into_iter().flat_map(Course::all_of) {
                let Some(goal) = course.goal() else { continue };
                bests.extend(best_of(&mut tx, id, course).await?.map(|best| GoalBest { goal, best }));
            }
            tx.commit().await?;
            Ok(bests)
        })
        .await
    }
}

async fn bests(conn: &mut AnyConnection, id: &PlayerId) -> sqlx::Result<Vec<Best>> {
    let mut bests = Vec::new();
    for mode in Mode::ALL {
        bests.extend(best_of(conn, id, mode.into()).await?);
    }
    Ok(bests)
}

async fn best_of(conn: &mut AnyConnection, id: &PlayerId, course: Course) -> sqlx::Result<Option<Best>> {
    let Some(ranked_by) = course.mode().ranking() else { return Ok(None) };
    let row = row_of(conn, &TableName::scores(course, Period::All, Day::today()), id).await?;
    Ok(row.map(|row| Best { mode: course.mode().as_str(), ranked_by, row }))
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
