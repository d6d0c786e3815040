//! Signing in and out.

use axum::{
    Json,
    extract::State,
    http::{HeaderMap, StatusCode},
};
use serde::{Deserialize, Serialize};
use stackfeud_shared::PlayerName;

use super::{
    cookie::{SetCookies, TokenCookie},
    departures,
    password_check::PasswordCheck,
};
use crate::{
    http::{
        error::ApiError,
        extract::{ByProxy, Caller, JsonBody, Viewer, bearer_token},
        site::Site,
    },
    store::{Credentials, Player, Store, StoreError},
};

#[derive(Deserialize, schemars::JsonSchema)]
pub(in crate::http) struct SignIn {
    name: String,
    password: String,
    /// What becomes of the guest whose token the request carries. Without it, the guest stays as it is.
    guest: Option<GuestFate>,
}

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
enum GuestFate {
    Merge,
    Delete,
}

#[derive(Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::http) struct SignedIn {
    pub(super) player: Player,
    pub(super) token: String,
}

pub(in crate::http) async fn sign_in(
    State(store): State<Store>,
    State(site): State<Site>,
    check: PasswordCheck,
    Viewer(viewer): Viewer,
    ByProxy(by_proxy): ByProxy,
    JsonBody(body): JsonBody<SignIn>,
) -> Result<Json<SignedIn>, ApiError> {
    if by_proxy {
        let message = "This site has signed you in already. To be someone else, sign out of the site.";
        return Err(ApiError::new(StatusCode::FORBIDDEN, "signed_in_by_proxy", message));
    }
    let wrong = || ApiError::wrong_password("The name or the password is wrong.");
    let name = PlayerName::new(&body.name).map_err(|_| wrong())?;
    let account = unlock(&store, &check, &name, &body.password).await?.ok_or_else(wrong)?;
    // First, so that after a failure the caller is still the guest, and can try again. A ban is not shed this way.
    if let Some((guest, fate)) = viewer.filter(|player| !player.claimed && !player.banned).zip(body.guest) {
        match fate {
            GuestFate::Merge => departures::merge(site, guest.id, account.player.id.clone()).await?,
            GuestFate::Delete => departures::delete(site, guest.id).await?,
        }
    }
    open(&store, &account).await?.map(Json).ok_or_else(wrong)
}

/// The account of that name, if there is one and this is its password.
pub(super) async fn unlock(
    store: &Store,
    check: &PasswordCheck,
    name: &PlayerName,
    password: &str,
) -> Result<Option<Credentials>, ApiError> {
    let Some(account) = store.credentials_by_name(name).await? else { return Ok(None) };
    match check.is_right(&account, password).await? {
        true if account.player.banned => Err(ApiError::banned()),
        right => Ok(right.then_some(account)),
    }
}

/// `None` if the password has changed since it was checked.
pub(super) async fn open(store: &Store, account: &Credentials) -> Result<Option<SignedIn>, StoreError> {
    let Some(token) = store.sign_in(account).await? else { return Ok(None) };
    Ok(Some(SignedIn { player: store.player(&account.player.id).await?, token: token.as_str().to_owned() }))
}

pub(in crate::http) async fn restore(
    State(store): State<Store>,
    cookie: TokenCookie,
) -> Result<(Option<SetCookies>, Json<Option<SignedIn>>), ApiError> {
    if let Some(token) = cookie.token.clone()
        && let Some(player) = store.authenticate(&token).await?
    {
        return Ok((None, Json(Some(SignedIn { player, token }))));
    }
    Ok((Some(cookie.forget()), Json(None)))
}

pub(in crate::http) async fn sign_out(
    State(store): State<Store>,
    headers: HeaderMap,
) -> Result<StatusCode, ApiError> {
    if let Some(token) = bearer_token(&headers) {
        store.sign_out(token).await?;
    }
    Ok(StatusCode::NO_CONTENT)
}

pub(in crate::http) async fn sign_out_everywhere(
    State(store): State<Store>,
    Caller(player): Caller,
) -> Result<StatusCode, ApiError> {
    if !player.claimed {
        return Err(StoreError::NotClaimed.into());
    }
    store.sign_out_everywhere(&player.id).await?;
    Ok(StatusCode::NO_CONTENT)
}
