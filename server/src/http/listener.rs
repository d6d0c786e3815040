//! The accept loop: connection caps, socket options and the time allowed for headers.

use std::{
    collections::HashMap,
    convert::Infallible,
    io,
    net::IpAddr,
    pin::Pin,
    sync::{Arc, Mutex, PoisonError},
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
use crate::{access::network_of, config::Config};

const MAX_HEADER_BYTES: usize = 32 * 1024;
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
    let census = Arc::new(Mutex::new(Census::default()));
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
        let per_address = if shared { u32::MAX } else { limits.max_http_connections_per_address.get() };
        match Slot::take(&census, network_of(peer), limits.max_http_connections.get(), per_address) {
            Ok(slot) => {
                // With Nagle's algorithm, the second of two small messages waits 40 ms.
                let _ = stream.set_nodelay(true);
                let respond = respond.clone();
                let service = service_fn(move |request: Request<Incoming>| {
                    respond(request.map(Body::new), peer).map(Ok::<_, Infallible>)
                });
                let io = TokioIo::new(Counted { stream, slot });
                connections.spawn(http.serve_connection(io, service).with_upgrades().map(drop));
            }
            Err(full) => {
                metrics::counter!("stackfeud_refusals_total", "code" => full.code()).increment(1);
                if let Ok(permit) = Arc::clone(&refusals).try_acquire_owned() {
                    connections.spawn(
                        tokio::time::timeout(REFUSAL_TIMEOUT, refuse(stream, full)).map(|_| drop(permit)),
                    );
                }
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Full {
    Server,
    Address,
}

impl Full {
    fn code(self) -> &'static str {
        match self {
            Self::Server => "server_full",
            Self::Address => "rate_limited",
        }
    }
}

async fn refuse(mut stream: TcpStream, full: Full) -> io::Result<u64> {
    let (status, message) = match full {
        Full::Server => {
            ("503 Service Unavailable", "This server has too many connections. Try again shortly.")
        }
        Full::Address => ("429 Too Many Requests", "Too many connections come from your address."),
    };
    let body = serde_json::json!({ "code": full.code(), "message": message }).to_string();
    let head =
        format!("HTTP/1.1 {status}\r\ncontent-type: application/json\r\nretry-after: 5\r\nconnection: close");
    stream.write_all(format!("{head}\r\ncontent-length: {}\r\n\r\n{body}", body.len()).as_bytes()).await?;
    stream.shutdown().await?;
    // Closing with the request unread would reset the connection, and the answer with it.
    tokio::io::copy(&mut stream, &mut tokio::io::sink()).await
}

#[derive(Default)]
struct Census {
    total: u32,
    by_network: HashMap<IpAddr, u32>,
}

/// One connection's place in the census.
pub(super) struct Slot {
    census: Arc<Mutex<Census>>,
    network: IpAddr,
}

impl Slot {
    fn take(
        census: &Arc<Mutex<Census>>,
        network: IpAddr,
        max_total: u32,
        max_each: u32,
    ) -> Result<Self, Full> {
        let mut counts = census.lock().unwrap_or_else(PoisonError::into_inner);
        if counts.total >= max_total {
            return Err(Full::Server);
        }
        let each = counts.by_network.entry(network).or_default();
        if *each >= max_each {
            return Err(Full::Address);
        }
        *each += 1;
        counts.total += 1;
        metrics::gauge!("stackfeud_http_connections").set(counts.total);
        Ok(Self { census: Arc::clone(census), network })
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        let mut counts = self.census.lock().unwrap_or_else(PoisonError::into_inner);
        counts.total -= 1;
        metrics::gauge!("stackfeud_http_connections").set(counts.total);
        match counts.by_network.get_mut(&self.network) {
            Some(each) if *each > 1 => *each -= 1,
            _ => drop(counts.by_network.remove(&self.network)),
        }
    }
}

/// A stream that keeps its slot even after an upgrade has handed it to another task.
pub(super) struct Counted {
    pub(super) stream: TcpStream,
    pub(super) slot: Slot,
}

impl AsyncRead for Counted {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buf: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(cx, buf)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_address_cannot_take_every_slot_and_closed_ones_leave_no_trace() {
        let census = Arc::default();
        let take = |last| Slot::take(&census, IpAddr::from([192, 0, 2, last]), 3, 2);
        let mut held = vec![take(1).unwrap(), take(1).unwrap()];
        assert_eq!(take(1).err(), Some(Full::Address));
        held.push(take(2).unwrap());
        assert_eq!(take(3).err(), Some(Full::Server));

        held.clear();
        let counts = census.lock().unwrap();
        assert_eq!((counts.total, counts.by_network.len()), (0, 0));
    }
}
