//! Profiles.

use axum::{Json, extract::State, http::HeaderMap};
use serde::Serialize;

use super::cookie::{SetCookies, TokenCookie};
use crate::{
    http::{
        error::ApiError,
        extract::{Caller, Segment, Viewer, bearer_token},
    },
    store::{Best, Player, PlayerId, Profile, Store, StoreError},
};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::http) struct Me {
    player: Player,
    bests: Vec<Best>,
}

pub(in crate::http) async fn profile(
    State(store): State<Store>,
    Segment(id): Segment,
    viewer: Viewer,
) -> Result<Json<Profile>, ApiError> {
    let id = PlayerId::parse(&id).ok_or(StoreError::NoSuchPlayer)?;
    Ok(Json(store.profile(&id, viewer.id()).await?))
}

/// The page asks this at each visit and for each new token, so it also renews the cookie.
pub(in crate::http) async fn me(
    State(store): State<Store>,
    Caller(player): Caller,
    cookie: TokenCookie,
    headers: HeaderMap,
) -> Result<(Option<SetCookies>, Json<Me>), ApiError> {
    let bests = store.bests(&player.id).await?;
    Ok((bearer_token(&headers).map(|token| cookie.keep(token)), Json(Me { player, bests })))
}
