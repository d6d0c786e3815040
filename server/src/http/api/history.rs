//! A player's games: all of them a page at a time, one beside their best, and their daily streak.

use std::collections::BTreeMap;

use axum::{Json, extract::State, http::StatusCode};
use serde::{Deserialize, Serialize};
use stackfeud_shared::{Course, Mode, UnknownMode};

use super::tables::{course_of, row_limit};
use crate::{
    http::{
        error::ApiError,
        extract::{Caller, Params, Segment},
    },
    store::{Bookmark, Comparison, GameDetails, GameId, PastGame, PlayerId, Store, StoreError, Streak},
};

/// An empty value is the same as none.
#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default)]
pub(in crate::http) struct Which {
    mode: String,
    goal: String,
    limit: String,
    before: String,
}

/// A page of a player's games, newest first.
#[derive(Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::http) struct Games {
    games: Vec<PastGame>,
    /// The `before` of the next page.
    next: Option<String>,
    /// By the id of each game that had team-mates: the team of each of its `players`.
    teams: BTreeMap<String, Vec<i64>>,
    /// By the id of each game.
    details: BTreeMap<String, GameDetails>,
}

impl Which {
    /// A mode with no goal stands for all its goals.
    fn courses(&self) -> Result<Vec<Course>, ApiError> {
        let unknown = |error: UnknownMode| {
            ApiError::new(StatusCode::BAD_REQUEST, "unknown_mode", format!("mode: {error}."))
        };
        match (self.mode.as_str(), self.goal.as_str()) {
            ("", "") => Ok(Vec::new()),
            ("", _) => Err(ApiError::bad_request("goal needs a mode.")),
            (mode, "") => Ok(Course::all_of(mode.parse::<Mode>().map_err(unknown)?).collect()),
            (mode, goal) => Ok(vec![course_of(mode.parse().map_err(unknown)?, goal)?]),
        }
    }

    fn before(&self) -> Result<Option<Bookmark>, ApiError> {
        let refusal = || ApiError::bad_request("before must be the `next` of an earlier page.");
        (!self.before.is_empty()).then(|| Bookmark::parse(&self.before).ok_or_else(refusal)).transpose()
    }

    fn limit(&self) -> Result<u32, ApiError> {
        row_limit((!self.limit.is_empty()).then(|| self.limit.parse().unwrap_or(0)))
    }
}

pub(in crate::http) async fn games(
    State(store): State<Store>,
    Segment(id): Segment,
    Params(which): Params<Which>,
) -> Result<Json<Games>, ApiError> {
    let id = PlayerId::parse(&id).ok_or(StoreError::NoSuchPlayer)?;
    let (games, next) =
        store.games_of(&id, &which.courses()?, which.before()?.as_ref(), which.limit()?).await?;
    let (teams, details) = (store.teams_in(&games, &id).await?, store.details_of(&games, &id).await?);
    Ok(Json(Games { games, next: next.map(|bookmark| bookmark.to_string()), teams, details }))
}

pub(in crate::http) async fn streak(
    State(store): State<Store>,
    Segment(id): Segment,
) -> Result<Json<Streak>, ApiError> {
    let id = PlayerId::parse(&id).ok_or(StoreError::NoSuchPlayer)?;
    Ok(Json(store.daily_streak(&id).await?))
}

pub(in crate::http) async fn comparison(
    State(store): State<Store>,
    Caller(player): Caller,
    Segment(game): Segment,
) -> Result<Json<Comparison>, ApiError> {
    let game = GameId::parse(&game).ok_or(StoreError::NoSuchGame)?;
    Ok(Json(store.compare_game(&game, &player.id).await?))
}
