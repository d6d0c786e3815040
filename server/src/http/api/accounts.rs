//! Renaming, claiming a name, signing in and out, and deleting a player.

use std::sync::Arc;

use axum::{
    Extension, Json,
    extract::State,
    http::{HeaderMap, StatusCode},
};
use serde::Deserialize;
use serde_json::{Value, json};
use stackfeud_shared::PlayerName;

use crate::{
    http::{
        Site,
        error::ApiError,
        extract::{Caller, JsonBody, Viewer, bearer_token},
        forwarded::Client,
    },
    limits::{Network, Rates},
    passwords,
    store::{Credentials, Player, StoreError},
};

#[derive(Deserialize)]
pub(super) struct NewName {
    name: String,
}

#[derive(Deserialize)]
pub(super) struct NameAndPassword {
    name: String,
    password: String,
}

#[derive(Deserialize)]
pub(super) struct PasswordChange {
    password: String,
    new_password: String,
}

#[derive(Deserialize)]
pub(super) struct Confirmation {
    #[serde(default)]
    password: String,
}

pub(super) async fn rename(
    State(site): State<Arc<Site>>,
    Caller(player): Caller,
    JsonBody(body): JsonBody<NewName>,
) -> Result<Json<Value>, ApiError> {
    let name = valid_name(&body.name)?;
    site.rates.renames.charge(player.id.clone())?;
    Ok(Json(json!({ "player": site.store.rename(&player.id, &name).await? })))
}

pub(super) async fn claim(
    State(site): State<Arc<Site>>,
    Extension(client): Extension<Client>,
    viewer: Viewer,
    JsonBody(body): JsonBody<NameAndPassword>,
) -> Result<Json<Value>, ApiError> {
    if viewer.0.as_ref().is_some_and(|player| player.banned) {
        return Err(ApiError::banned());
    }
    let name = valid_name(&body.name)?;
    let hash = hash_new_password(&site.rates, client, &body.password).await?;
    let (player, token) = site.store.claim(viewer.id(), &name, &hash).await?;
    Ok(Json(json!({ "player": player, "token": token })))
}

pub(super) async fn sign_in(
    State(site): State<Arc<Site>>,
    Extension(client): Extension<Client>,
    JsonBody(body): JsonBody<NameAndPassword>,
) -> Result<Json<Value>, ApiError> {
    let name = PlayerName::new(&body.name).map_err(|_| wrong_password())?;
    let account = site.store.credentials_by_name(&name).await?.ok_or_else(wrong_password)?;
    check_password(&site.rates, client, &account, &body.password).await?;
    if account.player.banned {
        return Err(ApiError::banned());
    }
    let token = site.store.sign_in(&account).await?.ok_or_else(wrong_password)?;
    Ok(Json(json!({ "player": account.player, "token": token })))
}

pub(super) async fn sign_out(
    State(site): State<Arc<Site>>,
    headers: HeaderMap,
) -> Result<StatusCode, ApiError> {
    if let Some(token) = bearer_token(&headers) {
        site.store.sign_out(token).await?;
    }
    Ok(StatusCode::NO_CONTENT)
}

pub(super) async fn sign_out_everywhere(
    State(site): State<Arc<Site>>,
    Caller(player): Caller,
) -> Result<StatusCode, ApiError> {
    let account = account_of(&site, &player).await?;
    site.store.sign_out_everywhere(&account.player.id).await?;
    Ok(StatusCode::NO_CONTENT)
}

pub(super) async fn change_password(
    State(site): State<Arc<Site>>,
    Extension(client): Extension<Client>,
    Caller(player): Caller,
    JsonBody(body): JsonBody<PasswordChange>,
) -> Result<Json<Value>, ApiError> {
    check_password(&site.rates, client, &account_of(&site, &player).await?, &body.password).await?;
    let hash = hash_new_password(&site.rates, client, &body.new_password).await?;
    let token = site.store.set_password(&player.id, &hash).await?;
    Ok(Json(json!({ "player": player, "token": token })))
}

pub(super) async fn delete(
    State(site): State<Arc<Site>>,
    Extension(client): Extension<Client>,
    Caller(player): Caller,
    JsonBody(body): JsonBody<Confirmation>,
) -> Result<StatusCode, ApiError> {
    if player.claimed {
        check_password(&site.rates, client, &account_of(&site, &player).await?, &body.password).await?;
    }
    site.store.delete_player(&player.id).await?;
    Ok(StatusCode::NO_CONTENT)
}

async fn account_of(site: &Site, player: &Player) -> Result<Credentials, StoreError> {
    let account = site.store.credentials_by_name(&player.name).await?;
    account.filter(|account| account.player.id == player.id).ok_or(StoreError::NotClaimed)
}

async fn check_password(
    rates: &Rates,
    client: Client,
    account: &Credentials,
    password: &str,
) -> Result<(), ApiError> {
    let (id, network) = (&account.player.id, Network::of(client.address));
    rates.wrong_passwords_by_network.charge((id.clone(), network))?;
    rates.password_hashes.charge(network)?;
    rates.wrong_passwords.charge(id.clone())?;
    if !passwords::verify(password, &account.password_hash).await? {
        return Err(wrong_password());
    }
    rates.wrong_passwords_by_network.refund(&(id.clone(), network));
    rates.wrong_passwords.refund(id);
    Ok(())
}

async fn hash_new_password(rates: &Rates, client: Client, password: &str) -> Result<String, ApiError> {
    if !passwords::is_acceptable(password) {
        let message = format!(
            "A password has {} to {} characters.",
            passwords::LENGTH.start(),
            passwords::LENGTH.end()
        );
        return Err(ApiError::new(StatusCode::BAD_REQUEST, "password_length", message));
    }
    rates.password_hashes.charge(Network::of(client.address))?;
    Ok(passwords::hash(password).await?)
}

fn valid_name(text: &str) -> Result<PlayerName, ApiError> {
    PlayerName::new(text).map_err(|error| {
        ApiError::new(StatusCode::BAD_REQUEST, "bad_name", format!("That name cannot be used: {error}."))
    })
}

fn wrong_password() -> ApiError {
    ApiError::new(StatusCode::FORBIDDEN, "wrong_password", "The name or the password is wrong.")
}
