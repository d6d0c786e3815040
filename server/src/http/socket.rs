//! `/ws`: the handshake, after which the socket has a task of its own.

use std::sync::Arc;

use axum::{
    Extension,
    extract::{
        State,
        ws::{WebSocketUpgrade, rejection::WebSocketUpgradeRejection},
    },
    response::Response,
};

use super::{error::ApiError, forwarded::Client};
use crate::{
    proxy_accounts::ProxyUser,
    socket::{self, BytesRead, SocketServices},
};

pub(super) async fn upgrade(
    State(services): State<Arc<SocketServices>>,
    Extension(client): Extension<Client>,
    Extension(bytes_read): Extension<BytesRead>,
    proxy_user: Option<Extension<ProxyUser>>,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response, ApiError> {
    let advice = "This is a WebSocket. A proxy must pass the Upgrade and Connection headers over HTTP/1.1.";
    let upgrade = socket::configure(upgrade.map_err(|_| ApiError::bad_request(advice))?);
    let proxy_user = proxy_user.map(|Extension(user)| user);
    Ok(upgrade
        .on_upgrade(move |socket| socket::serve(services, socket, bytes_read, client.address, proxy_user)))
}
