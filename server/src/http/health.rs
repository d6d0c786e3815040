//! `/healthz`: whether this server is keeping its players' results.

use std::sync::Arc;

use axum::{
    Json,
    extract::State,
    http::{StatusCode, header},
    response::IntoResponse,
};

use super::Site;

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
