//! `/ws`: the handshake, after which the bare TCP stream goes to the arena.

use std::sync::Arc;

use axum::{
    Extension,
    body::Body,
    extract::{Request, State},
    response::Response,
};
use hyper_util::rt::TokioIo;
use tungstenite::handshake::server::create_response_with_body;

use super::{error::ApiError, forwarded::Client, listener::Counted};
use crate::play::Arena;

pub(super) async fn upgrade(
    State(arena): State<Arc<Arena>>,
    Extension(client): Extension<Client>,
    request: Request,
) -> Result<Response, ApiError> {
    let advice = "This is a WebSocket. A proxy must pass the Upgrade and Connection headers over HTTP/1.1.";
    let response =
        create_response_with_body(&request, Body::empty).map_err(|_| ApiError::bad_request(advice))?;
    let upgraded = hyper::upgrade::on(request);
    tokio::spawn(async move {
        let parts = upgraded.await.ok()?.downcast::<TokioIo<Counted>>().ok()?;
        let Counted { stream, share } = parts.io.into_inner();
        let unread = parts.read_buf.to_vec();
        // It holds on to the whole of the buffer that the request was read into.
        drop(parts.read_buf);
        arena.serve(stream, unread, client.address).await;
        drop(share);
        Some(())
    });
    Ok(response)
}
