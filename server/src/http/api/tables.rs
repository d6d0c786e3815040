//! The high-score tables and the ladder.

use axum::{Json, extract::State, http::StatusCode};
use serde::{Deserialize, Serialize};
use stackfeud_shared::{Course, Mode, Ranking};

use crate::{
    http::{
        error::ApiError,
        extract::{Params, Viewer},
    },
    store::{GameId, LadderRow, Page, Period, ScoreRow, Store, now_ms},
};

const DEFAULT_ROWS: u32 = 20;
const MAX_ROWS: u32 = 100;

#[derive(Deserialize, schemars::JsonSchema)]
pub(in crate::http) struct Which {
    #[serde(default)]
    mode: String,
    #[serde(default)]
    goal: String,
    period: Option<Period>,
}

#[derive(Deserialize, schemars::JsonSchema)]
pub(in crate::http) struct Paging {
    #[serde(default)]
    offset: u32,
    limit: Option<u32>,
}

/// A page of a high-score table.
#[derive(Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::http) struct Scores {
    mode: &'static str,
    /// Unless it is the mode's usual one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    goal: Option<u8>,
    period: Period,
    #[cfg_attr(test, ts(type = "'score' | 'time'"))]
    ranked_by: Ranking,
    /// Players on all its pages.
    total: u32,
    offset: u32,
    scores: Vec<ScoreRow>,
    /// The caller's row, on this page or not.
    you: Option<ScoreRow>,
    /// The replays of these rows that are no longer kept.
    expired: Vec<GameId>,
    /// The IANA name of the zone in which days and weeks begin.
    time_zone: String,
    /// When the next day's or week's table takes this one's place.
    turns_at: Option<i64>,
}

/// A page of the ladder.
#[derive(Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::http) struct Ladder {
    /// Players on all its pages.
    total: u32,
    offset: u32,
    players: Vec<LadderRow>,
    /// The caller's row, on this page or not.
    you: Option<LadderRow>,
}

impl Paging {
    fn page(&self) -> Result<Page, ApiError> {
        Ok(Page { offset: self.offset, limit: row_limit(self.limit)? })
    }
}

pub(super) fn row_limit(asked: Option<u32>) -> Result<u32, ApiError> {
    match asked.unwrap_or(DEFAULT_ROWS) {
        limit @ 1..=MAX_ROWS => Ok(limit),
        _ => Err(ApiError::bad_request(format!("limit must be from 1 to {MAX_ROWS}."))),
    }
}

/// An empty `goal` is the mode's usual one.
pub(super) fn course_of(mode: Mode, goal: &str) -> Result<Course, ApiError> {
    Course::new(mode, (!goal.is_empty()).then(|| goal.parse().unwrap_or(0)))
        .map_err(|error| ApiError::bad_request(format!("{error}.")))
}

pub(in crate::http) async fn scores(
    State(store): State<Store>,
    Params(which): Params<Which>,
    Params(paging): Params<Paging>,
    viewer: Viewer,
) -> Result<Json<Scores>, ApiError> {
    let (mode, ranked_by) = ranked_mode(&which.mode)?;
    let course = course_of(mode, &which.goal)?;
    // Each day's daily game has other pieces, so only one day's scores compare fairly.
    let period = which.period.unwrap_or(if mode == Mode::Daily { Period::Today } else { Period::All });
    let (calendar, now) = (store.calendar(), now_ms());
    let table =
        store.top_scores_of(course, period, calendar.day_of(now), paging.page()?, viewer.id()).await?;
    let replays = Vec::from_iter(table.rows.iter().chain(&table.you).map(|row| &row.replay));
    let expired = store.expired_replays(&replays).await?;
    Ok(Json(Scores {
        mode: mode.as_str(),
        goal: course.goal(),
        period,
        ranked_by,
        total: table.total,
        offset: paging.offset,
        scores: table.rows,
        you: table.you,
        expired,
        time_zone: calendar.zone_name().to_owned(),
        turns_at: calendar.end_of(period, now),
    }))
}

pub(in crate::http) async fn ladder(
    State(store): State<Store>,
    Params(paging): Params<Paging>,
    viewer: Viewer,
) -> Result<Json<Ladder>, ApiError> {
    let table = store.ladder(paging.page()?, viewer.id()).await?;
    Ok(Json(Ladder { total: table.total, offset: paging.offset, players: table.rows, you: table.you }))
}

fn ranked_mode(name: &str) -> Result<(Mode, Ranking), ApiError> {
    name.parse::<Mode>().ok().and_then(|mode| Some((mode, mode.ranking()?))).ok_or_else(|| {
        let valid: Vec<_> =
            Mode::ALL.iter().filter(|mode| mode.ranking().is_some()).map(|mode| mode.as_str()).collect();
        ApiError::new(
            StatusCode::BAD_REQUEST,
            "unknown_mode",
            format!("mode must be one of: {}.", valid.join(", ")),
        )
    })
}
