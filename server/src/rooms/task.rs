//! The task that owns one room: it gives the room its requests and the time, and carries out what the room asks for.

use std::panic::AssertUnwindSafe;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::Utf8Bytes;
use futures_util::FutureExt;
use metrics::Counter;
use rand::RngExt;
use stackfeud_room::{ConnectionId, Fixture, Memory, Message, Output, Room, RoomKind, RoomLimits};
use stackfeud_shared::Mode;
use stackfeud_shared::protocol::{ErrorCode, RoomCode};
use tokio::sync::mpsc;
use tokio::time::{Instant, Sleep, sleep};
use tokio_util::task::TaskTracker;
use tokio_util::task::task_tracker::TaskTrackerToken;

use super::activity::Activities;
use super::bots::Bots;
use super::cadence::CadenceSwitch;
use super::fixture::Reporter;
use super::handle::{RoomHandle, RoomRequest, new_connection_id};
use super::keeper::{Keeper, Remembered};
use super::lateness::{LatenessMeter, LatenessMetrics};
use super::onlookers::Onlookers;
use super::outbox::Outboxes;
use super::recent_chat::RecentChat;
use super::registry::Registry;
use super::saving::Results;
use crate::limits::Share;
use crate::refusals::{self, Refused};
use crate::store::{Day, Fate, Store, StoreError, now_ms};

/// What the task of every room uses.
pub(super) struct RoomServices {
    pub(super) limits: RoomLimits,
    pub(super) registry: Arc<Registry>,
    pub(super) activities: Activities,
    pub(super) keeper: Keeper,
    /// For the daily seed.
    pub(super) store: Store,
    pub(super) results: Results,
    pub(super) bots: Bots,
    pub(super) recent_chat: RecentChat,
    pub(super) cadence: CadenceSwitch,
    /// Counts the rooms that have a match under way.
    pub(super) matches: TaskTracker,
    pub(super) lateness: LatenessMetrics,
    pub(super) corrections: Counter,
}

struct RoomTask {
    services: Arc<RoomServices>,
    handle: RoomHandle,
    room: Room,
    /// Of the quota on rooms. Any bot in the room counts against the same network.
    share: Share,
    _match_share: Option<Share>,
    opened: Instant,
    outboxes: Outboxes,
    onlookers: Onlookers,
    is_daily: bool,
    seeded: Option<Day>,
    lateness: LatenessMeter,
    /// As the cadence switch last counted it.
    match_audience: usize,
    /// Held during a match, so that a stopping server waits for it.
    busy: Option<TaskTrackerToken>,
    /// As last written down.
    memory: Option<Arc<Memory>>,
    /// A room that was restored can be opened again until then, unless it is told to close.
    lapses_at: i64,
    /// For a tournament's match, until it is over.
    reporter: Option<Box<Reporter>>,
}

/// What a room is made from.
pub(super) enum Origin {
    New(RoomKind),
    Remembered(Box<Remembered>),
    /// With its share of the quota on tournaments' matches.
    Fixture(Box<Fixture>, Box<Reporter>, Share),
}

impl Origin {
    fn into_room(self, code: RoomCode, limits: RoomLimits) -> (Room, Option<(Box<Reporter>, Share)>) {
        let seed = rand::rng().random();
        match self {
            Origin::New(kind) => (Room::new(code, kind, limits, seed, Duration::ZERO), None),
            Origin::Fixture(fixture, reporter, share) => {
                (Room::for_fixture(code, *fixture, limits, seed, Duration::ZERO), Some((reporter, share)))
            }
            Origin::Remembered(remembered) => {
                let Remembered { memory, charter, lapses_at } = *remembered;
                let awaited_until = Duration::from_millis((lapses_at - now_ms()).max(0) as u64);
                let mut room = Room::restore(code, memory, awaited_until, limits, seed);
                charter.into_iter().for_each(|charter| room.set_charter(charter));
                (room, None)
            }
        }
    }
}

/// The room closes by itself, and then leaves the registry and gives back its `share`.
pub(super) fn spawn(services: Arc<RoomServices>, code: RoomCode, origin: Origin, share: Share) -> RoomHandle {
    let (handle, mut inbox) = RoomHandle::new(code.clone());
    let is_daily = matches!(&origin, Origin::New(kind) if kind.mode() == Mode::Daily);
    let (memory, lapses_at) = match &origin {
        Origin::Remembered(remembered) => (Some(Arc::new(remembered.memory.clone())), remembered.lapses_at),
        Origin::New(_) | Origin::Fixture(..) => (None, 0),
    };
    let (room, of_a_match) = origin.into_room(code, services.limits);
    let (reporter, match_share) = of_a_match.unzip();
    let mut task = Box::new(RoomTask {
        is_daily,
        lapses_at,
        room,
        reporter,
        services,
        handle: handle.clone(),
        share,
        _match_share: match_share,
        opened: Instant::now(),
        outboxes: Outboxes::default(),
        onlookers: Onlookers::new(&handle.code, new_connection_id()),
        seeded: None,
        lateness: LatenessMeter::default(),
        match_audience: 0,
        busy: None,
        memory,
    });
    tokio::spawn(async move {
        // After a panic the room may be half-changed, and is not used again.
        let failed = AssertUnwindSafe(task.run(&mut inbox)).catch_unwind().await.is_err();
        // Before it leaves the registry, so that whoever asks for it next finds this.
        if let Some(memory) = task.memory.take() {
            let waits = !failed && task.lapses_at > now_ms();
            let fate = if waits { Fate::LapsesAt(task.lapses_at) } else { Fate::Closed };
            task.services.keeper.note(&task.handle.code, memory, fate);
        }
        task.services.registry.remove(&task.handle.code);
        task.services.activities.remove(&task.onlookers.game_id);
        task.services.cadence.recount(task.match_audience, 0);
        if failed {
            tracing::error!(room = %task.handle.code, "a room has failed and is closed; other rooms play on");
            metrics::counter!("stackfeud_room_failures_total").increment(1);
            let reason =
                ErrorCode::Internal.because("This room has closed because of a fault in the server.");
            task.outboxes.dismiss_all(&reason);
        }
    });
    handle
}

impl RoomTask {
    async fn run(&mut self, inbox: &mut mpsc::Receiver<RoomRequest>) {
        let mut alarm = pin!(sleep(Duration::ZERO));
        while !self.room.is_closed() {
            // Every turn does whatever is due, so requests cannot starve the alarm.
            let mut request = tokio::select! {
                biased;
                request = inbox.recv() => request,
                () = &mut alarm => None,
            };
            if let Some(RoomRequest::Command(id, command, _)) = &request
                && self.is_daily
                && command.may_start_game()
                // Boxed, since few rooms ever need this large future.
                && let Err(error) = Box::pin(self.fetch_daily_seed()).await
            {
                self.refuse(*id, error.into(), self.opened.elapsed());
                request = None;
            }
            self.take_turn(request, alarm.as_mut());
        }
    }

    fn take_turn(&mut self, request: Option<RoomRequest>, alarm: Pin<&mut Sleep>) {
        let instant = Instant::now();
        let now = instant - self.opened;
        let due = match request {
            Some(RoomRequest::Command(_, _, sent)) => sent.min(alarm.deadline()),
            _ => alarm.deadline(),
        };
        if let Some(lateness) = instant.checked_duration_since(due) {
            self.lateness.note(lateness, now, &self.services.lateness);
        }

        self.room.set_cadence(self.services.cadence.cadence());
        if let Some(request) = request {
            self.serve(request, now);
        }
        self.room.advance(now);
        if let Some(reporter) = &self.reporter {
            reporter.follow(&mut self.room);
        }
        if let Some(memory) = self.room.poll_memory(now) {
            self.services.keeper.note(&self.handle.code, Arc::clone(&memory), Fate::Open);
            self.memory = Some(memory);
        }
        self.carry_out(now);

        self.onlookers.send_if_due(&mut self.room, now);
        if self.room.is_busy() != self.busy.is_some() {
            self.busy = self.room.is_busy().then(|| self.services.matches.token());
        }
        let audience = self.room.match_audience();
        self.services.cadence.recount(std::mem::replace(&mut self.match_audience, audience), audience);
        self.lateness.follow(self.room.is_ticking(now), now);
        let due = self.room.next_wake().into_iter().chain(self.onlookers.next_batch()).min();
        let wake = self.opened + due.unwrap_or(now + Duration::from_hours(1)).max(now);
        if wake != alarm.deadline() {
            alarm.reset(wake);
        }
    }

    async fn fetch_daily_seed(&mut self) -> Result<(), StoreError> {
        let time = now_ms();
        let day = self.services.store.calendar().day_of(time);
        if self.seeded != Some(day) {
            self.room.set_daily_seed(time, self.services.store.daily_seed(day).await?);
            self.seeded = Some(day);
        }
        Ok(())
    }

    fn serve(&mut self, request: RoomRequest, now: Duration) {
        match request {
            RoomRequest::Join(arrival, reply) => {
                let id = arrival.id;
                let _ = reply.send(self.room.join(*arrival, now).map(|()| self.outboxes.open(id)));
            }
            RoomRequest::Command(id, command, _) => {
                if let Err(refusal) = self.room.handle(id, command, now) {
                    self.refuse(id, refusal.into(), now);
                }
            }
            RoomRequest::LookOn(look) => self.onlookers.admit(look, now),
            RoomRequest::EndSession(id) => self.room.end_session(id),
            RoomRequest::Disconnect(id) => {
                self.outboxes.forget(id);
                self.room.disconnect(id, now);
            }
            RoomRequest::Identity(id, identity) => self.room.update_identity(id, *identity),
            RoomRequest::Stored(result) => self.room.stored(*result),
            RoomRequest::Charter(charter) => self.room.set_charter(*charter),
            RoomRequest::Close(reason) => {
                self.lapses_at = 0;
                self.room.close(&reason);
            }
            RoomRequest::ImposeName(given) => self.room.impose_name(given.0.as_str(), given.1.as_str()),
            RoomRequest::DeleteLine(line) => self.room.delete_line(line),
            RoomRequest::Summarise(reply) => drop(reply.send(self.room.summary())),
            RoomRequest::Drain => self.room.drain(now),
            RoomRequest::Stop => {
                // A tournament's match that is cut short is played again.
                self.reporter = None;
                self.room.stop(now);
            }
            RoomRequest::Wake => {}
            #[cfg(test)]
            RoomRequest::Run(code) => code(),
        }
    }

    /// The last arm is there only because `Output` may grow. The lint fails the build if it ever covers a variant.
    #[deny(clippy::wildcard_enum_match_arm)]
    fn carry_out(&mut self, now: Duration) {
        let mut roster_changed = false;
        // Carrying out an output can give the room more to say.
        while let Some(output) = self.room.poll_output() {
            match output {
                Output::Send(ids, message) => {
                    let text = Utf8Bytes::from(message.encode());
                    roster_changed |= matches!(message, Message::Roster(_));
                    if ids.contains(&self.onlookers.connection) {
                        self.onlookers.note(&message, &text, now);
                    }
                    ids.into_iter().for_each(|id| self.deliver(id, text.clone(), now));
                }
                Output::Dismiss(id, reason) => self.outboxes.dismiss(id, reason),
                Output::Save(finished) => {
                    let winners = self.room.table_winners(&finished);
                    self.services.results.save(
                        self.handle.clone(),
                        *finished,
                        &winners,
                        self.reporter.take(),
                    );
                }
                Output::Dodged(player) => self.services.results.note_dodge(&player),
                Output::SeatBot { level, seat_token, .. } => {
                    let (room, network) = (self.handle.clone(), self.share.network());
                    if let Err(refusal) = self.services.bots.seat(room, network, level, seat_token.clone()) {
                        refusals::count(&refusal);
                        self.room.cancel_bot(&seat_token, refusal, now);
                    }
                }
                Output::List(listing) => self.services.registry.list(&self.handle.code, listing),
                Output::Spoken(line) => self.services.recent_chat.note(&self.handle.code, line),
                Output::Corrected => self.services.corrections.increment(1),
                _ => {}
            }
        }
        if roster_changed {
            self.services.activities.set(&self.onlookers.game_id, &self.handle, self.room.activity());
        }
    }

    /// A connection that cannot keep up is dropped, and may come back for its seat.
    fn deliver(&mut self, id: ConnectionId, text: Utf8Bytes, now: Duration) {
        if self.outboxes.send(id, text).is_err() {
            self.room.disconnect(id, now);
        }
    }

    /// Sends the refusal after the room's pending messages.
    fn refuse(&mut self, id: ConnectionId, refused: Refused, now: Duration) {
        self.carry_out(now);
        self.deliver(id, refused.report().into(), now);
    }
}
