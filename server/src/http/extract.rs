//! Extractors that refuse in the API's own error format.

use std::time::Duration;

use axum::{
    extract::{FromRequest, FromRequestParts, Path, Query, Request},
    http::{HeaderMap, StatusCode, header, request::Parts},
};
use serde::de::DeserializeOwned;

use super::{error::ApiError, site::Site};
use crate::{
    proxy_accounts::ProxyUser,
    store::{Player, PlayerId},
};

const MAX_BODY_BYTES: usize = 4096;

/// The query string.
pub(super) struct Params<T>(pub(super) T);

impl<T: DeserializeOwned> FromRequestParts<Site> for Params<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &Site) -> Result<Self, ApiError> {
        let Query(params) =
            Query::try_from_uri(&parts.uri).map_err(|error| ApiError::bad_request(error.body_text()))?;
        Ok(Self(params))
    }
}

/// The one variable part of the route.
pub(super) struct Segment(pub(super) String);

impl FromRequestParts<Site> for Segment {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, site: &Site) -> Result<Self, ApiError> {
        let Path(text) = Path::from_request_parts(parts, site).await.map_err(|_| ApiError::not_found())?;
        Ok(Self(text))
    }
}

/// A JSON body, whatever its declared type. No body at all reads as `{}`.
pub(super) struct JsonBody<T, const MAX_BYTES: usize = MAX_BODY_BYTES>(pub(super) T);

impl<T: DeserializeOwned, const MAX_BYTES: usize> FromRequest<Site> for JsonBody<T, MAX_BYTES> {
    type Rejection = ApiError;

    async fn from_request(request: Request, site: &Site) -> Result<Self, ApiError> {
        let patience = Duration::from_secs(site.config.http_limits.request_timeout);
        let bytes = tokio::time::timeout(patience, axum::body::to_bytes(request.into_body(), MAX_BYTES))
            .await
            .map_err(|_| ApiError::bad_request("The body did not arrive in time."))?
            .map_err(|_| ApiError::bad_request(format!("The body is cut off or over {MAX_BYTES} bytes.")))?;
        serde_json::from_slice(if bytes.is_empty() { b"{}" } else { &bytes })
            .map(Self)
            .map_err(|error| ApiError::bad_request(format!("The body cannot be read: {error}.")))
    }
}

/// Whoever the site's proxy has signed in, or else whoever a valid bearer token belongs to.
pub(super) struct Viewer(pub(super) Option<Player>);

impl Viewer {
    pub(super) fn id(&self) -> Option<&PlayerId> {
        self.0.as_ref().map(|player| &player.id)
    }
}

impl FromRequestParts<Site> for Viewer {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, site: &Site) -> Result<Self, ApiError> {
        if let Some(user) = parts.extensions.get::<ProxyUser>() {
            return Ok(Self(Some(user.player(&site.store, &site.policy).await?)));
        }
        match bearer_token(&parts.headers) {
            Some(token) => Ok(Self(site.store.authenticate(token).await?)),
            None => Ok(Self(None)),
        }
    }
}

/// A [`Viewer`] who is known, and not banned.
pub(super) struct Caller(pub(super) Player);

impl FromRequestParts<Site> for Caller {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, site: &Site) -> Result<Self, ApiError> {
        match Viewer::from_request_parts(parts, site).await?.0 {
            Some(player) if player.banned => Err(ApiError::banned()),
            // A guest on a server that no longer admits any can still look at themselves, and delete themselves.
            Some(player) if parts.uri.path() == "/api/v1/me" => Ok(Self(player)),
            Some(player) => Ok(site.policy.check_player(&player).map(|()| Self(player))?),
            None => Err(ApiError::new(StatusCode::UNAUTHORIZED, "signed_out", "You are not signed in.")),
        }
    }
}

/// Whether it is the site's proxy that says who the caller is.
pub(super) struct ByProxy(pub(super) bool);

impl FromRequestParts<Site> for ByProxy {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &Site) -> Result<Self, ApiError> {
        Ok(Self(parts.extensions.get::<ProxyUser>().is_some()))
    }
}

pub(super) fn bearer_token(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token.trim()).filter(|token| !token.is_empty())
}

pub(super) fn accepts_gzip(headers: &HeaderMap) -> bool {
    let accepted =
        headers.get(header::ACCEPT_ENCODING).and_then(|value| value.to_str().ok()).unwrap_or_default();
    accepted.split(',').any(|choice| {
        let (coding, weight) = choice.split_once(';').unwrap_or((choice, ""));
        coding.trim() == "gzip" && weight.trim().strip_prefix("q=").and_then(|q| q.parse().ok()) != Some(0.0)
    })
}
