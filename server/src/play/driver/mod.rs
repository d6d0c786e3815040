//! The task that drives one room: it feeds it requests and the time, and carries out what it asks for.

mod handle;
mod saving;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::net::IpAddr;
use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use rand::RngExt;
use stackfeud_shared::Mode;
use stackfeud_shared::protocol::{ClientMessage, ErrorCode, Refusal, RoomCode, ServerMessage};
use stackfeud_shared::time::TICKS_PER_SECOND;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};
use tokio_util::task::task_tracker::TaskTrackerToken;

pub(super) use self::handle::{Delivery, Request, RoomHandle};
use super::gauges::count_refusal;
use super::quota::Share;
use super::room::{ConnectionId, Output, Purpose, Room, TICK};
use super::{Arena, bots};
use crate::store::Day;

struct Driver {
    arena: Arc<Arena>,
    handle: RoomHandle,
    room: Room,
    /// Whom the room, and any bot in it, counts against.
    maker: Option<IpAddr>,
    opened: Instant,
    outboxes: HashMap<ConnectionId, mpsc::Sender<Delivery>>,
    is_daily: bool,
    /// The day whose seed the room has.
    day: Option<Day>,
    /// Held during a match, so that a stopping server waits for it.
    busy: Option<TaskTrackerToken>,
}

/// The room closes by itself, and then leaves the arena and gives back its `share`.
pub(super) fn spawn(arena: Arc<Arena>, code: RoomCode, purpose: Purpose, share: Share) -> RoomHandle {
    let (sender, mut inbox) = mpsc::channel(handle::INBOX);
    let handle = RoomHandle { code: code.clone(), inbox: sender, bell: Arc::default() };
    let mut driver = Driver {
        is_daily: matches!(purpose, Purpose::Solo(Mode::Daily)),
        room: Room::new(code, purpose, arena.limits, rand::rng().random(), Duration::ZERO),
        maker: share.network(),
        arena,
        handle: handle.clone(),
        opened: Instant::now(),
        outboxes: HashMap::new(),
        day: None,
        busy: None,
    };
    tokio::spawn(async move {
        // After a panic the room is only dropped, so its state cannot be seen half-changed.
        if AssertUnwindSafe(driver.run(&mut inbox)).catch_unwind().await.is_err() {
            tracing::error!(room = %driver.handle.code, "a room has failed and is closed; other rooms play on");
            metrics::counter!("stackfeud_room_failures_total").increment(1);
            let reason =
                ErrorCode::Internal.because("This room has closed because of a fault in the server.");
            for outbox in driver.outboxes.values() {
                let _ = outbox.try_send(Delivery::Dismissed(Some(Box::new(reason.clone()))));
            }
        }
        driver.arena.forget_room(&driver.handle.code);
        drop(share);
    });
    handle
}

impl Driver {
    async fn run(&mut self, inbox: &mut mpsc::Receiver<Request>) {
        let mut alarm = pin!(sleep_until(self.opened));
        let mut now = Duration::ZERO;
        while !self.room.is_closed() {
            let due = self.room.next_wake().unwrap_or(now + Duration::from_hours(1));
            if alarm.deadline() != self.opened + due {
                alarm.as_mut().reset(self.opened + due);
            }
            let mut first = None;
            if self.room.is_ticking(now) {
                // Waking costs more than running the boards does, so most input waits for the next diffs.
                tokio::select! {
                    biased;
                    () = alarm.as_mut() => {}
                    () = self.handle.bell.notified(), if self.room.is_dozing(now) => {}
                }
                let asleep_since = std::mem::replace(&mut now, self.opened.elapsed());
                self.measure_ticks(asleep_since, due, now);
            } else {
                tokio::select! {
                    request = inbox.recv() => first = request,
                    () = alarm.as_mut() => {}
                }
                now = self.opened.elapsed();
            }

            let waiting = std::iter::from_fn(|| inbox.try_recv().ok());
            for request in first.into_iter().chain(waiting).take(handle::INBOX) {
                if let Request::Message(id, ClientMessage::Ready | ClientMessage::Restart) = request
                    && self.is_daily
                {
                    // Boxed, since few rooms ever need this large future.
                    let fetched = Box::pin(self.fetch_daily_seed()).await;
                    now = self.opened.elapsed();
                    if let Err(refusal) = fetched {
                        self.refuse(id, refusal, now);
                        continue;
                    }
                }
                self.serve(request, now);
            }
            self.room.advance(now);
            self.carry_out(now);
            if self.room.is_busy() != self.busy.is_some() {
                self.busy = self.room.is_busy().then(|| self.arena.matches.token());
            }
        }
    }

    fn serve(&mut self, request: Request, now: Duration) {
        match request {
            Request::Join { arrival, outbox, reply } => {
                let id = arrival.id;
                // What is still owed to this connection from an earlier visit must not reach its new outbox.
                self.carry_out(now);
                let joined = self.room.join(*arrival, now);
                if joined.is_ok() {
                    self.outboxes.insert(id, outbox);
                }
                let _ = reply.send(joined);
            }
            Request::Message(id, message) => {
                if let Err(refusal) = self.room.handle(id, message, now) {
                    self.refuse(id, refusal, now);
                }
            }
            Request::Disconnect(id) => {
                self.outboxes.remove(&id);
                self.room.disconnect(id, now);
            }
            Request::Identity(id, identity) => self.room.update_identity(id, *identity),
            Request::Stored(result, outcomes) => self.room.stored(*result, outcomes.as_deref()),
            Request::Drain => self.room.drain(now),
            Request::Stop => self.room.stop(now),
            #[cfg(test)]
            Request::Run(code) => code(),
        }
    }

    fn carry_out(&mut self, now: Duration) {
        // Carrying out an output can give the room more to say.
        while let Some(output) = self.room.poll_output() {
            match output {
                Output::Send(id, text) => self.deliver(id, Delivery::Text(text), now),
                Output::Dismiss(id, reason) => {
                    self.deliver(id, Delivery::Dismissed(reason.map(Box::new)), now);
                    self.outboxes.remove(&id);
                }
                Output::Save(finished) => saving::save(&self.arena, self.handle.clone(), *finished),
                Output::SeatBot { level, seat_token } => {
                    if let Err(refusal) =
                        bots::seat(&self.arena, self.handle.clone(), self.maker, level, seat_token.clone())
                    {
                        count_refusal(&refusal);
                        self.room.cancel_bot(&seat_token, refusal, now);
                    }
                }
                Output::List(listing) => self.arena.list_room(&self.handle.code, listing),
                Output::Corrected => self.arena.gauges.corrections.increment(1),
            }
        }
    }

    /// Never waits: a connection that cannot keep up is dropped, and may come back for its seat.
    fn deliver(&mut self, id: ConnectionId, delivery: Delivery, now: Duration) {
        if self.outboxes.get(&id).is_some_and(|outbox| outbox.try_send(delivery).is_err()) {
            self.outboxes.remove(&id);
            self.room.disconnect(id, now);
        }
    }

    fn refuse(&mut self, id: ConnectionId, refusal: Refusal, now: Duration) {
        count_refusal(&refusal);
        self.carry_out(now);
        self.deliver(id, Delivery::Text(ServerMessage::Error(refusal).encode().into()), now);
    }

    async fn fetch_daily_seed(&mut self) -> Result<(), Refusal> {
        let today = Day::today();
        if self.day != Some(today) {
            let seed = self.arena.store.daily_seed(today).await.map_err(super::connection::store_refusal)?;
            self.room.set_daily_seed(today, seed);
            self.day = Some(today);
        }
        Ok(())
    }

    /// Counts the ticks of a sleep. If it ended a whole tick late, none of them counts as run in time.
    fn measure_ticks(&self, asleep_since: Duration, due: Duration, now: Duration) {
        let gauges = &self.arena.gauges;
        let lateness = now.checked_sub(due);
        lateness.inspect(|&lateness| gauges.tick_lateness.record(lateness));
        let ticks = |at: Duration| (at * TICKS_PER_SECOND).as_secs();
        let counter = if lateness >= Some(TICK) { &gauges.ticks_skipped } else { &gauges.ticks };
        counter.increment(ticks(now) - ticks(asleep_since));
    }
}
