//! The state of a room, and the passing of time in it.
//!
//! Times are measured from any fixed moment, and never go back.

mod arranged;
mod bots;
mod chat;
mod commands;
mod devices;
mod fixture;
mod hosting;
mod keeping;
mod lifecycle;
mod lineup;
mod membership;
mod named;
mod not_ready;
mod roster;
mod showing;
mod summary;

use std::collections::VecDeque;
use std::net::IpAddr;
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::ChaCha12Rng;
use stackfeud_shared::Handicaps;
use stackfeud_shared::protocol::{ErrorCode, Identity, Refusal, RoomCode};
use stackfeud_shared::rules::RuleError;

use self::chat::Chat;
use self::fixture::FixtureState;
pub use self::fixture::{Contender, Fixture, FixtureReport, FixtureStage};
use self::keeping::Keeping;
use self::lifecycle::LastResult;
pub use self::lineup::cannot_predict;
pub use self::membership::Arrival;
pub use self::named::Charter;
use self::named::Door;
use self::not_ready::HoldUp;
use self::roster::RosterState;
pub use self::showing::{Activity, OpenGame};
pub use self::summary::Summary;
use crate::audience::{Audience, Cadence};
use crate::kind::{RoomKind, StartSignal};
use crate::lobby::Lobby;
use crate::marks::Marks;
use crate::matches::Match;
use crate::output::Output;
use crate::player_list::PlayerList;

/// The limits that a server's host can set.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct RoomLimits {
    /// Players and spectators together.
    pub max_room_size: u32,
    /// After this a game ends, and counts as it stands.
    pub max_game_minutes: u32,
    /// After this a room where nothing happens closes.
    pub idle_room_minutes: u32,
}

impl RoomLimits {
    pub const DEFAULT: RoomLimits =
        RoomLimits { max_room_size: 1200, max_game_minutes: 180, idle_room_minutes: 60 };
}

pub struct Room {
    code: RoomCode,
    pub(crate) kind: RoomKind,
    limits: RoomLimits,
    /// Seeds, tokens and game ids all come from here.
    rng: Box<ChaCha12Rng>,
    daily_seed: Option<(i64, [u8; 32])>,
    pub(crate) lobby: Lobby,
    pub(crate) playing: Option<Match>,
    last_result: Option<LastResult>,
    /// The teams of the latest games that had any, by their ids: a slow store may answer about an earlier one.
    result_marks: VecDeque<(String, Marks)>,
    audience: Audience,
    roster: RosterState,
    /// The players whom a host has kicked.
    barred: PlayerList<()>,
    /// Those whom a host has muted, as they were at the time.
    muted: PlayerList<Identity>,
    /// Of those who left with any.
    handicaps: PlayerList<Handicaps>,
    chat: Chat,
    keeping: Keeping,
    door: Door,
    /// In the room of a tournament's match.
    fixture: Option<Box<FixtureState>>,
    /// A player who lost a rated match by staying away, and has yet to hear the result.
    dropped_out: Option<String>,
    /// Where the players of a rated match came from.
    networks: Vec<IpAddr>,
    /// The next solo game follows a restart, so its countdown is short.
    restarting: bool,
    opened: Duration,
    hold_up: Option<HoldUp>,
    /// When someone last arrived, spoke in the lobby or finished a match.
    last_active: Duration,
    draining: bool,
    closed: bool,
}

impl Room {
    /// `seed` must be secret and unguessable.
    pub fn new(code: RoomCode, kind: RoomKind, limits: RoomLimits, seed: [u8; 32], now: Duration) -> Room {
        let mut lobby = Lobby::new(kind.seats());
        lobby.set_teams(kind.settings().map_or(0, |settings| settings.teams));
        Room {
            code,
            limits,
            rng: Box::new(ChaCha12Rng::from_seed(seed)),
            daily_seed: None,
            lobby,
            kind,
            playing: None,
            last_result: None,
            result_marks: VecDeque::new(),
            audience: Audience::default(),
            roster: RosterState::default(),
            barred: PlayerList::default(),
            muted: PlayerList::default(),
            handicaps: PlayerList::default(),
            chat: Chat::default(),
            keeping: Keeping::default(),
            door: Door::default(),
            fixture: None,
            dropped_out: None,
            networks: Vec::new(),
            restarting: false,
            opened: now,
            hold_up: None,
            last_active: now,
            draining: false,
            closed: false,
        }
    }

    /// Does whatever is due. Call it after every batch of other calls, and at [`next_wake`](Self::next_wake).
    pub fn advance(&mut self, now: Duration) {
        if self.is_only_playing() {
            self.run_match(now);
        }
        if self.closed || self.is_only_playing() {
            return;
        }
        self.end_unwanted_pause(now);
        self.expire_absentees(now);
        self.bench_the_unready(now);
        self.prepare_fixture(now);
        if self.closing_time().is_none_or(|at| at > now) {
            self.start_if_ready(now);
        }
        self.run_match(now);
        if self.closing_time().is_none_or(|at| at > now) {
            self.publish_roster_if_due(now);
        } else if self.fixture.is_some() {
            self.close(&fixture::match_over());
        } else if self.kind.start == StartSignal::AllArrived {
            self.call_off_for_the_absent();
        } else {
            let why = "The room closed, because nothing had happened in it for a long time.";
            self.close(&ErrorCode::RoomIdle.because(why));
        }
    }

    /// A room that is waiting costs no ticks: this is then seconds or minutes away.
    pub fn next_wake(&self) -> Option<Duration> {
        let playing = self.playing.as_ref().map(Match::next_wake);
        if self.is_only_playing() {
            debug_assert_eq!(self.next_lobby_deadline(), None);
            return playing;
        }
        playing.into_iter().chain(self.next_lobby_deadline()).min()
    }

    /// Whether a game's clock is running.
    pub fn is_ticking(&self, now: Duration) -> bool {
        self.playing.as_ref().is_some_and(|playing| playing.is_running(now))
    }

    /// Whether a match is under way, or its result has yet to be announced.
    pub fn is_busy(&self) -> bool {
        self.playing.is_some() || self.last_result.as_ref().is_some_and(|last| !last.announced)
    }

    pub fn is_closed(&self) -> bool {
        self.closed
    }

    pub fn poll_output(&mut self) -> Option<Output> {
        self.audience.outputs.pop_front()
    }

    /// How many connections get the diffs of a match under way.
    pub fn match_audience(&self) -> usize {
        if self.playing.is_some() { self.audience.viewers.len() } else { 0 }
    }

    pub fn set_cadence(&mut self, cadence: Cadence) {
        self.audience.cadence = cadence;
    }

    /// The seed for the daily games that start from now on. `time` says which day's it is, and comes back with them.
    pub fn set_daily_seed(&mut self, time: i64, seed: [u8; 32]) {
        self.daily_seed = Some((time, seed));
    }

    /// Starts no more matches. A paused game would only hold the server up, so it ends now.
    pub fn drain(&mut self, now: Duration) {
        self.draining = true;
        if self.playing.as_ref().is_some_and(Match::is_paused) {
            self.stop(now);
        }
    }

    /// Ends the match under way as it stands.
    pub fn stop(&mut self, now: Duration) {
        if let Some(playing) = &mut self.playing {
            playing.stop(now, &mut self.audience);
            self.keeping.cut_short = true;
        }
    }

    /// Whether nothing but the match can be due. That spares most turns a look at every member.
    fn is_only_playing(&self) -> bool {
        self.playing.is_some() && self.hold_up.is_none() && self.roster.is_settled()
    }

    fn next_lobby_deadline(&self) -> Option<Duration> {
        let next_bot_try = self.fixture.as_ref().and_then(|state| state.next_bot_try());
        [
            self.closing_time(),
            next_bot_try,
            self.next_expiry(),
            self.hold_up.map(HoldUp::ends),
            self.roster.due(),
        ]
        .into_iter()
        .flatten()
        .min()
    }

    fn touch(&mut self, now: Duration) {
        self.last_active = now;
        self.roster.mark_stale();
    }

    /// When the room will close unless something happens.
    fn closing_time(&self) -> Option<Duration> {
        /// For a room's first member to arrive, and everyone in an arranged match.
        const ARRIVAL: Duration = Duration::from_secs(15);
        /// For a player who dropped out of a rated match to come back for its result.
        const RETURN: Duration = Duration::from_mins(5);

        if let Some(state) = &self.fixture {
            state.closing_time()
        } else if self.lobby.members().iter().all(|member| member.is_built_in())
            && self.roster.was_ever_sent()
        {
            // Built-in bots do not play on for nobody. A match between people has ended with their leaving.
            let waits = self.dropped_out.is_some() && self.last_result.is_some() && !self.draining;
            Some(if waits { self.last_active + RETURN } else { Duration::ZERO })
        } else if self.is_busy() {
            None
        } else if self.kind.start == StartSignal::AllArrived || !self.roster.was_ever_sent() {
            Some(self.opened + ARRIVAL)
        } else {
            Some(self.last_active + Duration::from_mins(self.limits.idle_room_minutes.into()))
        }
    }

    /// Dismisses everyone. A match under way is lost.
    pub fn close(&mut self, reason: &Refusal) {
        self.playing = None;
        self.closed = true;
        let viewers = std::mem::take(&mut self.audience.viewers);
        self.audience.outputs.extend(viewers.into_keys().map(|id| Output::Dismiss(id, Some(reason.clone()))));
    }
}

pub fn shutting_down() -> Refusal {
    ErrorCode::ShuttingDown.because("The server is stopping, and starts no new games.")
}

fn not_allowed(why: &str) -> Refusal {
    ErrorCode::NotAllowed.because(why)
}

fn bad_settings(error: RuleError) -> Refusal {
    ErrorCode::BadSettings.because(error.to_string())
}
