//! A WebSocket that never waits, and that any thread may write to.
//!
//! What the kernel does not take at once stays in a backlog, and goes out when a poller reports room for it.

use std::io::{self, Read, Write};
use std::sync::{Arc, Mutex};
use std::task::{Poll, Waker};
use std::time::Instant;

use mio::net::TcpStream;
use stackfeud_shared::protocol::MAX_MESSAGE_BYTES;
use tungstenite::error::CapacityError;
use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tungstenite::{Error, Message, WebSocket};

use super::arena::lock;

/// Messages that can wait for one connection. One more, and it is dropped.
pub(super) const BACKLOG: usize = 512;
/// Zeroed on every read, so no larger than the messages of play need.
const READ_BYTES: usize = 256;
/// For one message with its framing. Empty fragments add nothing to its size, and could otherwise go on for ever.
const MAX_FRAMED_BYTES: usize = 2 * MAX_MESSAGE_BYTES;

pub(super) struct Socket(Mutex<State>);

/// The socket has failed or fallen too far behind. Its task will find that out too.
pub(super) struct Broken;

/// One pass of a poller over the sockets that have news.
pub(super) struct Round {
    pub(super) due: Instant,
    /// Written to together at the end, which costs less than a write after each message.
    pub(super) unflushed: Vec<Arc<Socket>>,
}

struct State {
    frames: WebSocket<Stream>,
    /// Messages queued since the backlog was last empty.
    backlog: usize,
    /// How often it has been emptied.
    drained: u64,
    broken: bool,
    /// The one visit to a room that may write.
    visit: u64,
    task: Waker,
}

impl Socket {
    /// `unread` came in with the request for the upgrade.
    pub(super) fn new(tcp: TcpStream, unread: Vec<u8>) -> Socket {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BYTES)
            .max_message_size(Some(MAX_MESSAGE_BYTES))
            .max_frame_size(Some(MAX_MESSAGE_BYTES));
        let stream = Stream { tcp, readable: true, ending: false, unframed: 0 };
        let frames = WebSocket::from_partially_read(stream, unread, Role::Server, Some(config));
        let task = Waker::noop().clone();
        Socket(Mutex::new(State { frames, backlog: 0, drained: 0, broken: false, visit: 0, task }))
    }

    pub(super) fn with_stream<T>(&self, work: impl FnOnce(&mut TcpStream) -> T) -> T {
        work(&mut lock(&self.0).frames.get_mut().tcp)
    }

    /// A poller has news of the socket.
    pub(super) fn note(&self, event: &mio::event::Event) {
        let state = &mut *lock(&self.0);
        let stream = state.frames.get_mut();
        stream.ending |= event.is_read_closed() || event.is_error();
        stream.readable |= event.is_readable() || stream.ending;
        state.flush();
    }

    /// The connection's task is about to wait. It sends what was left to it by [`wake`](Self::wake).
    pub(super) fn attend(&self, task: &Waker) {
        let state = &mut *lock(&self.0);
        state.task.clone_from(task);
        state.flush();
    }

    pub(super) fn wake(&self) {
        lock(&self.0).task.wake_by_ref();
    }

    pub(super) fn read(&self) -> Poll<Result<Message, Error>> {
        let state = &mut *lock(&self.0);
        if state.broken {
            return Poll::Ready(Err(Error::AlreadyClosed));
        }
        let read = state.frames.read();
        let unframed = &mut state.frames.get_mut().unframed;
        if *unframed > MAX_FRAMED_BYTES {
            let too_long = CapacityError::MessageTooLong { size: *unframed, max_size: MAX_FRAMED_BYTES };
            return Poll::Ready(Err(too_long.into()));
        }
        if read.as_ref().is_err_and(would_block) {
            return Poll::Pending;
        }
        *unframed = 0;
        if let Ok(Message::Ping(_)) = read {
            // Its answer has been queued.
            state.count_queued();
            state.flush();
        }
        Poll::Ready(read)
    }

    /// Sends what is the connection's own to say, behind whatever its room has queued.
    pub(super) fn send(&self, message: Message) -> Result<(), Broken> {
        let state = &mut *lock(&self.0);
        state.queue(message);
        state.flush();
        if state.broken { Err(Broken) } else { Ok(()) }
    }

    /// Begins the closing handshake, or answers the client's.
    pub(super) fn close(&self, code: CloseCode) {
        let state = &mut *lock(&self.0);
        let _ = state.frames.close(Some(CloseFrame { code, reason: Default::default() }));
        state.count_queued();
    }

    /// Silences every earlier visit, and gives the number to [`queue`](Self::queue) with.
    pub(super) fn begin_visit(&self) -> u64 {
        let state = &mut *lock(&self.0);
        state.visit += 1;
        state.visit
    }

    /// The message waits for [`flush`](Self::flush) or [`wake`](Self::wake), so that several share a system call.
    pub(super) fn queue(&self, visit: u64, message: Message) -> Result<(), Broken> {
        let state = &mut *lock(&self.0);
        if visit == state.visit {
            state.queue(message);
        }
        if state.broken { Err(Broken) } else { Ok(()) }
    }

    pub(super) fn flush(&self) {
        let state = &mut *lock(&self.0);
        state.flush();
        if state.broken {
            state.task.wake_by_ref();
        }
    }

    /// While there is a backlog: a number that stays the same until it has gone.
    pub(super) fn blockage(&self) -> Option<u64> {
        let state = lock(&self.0);
        (state.backlog > 0).then_some(state.drained)
    }
}

impl State {
    fn queue(&mut self, message: Message) {
        self.count_queued();
        if !self.broken {
            self.broken = self.frames.write(message).is_err_and(|error| !would_block(&error));
        }
    }

    fn count_queued(&mut self) {
        self.backlog += 1;
        self.broken |= self.backlog > BACKLOG;
    }

    fn flush(&mut self) {
        if self.backlog == 0 || self.broken {
            return;
        }
        match self.frames.flush() {
            Ok(()) => (self.backlog, self.drained) = (0, self.drained + 1),
            Err(error) => self.broken = !would_block(&error),
        }
    }
}

fn would_block(error: &Error) -> bool {
    matches!(error, Error::Io(error) if error.kind() == io::ErrorKind::WouldBlock)
}

/// Asks the kernel for data only when there can be some.
struct Stream {
    tcp: TcpStream,
    readable: bool,
    /// The peer has closed its side. No later event will say so again.
    ending: bool,
    /// Bytes read since the last whole message.
    unframed: usize,
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !self.readable || self.unframed > MAX_FRAMED_BYTES {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        let read = self.tcp.read(buffer);
        self.readable = match read {
            // On Linux a short read has taken everything, and more will bring an event: see epoll(7).
            Ok(bytes) => bytes == buffer.len() || self.ending || cfg!(not(target_os = "linux")),
            Err(_) => false,
        };
        read.inspect(|bytes| self.unframed += bytes)
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.tcp.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests;
