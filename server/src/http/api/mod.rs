//! `/api/v1`: its routes, and the checks that every request passes first.

mod accounts;
mod players;
mod qr;
mod replays;
mod tables;

use std::sync::Arc;

use axum::{
    Extension, Json, Router,
    extract::{Request, State},
    http::{HeaderValue, StatusCode, header},
    middleware::{Next, from_fn_with_state},
    response::Response,
    routing::{delete, get, post, put},
};
use serde_json::{Value, json};

use super::{Site, error::ApiError, forwarded::Client, origin};
use crate::limits::Network;

pub(super) fn routes(site: &Arc<Site>) -> Router<Arc<Site>> {
    Router::new()
        .route("/v1/rooms", get(rooms))
        .route("/v1/scores", get(tables::scores))
        .route("/v1/ladder", get(tables::ladder))
        .route("/v1/players/{id}", get(players::profile))
        .route("/v1/replays/{id}", get(replays::file))
        .route("/v1/me", get(players::me).delete(accounts::delete))
        .route("/v1/me/name", put(accounts::rename))
        .route("/v1/me/claim", post(accounts::claim))
        .route("/v1/me/password", put(accounts::change_password))
        .route("/v1/sessions", post(accounts::sign_in).delete(accounts::sign_out_everywhere))
        .route("/v1/sessions/current", delete(accounts::sign_out))
        .route_layer(from_fn_with_state(Arc::clone(site), require_password))
        // These two reveal nothing, and a page needs them before it has the password or can send a header.
        .route("/v1/server", get(server_info))
        .route("/v1/qr", get(qr::svg))
        .fallback(async || ApiError::not_found())
        .method_not_allowed_fallback(async || {
            ApiError::new(
                StatusCode::METHOD_NOT_ALLOWED,
                "bad_request",
                "This route does not take that method.",
            )
        })
        .layer(from_fn_with_state(Arc::clone(site), origin::require_own))
        .layer(from_fn_with_state(Arc::clone(site), limit_rate))
}

async fn rooms(State(site): State<Arc<Site>>) -> Json<Value> {
    Json(json!({ "rooms": site.rooms.public_rooms() }))
}

async fn server_info(State(site): State<Arc<Site>>) -> Json<Value> {
    Json(json!({
        "name": site.config.server_name,
        "version": env!("CARGO_PKG_VERSION"),
        "build": site.assets.build(),
        "password": site.password.is_set(),
        "replay_days": site.config.replay_days,
    }))
}

async fn limit_rate(
    State(site): State<Arc<Site>>,
    Extension(client): Extension<Client>,
    request: Request,
    next: Next,
) -> Result<Response, ApiError> {
    site.rates.api_requests.charge(Network::of(client.address))?;
    let mut response = next.run(request).await;
    response.headers_mut().entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    Ok(response)
}

async fn require_password(
    State(site): State<Arc<Site>>,
    Extension(client): Extension<Client>,
    request: Request,
    next: Next,
) -> Result<Response, ApiError> {
    let given = request.headers().get("stackfeud-password");
    let given = given.map(|value| percent_encoding::percent_decode(value.as_bytes()).decode_utf8_lossy());
    site.password.check(client.address, given.as_deref())?;
    Ok(next.run(request).await)
}
