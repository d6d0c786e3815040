//! Which names a player may take through the API.

use axum::http::StatusCode;
use stackfeud_shared::PlayerName;

use crate::{
    http::error::ApiError,
    policy::Policy,
    store::{Player, Store},
};

pub(super) fn read_name(text: &str) -> Result<PlayerName, ApiError> {
    PlayerName::chosen(text).map_err(|error| {
        ApiError::new(StatusCode::BAD_REQUEST, "bad_name", format!("That name cannot be used: {error}."))
    })
}

/// Whether a player may give themselves this name.
pub(super) async fn check_name(
    store: &Store,
    policy: &Policy,
    player: &Player,
    name: &PlayerName,
) -> Result<(), ApiError> {
    if store.is_name_barred(&player.id, name).await? {
        return Err(ApiError::new(
            StatusCode::FORBIDDEN,
            "name_barred",
            "The server's host took that name away.",
        ));
    }
    Ok(policy.check_name(player, name)?)
}
