//! A WebSocket within its limits: the size and rate of what comes in, whether anyone is still there, and the goodbye.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::task::{Context, Poll};
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, Utf8Bytes, WebSocket, WebSocketUpgrade, close_code};
use futures_util::{SinkExt, StreamExt};
use metrics::{Counter, counter};
use stackfeud_room::{Bucket, Rate};
use stackfeud_shared::protocol::{ErrorCode, MAX_MESSAGE_BYTES, Refusal, ServerMessage};
use tokio::time::{Instant, Sleep, sleep, timeout};
use tokio_tungstenite::tungstenite::error::{Error as FrameError, ProtocolError};

use super::request::Request;
use crate::refusals::Refused;

const PING_EVERY: Duration = Duration::from_secs(2);
/// For a page that is in no room. Nobody waits for it, and thousands may be open.
const PING_RESTING_EVERY: Duration = Duration::from_secs(15);
/// A socket is dropped after this long without a frame from the client, or with a write that does not go out.
const SILENCE: Duration = Duration::from_secs(6);
/// How long a closing socket is read on. Closing with data unread resets it, which can lose our last message.
const LINGER: Duration = Duration::from_secs(1);
const BURST_SECONDS: u32 = 5;
/// Zeroed on every read, so no larger than the messages of play need.
const READ_BYTES: usize = 256;
/// For one message with its framing. Empty fragments add nothing to its size, and could otherwise go on for ever.
const MAX_FRAMED_BYTES: usize = 2 * MAX_MESSAGE_BYTES;

pub(crate) fn configure(upgrade: WebSocketUpgrade) -> WebSocketUpgrade {
    upgrade.read_buffer_size(READ_BYTES).max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES)
}

/// Counts the bytes that are read from one TCP connection.
#[derive(Clone, Default)]
pub(crate) struct BytesRead(Arc<AtomicUsize>);

impl BytesRead {
    pub(crate) fn add(&self, bytes: usize) {
        self.0.fetch_add(bytes, Relaxed);
    }
}

/// Why a socket is finished.
pub(super) enum Hangup {
    /// Nobody is there to say goodbye to.
    Lost,
    /// The client has said goodbye, or fell behind, and needs no reason.
    Plain,
    Refused(Box<Refused>),
    /// A frame could not be read, so no later one can be either. With the close code that says why.
    BadFrame(u16, Box<Refusal>),
}

impl<T: Into<Refused>> From<T> for Hangup {
    fn from(refused: T) -> Hangup {
        Hangup::Refused(Box::new(refused.into()))
    }
}

pub(super) struct Wire {
    socket: WebSocket,
    /// Since the last whole message.
    unframed: BytesRead,
    rate: Rate,
    bucket: Bucket,
    opened: Instant,
    heard: Instant,
    check: Pin<Box<Sleep>>,
    ping_every: Duration,
    /// Sent since the client was last heard. Counting these, and not the time, forgives the server's own stalls.
    pings: u32,
    received: Counter,
    sent: Counter,
}

impl Wire {
    pub(super) fn new(socket: WebSocket, bytes_read: BytesRead, message_rate: u32) -> Wire {
        bytes_read.0.store(0, Relaxed);
        Wire {
            socket,
            unframed: bytes_read,
            rate: Rate::steady(message_rate, message_rate * BURST_SECONDS),
            bucket: Bucket::default(),
            opened: Instant::now(),
            heard: Instant::now(),
            check: Box::pin(sleep(PING_EVERY)),
            ping_every: PING_EVERY,
            pings: 0,
            received: counter!("stackfeud_messages_received_total"),
            sent: counter!("stackfeud_messages_sent_total"),
        }
    }

    /// A resting socket is pinged seldom, and dropped after as many unanswered pings as any other.
    pub(super) fn set_resting(&mut self, resting: bool) {
        let ping_every = if resting { PING_RESTING_EVERY } else { PING_EVERY };
        if std::mem::replace(&mut self.ping_every, ping_every) != ping_every {
            self.check.as_mut().reset(self.heard + ping_every);
        }
    }

    /// The next request, or the refusal of a message that cannot be read. Cancelling this loses nothing.
    pub(super) async fn next(&mut self) -> Result<Result<Request, Refusal>, Hangup> {
        loop {
            let Some(frame) = poll_fn(|cx| self.poll_frame_or_check(cx)).await? else {
                self.check_life().await?;
                continue;
            };
            (self.heard, self.pings) = (Instant::now(), 0);
            let request = match frame {
                Message::Text(text) => Some(Request::decode(&text)),
                Message::Binary(_) => {
                    Some(Err(ErrorCode::BadMessage.because("Messages are JSON in text frames.")))
                }
                Message::Ping(_) | Message::Pong(_) => None,
                Message::Close(_) => return Err(Hangup::Plain),
            };
            let weight = if let Some(Ok(request)) = &request { request.weight() } else { 1 };
            if self.bucket.take(self.rate, weight, self.heard - self.opened).is_err() {
                return Err(ErrorCode::RateLimited.because("Too many messages in too short a time.").into());
            }
            if let Some(request) = request {
                self.received.increment(1);
                return Ok(request);
            }
        }
    }

    pub(super) async fn send(&mut self, message: &ServerMessage) -> Result<(), Hangup> {
        self.send_text(message.encode().into()).await
    }

    pub(super) async fn refuse(&mut self, refused: impl Into<Refused>) -> Result<(), Hangup> {
        self.send_text(refused.into().report().into()).await
    }

    /// The text waits for [`flush`](Self::flush), so that several share a system call.
    pub(super) async fn queue(&mut self, text: Utf8Bytes) -> Result<(), Hangup> {
        self.sent.increment(1);
        in_time(self.socket.feed(Message::Text(text))).await
    }

    pub(super) async fn flush(&mut self) -> Result<(), Hangup> {
        in_time(self.socket.flush()).await
    }

    pub(super) async fn close(mut self, hangup: Hangup) {
        let can_read_on = !matches!(hangup, Hangup::BadFrame(..));
        let (code, refused) = match hangup {
            Hangup::Lost => return,
            Hangup::Plain => (close_code::NORMAL, None),
            Hangup::Refused(refused) if refused.refusal.code == ErrorCode::ShuttingDown => {
                (close_code::RESTART, Some(*refused))
            }
            Hangup::Refused(refused) => (close_code::POLICY, Some(*refused)),
            Hangup::BadFrame(code, refusal) => (code, Some(Refused::from(*refusal))),
        };
        let goodbye = async {
            if let Some(refused) = refused {
                let _ = self.refuse(refused).await;
            }
            // This fails if the client said goodbye first. Reading on then sends the answer to that.
            let _ = self
                .socket
                .send(Message::Close(Some(CloseFrame { code, reason: Utf8Bytes::default() })))
                .await;
            if !can_read_on {
                std::future::pending::<()>().await;
            }
            while let Some(Ok(_)) = self.socket.next().await {}
        };
        let _ = timeout(LINGER, goodbye).await;
    }

    pub(super) async fn send_text(&mut self, text: Utf8Bytes) -> Result<(), Hangup> {
        self.queue(text).await?;
        self.flush().await
    }

    /// Gives `None` when it is time to check for life.
    fn poll_frame_or_check(&mut self, cx: &mut Context<'_>) -> Poll<Result<Option<Message>, Hangup>> {
        let frame = self.socket.poll_next_unpin(cx);
        if self.unframed.0.load(Relaxed) > MAX_FRAMED_BYTES {
            return Poll::Ready(Err(too_large()));
        }
        match frame {
            Poll::Ready(frame) => {
                self.unframed.0.store(0, Relaxed);
                Poll::Ready(frame.ok_or(Hangup::Lost)?.map(Some).map_err(bad_frame))
            }
            Poll::Pending => self.check.as_mut().poll(cx).map(|()| Ok(None)),
        }
    }

    /// A client that is talking needs no ping.
    async fn check_life(&mut self) -> Result<(), Hangup> {
        let now = Instant::now();
        if now < self.heard + self.ping_every {
            self.check.as_mut().reset(self.heard + self.ping_every);
            return Ok(());
        }
        self.check.as_mut().reset(now + self.ping_every);
        self.pings += 1;
        if PING_EVERY * self.pings >= SILENCE {
            return Err(Hangup::Lost);
        }
        in_time(self.socket.send(Message::Ping(Default::default()))).await
    }
}

async fn in_time(write: impl Future<Output = Result<(), axum::Error>>) -> Result<(), Hangup> {
    timeout(SILENCE, write).await.ok().and_then(Result::ok).ok_or(Hangup::Lost)
}

fn bad_frame(error: axum::Error) -> Hangup {
    let refuse = |code, why: &str| Hangup::BadFrame(code, Box::new(ErrorCode::BadMessage.because(why)));
    match error.into_inner().downcast_ref() {
        Some(FrameError::Capacity(_)) => too_large(),
        Some(FrameError::Utf8(_)) => refuse(close_code::INVALID, "A text frame must be UTF-8."),
        Some(FrameError::Protocol(ProtocolError::ResetWithoutClosingHandshake)) => Hangup::Lost,
        Some(FrameError::Protocol(error)) => {
            refuse(close_code::PROTOCOL, &format!("That frame breaks the WebSocket protocol: {error}."))
        }
        _ => Hangup::Lost,
    }
}

fn too_large() -> Hangup {
    let refusal =
        ErrorCode::MessageTooLarge.because(format!("A message may have {MAX_MESSAGE_BYTES} bytes."));
    Hangup::BadFrame(close_code::SIZE, Box::new(refusal))
}
