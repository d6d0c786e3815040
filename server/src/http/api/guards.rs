//! The checks that a request to the API passes first.

use std::sync::Arc;

use axum::{
    Extension,
    extract::{Request, State},
    http::{HeaderValue, header},
    middleware::Next,
    response::Response,
};

use crate::{
    access::ServerPassword,
    http::{error::ApiError, forwarded::Client},
    limits::{Network, Rates},
};

pub(in crate::http) async fn limit_rate(
    State(rates): State<Arc<Rates>>,
    Extension(client): Extension<Client>,
    request: Request,
    next: Next,
) -> Result<Response, ApiError> {
    rates.api_requests.charge(Network::of(client.address))?;
    let mut response = next.run(request).await;
    response.headers_mut().entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    Ok(response)
}

pub(in crate::http) async fn require_password(
    State(password): State<ServerPassword>,
    Extension(client): Extension<Client>,
    request: Request,
    next: Next,
) -> Result<Response, ApiError> {
    let given = request.headers().get("stackfeud-password");
    let given = given.map(|value| percent_encoding::percent_decode(value.as_bytes()).decode_utf8_lossy());
    password.check(client.address, given.as_deref())?;
    Ok(next.run(request).await)
}
