//! One turn of a room: a request and the time go in, and what the room asks for is carried out.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use rand::RngExt;
use stackfeud_shared::protocol::{Refusal, ServerMessage};
use tokio::time::{Instant, Sleep, sleep_until};
use tokio_util::task::task_tracker::TaskTrackerToken;
use tungstenite::Utf8Bytes;

use super::outbox::Outboxes;
use super::punctuality::Punctuality;
use super::{Request, RoomHandle, saving};
use crate::limits::Network;
use crate::play::footprint::Footprint;
use crate::play::gauges::count_refusal;
use crate::play::grid::round_down;
use crate::play::room::{ConnectionId, Output, Purpose, Room, TICK};
use crate::play::socket::Round;
use crate::play::{Arena, bots};
use crate::store::Day;

pub(super) struct Driver {
    arena: Arc<Arena>,
    handle: RoomHandle,
    room: Room,
    /// Whom the room, and any bot in it, counts against.
    maker: Option<Network>,
    opened: Instant,
    outboxes: Outboxes,
    /// Wakes the room's task by the time that the room is `due`. Whoever takes a turn sets it anew.
    alarm: Pin<Box<Sleep>>,
    rings: Duration,
    due: Duration,
    punctuality: Punctuality,
    /// Held during a match, so that a stopping server waits for it.
    busy: Option<TaskTrackerToken>,
}

impl Driver {
    pub(super) fn new(
        arena: Arc<Arena>,
        handle: RoomHandle,
        purpose: Purpose,
        maker: Option<Network>,
    ) -> Driver {
        let opened = Instant::now();
        Driver {
            room: Room::new(handle.code.clone(), purpose, arena.limits, rand::rng().random(), Duration::ZERO),
            outboxes: Outboxes::new(arena.gauges.messages_sent.clone()),
            arena,
            handle,
            maker,
            opened,
            alarm: Box::pin(sleep_until(opened)),
            rings: Duration::ZERO,
            due: Duration::ZERO,
            punctuality: Punctuality::default(),
            busy: None,
        }
    }

    pub(super) fn take_turn(&mut self, request: Option<Request>, round: Option<&mut Round>) {
        let instant = Instant::now();
        let now = instant - self.opened;
        let lateness = round.as_ref().map(|round| instant.into_std() - round.due);
        if let Some(lateness) = lateness.max(now.checked_sub(self.due)) {
            self.punctuality.note(lateness, now, &self.arena.gauges);
        }
        if let Some(request) = request {
            self.serve(request, now);
        }
        self.room.advance(now);
        self.carry_out(now);
        self.outboxes.flush(round);

        if self.room.is_busy() != self.busy.is_some() {
            self.busy = self.room.is_busy().then(|| self.arena.matches.token());
        }
        self.punctuality.follow(self.room.is_ticking(now), now);
        self.set_alarm(now);
    }

    fn set_alarm(&mut self, now: Duration) {
        let due = match self.room.is_closed() {
            true => now,
            false => self.room.next_wake().unwrap_or(now + Duration::from_hours(1)).max(now),
        };
        if due == self.due && now < self.rings {
            return;
        }
        let exact = self.opened + due;
        // Input nearly always comes before a distant alarm. If it does not, the alarm rings early and is set again.
        let rings = if due > now + TICK { round_down(exact, TICK) } else { exact };
        (self.due, self.rings) = (due, rings - self.opened);
        self.alarm.as_mut().reset(rings);
    }

    /// Notes what a turn for this connection's input uses, outside the driver itself.
    pub(super) fn trace(&self, id: ConnectionId, footprint: &mut Footprint) {
        self.room.trace(id, footprint);
        footprint.add::<Sleep>(&self.alarm);
        self.outboxes.trace(footprint);
    }

    pub(super) fn poll_alarm(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        self.alarm.as_mut().poll(cx)
    }

    pub(super) fn ring_alarm(&mut self) {
        self.alarm.as_mut().reset(self.opened);
    }

    pub(super) fn is_closed(&self) -> bool {
        self.room.is_closed()
    }

    pub(super) fn set_daily_seed(&mut self, day: Day, seed: [u8; 32]) {
        self.room.set_daily_seed(day, seed);
    }

    /// It goes out at the end of the turn.
    pub(super) fn refuse(&mut self, id: ConnectionId, refusal: Refusal) {
        let now = self.opened.elapsed();
        self.refuse_at(id, refusal, now);
    }

    pub(super) fn dismiss_all(&mut self, reason: &Refusal) {
        self.outboxes.dismiss_all(reason);
    }

    fn serve(&mut self, request: Request, now: Duration) {
        match request {
            Request::Join { arrival, route, reply } => {
                let id = arrival.id;
                let _ = reply.send(self.room.join(*arrival, now).map(|()| self.outboxes.open(id, route)));
            }
            Request::Message(id, message) => {
                if let Err(refusal) = self.room.handle(id, message, now) {
                    self.refuse_at(id, refusal, now);
                }
            }
            Request::Disconnect(id) => {
                self.outboxes.forget(id);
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
                Output::Send(id, text) => self.deliver(id, text, now),
                Output::Dismiss(id, reason) => self.outboxes.dismiss(id, reason),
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

    /// A connection that cannot keep up is dropped, and may come back for its seat.
    fn deliver(&mut self, id: ConnectionId, text: Utf8Bytes, now: Duration) {
        if self.outboxes.send(id, text).is_err() {
            self.room.disconnect(id, now);
        }
    }

    fn refuse_at(&mut self, id: ConnectionId, refusal: Refusal, now: Duration) {
        count_refusal(&refusal);
        self.carry_out(now);
        self.deliver(id, ServerMessage::Error(refusal).encode().into(), now);
    }
}
