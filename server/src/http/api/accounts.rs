//! Renaming, claiming a name, changing its password, and deleting a player.

use std::sync::Arc;

use axum::{
    Json,
    extract::State,
    http::{HeaderMap, StatusCode},
};
use serde::{Deserialize, Serialize};
use stackfeud_shared::PlayerName;

use super::{
    password_check::PasswordCheck,
    sessions::{self, SignedIn},
};
use crate::{
    http::{
        error::ApiError,
        extract::{Caller, JsonBody, Viewer, bearer_token},
    },
    limits::Rates,
    store::{Player, Store, StoreError},
};

#[derive(Deserialize)]
pub(in crate::http) struct NewName {
    name: String,
}

#[derive(Deserialize)]
pub(in crate::http) struct Claim {
    name: String,
    password: String,
    /// The same claim has been sent before, and no answer came.
    #[serde(default)]
    retry: bool,
}

#[derive(Deserialize)]
pub(in crate::http) struct PasswordChange {
    password: String,
    new_password: String,
}

#[derive(Deserialize)]
pub(in crate::http) struct Confirmation {
    #[serde(default)]
    password: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::http) struct Renamed {
    player: Player,
}

pub(in crate::http) async fn rename(
    State(store): State<Store>,
    State(rates): State<Arc<Rates>>,
    Caller(player): Caller,
    JsonBody(body): JsonBody<NewName>,
) -> Result<Json<Renamed>, ApiError> {
    let name = allowed_name(&store, Some(&player), &body.name).await?;
    rates.renames.charge(player.id.clone())?;
    Ok(Json(Renamed { player: store.rename(&player.id, &name).await? }))
}

pub(in crate::http) async fn claim(
    State(store): State<Store>,
    check: PasswordCheck,
    viewer: Viewer,
    headers: HeaderMap,
    JsonBody(body): JsonBody<Claim>,
) -> Result<Json<SignedIn>, ApiError> {
    if viewer.0.as_ref().is_some_and(|player| player.banned) {
        return Err(ApiError::banned());
    }
    let name = allowed_name(&store, viewer.0.as_ref(), &body.name).await?;
    // A claim ends the guest's session. So one whose answer was lost comes again with a token that no longer works.
    let maybe_repeated = viewer.0.is_none() && (body.retry || bearer_token(&headers).is_some());
    if maybe_repeated
        && let Some(account) = sessions::unlock(&store, &check, &name, &body.password).await?
        && let Some(signed_in) = sessions::open(&store, &account).await?
    {
        return Ok(Json(signed_in));
    }
    let hash = check.hash_new(&body.password).await?;
    let (player, token) = store.claim(viewer.id(), &name, &hash).await?;
    Ok(Json(SignedIn { player, token: token.as_str().to_owned() }))
}

pub(in crate::http) async fn change_password(
    State(store): State<Store>,
    check: PasswordCheck,
    Caller(player): Caller,
    JsonBody(body): JsonBody<PasswordChange>,
) -> Result<Json<SignedIn>, ApiError> {
    confirm_password(&store, &check, &player, &body.password).await?;
    let token = store.set_password(&player.id, &check.hash_new(&body.new_password).await?).await?;
    Ok(Json(SignedIn { player, token: token.as_str().to_owned() }))
}

pub(in crate::http) async fn delete(
    State(store): State<Store>,
    check: PasswordCheck,
    Caller(player): Caller,
    JsonBody(body): JsonBody<Confirmation>,
) -> Result<StatusCode, ApiError> {
    if player.claimed {
        confirm_password(&store, &check, &player, &body.password).await?;
    }
    // With thousands of replays to rewrite it takes a while, and goes on if the caller leaves.
    let deletion = tokio::spawn(async move { store.delete_player(&player.id).await });
    deletion.await.expect("deleting a player does not panic")?;
    Ok(StatusCode::NO_CONTENT)
}

async fn confirm_password(
    store: &Store,
    check: &PasswordCheck,
    player: &Player,
    password: &str,
) -> Result<(), ApiError> {
    let account = store.credentials_by_name(&player.name).await?;
    let account = account.filter(|account| account.player.id == player.id).ok_or(StoreError::NotClaimed)?;
    if !check.is_right(&account, password).await? {
        return Err(ApiError::wrong_password("The password is wrong."));
    }
    Ok(())
}

async fn allowed_name(store: &Store, player: Option<&Player>, text: &str) -> Result<PlayerName, ApiError> {
    let name = PlayerName::chosen(text).map_err(|error| {
        ApiError::new(StatusCode::BAD_REQUEST, "bad_name", format!("That name cannot be used: {error}."))
    })?;
    match player {
        Some(player) if store.is_name_barred(&player.id, &name).await? => {
            Err(ApiError::new(StatusCode::FORBIDDEN, "name_barred", "The server's host took that name away."))
        }
        _ => Ok(name),
    }
}
