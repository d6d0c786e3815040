//! Finding a player, and what a moderator can do to them and their scores.

use std::sync::Arc;

use axum::{Json, extract::State};
use serde::{Deserialize, Serialize};
use stackfeud_shared::PlayerName;

use super::{Acted, Because, Moderator, Reasoned};
use crate::{
    guest_names,
    http::{
        api::names::read_name,
        error::ApiError,
        extract::{JsonBody, Params, Segment},
    },
    moderation::{Action, Measure, Reason},
    policy::Policy,
    store::{AddressFacts, GameId, Player, PlayerId, Restraint, Store, StoreError},
};

#[derive(Deserialize, schemars::JsonSchema)]
pub(in crate::http) struct Search {
    name: String,
}

#[derive(Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::http) struct FoundByModerator {
    players: Vec<Player>,
}

#[derive(Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::http) struct PlayerFile {
    player: Player,
    moderator: bool,
    #[serde(flatten)]
    restraint: Restraint,
    /// Null for a player who has not been here lately.
    address: Option<AddressFacts>,
}

#[derive(Deserialize, schemars::JsonSchema)]
pub(in crate::http) struct Ban {
    banned: bool,
    #[serde(default)]
    address_hours: u32,
}

#[derive(Deserialize, schemars::JsonSchema)]
pub(in crate::http) struct Mute {
    minutes: u32,
}

#[derive(Deserialize, schemars::JsonSchema)]
pub(in crate::http) struct Rename {
    /// Without one, a name is generated in `language`.
    name: Option<String>,
    language: Option<String>,
}

#[derive(Deserialize, schemars::JsonSchema)]
pub(in crate::http) struct NameLock {
    locked: bool,
}

#[derive(Deserialize, schemars::JsonSchema)]
pub(in crate::http) struct Rights {
    moderator: bool,
}

/// By id or by the start of a name, banned and hidden players too.
pub(in crate::http) async fn find(
    State(store): State<Store>,
    Params(Search { name }): Params<Search>,
) -> Result<Json<FoundByModerator>, ApiError> {
    let players = match PlayerName::new(&name) {
        Ok(start) => store.players_beginning(&start).await?,
        Err(_) => Vec::new(),
    };
    Ok(Json(FoundByModerator { players }))
}

pub(in crate::http) async fn show(
    State(store): State<Store>,
    State(policy): State<Arc<Policy>>,
    Segment(id): Segment,
) -> Result<Json<PlayerFile>, ApiError> {
    let id = player_id(&id)?;
    // The count of those who share the address should have the latest arrivals.
    let _ = policy.write_addresses().await;
    Ok(Json(PlayerFile {
        player: store.player(&id).await?,
        moderator: store.is_moderator(&id).await?,
        restraint: policy.restraint(&id),
        address: store.address_of(&id).await?,
    }))
}

pub(in crate::http) async fn ban(
    by: Moderator,
    Segment(id): Segment,
    JsonBody(body): JsonBody<Reasoned<Ban>>,
) -> Acted {
    let measure = Measure::ban(body.what.banned, body.what.address_hours);
    take(
        by,
        &id,
        measure.map_err(|why| ApiError::bad_request(format!("address_hours: {why}.")))?,
        body.reason,
    )
    .await
}

pub(in crate::http) async fn mute(
    by: Moderator,
    Segment(id): Segment,
    JsonBody(body): JsonBody<Reasoned<Mute>>,
) -> Acted {
    let measure = Measure::mute(body.what.minutes);
    take(by, &id, measure.map_err(|why| ApiError::bad_request(format!("minutes: {why}.")))?, body.reason)
        .await
}

pub(in crate::http) async fn rename(
    by: Moderator,
    Segment(id): Segment,
    JsonBody(body): JsonBody<Reasoned<Rename>>,
) -> Acted {
    let name = match body.what.name {
        Some(name) => read_name(&name)?,
        None => guest_names::invent(body.what.language.as_deref(), true),
    };
    take(by, &id, Measure::Rename(name), body.reason).await
}

pub(in crate::http) async fn lock_name(
    by: Moderator,
    Segment(id): Segment,
    JsonBody(body): JsonBody<Reasoned<NameLock>>,
) -> Acted {
    take(by, &id, Measure::LockName(body.what.locked), body.reason).await
}

pub(in crate::http) async fn set_rights(
    by: Moderator,
    Segment(id): Segment,
    JsonBody(body): JsonBody<Reasoned<Rights>>,
) -> Acted {
    take(by, &id, Measure::Moderator(body.what.moderator), body.reason).await
}

pub(in crate::http) async fn reset_password(
    by: Moderator,
    Segment(id): Segment,
    JsonBody(body): JsonBody<Because>,
) -> Acted {
    take(by, &id, Measure::ResetPassword, body.reason).await
}

pub(in crate::http) async fn remove_score(
    by: Moderator,
    Segment(game): Segment,
    JsonBody(body): JsonBody<Because>,
) -> Acted {
    by.act(Action::RemoveScore(GameId::parse(&game).ok_or(StoreError::NoSuchGame)?), body.reason).await
}

async fn take(by: Moderator, player: &str, measure: Measure, reason: Reason) -> Acted {
    by.act(Action::OnPlayer(player_id(player)?, measure), reason).await
}

fn player_id(text: &str) -> Result<PlayerId, StoreError> {
    PlayerId::parse(text).ok_or(StoreError::NoSuchPlayer)
}
