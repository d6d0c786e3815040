//! The site as a whole: who and what is on it, its health, and what a moderator can do to rooms and to everyone.

use std::sync::Arc;

use axum::{Json, extract::State};
use serde::{Deserialize, Serialize};
use stackfeud_shared::{ChatText, protocol::RoomCode};

use super::{Acted, Because, Moderator, Reasoned};
use crate::{
    http::{
        error::ApiError,
        extract::{JsonBody, Segment},
    },
    moderation::{Action, ActionError, Moderation, Roll},
    policy::{Announcement, Policy},
    store::{Gatherings, NamedPlayer, Recorder, Store, now_ms},
};

const MAX_ANNOUNCEMENT_MINUTES: u32 = 24 * 60;

#[derive(Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::http) struct SiteOverview {
    /// The one that answers comes first.
    servers: Vec<Roll>,
    /// Nodes that are alive, and have not said who is on them.
    silent: Vec<String>,
    /// The database can be read and written.
    store_healthy: bool,
    /// Results that wait for it on the server that answers.
    unsaved: usize,
    open_reports: i64,
    marked_games: i64,
    announcement: Option<Announcement>,
    /// The longest-serving first.
    moderators: Vec<NamedPlayer>,
}

#[derive(Deserialize, schemars::JsonSchema)]
pub(in crate::http) struct NewAnnouncement {
    text: String,
    minutes: u32,
}

#[derive(Deserialize, schemars::JsonSchema)]
pub(in crate::http) struct Line {
    line: u32,
}

pub(in crate::http) async fn overview(
    State(store): State<Store>,
    State(recorder): State<Recorder>,
    State(policy): State<Arc<Policy>>,
    State(moderation): State<Arc<Moderation>>,
) -> Result<Json<SiteOverview>, ApiError> {
    let (servers, silent) = moderation.call_roll().await?;
    let (open_reports, marked_games) = store.count_open_reports().await?;
    Ok(Json(SiteOverview {
        servers,
        silent,
        store_healthy: store.is_healthy().await,
        unsaved: recorder.backlog(),
        open_reports,
        marked_games,
        announcement: policy.announcement(),
        moderators: store.moderators().await?,
    }))
}

pub(in crate::http) async fn gatherings(State(store): State<Store>) -> Result<Json<Gatherings>, ApiError> {
    Ok(Json(store.gatherings().await?))
}

pub(in crate::http) async fn announce(
    by: Moderator,
    JsonBody(body): JsonBody<Reasoned<NewAnnouncement>>,
) -> Acted {
    let NewAnnouncement { text, minutes } = body.what;
    let text =
        ChatText::new(&text).map_err(|error| ApiError::bad_request(format!("text: {error}.")))?.into_string();
    if !(1..=MAX_ANNOUNCEMENT_MINUTES).contains(&minutes) {
        return Err(ApiError::bad_request(format!("minutes: 1 to {MAX_ANNOUNCEMENT_MINUTES}.")));
    }
    let ends_at = now_ms() + i64::from(minutes) * 60_000;
    by.act(Action::Announce(Some(Announcement { text, ends_at })), body.reason).await
}

pub(in crate::http) async fn end_announcement(by: Moderator, JsonBody(body): JsonBody<Because>) -> Acted {
    by.act(Action::Announce(None), body.reason).await
}

pub(in crate::http) async fn close_room(
    by: Moderator,
    Segment(code): Segment,
    JsonBody(body): JsonBody<Because>,
) -> Acted {
    by.act(Action::CloseRoom(room_code(&code)?), body.reason).await
}

pub(in crate::http) async fn delete_line(
    by: Moderator,
    Segment(code): Segment,
    JsonBody(body): JsonBody<Reasoned<Line>>,
) -> Acted {
    by.act(Action::DeleteLine(room_code(&code)?, body.what.line), body.reason).await
}

pub(in crate::http) async fn remove_named_room(
    by: Moderator,
    Segment(name): Segment,
    JsonBody(body): JsonBody<Because>,
) -> Acted {
    by.act(Action::RemoveRoom(name), body.reason).await
}

pub(in crate::http) async fn remove_tournament(
    by: Moderator,
    Segment(id): Segment,
    JsonBody(body): JsonBody<Because>,
) -> Acted {
    by.act(Action::RemoveTournament(id), body.reason).await
}

fn room_code(text: &str) -> Result<RoomCode, ActionError> {
    text.parse().map_err(|_| ActionError::NoSuch("room"))
}
