//! `/healthz` for the host, and `/readyz` for a load balancer.

use axum::{
    Json,
    extract::State,
    http::{StatusCode, header},
    response::IntoResponse,
};

use serde::Serialize;
use tokio_util::sync::CancellationToken;

use crate::store::{Recorder, Store};

#[derive(Serialize)]
struct Health {
    status: &'static str,
    /// Results that wait for the database.
    unsaved: usize,
}

/// Whether to send new players here. It ignores the database: when that fails for every node at once, running
/// matches must stay reachable.
pub(super) async fn readiness(State(stopping): State<CancellationToken>) -> StatusCode {
    if stopping.is_cancelled() { StatusCode::SERVICE_UNAVAILABLE } else { StatusCode::OK }
}

/// Whether this server is keeping its players' results.
pub(super) async fn report(
    State(store): State<Store>,
    State(recorder): State<Recorder>,
    State(stopping): State<CancellationToken>,
) -> impl IntoResponse {
    let unsaved = recorder.backlog();
    let (code, status) = if stopping.is_cancelled() {
        (StatusCode::SERVICE_UNAVAILABLE, "stopping")
    } else if unsaved > 0 || !store.is_healthy().await {
        (StatusCode::SERVICE_UNAVAILABLE, "store_failing")
    } else {
        (StatusCode::OK, "ok")
    };
    (code, [(header::CACHE_CONTROL, "no-store")], Json(Health { status, unsaved }))
}
