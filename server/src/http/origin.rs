//! Keeps other sites' pages from acting on this server through a visitor's browser.

use std::sync::Arc;

use axum::{
    Extension,
    extract::{Request, State},
    http::{HeaderMap, StatusCode, header},
    middleware::Next,
    response::Response,
};

use super::{error::ApiError, forwarded::Client};
use crate::{config::Config, limits::Rates};

/// Lets through requests without an `Origin`, which no browser sends from another site.
pub(super) async fn require_own(
    State(config): State<Arc<Config>>,
    State(rates): State<Arc<Rates>>,
    Extension(client): Extension<Client>,
    request: Request,
    next: Next,
) -> Result<Response, ApiError> {
    check(&config, &rates, client, request.headers())?;
    Ok(next.run(request).await)
}

fn check(config: &Config, rates: &Rates, client: Client, headers: &HeaderMap) -> Result<(), ApiError> {
    let text = |name: &str| headers.get(name).map(|value| value.to_str().unwrap_or("?").to_ascii_lowercase());
    let Some(origin) = text(header::ORIGIN.as_str()) else { return Ok(()) };
    let host = text(header::HOST.as_str()).unwrap_or_default();
    let forwarded_host = text("x-forwarded-host").filter(|_| client.via_trusted_proxy).unwrap_or_default();

    let ours =
        forwarded_host.split(',').take(1).chain([host.as_str()]).any(|host| names_host(&origin, host.trim()));
    if ours || config.proxy.allowed_origins.contains(&origin) {
        return Ok(());
    }
    if rates.warnings.charge(()).is_ok() {
        tracing::warn!(
            origin = ?origin.chars().take(100).collect::<String>(),
            host = ?host.chars().take(100).collect::<String>(),
            "refused a request from another site. If that origin is yours, have your proxy pass the Host header \
             (nginx: proxy_set_header Host $http_host), or add the origin to --allowed-origins"
        );
    }
    Err(ApiError::new(
        StatusCode::FORBIDDEN,
        "bad_origin",
        "This server does not accept requests from that site.",
    ))
}

/// Either scheme will do, since a proxy may have ended TLS.
fn names_host(origin: &str, host: &str) -> bool {
    let (authority, default_port) = match origin.split_once("://") {
        Some(("http", authority)) => (authority, ":80"),
        Some(("https", authority)) => (authority, ":443"),
        _ => return false,
    };
    !host.is_empty() && authority == host.strip_suffix(default_port).unwrap_or(host)
}

#[cfg(test)]
mod tests {
    use super::names_host;

    #[test]
    fn host_and_port_must_both_match() {
        assert!(names_host("http://game.test:8080", "game.test:8080"));
        assert!(names_host("https://game.test", "game.test:443"));
        assert!(!names_host("http://game.test:8081", "game.test:8080"));
        assert!(!names_host("http://game.test.evil.test", "game.test"));
        assert!(!names_host("null", "null"));
    }
}
