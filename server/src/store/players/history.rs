//! A player's games, a page at a time.

use std::{collections::BTreeMap, fmt};

use serde::Serialize;
use sqlx::{AnyConnection, AssertSqlSafe, Row, any::AnyRow};
use stackfeud_shared::Course;

use super::find_player;
use crate::store::{GameId, PlayerId, Store, StoreError, db::observed};

pub(super) const PLACES_SHOWN: i64 = 8;
const GAMES_WITH_RESULTS: &str = "
    SELECT g.id, g.mode, g.finished_at, g.rated, (SELECT game_id FROM replays WHERE game_id = g.id) AS replay,
           r.player_id, COALESCE(p.name, r.name) AS name, r.bot, r.place, r.score, r.lines, r.ms,
           r.ranked, r.rating_before, r.rating_after
    FROM games g JOIN results r ON r.game_id = g.id LEFT JOIN players p ON p.id = r.player_id";

#[derive(Debug, PartialEq, Serialize, schemars::JsonSchema)]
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

#[derive(Debug, PartialEq, Serialize, schemars::JsonSchema)]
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

/// What is known of a game beside its `PastGame`.
#[derive(Debug, PartialEq, Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct GameDetails {
    /// Unless it is the mode's usual one.
    goal: Option<u8>,
    /// Placed by the player whose game this is. Earlier releases did not keep it.
    pieces: Option<i64>,
}

/// The last game of a page. Games that end later do not move it, as they would an offset.
#[derive(Clone, Debug)]
pub(crate) struct Bookmark {
    finished_at: i64,
    game: GameId,
}

impl Bookmark {
    pub(crate) fn parse(text: &str) -> Option<Bookmark> {
        let (finished_at, game) = text.split_once('-')?;
        Some(Bookmark { finished_at: finished_at.parse().ok()?, game: GameId::parse(game)? })
    }
}

impl fmt::Display for Bookmark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{}", self.finished_at, self.game)
    }
}

impl Store {
    /// Newest first, and where the next page begins if there is one. With no `courses`, games of all count.
    pub(crate) async fn games_of(
        &self,
        id: &PlayerId,
        courses: &[Course],
        before: Option<&Bookmark>,
        limit: u32,
    ) -> Result<(Vec<PastGame>, Option<Bookmark>), StoreError> {
        observed("games_of", async {
            let mut tx = self.db.snapshot().await?;
            find_player(&mut tx, id).await?;
            let mut games = past_games(&mut tx, id, courses, before, i64::from(limit) + 1).await?;
            tx.commit().await?;
            let has_more = games.len() > limit as usize;
            games.truncate(limit as usize);
            let last = games.last().filter(|_| has_more);
            let next = last.map(|game| Bookmark { finished_at: game.finished_at, game: game.id.clone() });
            Ok((games, next))
        })
        .await
    }

    /// A game with its first few places. Its `mode` is the name of its [`Course`].
    pub(crate) async fn past_game(&self, id: &GameId) -> Result<Option<PastGame>, StoreError> {
        let query = sqlx::query(AssertSqlSafe(format!(
            "{GAMES_WITH_RESULTS} WHERE g.id = $1 ORDER BY r.place, r.seat LIMIT $2"
        )));
        let rows = query.bind(id.as_str()).bind(PLACES_SHOWN).fetch_all(self.db.reader());
        observed("past_game", async { Ok(games_in(rows.await?)?.pop()) }).await
    }

    /// By the id of each game.
    pub(crate) async fn details_of(
        &self,
        games: &[PastGame],
        whose: &PlayerId,
    ) -> Result<BTreeMap<String, GameDetails>, StoreError> {
        if games.is_empty() {
            return Ok(BTreeMap::new());
        }
        let ids = Vec::from_iter((0..games.len()).map(|number| format!("${}", number + 2))).join(",");
        let query = sqlx::query_as(AssertSqlSafe(format!(
            "SELECT g.id, g.mode, r.pieces FROM games g CROSS JOIN results r
             WHERE g.id IN ({ids}) AND r.game_id = g.id AND r.player_id = $1 AND r.finished_at = g.finished_at"
        )));
        let query = games.iter().fold(query.bind(whose.as_str()), |query, game| query.bind(game.id.as_str()));
        observed("details_of", async {
            let rows: Vec<(String, String, Option<i64>)> = query.fetch_all(self.db.reader()).await?;
            let details = rows.into_iter().map(|(game, course, pieces)| {
                (game, GameDetails { goal: course.parse().ok().and_then(Course::goal), pieces })
            });
            Ok(details.collect())
        })
        .await
    }
}

pub(super) async fn past_games(
    conn: &mut AnyConnection,
    id: &PlayerId,
    courses: &[Course],
    before: Option<&Bookmark>,
    limit: i64,
) -> sqlx::Result<Vec<PastGame>> {
    let of_courses = match courses {
        [] => String::new(),
        _ => format!(
            "AND (SELECT mode FROM games WHERE id = own.game_id) IN ({})",
            Vec::from_iter((0..courses.len()).map(|number| format!("${}", number + 6))).join(",")
        ),
    };
    let query = sqlx::query(AssertSqlSafe(format!(
        "{GAMES_WITH_RESULTS}
         WHERE g.id IN (SELECT game_id FROM results own
                        WHERE player_id = $1 AND finished_at <= $4 AND (finished_at < $4 OR game_id > $5) {of_courses}
                        GROUP BY finished_at, game_id ORDER BY finished_at DESC, game_id LIMIT $2)
           AND (r.place <= $3 OR r.player_id = $1)
         ORDER BY g.finished_at DESC, g.id, r.place, r.seat"
    )))
    .bind(id.as_str())
    .bind(limit)
    .bind(PLACES_SHOWN)
    .bind(before.map_or(i64::MAX, |last| last.finished_at))
    .bind(before.map_or("", |last| last.game.as_str()));
    let rows =
        courses.iter().fold(query, |query, course| query.bind(course.to_string())).fetch_all(conn).await?;
    let games = games_in(rows)?.into_iter();
    Ok(games.map(|game| PastGame { mode: mode_of(game.mode), ..game }).collect())
}

/// The rows of one game must come together.
fn games_in(rows: Vec<AnyRow>) -> sqlx::Result<Vec<PastGame>> {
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

/// The mode in a stored course's name. One of a later release stays as it is.
fn mode_of(course: String) -> String {
    course.parse::<Course>().map_or(course, |course| course.mode().to_string())
}
