//! Replay files.

use axum::{
    extract::State,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};

use crate::{
    gzip,
    http::{
        error::ApiError,
        extract::{Segment, accepts_gzip},
    },
    store::{GameId, Store, StoreError, StoredReplay},
};

pub(in crate::http) async fn file(
    State(store): State<Store>,
    Segment(id): Segment,
    request: HeaderMap,
) -> Result<Response, ApiError> {
    let id = GameId::parse(&id).ok_or(StoreError::NoSuchGame)?;
    let StoredReplay::Gzip(stored) = store.replay(&id).await? else {
        let message = "This replay has been removed. Only those of tournaments, table entries and personal bests are kept for good.";
        return Err(ApiError::new(StatusCode::GONE, "replay_expired", message));
    };
    let headers = [
        (header::CONTENT_TYPE, "application/json".to_owned()),
        (header::CONTENT_DISPOSITION, format!("inline; filename=\"stackfeud-{id}.json\"")),
    ];
    if accepts_gzip(&request) {
        return Ok((headers, [(header::CONTENT_ENCODING, "gzip")], stored).into_response());
    }
    match tokio::task::spawn_blocking(move || gzip::decompress(&stored)).await {
        Ok(Ok(json)) => Ok((headers, json).into_response()),
        _ => {
            tracing::error!(game = %id, "a stored replay is damaged");
            Err(ApiError::new(
                StatusCode::SERVICE_UNAVAILABLE,
                "store_unavailable",
                "This replay cannot be read.",
            ))
        }
    }
}
