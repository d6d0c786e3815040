//! Serves the one page under each of its routes, and the files that it loads.

use std::sync::Arc;

use axum::{
    Extension,
    extract::State,
    http::{HeaderMap, HeaderValue, StatusCode, Uri, header},
    response::{IntoResponse, Response},
};

use super::{
    assets::{Asset, Assets, INDEX},
    error::ApiError,
    extract::accepts_gzip,
    forwarded::Client,
    previews,
    site::Site,
};

const CONTENT_SECURITY_POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; \
    img-src 'self' data: blob:; object-src 'none'; base-uri 'self'; form-action 'self'; frame-ancestors 'none'";
const REVALIDATE: &str = "no-cache";
const FOR_EVER: &str = "public, max-age=31536000, immutable";

pub(super) async fn page(
    State(site): State<Site>,
    Extension(client): Extension<Client>,
    uri: Uri,
    request: HeaderMap,
) -> Result<Response, ApiError> {
    let index = site.assets.get(INDEX).ok_or_else(ApiError::not_found)?;
    let tags = previews::tags(&site, client, uri.path(), &request).await;
    Ok(send(&index.with_in_head(&tags), &request, REVALIDATE))
}

/// A file is at its own path, and also under `v/<build>/`, where a browser need never ask for it again.
pub(super) async fn file(
    State(assets): State<Arc<Assets>>,
    uri: Uri,
    mut request: HeaderMap,
) -> Result<Response, ApiError> {
    let path = uri.path().trim_start_matches('/');
    let (build, path) = path.strip_prefix("v/").and_then(|rest| rest.split_once('/')).unwrap_or(("", path));
    if let Some(asset) = assets.get(path) {
        let lasting = build == assets.build() && !cfg!(debug_assertions);
        return Ok(send(&asset, &request, if lasting { FOR_EVER } else { REVALIDATE }));
    }
    // Someone who mistyped an address gets the page, which says so in their language.
    let accepted = request.get(header::ACCEPT).and_then(|value| value.to_str().ok());
    if !accepted.is_some_and(|types| types.contains("text/html")) {
        return Err(ApiError::not_found());
    }
    request.remove(header::IF_NONE_MATCH);
    let index = assets.get(INDEX).ok_or_else(ApiError::not_found)?;
    Ok((StatusCode::NOT_FOUND, send(&index, &request, REVALIDATE)).into_response())
}

fn send(asset: &Asset, request: &HeaderMap, caching: &'static str) -> Response {
    let validators = [
        (header::ETAG, asset.etag.as_str()),
        (header::CACHE_CONTROL, caching),
        (header::VARY, "accept-encoding"),
    ];
    let held = request.get(header::IF_NONE_MATCH).and_then(|value| value.to_str().ok()).unwrap_or_default();
    if held.contains(asset.etag.trim_start_matches("W/")) {
        return (StatusCode::NOT_MODIFIED, validators).into_response();
    }

    let mut headers = HeaderMap::new();
    headers.insert(header::CONTENT_TYPE, asset.content_type.clone());
    if asset.can_run_scripts {
        headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(CONTENT_SECURITY_POLICY));
        // The address of a room is its key.
        headers.insert(header::REFERRER_POLICY, HeaderValue::from_static("same-origin"));
    }
    let body = match &asset.gzip {
        Some(gzip) if accepts_gzip(request) => {
            headers.insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
            gzip
        }
        _ => &asset.plain,
    };
    (validators, headers, body.clone()).into_response()
}
