//! The HTTP side: accepting connections, and routing them to pages, the API and the socket.

mod api;
mod assets;
mod comments;
mod error;
mod extract;
mod forwarded;
mod health;
mod listener;
mod origin;
mod pages;
mod socket;

use std::{net::IpAddr, sync::Arc};

use axum::{
    Router,
    extract::Request,
    http::{HeaderValue, Uri, header},
    middleware::from_fn_with_state,
    response::{IntoResponse, Redirect, Response},
    routing::get,
};
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;
use tower_service::Service;

pub(crate) use assets::Assets;

use crate::{
    access::ServerPassword,
    config::Config,
    limits::Rates,
    play::Arena,
    store::{Recorder, Store},
};

/// What every handler can reach.
pub(crate) struct Site {
    pub(crate) config: Config,
    pub(crate) store: Store,
    pub(crate) recorder: Recorder,
    pub(crate) password: ServerPassword,
    pub(crate) rates: Arc<Rates>,
    pub(crate) assets: Assets,
    pub(crate) rooms: Arc<Arena>,
    pub(crate) arena: Arc<Arena>,
    pub(crate) stopping: CancellationToken,
}

/// Serves until the future is dropped, which also ends every connection that was not upgraded.
pub(crate) async fn serve(listener: TcpListener, site: Arc<Site>) {
    let router = Router::new()
        .route("/healthz", get(health::report))
        .route("/readyz", get(health::readiness))
        .route("/ws", get(socket::upgrade).layer(from_fn_with_state(Arc::clone(&site), origin::require_own)))
        .nest("/api", api::routes(&site))
        .merge(pages::routes())
        .with_state(Arc::clone(&site));
    let config = site.config.clone();
    listener::accept(listener, &config, move |request, peer| {
        respond(Arc::clone(&site), router.clone(), request, peer)
    })
    .await;
}

async fn respond(site: Arc<Site>, mut router: Router, mut request: Request, peer: IpAddr) -> Response {
    let proxy = &site.config.proxy;
    let client = forwarded::Client::of(peer, request.headers(), &proxy.trusted_proxies);
    request.extensions_mut().insert(client);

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
