//! The high-score tables and the ladder.

use std::sync::Arc;

use axum::{Json, extract::State, http::StatusCode};
use serde::Deserialize;
use serde_json::{Value, json};
use stackfeud_shared::{Mode, Ranking};

use crate::{
    http::{
        Site,
        error::ApiError,
        extract::{Params, Viewer},
    },
    store::{Day, Page, Period},
};

const DEFAULT_ROWS: u32 = 20;
const MAX_ROWS: u32 = 100;

#[derive(Deserialize)]
pub(super) struct Which {
    #[serde(default)]
    mode: String,
    period: Option<Period>,
}

#[derive(Deserialize)]
pub(super) struct Paging {
    #[serde(default)]
    offset: u32,
    limit: Option<u32>,
}

impl Paging {
    fn page(&self) -> Result<Page, ApiError> {
        match self.limit.unwrap_or(DEFAULT_ROWS) {
            limit @ 1..=MAX_ROWS => Ok(Page { offset: self.offset, limit }),
            _ => Err(ApiError::bad_request(format!("limit must be from 1 to {MAX_ROWS}."))),
        }
    }
}

pub(super) async fn scores(
    State(site): State<Arc<Site>>,
    Params(which): Params<Which>,
    Params(paging): Params<Paging>,
    viewer: Viewer,
) -> Result<Json<Value>, ApiError> {
    let (mode, ranked_by) = ranked_mode(&which.mode)?;
    // Each day's daily game has other pieces, so only one day's scores compare fairly.
    let period = which.period.unwrap_or(if mode == Mode::Daily { Period::Today } else { Period::All });
    let table = site.store.top_scores(mode, period, Day::today(), paging.page()?, viewer.id()).await?;
    Ok(Json(json!({
        "mode": mode.as_str(),
        "period": period,
        "ranked_by": ranked_by,
        "total": table.total,
        "offset": paging.offset,
        "scores": table.rows,
        "you": table.you,
    })))
}

pub(super) async fn ladder(
    State(site): State<Arc<Site>>,
    Params(paging): Params<Paging>,
    viewer: Viewer,
) -> Result<Json<Value>, ApiError> {
    let table = site.store.ladder(paging.page()?, viewer.id()).await?;
    Ok(Json(
        json!({ "total": table.total, "offset": paging.offset, "players": table.rows, "you": table.you }),
    ))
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
