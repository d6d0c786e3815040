//! Turns a socket's frames into messages, within the limits on their size and rate.
//!
//! Input goes from here straight into its room, on the poller's thread. Anything else is left for the connection's
//! task, and nothing more is read until that has dealt with it: so messages keep their order.

use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, ready};
use std::time::Instant;

use metrics::Counter;
use mio::event::Event;
use stackfeud_room::{Bucket, Rate};
use stackfeud_shared::protocol::{ClientMessage, ErrorCode, MAX_MESSAGE_BYTES, Refusal, ServerMessage};
use tungstenite::{Error, Message};

use crate::play::arena::lock;
use crate::play::driver::Shortcut;
use crate::play::gauges::Gauges;
use crate::play::socket::{Broken, Round, Socket};

const BURST_SECONDS: u32 = 5;
/// After this many frames in a row, other sockets get their turn.
const FRAMES_AT_ONCE: usize = 8;

/// The socket is finished, and with a refusal the client should be told why.
pub(super) struct Hangup(pub(super) Option<Refusal>);

impl From<Broken> for Hangup {
    fn from(_: Broken) -> Hangup {
        Hangup(None)
    }
}

pub(super) enum Incoming {
    Message(ClientMessage),
    /// The connection stays open.
    Unreadable(Refusal),
}

pub(super) struct Reader {
    socket: Arc<Socket>,
    received: Counter,
    sent: Counter,
    state: Mutex<State>,
}

struct State {
    turn: Turn,
    room: Option<Shortcut>,
    opened: Instant,
    rate: Rate,
    bucket: Bucket,
    heard: bool,
}

/// Who reads next.
enum Turn {
    Poller,
    /// The task, which has yet to take this.
    Left(Box<Result<Incoming, Hangup>>),
    Task,
    /// Nobody: the socket is closing, and its task is told of every event.
    Over,
}

impl Reader {
    pub(super) fn new(socket: Socket, message_rate: u32, gauges: &Gauges) -> Reader {
        let rate = Rate::steady(message_rate, message_rate * BURST_SECONDS);
        Reader {
            socket: Arc::new(socket),
            received: gauges.messages_received.clone(),
            sent: gauges.messages_sent.clone(),
            state: Mutex::new(State {
                turn: Turn::Task,
                room: None,
                opened: Instant::now(),
                rate,
                bucket: Bucket::default(),
                heard: false,
            }),
        }
    }

    pub(super) fn socket(&self) -> &Arc<Socket> {
        &self.socket
    }

    pub(super) fn send(&self, message: &ServerMessage) -> Result<(), Hangup> {
        self.sent.increment(1);
        Ok(self.socket.send(Message::text(message.encode()))?)
    }

    pub(super) fn set_room(&self, room: Option<Shortcut>) {
        lock(&self.state).room = room;
    }

    /// Whether any frame has come since the last call.
    pub(super) fn take_heard(&self) -> bool {
        std::mem::take(&mut lock(&self.state).heard)
    }

    /// For the poller.
    pub(super) fn serve(&self, event: &Event, round: &mut Round) {
        self.socket.note(event);
        let state = &mut *lock(&self.state);
        match state.turn {
            Turn::Poller => {
                state.room.as_ref().inspect(|room| room.prefetch());
                if let Poll::Ready(incoming) = self.read_on(state, Some(round)) {
                    state.turn = Turn::Left(Box::new(incoming));
                    self.socket.wake();
                }
            }
            Turn::Over => self.socket.wake(),
            Turn::Left(_) | Turn::Task => {}
        }
    }

    pub(super) fn give_up(&self) {
        lock(&self.state).turn = Turn::Left(Box::new(Err(Hangup(None))));
        self.socket.wake();
    }

    /// For the task, which by calling this again says that it has dealt with the last.
    pub(super) fn poll_next(&self, cx: &mut Context<'_>) -> Poll<Result<Incoming, Hangup>> {
        self.socket.attend(cx.waker());
        let state = &mut *lock(&self.state);
        if let Turn::Left(incoming) = std::mem::replace(&mut state.turn, Turn::Task) {
            return Poll::Ready(*incoming);
        }
        let incoming = self.read_on(state, None);
        if incoming.is_pending() {
            state.turn = Turn::Poller;
        }
        incoming
    }

    /// Throws away whatever still comes, until the socket has closed or failed.
    pub(super) fn poll_end(&self, cx: &mut Context<'_>) -> Poll<()> {
        self.socket.attend(cx.waker());
        lock(&self.state).turn = Turn::Over;
        if ready!(self.socket.read()).is_err() {
            return Poll::Ready(());
        }
        // One frame at a time, so that a flood cannot keep the thread.
        cx.waker().wake_by_ref();
        Poll::Pending
    }

    /// Until there is something for the task.
    fn read_on(&self, state: &mut State, mut round: Option<&mut Round>) -> Poll<Result<Incoming, Hangup>> {
        use ClientMessage::{Input, Keys, Ping};
        for _ in 0..FRAMES_AT_ONCE {
            let frame = ready!(self.socket.read());
            let (incoming, now) = (decode(frame)?, Instant::now());
            state.heard = true;
            if state.bucket.take(state.rate, weight(incoming.as_ref()), now - state.opened).is_err() {
                let refusal = ErrorCode::RateLimited.because("Too many messages in too short a time.");
                return Poll::Ready(Err(Hangup(Some(refusal))));
            }
            let Some(incoming) = incoming else { continue };
            self.received.increment(1);
            match (incoming, &mut state.room) {
                (Incoming::Message(message @ (Input(_) | Keys { .. })), Some(room)) => {
                    if let Some(message) = room.serve_if_free(message, round.as_deref_mut()) {
                        return Poll::Ready(Ok(Incoming::Message(message)));
                    }
                }
                (Incoming::Message(Ping { at }), Some(_)) => self.send(&ServerMessage::Pong { at })?,
                (incoming, _) => return Poll::Ready(Ok(incoming)),
            }
        }
        // No event will announce what is left, so the task reads on.
        self.socket.wake();
        Poll::Pending
    }
}

/// Gives `None` for a frame that is only a sign of life.
fn decode(frame: Result<Message, Error>) -> Result<Option<Incoming>, Hangup> {
    let fatal = |refusal| Err(Hangup(Some(refusal)));
    match frame {
        Ok(Message::Text(text)) => {
            Ok(Some(ClientMessage::decode(&text).map_or_else(Incoming::Unreadable, Incoming::Message)))
        }
        Ok(Message::Binary(_)) => {
            Ok(Some(Incoming::Unreadable(ErrorCode::BadMessage.because("Messages are JSON in text frames."))))
        }
        Ok(Message::Ping(_) | Message::Pong(_) | Message::Frame(_)) => Ok(None),
        Err(Error::Capacity(_)) => fatal(
            ErrorCode::MessageTooLarge.because(format!("A message may have {MAX_MESSAGE_BYTES} bytes.")),
        ),
        Err(Error::Utf8(_)) => fatal(ErrorCode::BadMessage.because("A text frame must be UTF-8.")),
        Ok(Message::Close(_)) | Err(_) => Err(Hangup(None)),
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
