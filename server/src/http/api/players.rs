//! Profiles.

use std::sync::Arc;

use axum::{Json, extract::State};
use serde_json::{Value, json};

use crate::{
    http::{
        Site,
        error::ApiError,
        extract::{Caller, Segment, Viewer},
    },
    store::{PlayerId, Profile, StoreError},
};

pub(super) async fn profile(
    State(site): State<Arc<Site>>,
    Segment(id): Segment,
    viewer: Viewer,
) -> Result<Json<Profile>, ApiError> {
    let id = PlayerId::parse(&id).ok_or(StoreError::NoSuchPlayer)?;
    Ok(Json(site.store.profile(&id, viewer.id()).await?))
}

pub(super) async fn me(
    State(site): State<Arc<Site>>,
    Caller(player): Caller,
) -> Result<Json<Value>, ApiError> {
    Ok(Json(json!({ "bests": site.store.bests(&player.id).await?, "player": player })))
}
