//! The accept loop: connection caps, socket options and the time allowed for headers.

use std::{
    convert::Infallible,
    io,
    net::IpAddr,
    pin::Pin,
    sync::Arc,
    task::{Context, Poll},
    time::Duration,
};

use axum::{body::Body, extract::Request, response::Response};
use futures_util::FutureExt;
use hyper::{body::Incoming, server::conn::http1, service::service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::{
    io::{AsyncRead, AsyncWrite, AsyncWriteExt, ReadBuf},
    net::{TcpListener, TcpStream},
    sync::Semaphore,
    task::JoinSet,
};

use super::forwarded::is_trusted;
use crate::{
    config::Config,
    limits::{Exceeded, Network, Quota, Share},
    socket::BytesRead,
};

pub(super) const MAX_HEADER_BYTES: usize = 32 * 1024;
/// Refusals being written at once. Past that, a connection is closed without a word.
const MAX_REFUSALS: usize = 64;
const REFUSAL_TIMEOUT: Duration = Duration::from_secs(1);
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(250);

/// Passes each request, with the address of its peer, to `respond`.
pub(super) async fn accept<F>(
    listener: TcpListener,
    config: &Config,
    respond: impl Fn(Request, IpAddr) -> F + Clone + Send + 'static,
) where
    F: Future<Output = Response> + Send + 'static,
{
    let limits = config.http_limits;
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(Duration::from_secs(limits.request_timeout))
        .max_buf_size(MAX_HEADER_BYTES);
    let quota = Quota::new(
        limits.max_http_connections.get(),
        limits.max_http_connections_per_address.get(),
        metrics::gauge!("stackfeud_http_connections"),
    );
    let refusals = Arc::new(Semaphore::new(MAX_REFUSALS));
    let mut connections = JoinSet::new();

    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            Some(_) = connections.join_next() => continue,
        };
        let (stream, peer) = match accepted {
            Ok((stream, peer)) => (stream, peer.ip().to_canonical()),
            Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => continue,
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection; the limit on open files may be too low");
                tokio::time::sleep(PAUSE_AFTER_ERROR).await;
                continue;
            }
        };
        // A proxy carries everyone's connections, and one on this machine may not have been declared.
        let shared = peer.is_loopback() || is_trusted(peer, &config.proxy.trusted_proxies);
        match quota.take((!shared).then(|| Network::of(peer))) {
            Ok(share) => {
                // With Nagle's algorithm, the second of two small messages waits 40 ms.
                let _ = stream.set_nodelay(true);
                let respond = respond.clone();
                let bytes_read = BytesRead::default();
                let io = TokioIo::new(Counted { stream, bytes_read: bytes_read.clone(), _share: share });
                let service = service_fn(move |mut request: Request<Incoming>| {
                    request.extensions_mut().insert(bytes_read.clone());
                    respond(request.map(Body::new), peer).map(Ok::<_, Infallible>)
                });
                connections.spawn(http.serve_connection(io, service).with_upgrades().map(drop));
            }
            Err(full) => {
                metrics::counter!("stackfeud_refusals_total", "code" => refusal_code(full)).increment(1);
                if let Ok(permit) = Arc::clone(&refusals).try_acquire_owned() {
                    connections.spawn(
                        tokio::time::timeout(REFUSAL_TIMEOUT, refuse(stream, full)).map(|_| drop(permit)),
                    );
                }
            }
        }
    }
}

fn refusal_code(full: Exceeded) -> &'static str {
    match full {
        Exceeded::InAll => "server_full",
        Exceeded::ByAddress => "rate_limited",
    }
}

async fn refuse(mut stream: TcpStream, full: Exceeded) -> io::Result<u64> {
    let (status, message) = match full {
        Exceeded::InAll => {
            ("503 Service Unavailable", "This server has too many connections. Try again shortly.")
        }
        Exceeded::ByAddress => ("429 Too Many Requests", "Too many connections come from your address."),
    };
    let body = serde_json::json!({ "code": refusal_code(full), "message": message }).to_string();
    let head =
        format!("HTTP/1.1 {status}\r\ncontent-type: application/json\r\nretry-after: 5\r\nconnection: close");
    stream.write_all(format!("{head}\r\ncontent-length: {}\r\n\r\n{body}", body.len()).as_bytes()).await?;
    stream.shutdown().await?;
    // Closing with the request unread would reset the connection, and the answer with it.
    tokio::io::copy(&mut stream, &mut tokio::io::sink()).await
}

/// A stream that counts what is read from it, and keeps its share even after an upgrade hands it to another task.
struct Counted {
    stream: TcpStream,
    bytes_read: BytesRead,
    _share: Share,
}

impl AsyncRead for Counted {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buf: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let before = buf.filled().len();
        Pin::new(&mut self.stream)
            .poll_read(cx, buf)
            .map_ok(|()| self.bytes_read.add(buf.filled().len() - before))
    }
}

impl AsyncWrite for Counted {
    fn poll_write(mut self: Pin<&mut Self>, cx: &mut Context<'_>, buf: &[u8]) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.stream).poll_write(cx, buf)
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}
