//! Choosing an emblem, and reading those of the players on a page.

use axum::{Json, extract::State, http::StatusCode};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    http::{
        error::ApiError,
        extract::{Caller, JsonBody, Params},
    },
    store::{PlayerId, Store},
};

const MAX_ASKED: usize = 100;

#[derive(Deserialize, JsonSchema)]
pub(in crate::http) struct EmblemsQuery {
    /// Up to 100 ids, with commas between them.
    players: String,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::http) struct Emblems {
    emblems: Vec<ChosenEmblem>,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ChosenEmblem {
    player: String,
    emblem: i64,
}

#[derive(Deserialize, JsonSchema)]
pub(in crate::http) struct NewEmblem {
    emblem: u16,
}

pub(in crate::http) async fn list(
    State(store): State<Store>,
    Params(query): Params<EmblemsQuery>,
) -> Result<Json<Emblems>, ApiError> {
    let players: Vec<_> = query.players.split(',').filter_map(PlayerId::parse).collect();
    if players.len() > MAX_ASKED {
        return Err(ApiError::bad_request(format!("`players` may hold at most {MAX_ASKED} ids.")));
    }
    let chosen = store.emblems(&players).await?.into_iter();
    Ok(Json(Emblems { emblems: chosen.map(|(player, emblem)| ChosenEmblem { player, emblem }).collect() }))
}

pub(in crate::http) async fn choose(
    State(store): State<Store>,
    Caller(player): Caller,
    JsonBody(body): JsonBody<NewEmblem>,
) -> Result<StatusCode, ApiError> {
    store.choose_emblem(&player.id, body.emblem).await?;
    Ok(StatusCode::NO_CONTENT)
}
