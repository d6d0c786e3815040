//! The task that runs one tournament: it keeps a room open for each match that is due, and the clocks that go with them.
//! It holds nothing that cannot be made again from the store, so any node can take its place at any moment.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use stackfeud_room::{Contender, Fixture, FixtureLabel, FixtureStage};
use stackfeud_tournament::{Attempt, EntrantId, Format, Match, Phase, Presence, Status};
use tokio::sync::{Notify, OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, timeout};

use crate::people::People;
use crate::rooms::{FixtureRoom, Rooms};
use crate::store::{
    Draft, LiveMatch, LiveState, Store, StoredTournament, TournamentError, TournamentId, now_ms,
};

const TURN_EVERY: Duration = Duration::from_millis(200);
/// For renames, bans and deletions, which do not change the tournament itself.
const REREAD_EVERY: Duration = Duration::from_secs(2);
/// A held match is called after this long, so that an organiser who has gone blocks nothing.
const HOLD_MS: i64 = 10 * 60_000;
/// So that one tournament does not take all of the node's.
const BOT_MATCHES: usize = 4;

pub(super) struct RunnerServices {
    pub(super) store: Store,
    pub(super) rooms: Arc<Rooms>,
    pub(super) people: Arc<People>,
    /// Names this process in a tournament's row.
    pub(super) instance: String,
    pub(super) bot_matches: Arc<Semaphore>,
    /// Has the supervisor look at once.
    pub(super) changed: Notify,
}

struct Runner {
    services: Arc<RunnerServices>,
    id: TournamentId,
    stored: StoredTournament,
    read_at: Instant,
    slots: BTreeMap<Attempt, Slot>,
    published: Vec<LiveMatch>,
    /// The last turn failed. Players may not have heard their calls, so the clocks start anew.
    interrupted: bool,
}

/// A match that is due.
struct Slot {
    players: [EntrantId; 2],
    /// As the API calls them. A guest who signs in gets another.
    keys: [String; 2],
    /// When its clock started.
    since: i64,
    /// `None` while it is held.
    room: Option<FixtureRoom>,
    bot_match: Option<OwnedSemaphorePermit>,
}

/// What the clocks and the rooms ask of the tournament.
enum Ruling {
    PassTime,
    EndHold(Attempt),
    TimeOut(Attempt, [Presence; 2]),
    Cancel(Attempt),
    Pair(Vec<[EntrantId; 2]>),
}

impl Slot {
    fn stage(&self) -> FixtureStage {
        self.room.as_ref().map_or(FixtureStage::Waiting, |room| room.report().stage)
    }

    fn has_begun(&self) -> bool {
        self.stage() != FixtureStage::Waiting
    }
}

/// Until the tournament has finished, another node has it, or this server is stopping and its matches are over.
/// `wake` says that it has changed in the store.
pub(super) async fn run(services: Arc<RunnerServices>, id: TournamentId, wake: Arc<Notify>) {
    // If this fails, the supervisor tries again.
    let Ok(Some(stored)) = services.store.tournament(&id).await else { return };
    let (slots, published) = (BTreeMap::new(), Vec::new());
    let mut runner =
        Runner { services, id, stored, read_at: Instant::now(), slots, published, interrupted: false };
    let mut changed = false;
    loop {
        runner.interrupted = match runner.take_turn(changed).await {
            Ok(()) => false,
            Err(TournamentError::Store(_)) => true,
            Err(_) => break,
        };
        changed = timeout(TURN_EVERY, wake.notified()).await.is_ok();
    }
    runner.services.changed.notify_one();
}

impl Runner {
    async fn take_turn(&mut self, changed: bool) -> Result<(), TournamentError> {
        let services = Arc::clone(&self.services);
        // Before reading, so that what is read has their results.
        let done = self.slots.iter().filter(|(_, slot)| slot.room.as_ref().is_some_and(FixtureRoom::is_done));
        let done: Vec<_> = done.map(|(&attempt, _)| attempt).collect();
        if changed || self.interrupted || !done.is_empty() || self.read_at.elapsed() >= REREAD_EVERY {
            self.stored = services.store.tournament(&self.id).await?.ok_or(TournamentError::NotFound)?;
            self.read_at = Instant::now();
        }
        if self.stored.runner.as_ref() != Some(&services.instance) {
            return Err(TournamentError::NotRunner);
        }
        self.slots.retain(|attempt, _| !done.contains(attempt));
        if self.interrupted {
            self.slots.values_mut().for_each(|slot| slot.since = now_ms());
        }

        let is_stopping = services.rooms.grace_left().is_some();
        self.close_rooms(is_stopping);
        if is_stopping && self.slots.is_empty() {
            services.store.hand_over_tournament(&self.id, Some(&services.instance), None).await?;
            return Err(TournamentError::NotRunner);
        } else if !is_stopping {
            self.wait_for_bots(now_ms());
            self.rule(self.rulings(now_ms())).await?;
            self.close_rooms(false);
            self.open_rooms(now_ms());
        }
        self.publish().await
    }

    /// It is nobody's fault that the server has no bot to spare, so such a match gets its time anew. One between two
    /// bots is called anew too, or else matches with one bot each could wait for each other.
    fn wait_for_bots(&mut self, now: i64) {
        let late = self.slots.iter().filter(|&(&attempt, slot)| {
            slot.room.is_some()
                && self.deadline(attempt, slot) <= now
                && self.lacks_bot(slot, self.seats(slot))
        });
        for attempt in late.map(|(&attempt, _)| attempt).collect::<Vec<_>>() {
            if let Some(slot) = self.slots.remove(&attempt).filter(|slot| slot.bot_match.is_none()) {
                self.slots.insert(attempt, Slot { since: now, ..slot });
            }
        }
    }

    fn lacks_bot(&self, slot: &Slot, seats: [Presence; 2]) -> bool {
        (0..2).any(|side| self.is_bot(slot.players[side]) && seats[side] != Presence::Ready)
    }

    fn is_bot(&self, entrant: EntrantId) -> bool {
        self.stored.people.get(entrant).bot_level.is_some()
    }

    fn rulings(&self, now: i64) -> Vec<Ruling> {
        let tournament = &self.stored.tournament;
        let is_arena = tournament.plan().format == Format::Arena;
        let mut rulings = Vec::new();
        // An arena closes only once the games that ended in time are in the store.
        let awaits_results =
            is_arena && self.slots.values().any(|slot| matches!(slot.stage(), FixtureStage::Over { .. }));
        if tournament.next_deadline().is_some_and(|at| at <= now) && !awaits_results {
            rulings.push(Ruling::PassTime);
        }
        for (attempt, game) in tournament.due() {
            let slot = self.slots.get(&attempt);
            if slot.is_some_and(Slot::has_begun) {
                continue;
            }
            if is_arena && !game.players.into_iter().flatten().all(|player| self.is_there(player)) {
                rulings.push(Ruling::Cancel(attempt));
            } else if let Some(slot) = slot.filter(|slot| self.deadline(attempt, slot) <= now) {
                let seats = self.seats(slot);
                if slot.room.is_none() {
                    rulings.push(Ruling::EndHold(attempt));
                } else if !self.lacks_bot(slot, seats) {
                    rulings.push(Ruling::TimeOut(attempt, seats));
                }
            }
        }
        let pairs = tournament.arena_pairs(|player| self.is_there(player), now);
        rulings.extend((!pairs.is_empty()).then_some(Ruling::Pair(pairs)));
        rulings
    }

    async fn rule(&mut self, rulings: Vec<Ruling>) -> Result<(), TournamentError> {
        // Any change takes out the entrants who are gone.
        if rulings.is_empty() && !self.stored.has_lost_entrants() {
            return Ok(());
        }
        let instance = self.services.instance.clone();
        let apply = move |draft: &mut Draft| {
            if draft.runner != Some(instance) {
                return Err(TournamentError::NotRunner);
            }
            for ruling in rulings {
                match ruling {
                    Ruling::PassTime => draft.pass_time(),
                    Ruling::EndHold(attempt) => draft.tournament.end_hold(attempt, draft.now),
                    Ruling::TimeOut(attempt, seats) => draft.tournament.time_out(attempt, seats, draft.now),
                    Ruling::Cancel(attempt) => draft.tournament.cancel(attempt),
                    Ruling::Pair(pairs) => draft.tournament.pair(&pairs, draft.now),
                }
            }
            Ok(())
        };
        ((), self.stored) = self.services.store.change_tournament(&self.id, apply).await?;
        if self.stored.tournament.phase() == Phase::Running {
            Ok(())
        } else {
            Err(TournamentError::NotRunner)
        }
    }

    /// Stops the matches that are no longer due, and takes back the calls that no longer hold.
    fn close_rooms(&mut self, is_stopping: bool) {
        let StoredTournament { tournament, people, .. } = &self.stored;
        let due: Vec<_> = tournament.due().map(|(attempt, _)| attempt).collect();
        let is_calling = !is_stopping && tournament.paused_until().is_none();
        self.slots.retain(|attempt, slot| {
            let is_as_called = || {
                slot.room.is_none() == tournament.marks(attempt.id).held
                    && slot.keys == slot.players.map(|player| people.key(player))
            };
            due.contains(attempt) && (slot.has_begun() || (is_calling && is_as_called()))
        });
    }

    /// A match that gets no room now, as on a full server, waits for a later turn with no clock running.
    fn open_rooms(&mut self, now: i64) {
        let tournament = Arc::clone(&self.stored.tournament);
        for (attempt, game) in tournament.due().filter(|_| tournament.paused_until().is_none()) {
            if !self.slots.contains_key(&attempt)
                && let Some(slot) = self.call(attempt, game, now)
            {
                self.slots.insert(attempt, slot);
            }
        }
    }

    fn call(&self, attempt: Attempt, game: &Match, now: i64) -> Option<Slot> {
        let StoredTournament { tournament, people, .. } = &self.stored;
        let players = game.pair()?;
        let keys = players.map(|player| people.key(player));
        let mut slot = Slot { players, keys, since: now, room: None, bot_match: None };
        if tournament.marks(game.id).held {
            return Some(slot);
        }
        let contenders = players.map(|player| match people.get(player).bot_level {
            Some(level) => {
                Contender::Bot { level, name: people.get(player).name.clone().unwrap_or_default() }
            }
            None => Contender::Player(people.key(player)),
        });
        if matches!(contenders, [Contender::Bot { .. }, Contender::Bot { .. }]) {
            if self.slots.values().filter(|slot| slot.bot_match.is_some()).count() >= BOT_MATCHES {
                return None;
            }
            slot.bot_match = Some(Arc::clone(&self.services.bot_matches).try_acquire_owned().ok()?);
        }
        let name = tournament.plan().name.clone();
        let label = FixtureLabel::new(self.id.to_string(), name, game.id.to_string());
        let fixture = Fixture::new(label, tournament.settings_of(game), contenders);
        slot.room = Some(self.services.rooms.open_fixture(&fixture, &self.id, attempt).ok()?);
        for player in players.iter().filter_map(|&player| people.get(player).player.as_ref()) {
            self.services.people.call_away(player);
        }
        Some(slot)
    }

    async fn publish(&mut self) -> Result<(), TournamentError> {
        let live: Vec<_> = self.slots.iter().map(|(&attempt, slot)| self.describe(attempt, slot)).collect();
        if live != self.published || self.interrupted {
            if !self.services.store.publish_live_matches(&self.id, &self.services.instance, &live).await? {
                return Err(TournamentError::NotRunner);
            }
            self.published = live;
            self.services.changed.notify_one();
        }
        Ok(())
    }

    fn describe(&self, attempt: Attempt, slot: &Slot) -> LiveMatch {
        let competitors = slot.players.map(|player| self.stored.people.get(player));
        let state = match slot.room {
            None => LiveState::Held,
            Some(_) if slot.has_begun() => LiveState::Playing,
            Some(_) => LiveState::Called,
        };
        LiveMatch {
            attempt,
            state,
            code: slot.room.as_ref().map(|room| room.code().clone()),
            deadline: (state != LiveState::Playing).then(|| self.deadline(attempt, slot)),
            seats: self.seats(slot),
            score: slot.room.as_ref().map(|room| room.report().score).unwrap_or_default(),
            players: competitors.map(|competitor| competitor.player.clone()),
            names: competitors.map(|competitor| competitor.name.clone().unwrap_or_default()),
        }
    }

    fn deadline(&self, attempt: Attempt, slot: &Slot) -> i64 {
        let tournament = &self.stored.tournament;
        let allowed =
            if slot.room.is_none() { HOLD_MS } else { i64::from(tournament.plan().no_show_seconds) * 1000 };
        (slot.since + allowed).max(tournament.marks(attempt.id).extended_until)
    }

    /// A built-in bot comes only when the person whom it plays has, and counts as ready until then.
    fn seats(&self, slot: &Slot) -> [Presence; 2] {
        let report = slot.room.as_ref().map(FixtureRoom::report).unwrap_or_default();
        [0, 1].map(|side| {
            let faces_person = self.is_bot(slot.players[side]) && !self.is_bot(slot.players[1 - side]);
            if report.ready[side]
                || report.stage != FixtureStage::Waiting
                || (faces_person && !report.seated[1 - side])
            {
                Presence::Ready
            } else if report.seated[side] {
                Presence::Seated
            } else {
                Presence::Absent
            }
        })
    }

    /// Whether an arena's entrant wants to play, and can be called.
    fn is_there(&self, entrant: EntrantId) -> bool {
        let player = self.stored.people.get(entrant).player.as_ref();
        self.stored.tournament.entrants()[entrant.index()].status == Status::Entered
            && player.is_none_or(|player| self.services.people.is_connected(player))
    }
}
