//! Lets the pages of the sites in `--cors-origins` read the API, as a visitor with no player would.

use std::sync::Arc;

use axum::{
    extract::{Request, State},
    http::{HeaderValue, Method, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};

use crate::{config::Config, proxy_accounts::ProxyUser};

pub(super) async fn allow_reading(
    State(config): State<Arc<Config>>,
    mut request: Request,
    next: Next,
) -> Response {
    let listed = &config.integration.cors_origins;
    if listed.is_empty() {
        return next.run(request).await;
    }
    let only_reads = matches!(*request.method(), Method::GET | Method::HEAD | Method::OPTIONS);
    let is_listed = |origin: &HeaderValue| listed.iter().any(|site| site == "*" || site == origin);
    let reader =
        request.headers().get(header::ORIGIN).filter(|origin| only_reads && is_listed(origin)).cloned();
    let mut response = match &reader {
        Some(_) if request.method() == Method::OPTIONS => {
            let terms = [
                (header::ACCESS_CONTROL_ALLOW_METHODS, "GET"),
                (header::ACCESS_CONTROL_ALLOW_HEADERS, "stackfeud-password, content-type"),
                (header::ACCESS_CONTROL_MAX_AGE, "3600"),
            ];
            (StatusCode::NO_CONTENT, terms).into_response()
        }
        Some(_) => {
            // Without an origin it passes as a script's request, and without the rest as nobody's.
            request.headers_mut().remove(header::ORIGIN);
            request.headers_mut().remove(header::AUTHORIZATION);
            request.extensions_mut().remove::<ProxyUser>();
            next.run(request).await
        }
        None => next.run(request).await,
    };
    let headers = response.headers_mut();
    headers.append(header::VARY, HeaderValue::from_static("origin"));
    if let Some(origin) = reader {
        headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin);
        headers.insert(header::ACCESS_CONTROL_EXPOSE_HEADERS, HeaderValue::from_static("*"));
    }
    response
}
