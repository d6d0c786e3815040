//! One WebSocket as a stream of messages: their size, their rate, and whether anyone is still there.

use std::error::Error;
use std::pin::{Pin, pin};
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, Utf8Bytes, WebSocket, close_code};
use futures_util::{FutureExt, SinkExt};
use stackfeud_shared::protocol::{ClientMessage, ErrorCode, MAX_MESSAGE_BYTES, Refusal, ServerMessage};
use tokio::time::{Instant, Sleep, sleep, timeout};

use crate::play::gauges::{Gauges, count_refusal};
use crate::play::pace::Pace;

const PING_EVERY: Duration = Duration::from_secs(2);
/// Without a frame from the client for this long, or with one write stuck for as long, the socket is dropped.
const SILENCE: Duration = Duration::from_secs(6);
const BURST_SECONDS: u32 = 5;
/// How long a closing socket is read on. Closing with data unread resets it, which can lose our last message.
const LINGER: Duration = Duration::from_secs(1);

/// The socket is finished, and with a refusal the client should be told why.
pub(super) struct Hangup(pub(super) Option<Refusal>);

pub(super) enum Incoming {
    Message(ClientMessage),
    /// The connection stays open.
    Unreadable(Refusal),
    PingDue,
}

pub(super) struct Wire<'a> {
    socket: WebSocket,
    gauges: &'a Gauges,
    opened: Instant,
    pace: Pace,
    check: Pin<Box<Sleep>>,
    /// Checks in a row that found nothing heard. Counting them, not the time, forgives the server's own stalls.
    silent_checks: u32,
    heard: bool,
}

impl<'a> Wire<'a> {
    pub(super) fn new(socket: WebSocket, message_rate: u32, gauges: &'a Gauges) -> Wire<'a> {
        Wire {
            socket,
            gauges,
            opened: Instant::now(),
            pace: Pace::new(message_rate, message_rate * BURST_SECONDS),
            check: Box::pin(sleep(PING_EVERY)),
            silent_checks: 0,
            heard: false,
        }
    }

    /// Cancelling this loses nothing.
    pub(super) async fn next(&mut self) -> Result<Incoming, Hangup> {
        loop {
            let frame = tokio::select! {
                biased;
                frame = self.socket.recv() => frame,
                () = &mut self.check => {
                    self.check.as_mut().reset(Instant::now() + PING_EVERY);
                    // A client that is talking needs no ping.
                    self.silent_checks = if std::mem::take(&mut self.heard) { 0 } else { self.silent_checks + 1 };
                    match PING_EVERY * self.silent_checks {
                        Duration::ZERO => continue,
                        SILENCE => return Err(Hangup(None)),
                        _ => return Ok(Incoming::PingDue),
                    }
                }
            };
            self.heard = true;
            let incoming = match frame {
                Some(Ok(Message::Text(text))) => {
                    Some(ClientMessage::decode(&text).map_or_else(Incoming::Unreadable, Incoming::Message))
                }
                Some(Ok(Message::Binary(_))) => Some(Incoming::Unreadable(
                    ErrorCode::BadMessage.because("Messages are JSON in text frames."),
                )),
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => None,
                Some(Ok(Message::Close(_))) | None => return Err(Hangup(None)),
                Some(Err(error)) => return Err(Hangup(explain(&error))),
            };
            if !self.pace.allows(weight(incoming.as_ref()), self.opened.elapsed()) {
                return Err(Hangup(Some(
                    ErrorCode::RateLimited.because("Too many messages in too short a time."),
                )));
            }
            if let Some(incoming) = incoming {
                self.gauges.messages_received.increment(1);
                return Ok(incoming);
            }
        }
    }

    pub(super) async fn ping(&mut self) -> Result<(), Hangup> {
        self.write(Message::Ping(Default::default()), true).await
    }

    pub(super) async fn send(&mut self, message: &ServerMessage) -> Result<(), Hangup> {
        self.send_text(message.encode().into(), true).await
    }

    pub(super) async fn refuse(&mut self, refusal: Refusal) -> Result<(), Hangup> {
        count_refusal(&refusal);
        self.send(&ServerMessage::Error(refusal)).await
    }

    /// Without `flush` the text may wait for the next, to share its system call.
    pub(super) async fn send_text(&mut self, text: Utf8Bytes, flush: bool) -> Result<(), Hangup> {
        self.gauges.messages_sent.increment(1);
        self.write(Message::Text(text), flush).await
    }

    pub(super) async fn close(mut self, Hangup(refusal): Hangup) {
        let code = match refusal.as_ref().map(|refusal| refusal.code) {
            None => close_code::NORMAL,
            Some(ErrorCode::ShuttingDown) => close_code::RESTART,
            Some(ErrorCode::MessageTooLarge) => close_code::SIZE,
            Some(_) => close_code::POLICY,
        };
        let farewell = async {
            if let Some(refusal) = refusal {
                self.refuse(refusal).await?;
            }
            self.write(Message::Close(Some(CloseFrame { code, reason: Utf8Bytes::default() })), true).await?;
            loop {
                match self.socket.recv().await {
                    Some(Ok(_)) => {}
                    // After a read error the stream gives nothing more, so all that is left is to wait.
                    _ if code == close_code::SIZE => std::future::pending().await,
                    _ => return Ok::<(), Hangup>(()),
                }
            }
        };
        let _ = timeout(LINGER, farewell).await;
    }

    async fn write(&mut self, message: Message, flush: bool) -> Result<(), Hangup> {
        let write =
            async { if flush { self.socket.send(message).await } else { self.socket.feed(message).await } };
        let mut write = pin!(write);
        // Nearly every write is done at once, and then needs no timer.
        let written = match write.as_mut().now_or_never() {
            None => Box::pin(timeout(SILENCE, write)).await.ok(),
            written => written,
        };
        written.and_then(Result::ok).ok_or(Hangup(None))
    }
}

/// A message counts for more the more work it makes for others.
fn weight(incoming: Option<&Incoming>) -> u32 {
    use ClientMessage::*;
    match incoming {
        Some(Incoming::Message(Keys { .. } | Input(_) | Ping { .. } | Chat { .. })) => 1,
        Some(Incoming::Message(
            Hello(_) | Rename { .. } | CreateRoom { .. } | JoinRoom { .. } | QuickMatch,
        )) => 10,
        Some(Incoming::Message(_)) => 4,
        _ => 1,
    }
}

fn explain(error: &axum::Error) -> Option<Refusal> {
    match error.source()?.downcast_ref()? {
        tungstenite::Error::Capacity(_) => {
            Some(ErrorCode::MessageTooLarge.because(format!("A message may have {MAX_MESSAGE_BYTES} bytes.")))
        }
        tungstenite::Error::Utf8(_) => Some(ErrorCode::BadMessage.because("A text frame must be UTF-8.")),
        _ => None,
    }
}
