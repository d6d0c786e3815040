//! Runs a room: one task serves its queue and its alarm, and a poller may take a turn in that task's place.

mod handle;
mod outbox;
mod punctuality;
mod saving;
#[cfg(test)]
mod tests;
mod turn;

use std::future::poll_fn;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use futures_util::FutureExt;
use stackfeud_shared::Mode;
use stackfeud_shared::protocol::{ClientMessage, ErrorCode, RoomCode};
use tokio::sync::mpsc;

pub(super) use self::handle::{Request, RoomHandle, Shortcut};
pub(super) use self::outbox::{Dismissal, Route};
use self::turn::Driver;
use super::Arena;
use super::arena::lock;
use super::connection::store_refusal;
use super::room::Purpose;
use crate::limits::{Network, Share};
use crate::store::Day;

struct Shared {
    /// Requests sent to the inbox and not yet served. Nothing may overtake them.
    queued: AtomicUsize,
    /// Poisoned by a panic, after which the room is only dropped: so nobody sees it half-changed.
    driver: Mutex<Driver>,
}

/// The room closes by itself, and then leaves the arena and gives back its `share`.
pub(super) fn spawn(arena: Arc<Arena>, code: RoomCode, purpose: Purpose, share: Share) -> RoomHandle {
    let (sender, mut inbox) = mpsc::channel(handle::INBOX);
    let is_daily = matches!(purpose, Purpose::Solo(Mode::Daily));
    let shared = Shared::new(&arena, code.clone(), sender.clone(), purpose, share.network());
    let handle = RoomHandle { code: code.clone(), inbox: sender, shared: Arc::downgrade(&shared) };
    tokio::spawn(async move {
        let ending = AssertUnwindSafe(shared.run(&arena, &mut inbox, is_daily)).catch_unwind().await;
        if !matches!(ending, Ok(Some(()))) {
            tracing::error!(room = %code, "a room has failed and is closed; other rooms play on");
            metrics::counter!("stackfeud_room_failures_total").increment(1);
            let reason =
                ErrorCode::Internal.because("This room has closed because of a fault in the server.");
            lock(&shared.driver).dismiss_all(&reason);
        }
        arena.forget_room(&code);
        drop(share);
    });
    handle
}

impl Shared {
    fn new(
        arena: &Arc<Arena>,
        code: RoomCode,
        inbox: mpsc::Sender<Request>,
        purpose: Purpose,
        maker: Option<Network>,
    ) -> Arc<Shared> {
        Arc::new_cyclic(|shared| {
            let handle = RoomHandle { code, inbox, shared: shared.clone() };
            let driver = Driver::new(Arc::clone(arena), handle, purpose, maker);
            Shared { queued: AtomicUsize::new(0), driver: Mutex::new(driver) }
        })
    }

    /// Until the room closes. Gives `None` if it panicked in a poller's turn.
    async fn run(&self, arena: &Arena, inbox: &mut mpsc::Receiver<Request>, is_daily: bool) -> Option<()> {
        let mut seeded = None;
        while !self.driver.lock().ok()?.is_closed() {
            let mut request = tokio::select! {
                biased;
                request = inbox.recv() => request,
                () = poll_fn(|cx| lock(&self.driver).poll_alarm(cx)) => None,
            };
            let served = usize::from(request.is_some());
            if let Some(Request::Message(id, ClientMessage::Ready | ClientMessage::Restart)) = request
                && let Some(today) = is_daily.then(Day::today).filter(|&today| seeded != Some(today))
            {
                // Boxed, since few rooms ever need this large future.
                match Box::pin(arena.store.daily_seed(today)).await {
                    Ok(seed) => self.driver.lock().ok()?.set_daily_seed(*seeded.insert(today), seed),
                    Err(error) => {
                        self.driver.lock().ok()?.refuse(id, store_refusal(error));
                        request = None;
                    }
                }
            }
            self.driver.lock().ok()?.take_turn(request, None);
            self.queued.fetch_sub(served, Ordering::Release);
        }
        Some(())
    }

    fn borrow_if_free(&self, turn: impl FnOnce(&mut Driver)) {
        if self.queued.load(Ordering::Acquire) == 0
            && let Ok(mut driver) = self.driver.try_lock()
            && catch_unwind(AssertUnwindSafe(move || turn(&mut driver))).is_err()
        {
            lock(&self.driver).ring_alarm();
        }
    }
}
