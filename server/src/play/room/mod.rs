//! A room: a synchronous state machine. Messages and the time go in, [`Output`]s come out.
//!
//! Times are measured from any fixed moment, and never go back.

mod audience;
mod blacklist;
mod commands;
mod contest;
#[cfg(any(test, fuzzing))]
pub(super) mod exercise;
mod idlers;
mod lobby;
mod matches;
mod membership;
mod roster;
mod round;
#[cfg(test)]
mod tests;

use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::ChaCha12Rng;
use stackfeud_room::Bucket;
use stackfeud_shared::Mode;
use stackfeud_shared::protocol::{ErrorCode, Refusal, RoomCode, RoomSettings};
use stackfeud_shared::time::TICKS_PER_SECOND;

use self::audience::{Audience, Viewer};
pub(super) use self::audience::{ConnectionId, Output};
use self::blacklist::Blacklist;
pub(super) use self::commands::{bad_settings, shutting_down};
use self::contest::Contest;
pub(super) use self::contest::Finished;
use self::idlers::HoldUp;
use self::lobby::Lobby;
use self::matches::LastResult;
pub(super) use self::membership::Arrival;
use self::roster::Roster;
use super::Limits;
use super::footprint::Footprint;
use crate::store::Day;

pub(super) const TICK: Duration = Duration::from_nanos(1_000_000_000u64.div_ceil(TICKS_PER_SECOND as u64));

/// What a room is for.
#[derive(Clone, Debug)]
pub(super) enum Purpose {
    Solo(Mode),
    Versus(RoomSettings),
    /// One rated match between these two players. After it the room is an ordinary private one.
    Rated([String; 2]),
}

impl Purpose {
    fn mode(&self) -> Mode {
        match self {
            Purpose::Solo(mode) => *mode,
            _ => Mode::Versus,
        }
    }

    /// A solo room has none.
    fn settings(&self) -> Option<RoomSettings> {
        match self {
            Purpose::Solo(_) => None,
            Purpose::Versus(settings) => Some(*settings),
            Purpose::Rated(_) => Some(RoomSettings { first_to: 3, ..RoomSettings::default() }),
        }
    }

    fn is_rated(&self) -> bool {
        matches!(self, Purpose::Rated(_))
    }
}

pub(super) struct Room {
    code: RoomCode,
    purpose: Purpose,
    limits: Limits,
    /// Seeds, tokens and game ids all come from here.
    chance: Box<ChaCha12Rng>,
    daily_seed: Option<(Day, [u8; 32])>,
    lobby: Lobby,
    contest: Option<Contest>,
    last_result: Option<LastResult>,
    audience: Audience,
    roster: Roster,
    /// The players whom a host has kicked, and muted.
    barred: Blacklist,
    muted: Blacklist,
    chat: Bucket,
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
    pub(super) fn new(
        code: RoomCode,
        purpose: Purpose,
        limits: Limits,
        seed: [u8; 32],
        now: Duration,
    ) -> Room {
        Room {
            code,
            limits,
            chance: Box::new(ChaCha12Rng::from_seed(seed)),
            daily_seed: None,
            lobby: Lobby::new(purpose.settings().map_or(1, |settings| settings.seats)),
            purpose,
            contest: None,
            last_result: None,
            audience: Audience::default(),
            roster: Roster::default(),
            barred: Blacklist::default(),
            muted: Blacklist::default(),
            chat: Bucket::default(),
            restarting: false,
            opened: now,
            hold_up: None,
            last_active: now,
            draining: false,
            closed: false,
        }
    }

    /// Does whatever is due. Call it after every batch of other calls, and at [`next_wake`](Self::next_wake).
    pub(super) fn advance(&mut self, now: Duration) {
        if self.is_only_playing() {
            self.run_contest(now);
        }
        if self.closed || self.is_only_playing() {
            return;
        }
        self.expire_absentees(now);
        self.bench_idlers(now);
        if self.closing_time().is_none_or(|at| at > now) {
            self.start_if_ready(now);
        }
        self.run_contest(now);
        if self.closing_time().is_some_and(|at| at <= now) {
            let idle = ErrorCode::RoomIdle
                .because("The room closed, because nothing had happened in it for a long time.");
            self.close(&if self.purpose.is_rated() { matches::cancellation() } else { idle });
        } else {
            self.publish_roster_if_due(now);
        }
    }

    /// A room that is waiting costs no ticks: this is then seconds or minutes away.
    pub(super) fn next_wake(&self) -> Option<Duration> {
        let contest = self.contest.as_ref().map(Contest::next_wake);
        if self.is_only_playing() {
            debug_assert_eq!(self.next_chore(), None);
            return contest;
        }
        contest.into_iter().chain(self.next_chore()).min()
    }

    /// Whether a game's clock is running.
    pub(super) fn is_ticking(&self, now: Duration) -> bool {
        self.contest.as_ref().is_some_and(|contest| contest.is_running(now))
    }

    /// Whether a match is under way, or its result has yet to be announced.
    pub(super) fn is_busy(&self) -> bool {
        self.contest.is_some() || self.last_result.as_ref().is_some_and(|last| !last.announced)
    }

    pub(super) fn is_closed(&self) -> bool {
        self.closed
    }

    pub(super) fn poll_output(&mut self) -> Option<Output> {
        self.audience.outputs.pop_front()
    }

    /// Notes what this connection's input uses, outside the room itself.
    pub(super) fn trace(&self, id: ConnectionId, footprint: &mut Footprint) {
        if let Some((id, viewer @ Viewer { seat: Some(seat), .. })) = self.audience.viewers.get_key_value(&id)
            && let Some(contest) = &self.contest
        {
            footprint.add(id);
            footprint.add(viewer);
            contest.trace(*seat, footprint);
            footprint.add(self.audience.outputs.as_slices().0);
        }
    }

    /// The seed for the daily games that start from now on.
    pub(super) fn set_daily_seed(&mut self, day: Day, seed: [u8; 32]) {
        self.daily_seed = Some((day, seed));
    }

    /// Starts no more matches. A paused game would only hold the server up, so it ends now.
    pub(super) fn drain(&mut self, now: Duration) {
        self.draining = true;
        if self.contest.as_ref().is_some_and(Contest::is_paused) {
            self.stop(now);
        }
    }

    /// Ends the match under way as it stands.
    pub(super) fn stop(&mut self, now: Duration) {
        if let Some(contest) = &mut self.contest {
            contest.stop(now, &mut self.audience);
        }
    }

    /// Whether nothing but the match can be due. That spares most turns a look at every member.
    fn is_only_playing(&self) -> bool {
        self.contest.is_some() && self.hold_up.is_none() && self.roster.is_settled()
    }

    fn next_chore(&self) -> Option<Duration> {
        [self.closing_time(), self.next_expiry(), self.hold_up.map(HoldUp::ends), self.roster.due()]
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
        /// For a room's first member to arrive, and both of a rated match.
        const ARRIVAL: Duration = Duration::from_secs(15);

        if self.lobby.members().iter().all(|member| member.is_built_in()) && self.roster.was_ever_sent() {
            // Built-in bots do not play on for nobody. A match between people has ended with their leaving.
            Some(Duration::ZERO)
        } else if self.is_busy() {
            None
        } else if self.purpose.is_rated() || self.lobby.members().is_empty() {
            Some(self.opened + ARRIVAL)
        } else {
            Some(self.last_active + self.limits.idle_room())
        }
    }

    fn close(&mut self, reason: &Refusal) {
        self.contest = None;
        self.closed = true;
        let viewers = std::mem::take(&mut self.audience.viewers);
        self.audience.outputs.extend(viewers.into_keys().map(|id| Output::Dismiss(id, Some(reason.clone()))));
    }
}
