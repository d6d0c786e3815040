//! Renaming, claiming a name, changing its password, and deleting a player.

use std::sync::Arc;

use axum::{
    Extension, Json,
    extract::State,
    http::{HeaderMap, StatusCode},
};
use serde::{Deserialize, Serialize};

use super::{
    departures,
    invitations::Pass,
    names::{check_name, read_name},
    password_check::PasswordCheck,
    sessions::{self, SignedIn},
};
use crate::{
    guest_names,
    http::{
        error::ApiError,
        extract::{ByProxy, Caller, JsonBody, Viewer, bearer_token},
        forwarded::Client,
        site::Site,
    },
    limits::{Network, Rates},
    policy::Policy,
    store::{Player, Store, StoreError},
};

#[derive(Deserialize, schemars::JsonSchema)]
pub(in crate::http) struct NewName {
    name: String,
}

#[derive(Deserialize, schemars::JsonSchema)]
pub(in crate::http) struct Claim {
    name: String,
    password: String,
    /// The same claim has been sent before, and no answer came.
    #[serde(default)]
    retry: bool,
    /// The key of an invitation, or of the link that makes the first moderator.
    invitation: Option<String>,
    /// For a generated name.
    language: Option<String>,
}

#[derive(Deserialize, schemars::JsonSchema)]
pub(in crate::http) struct PasswordChange {
    password: String,
    new_password: String,
}

#[derive(Deserialize, schemars::JsonSchema)]
pub(in crate::http) struct Confirmation {
    #[serde(default)]
    password: String,
}

#[derive(Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::http) struct Renamed {
    player: Player,
}

pub(in crate::http) async fn rename(
    State(store): State<Store>,
    State(rates): State<Arc<Rates>>,
    State(policy): State<Arc<Policy>>,
    Caller(player): Caller,
    JsonBody(body): JsonBody<NewName>,
) -> Result<Json<Renamed>, ApiError> {
    let name = read_name(&body.name)?;
    check_name(&store, &policy, &player, &name).await?;
    rates.renames.charge(player.id.clone())?;
    Ok(Json(Renamed { player: store.rename(&player.id, &name).await? }))
}

pub(in crate::http) async fn claim(
    State(store): State<Store>,
    State(policy): State<Arc<Policy>>,
    Extension(client): Extension<Client>,
    check: PasswordCheck,
    viewer: Viewer,
    headers: HeaderMap,
    JsonBody(body): JsonBody<Claim>,
) -> Result<Json<SignedIn>, ApiError> {
    if viewer.0.as_ref().is_some_and(|player| player.banned) {
        return Err(ApiError::banned());
    }
    let name = read_name(&body.name)?;
    // A claim ends the guest's session. So one whose answer was lost comes again with a token that no longer works.
    let maybe_repeated = viewer.0.is_none() && (body.retry || bearer_token(&headers).is_some());
    if maybe_repeated
        && let Some(account) = sessions::unlock(&store, &check, &name, &body.password).await?
        && let Some(signed_in) = sessions::open(&store, &account).await?
    {
        return Ok(Json(signed_in));
    }
    let network = Network::of(client.address);
    let pass = Pass::take(&store, &policy, body.invitation, viewer.0.is_none().then_some(network)).await?;
    let sign_up = async {
        let name = match &viewer.0 {
            _ if pass.makes_moderator() => name,
            Some(guest) => check_name(&store, &policy, guest, &name).await.map(|()| name)?,
            None => policy
                .first_name(Some(name))?
                .unwrap_or_else(|| guest_names::invent(body.language.as_deref(), true)),
        };
        Ok::<_, ApiError>(store.claim(viewer.id(), &name, &check.hash_new(&body.password).await?).await?)
    };
    let made = sign_up.await;
    pass.settle(&store, made.as_ref().ok().map(|(player, _)| player)).await?;
    let (player, token) = made?;
    policy.note_address(&player.id, network);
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
    State(site): State<Site>,
    check: PasswordCheck,
    Caller(player): Caller,
    ByProxy(by_proxy): ByProxy,
    JsonBody(body): JsonBody<Confirmation>,
) -> Result<StatusCode, ApiError> {
    if player.claimed && !by_proxy {
        confirm_password(&site.store, &check, &player, &body.password).await?;
    }
    departures::delete(site, player.id).await?;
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
