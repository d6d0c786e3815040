//! The HTTP side: accepting connections, and routing them to pages, the API and the socket.

mod api;
mod assets;
mod cors;
mod error;
mod extract;
mod forwarded;
mod health;
mod listener;
mod openapi;
mod origin;
mod pages;
mod previews;
mod routes;
mod site;
mod socket;

use std::{net::IpAddr, sync::Arc};

use axum::{
    Router,
    extract::Request,
    http::{HeaderValue, StatusCode, Uri, header},
    response::{IntoResponse, Redirect, Response},
};
use tokio::net::TcpListener;
use tower_service::Service;

pub(crate) use self::{assets::Assets, site::Site};
use self::{error::ApiError, listener::MAX_HEADER_BYTES};
use crate::{config::Config, proxy_accounts::ProxyUser};

/// Serves until the future is dropped, which also ends every connection that was not upgraded.
pub(crate) async fn serve(listener: TcpListener, site: Site) {
    let (router, config) = (routes::router(&site), Arc::clone(&site.config));
    listener::accept(listener, &site.config, move |request, peer| {
        respond(Arc::clone(&config), router.clone(), request, peer)
    })
    .await;
}

async fn respond(config: Arc<Config>, mut router: Router, mut request: Request, peer: IpAddr) -> Response {
    // The limit on hyper's buffer stops endless headers, but lets through what its last read happened to bring.
    if head_bytes(&request) > MAX_HEADER_BYTES {
        let message = format!("A request's address and headers may have {MAX_HEADER_BYTES} bytes.");
        return ApiError::new(StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE, "bad_request", message)
            .into_response();
    }
    let proxy = &config.proxy;
    let client = forwarded::Client::of(peer, request.headers(), &proxy.trusted_proxies);
    request.extensions_mut().insert(client);
    if let Some(name) = config.integration.auth_header.as_ref().filter(|_| client.via_trusted_proxy) {
        match ProxyUser::named_in(request.headers(), name) {
            Ok(Some(user)) => drop(request.extensions_mut().insert(user)),
            Ok(None) => {}
            Err(fault) => return ApiError::bad_request(fault).into_response(),
        }
    }

    let target = request.uri().path_and_query().map_or("/", |target| target.as_str());
    let prefix = proxy.base_path.trim_end_matches('/');
    // A path outside the base is served as it is, so that it does not matter whether a proxy strips the prefix.
    match target.strip_prefix(prefix).filter(|_| !prefix.is_empty()) {
        Some(query) if query.is_empty() || query.starts_with('?') => {
            return Redirect::permanent(&format!("{prefix}/{query}")).into_response();
        }
        Some(inner) if inner.starts_with('/') => {
            *request.uri_mut() = inner.parse::<Uri>().unwrap_or_default()
        }
        _ => {}
    }

    let Ok(mut response) = router.call(request).await;
    response.headers_mut().insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

fn head_bytes(request: &Request) -> usize {
    let lines =
        request.headers().iter().map(|(name, value)| name.as_str().len() + ": \r\n".len() + value.len());
    request.uri().path_and_query().map_or(0, |target| target.as_str().len()) + lines.sum::<usize>()
}
