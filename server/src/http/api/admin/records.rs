//! What moderators read: reports, marked games, the log of their own actions, and the chat log.

use std::sync::Arc;

use axum::{Json, extract::State};
use serde::{Deserialize, Serialize};

use super::{Acted, Because, Moderator, Reasoned, plausible};
use crate::{
    http::{
        error::ApiError,
        extract::{JsonBody, Params, Segment},
    },
    moderation::{Action, Moderation},
    store::{ChatFilter, LogEntry, PlayerId, Report, ReportFilter, SpokenLine, Store},
};

#[derive(Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::http) struct Reports {
    reports: Vec<Report>,
}

#[derive(Deserialize, schemars::JsonSchema)]
pub(in crate::http) struct Resolution {
    resolved: bool,
}

#[derive(Deserialize, schemars::JsonSchema)]
pub(in crate::http) struct LogFilter {
    player: Option<PlayerId>,
    /// An `at`.
    before: Option<i64>,
}

#[derive(Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::http) struct ModerationLog {
    entries: Vec<LogEntry>,
}

#[derive(Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::http) struct LoggedChat {
    lines: Vec<SpokenLine>,
}

pub(in crate::http) async fn reports(
    State(store): State<Store>,
    Params(filter): Params<ReportFilter>,
) -> Result<Json<Reports>, ApiError> {
    Ok(Json(Reports { reports: store.reports(false, &filter).await? }))
}

pub(in crate::http) async fn marked_games(
    State(store): State<Store>,
    Params(filter): Params<ReportFilter>,
) -> Result<Json<Reports>, ApiError> {
    Ok(Json(Reports { reports: store.reports(true, &filter).await? }))
}

pub(in crate::http) async fn resolve(
    by: Moderator,
    Segment(id): Segment,
    JsonBody(body): JsonBody<Reasoned<Resolution>>,
) -> Acted {
    by.act(Action::Resolve { report: plausible(id)?, resolved: body.what.resolved }, body.reason).await
}

pub(in crate::http) async fn log(
    State(store): State<Store>,
    Params(filter): Params<LogFilter>,
) -> Result<Json<ModerationLog>, ApiError> {
    Ok(Json(ModerationLog { entries: store.moderation_log(filter.player.as_ref(), filter.before).await? }))
}

pub(in crate::http) async fn undo(
    by: Moderator,
    Segment(entry): Segment,
    JsonBody(body): JsonBody<Because>,
) -> Acted {
    by.act(Action::Undo(plausible(entry)?), body.reason).await
}

pub(in crate::http) async fn chat(
    State(store): State<Store>,
    State(moderation): State<Arc<Moderation>>,
    Params(filter): Params<ChatFilter>,
) -> Result<Json<LoggedChat>, ApiError> {
    // The lines of the last half second.
    let _ = moderation.write().await;
    Ok(Json(LoggedChat { lines: store.chat_log(&filter).await? }))
}
