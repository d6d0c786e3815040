//! `/healthz` for the host, and `/readyz` for a load balancer.

use std::sync::Arc;

use axum::{
    Json,
    extract::State,
    http::{StatusCode, header},
    response::IntoResponse,
};

use super::Site;

/// Whether to send new players here. It ignores the database: when that fails for every node at once, running
/// matches must stay reachable.
pub(super) async fn readiness(State(site): State<Arc<Site>>) -> StatusCode {
    if site.stopping.is_cancelled() { StatusCode::SERVICE_UNAVAILABLE } else { StatusCode::OK }
}

/// Whether this server is keeping its players' results.
pub(super) async fn report(State(site): State<Arc<Site>>) -> impl IntoResponse {
    let unsaved = site.recorder.backlog();
    let (code, status) = if site.stopping.is_cancelled() {
        (StatusCode::SERVICE_UNAVAILABLE, "stopping")
    } else if unsaved > 0 || !site.store.is_healthy().await {
        (StatusCode::SERVICE_UNAVAILABLE, "store_failing")
    } else {
        (StatusCode::OK, "ok")
    };
    (
        code,
        [(header::CACHE_CONTROL, "no-store")],
        Json(serde_json::json!({ "status": status, "unsaved": unsaved })),
    )
}
