//! A socket as its task sees it: messages both ways, whether anyone is still there, and the goodbye.

use std::future::poll_fn;
use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use stackfeud_shared::protocol::{ErrorCode, Refusal, ServerMessage};
use tokio::net::TcpStream;
use tokio::time::{Instant, Sleep, sleep, sleep_until, timeout};
use tungstenite::Message;
use tungstenite::protocol::frame::coding::CloseCode;

use super::pollers::Watch;
use super::reader::{Hangup, Incoming, Reader};
use crate::play::Arena;
use crate::play::gauges::count_refusal;
use crate::play::grid::round_down;
use crate::play::room::TICK;
use crate::play::socket::Socket;

const PING_EVERY: Duration = Duration::from_secs(2);
/// Without a frame from the client for this long, or with a backlog for as long, the socket is dropped.
const SILENCE: Duration = Duration::from_secs(6);
/// How long a closing socket is read on. Closing with data unread resets it, which can lose our last message.
const LINGER: Duration = Duration::from_secs(1);

pub(super) struct Wire {
    reader: Arc<Reader>,
    _watch: Watch,
    check: Pin<Box<Sleep>>,
    /// Checks in a row that found nothing heard. Counting them, not the time, forgives the server's own stalls.
    silent_checks: u32,
    /// The same for the checks that found the backlog of the one before.
    blocked_checks: u32,
    blockage: Option<u64>,
}

impl Wire {
    pub(super) fn new(arena: &Arena, stream: TcpStream, unread: Vec<u8>) -> io::Result<Wire> {
        let socket = Socket::new(mio::net::TcpStream::from_std(stream.into_std()?), unread);
        let reader = Arc::new(Reader::new(socket, arena.limits.message_rate, &arena.gauges));
        Ok(Wire {
            _watch: arena.pollers.watch(&reader)?,
            reader,
            check: Box::pin(sleep_until(next_check())),
            silent_checks: 0,
            blocked_checks: 0,
            blockage: None,
        })
    }

    pub(super) fn reader(&self) -> &Arc<Reader> {
        &self.reader
    }

    /// Cancelling this loses nothing.
    pub(super) async fn next(&mut self) -> Result<Incoming, Hangup> {
        loop {
            tokio::select! {
                biased;
                incoming = poll_fn(|cx| self.reader.poll_next(cx)) => return incoming,
                () = &mut self.check => self.check_life()?,
            }
        }
    }

    pub(super) fn send(&self, message: &ServerMessage) -> Result<(), Hangup> {
        self.reader.send(message)
    }

    pub(super) fn refuse(&self, refusal: Refusal) -> Result<(), Hangup> {
        count_refusal(&refusal);
        self.send(&ServerMessage::Error(refusal))
    }

    pub(super) async fn close(self, Hangup(refusal): Hangup) {
        let code = match refusal.as_ref().map(|refusal| refusal.code) {
            None => CloseCode::Normal,
            Some(ErrorCode::ShuttingDown) => CloseCode::Restart,
            Some(ErrorCode::MessageTooLarge) => CloseCode::Size,
            Some(_) => CloseCode::Policy,
        };
        self.reader.socket().begin_visit();
        if let Some(refusal) = refusal {
            let _ = self.refuse(refusal);
        }
        self.reader.socket().close(code);
        if code == CloseCode::Size {
            // The message that was too large cannot be read past, so all that is left is to wait.
            sleep(LINGER).await;
        } else {
            let _ = timeout(LINGER, poll_fn(|cx| self.reader.poll_end(cx))).await;
        }
    }

    fn check_life(&mut self) -> Result<(), Hangup> {
        self.check.as_mut().reset(next_check());
        self.silent_checks = if self.reader.take_heard() { 0 } else { self.silent_checks + 1 };
        let before = std::mem::replace(&mut self.blockage, self.reader.socket().blockage());
        self.blocked_checks =
            if before.is_some() && before == self.blockage { self.blocked_checks + 1 } else { 0 };
        if PING_EVERY * self.silent_checks.max(self.blocked_checks) >= SILENCE {
            return Err(Hangup(None));
        }
        // A client that is talking needs no ping.
        if self.silent_checks > 0 {
            self.reader.socket().send(Message::Ping(Default::default()))?;
        }
        Ok(())
    }
}

fn next_check() -> Instant {
    // On the grid of the rooms' alarms.
    round_down(Instant::now() + PING_EVERY, 3 * TICK)
}
