//! `/api/v1`: its routes, and the checks that every request passes first.

mod accounts;
mod players;
mod qr;
mod replays;
mod tables;

use std::{
    net::IpAddr,
    num::NonZeroU32,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
};

use axum::{
    Extension, Json, Router,
    extract::{Request, State},
    http::{HeaderValue, StatusCode, header},
    middleware::{Next, from_fn_with_state},
    response::Response,
    routing::{delete, get, post, put},
};
use governor::{DefaultKeyedRateLimiter, Quota, clock::Clock};
use serde_json::{Value, json};

use super::{Site, error::ApiError, forwarded::Client, origin};
use crate::access::network_of;

const BURST_SECONDS: NonZeroU32 = NonZeroU32::new(20).unwrap();
/// Requests between two clear-outs of the addresses that have gone quiet.
const FORGET_EVERY: u32 = 4096;

pub(super) fn routes(site: &Arc<Site>) -> Router<Arc<Site>> {
    let rate = site.config.http_limits.api_rate;
    let limiter = DefaultKeyedRateLimiter::keyed(
        Quota::per_second(rate).allow_burst(rate.saturating_mul(BURST_SECONDS)),
    );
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
        .layer(Extension(Arc::new(accounts::Limits::new())))
        .layer(from_fn_with_state(Arc::clone(site), origin::require_own))
        .layer(from_fn_with_state(Arc::new(RequestRate { limiter, requests: AtomicU32::new(0) }), limit_rate))
}

async fn rooms(State(site): State<Arc<Site>>) -> Json<Value> {
    Json(json!({ "rooms": site.arena.public_rooms() }))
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

struct RequestRate {
    limiter: DefaultKeyedRateLimiter<IpAddr>,
    requests: AtomicU32,
}

async fn limit_rate(
    State(rate): State<Arc<RequestRate>>,
    Extension(client): Extension<Client>,
    request: Request,
    next: Next,
) -> Result<Response, ApiError> {
    if rate.requests.fetch_add(1, Ordering::Relaxed).is_multiple_of(FORGET_EVERY) {
        rate.limiter.retain_recent();
    }
    rate.limiter
        .check_key(&network_of(client.address))
        .map_err(|until| ApiError::rate_limited(until.wait_time_from(rate.limiter.clock().now())))?;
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
