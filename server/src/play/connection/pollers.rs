//! The threads that read the sockets: one for each core, each going round its own share.
//!
//! Being woken costs more than serving a message does, and leaves the caches cold. So a busy poller lets news
//! gather between two rounds.

use std::io;
use std::num::NonZero;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use mio::{Events, Interest, Poll, Registry, Token, Waker};
use slab::Slab;
use tokio::runtime::Handle;

use super::reader::Reader;
use crate::play::arena::lock;
use crate::play::footprint::prefetch;
use crate::play::socket::{Round, Socket};

/// With fewer messages a second than this, from about 90 players, a core has time to spare and nobody waits.
const BUSY: f64 = 1000.0;
/// A busy poller waits for about this many sockets to have news, but for less than a tick.
const GOOD_ROUND: f64 = 64.0;
const LONGEST_WAIT: Duration = Duration::from_millis(12);
/// With this many sockets in a round, the next follows at once.
const MOST_IN_A_ROUND: usize = 256;
const STOP: Token = Token(usize::MAX);

pub(in crate::play) struct Pollers {
    shares: Vec<Arc<Share>>,
    next: AtomicUsize,
}

struct Share {
    registry: Registry,
    stop: Waker,
    readers: Mutex<Slab<Arc<Reader>>>,
}

/// The socket is polled until this is dropped.
pub(super) struct Watch {
    share: Arc<Share>,
    key: usize,
}

impl Pollers {
    pub(in crate::play) fn start() -> io::Result<Pollers> {
        let mut pollers = Pollers { shares: Vec::new(), next: AtomicUsize::new(0) };
        for _ in 0..thread::available_parallelism().map_or(1, NonZero::get) {
            let poll = Poll::new()?;
            let (registry, stop) = (poll.registry().try_clone()?, Waker::new(poll.registry(), STOP)?);
            let share = Arc::new(Share { registry, stop, readers: Mutex::default() });
            pollers.shares.push(Arc::clone(&share));
            let runtime = Handle::current();
            thread::Builder::new().name("poller".into()).spawn(move || {
                // A room that is run here sets its alarm, and starts the task that saves its result.
                let _runtime = runtime.enter();
                go_round(poll, &share);
            })?;
        }
        Ok(pollers)
    }

    pub(super) fn watch(&self, reader: &Arc<Reader>) -> io::Result<Watch> {
        let share = &self.shares[self.next.fetch_add(1, Ordering::Relaxed) % self.shares.len()];
        let watch = Watch { share: Arc::clone(share), key: lock(&share.readers).insert(Arc::clone(reader)) };
        let interest = Interest::READABLE | Interest::WRITABLE;
        reader.socket().with_stream(|stream| share.registry.register(stream, Token(watch.key), interest))?;
        Ok(watch)
    }
}

impl Drop for Pollers {
    fn drop(&mut self) {
        for share in &self.shares {
            let _ = share.stop.wake();
        }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let reader = lock(&self.share.readers).remove(self.key);
        let _ = reader.socket().with_stream(|stream| self.share.registry.deregister(stream));
    }
}

fn go_round(mut poll: Poll, share: &Share) {
    let (mut events, mut readers) = (Events::with_capacity(MOST_IN_A_ROUND), Vec::new());
    let mut round = Round { due: Instant::now(), unflushed: Vec::new() };
    let mut traffic = Traffic { per_second: 0.0, at: round.due };
    loop {
        // The one error that is not a bug of ours is a signal, which leaves no events.
        let _ = poll.poll(&mut events, Some(Duration::ZERO));
        if events.is_empty() {
            let _ = poll.poll(&mut events, None);
            round.due = Instant::now();
        }
        let began = Instant::now();
        if events.iter().any(|event| event.token() == STOP) {
            return;
        }
        {
            let all = lock(&share.readers);
            readers.extend(events.iter().map(|event| all.get(event.token().0).cloned()));
        }
        let count = readers.len();
        for (index, (event, reader)) in events.iter().zip(&readers).enumerate() {
            prefetch_next(&readers[index + 1..]);
            if let Some(reader) = reader
                && catch_unwind(AssertUnwindSafe(|| reader.serve(event, &mut round))).is_err()
            {
                reader.give_up();
            }
        }
        readers.clear();
        round.unflushed.drain(..).for_each(|socket| socket.flush());
        traffic.note(count, began);
        if count < MOST_IN_A_ROUND {
            round.due = began + traffic.wait();
            thread::sleep(round.due.saturating_duration_since(Instant::now()));
        }
    }
}

/// A reader is loaded two turns ahead, so that its socket can be found one turn ahead.
fn prefetch_next(readers: &[Option<Arc<Reader>>]) {
    let mut readers = readers.iter().flatten();
    readers.next().inspect(|next| prefetch::<Socket>(next.socket()));
    readers.next().inspect(|after| prefetch::<Reader>(after));
}

/// How many sockets a second have had news, over about the last half second.
struct Traffic {
    per_second: f64,
    at: Instant,
}

impl Traffic {
    fn note(&mut self, sockets: usize, now: Instant) {
        const SPAN: f64 = 0.5;
        let since = (now - std::mem::replace(&mut self.at, now)).as_secs_f64();
        self.per_second = self.per_second * (1.0 - since / SPAN).max(0.0) + sockets as f64 / SPAN;
    }

    /// From the start of one round to the next.
    fn wait(&self) -> Duration {
        match self.per_second {
            ..BUSY => Duration::ZERO,
            rate => Duration::from_secs_f64(GOOD_ROUND / rate).min(LONGEST_WAIT),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_busy_poller_waits_and_the_busier_it_is_the_less() {
        let mut traffic = Traffic { per_second: 0.0, at: Instant::now() };
        let waits = [20, 800, 2_000, 8_000, 32_000, 20].map(|per_second| {
            for _ in 0..5 * per_second {
                traffic.note(1, traffic.at + Duration::from_secs(1) / per_second);
            }
            (traffic.wait().as_secs_f64() * 1000.0).round()
        });
        assert_eq!(waits, [0.0, 0.0, 12.0, 8.0, 2.0, 0.0]);
    }
}
