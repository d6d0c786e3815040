//! Reporting a name, a line of chat or a score to the moderators.

use std::sync::Arc;

use axum::{Extension, Json, extract::State};
use serde::{Deserialize, Serialize};

use crate::{
    http::{
        error::ApiError,
        extract::{Caller, JsonBody},
        forwarded::Client,
    },
    limits::{Network, Rates},
    moderation::{Moderation, Reason},
    store::{About, GameId, NewReport, PlayerId, StoreError},
};

/// It cannot bring any chat of its own.
#[derive(Deserialize, schemars::JsonSchema)]
pub(in crate::http) struct Complaint {
    player: String,
    #[serde(default)]
    reason: Reason,
    about: Option<About>,
    /// The `id` of a `chat` message.
    line: Option<u32>,
    replay: Option<String>,
}

#[derive(Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::http) struct ReportFiled {
    id: String,
}

pub(in crate::http) async fn file(
    State(moderation): State<Arc<Moderation>>,
    State(rates): State<Arc<Rates>>,
    Extension(client): Extension<Client>,
    Caller(reporter): Caller,
    JsonBody(body): JsonBody<Complaint>,
) -> Result<Json<ReportFiled>, ApiError> {
    let player = PlayerId::parse(&body.player).ok_or(StoreError::NoSuchPlayer)?;
    let game = body.replay.map(|id| GameId::parse(&id).ok_or(StoreError::NoSuchGame)).transpose()?;
    if player == reporter.id {
        return Err(ApiError::bad_request("You cannot report yourself."));
    }
    rates.reports.charge(reporter.id.clone())?;
    rates.reports_by_network.charge(Network::of(client.address))?;
    let implied = body.line.map(|_| About::Chat).or(game.as_ref().map(|_| About::Score));
    let report = NewReport {
        about: body.about.or(implied).unwrap_or(About::Other),
        player,
        reporter: Some(reporter.id),
        reason: body.reason.0,
        game,
        line: body.line,
        evidence: None,
    };
    Ok(Json(ReportFiled { id: moderation.report(report).await? }))
}
