//! A match: the same seats play rounds until one side has won enough. A solo game is a match of one seat and one round.

use std::time::Duration;

use rand::RngExt;
use rand::rngs::ChaCha12Rng;
use stackfeud_shared::protocol::{
    Entrant, GameResult, Identity, MemberId, RoundOver, ServerMessage, Standing, Start,
};
use stackfeud_shared::replay::{self, Lineup, Recording, Replay, SeatRecord};
use stackfeud_shared::standings::{Series, Sides};
use stackfeud_shared::time::millis;
use stackfeud_shared::{Ending, Handicaps, Log, Mode, Rules, Seat, Stats, Tick};

use crate::audience::Audience;
use crate::finished::Finished;
use crate::kind::Stakes;
use crate::lobby::{Lobby, Placing};
use crate::marks::{Mark, Marks};
use crate::output::ConnectionId;
use crate::round::{LagAllowance, Round, SeatTerms, Terms};

pub(crate) const COUNTDOWN: Duration = Duration::from_secs(3);
const BETWEEN_ROUNDS: Duration = Duration::from_millis(2500);

/// No round starts past this many recorded bytes, and none can add more: so a replay stays within its limit.
const ROUND_BYTES: usize = replay::MAX_BYTES * 3 / 8;

/// What a match is played under.
pub(crate) struct Format {
    pub(crate) mode: Mode,
    pub(crate) rules: Rules,
    pub(crate) first_to: u8,
    pub(crate) win_by: u8,
    pub(crate) sides: Sides,
    pub(crate) stakes: Stakes,
    pub(crate) lag: LagAllowance,
    /// The day's seed, in place of a fresh one, and the time that came with it.
    pub(crate) daily: Option<(i64, [u8; 32])>,
    pub(crate) max_ticks: Tick,
}

struct Entry {
    member: MemberId,
    identity: Identity,
    /// Forfeits every round that is left.
    gone: bool,
    stats: Stats,
    ticks: Tick,
    knockouts: u32,
}

pub(crate) struct Match {
    format: Format,
    entries: Vec<Entry>,
    series: Series,
    played: Vec<replay::Round>,
    seats_played: Vec<Vec<SeatRecord>>,
    recorded_bytes: usize,
    round: Round,
    /// Set from the end of a round until the next begins.
    next_round_at: Option<Duration>,
    stopped: bool,
    /// The last round was won by the only side that has not left, which wins the match whatever the score.
    deserted: bool,
}

/// A round has just ended.
pub(crate) struct RoundEnd {
    pub(crate) places: Vec<Placing>,
    pub(crate) last: bool,
}

impl Match {
    /// Seats the lobby's players. [`introduce_all`](Self::introduce_all) tells them so.
    pub(crate) fn new(format: Format, lobby: &Lobby, go: Duration, rng: &mut ChaCha12Rng) -> Match {
        let entries: Vec<_> = (lobby.players())
            .map(|player| Entry {
                member: player.id,
                identity: player.identity.clone(),
                gone: false,
                stats: Stats::default(),
                ticks: 0,
                knockouts: 0,
            })
            .collect();
        Match {
            round: deal_round(&format, &entries, lobby, go, rng),
            series: Series::new(format.sides.count()),
            format,
            entries,
            played: Vec::new(),
            seats_played: Vec::new(),
            recorded_bytes: 0,
            next_round_at: None,
            stopped: false,
            deserted: false,
        }
    }

    pub(crate) fn seat_of(&self, member: MemberId) -> Option<Seat> {
        Seat::each(&self.entries)
            .find(|(_, entry)| entry.member == member && !entry.gone)
            .map(|(seat, _)| seat)
    }

    /// By seat.
    pub(crate) fn identities(&self) -> impl Iterator<Item = &Identity> {
        self.entries.iter().map(|entry| &entry.identity)
    }

    /// The round in play. There is none in the break between two.
    pub(crate) fn round(&mut self) -> Option<&mut Round> {
        self.next_round_at.is_none().then_some(&mut self.round)
    }

    #[cfg(test)]
    pub(crate) fn board(&self, seat: Seat) -> &stackfeud_shared::Board {
        self.round.board(seat)
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.round.is_paused()
    }

    pub(crate) fn is_running(&self, now: Duration) -> bool {
        self.next_round_at.is_none() && self.round.is_running(now)
    }

    /// Whether the first countdown has ended.
    pub(crate) fn has_begun(&self, now: Duration) -> bool {
        !self.played.is_empty() || self.round.has_begun(now)
    }

    pub(crate) fn next_wake(&self) -> Duration {
        self.next_round_at.unwrap_or_else(|| self.round.next_wake())
    }

    pub(crate) fn introduce_all(&mut self, now: Duration, audience: &mut Audience) {
        // The players first: what spectators may see in the countdown depends on what they do.
        let mut viewers: Vec<_> = audience
            .viewers
            .iter()
            .map(|(&id, viewer)| (self.seat_of(viewer.member).is_none(), id))
            .collect();
        viewers.sort_unstable();
        for (_, id) in viewers {
            self.introduce(id, now, audience);
        }
    }

    pub(crate) fn introduce(&mut self, id: ConnectionId, now: Duration, audience: &mut Audience) {
        let Some(viewer) = audience.viewers.get_mut(&id) else { return };
        (viewer.seat, viewer.focus) = (self.seat_of(viewer.member), None);
        if self.next_round_at.is_some() {
            return;
        }
        let wins = self.wins();
        let seats = Seat::each(&self.entries).map(|(seat, entry)| Entrant {
            member: entry.member,
            name: entry.identity.name.clone(),
            bot: entry.identity.bot,
            handicap: self.round.board(seat).handicaps().attack,
            wins: wins[seat.index()],
        });
        let start = Start {
            mode: self.format.mode,
            rules: self.format.rules.clone(),
            round: self.played.len() as u8 + 1,
            seats: seats.collect(),
            countdown_ms: 0,
            tick: 0,
            paused: false,
            seat: None,
        };
        let marks = self.marks(|seat| self.round.board(seat).handicaps());
        self.round.introduce(id, start, marks, now, audience);
    }

    /// Each player's team, with the handicaps given for their seat.
    pub(crate) fn marks(&self, handicaps: impl Fn(Seat) -> Handicaps) -> Marks {
        let team = |seat: Seat| self.format.sides.teams().get(seat.index()).copied();
        let mark = |seat| Mark { team: team(seat), handicaps: handicaps(seat) };
        Seat::each(&self.entries).map(|(seat, entry)| (entry.member, mark(seat))).collect()
    }

    /// Takes the member out of the rest of the match.
    pub(crate) fn forfeit(&mut self, member: MemberId, now: Duration, audience: &mut Audience) {
        let Some(seat) = self.seat_of(member) else { return };
        self.entries[seat.index()].gone = true;
        if self.next_round_at.is_none() {
            self.settle_forfeits(now, audience);
        } else if self.sides_gone().iter().filter(|&&gone| !gone).count() < 2 {
            // The deciding round comes at once, before the last one can leave as well.
            self.next_round_at = Some(now);
        }
    }

    /// Ends the match as it stands, at the next [`advance`](Self::advance).
    pub(crate) fn stop(&mut self, now: Duration, audience: &mut Audience) {
        self.stopped = true;
        if let Some(round) = self.round() {
            round.stop(now, audience);
        }
    }

    pub(crate) fn advance(
        &mut self,
        lobby: &Lobby,
        now: Duration,
        rng: &mut ChaCha12Rng,
        audience: &mut Audience,
    ) -> Option<RoundEnd> {
        if let Some(due) = self.next_round_at {
            if self.stopped {
                return Some(RoundEnd { places: Vec::new(), last: true });
            }
            if now < due {
                return None;
            }
            self.begin_next_round(lobby, now, rng, audience);
        }
        self.settle_forfeits(now, audience);
        let places = self.round.advance(now, audience)?;

        for (seat, entry) in Seat::each(&mut self.entries) {
            entry.stats = entry.stats.plus(self.round.board(seat).stats());
            entry.ticks += self.round.board(seat).tick();
            entry.knockouts += self.round.knockouts(seat);
        }
        self.series.record(places.clone());
        self.recorded_bytes += self.round.recorded_bytes();
        self.played.push(self.round.record());
        self.seats_played.push(self.round.seat_records());
        self.next_round_at = Some(now + BETWEEN_ROUNDS);

        self.deserted = self.is_deserted(&places);
        let last = self.is_over();
        let by_seat = self.format.sides.to_seats(&places);
        audience.broadcast(ServerMessage::RoundOver(RoundOver { places: by_seat, wins: self.wins(), last }));
        Some(RoundEnd { places: self.placings(&places), last })
    }

    /// Gives the match, and how it went for each member. One that the server cut short is never rated.
    pub(crate) fn finish(self, id: String) -> (Finished, Vec<Placing>) {
        let sides = &self.format.sides;
        let forfeited = sides.all(|seat| self.round.board(seat).ending() == Some(Ending::Forfeit));
        let places = if self.deserted { self.series.places() } else { self.series.final_places(&forfeited) };
        let (placings, wins) = (self.placings(&places), self.wins());
        let standings =
            Seat::each(self.entries).zip(sides.to_seats(&places)).map(|((seat, entry), place)| Standing {
                seat,
                member: entry.member,
                identity: entry.identity,
                place,
                wins: wins[seat.index()],
                stats: entry.stats,
                ms: millis(entry.ticks),
                knockouts: entry.knockouts,
                level: self.round.board(seat).level(),
                ending: self.round.board(seat).ending(),
                rank: None,
                personal_best: false,
                rating_change: None,
            });
        let mut standings: Vec<_> = standings.collect();
        let players = standings.iter().map(|standing| replay::Player {
            name: standing.identity.name.clone(),
            bot: standing.identity.bot,
            place: standing.place,
            score: standing.stats.score,
            lines: standing.stats.lines,
            ms: standing.ms,
        });
        let replay = Replay {
            format: replay::FORMAT.into(),
            version: replay::VERSION,
            id: id.clone(),
            mode: self.format.mode,
            finished_at: 0,
            players: players.collect(),
            rules: self.format.rules,
            rounds: self.played,
        };
        let Recording { replay, lineup, .. } = Recording::new(replay, Lineup::new(sides, self.seats_played));
        standings.sort_by_key(|standing| standing.place);
        let result = GameResult { saved: false, replay: id, mode: self.format.mode, standings };
        let stakes = match self.format.stakes {
            Stakes::Ladder if self.stopped => Stakes::Nothing,
            stakes => stakes,
        };
        let daily = self.format.daily.map(|(time, _)| time);
        (Finished { result, replay, lineup, sides: self.format.sides, daily, stakes }, placings)
    }

    /// Rounds won, by seat.
    pub(crate) fn wins(&self) -> Vec<u8> {
        self.format.sides.to_seats(self.series.wins())
    }

    fn sides_gone(&self) -> Vec<bool> {
        self.format.sides.all(|seat| self.entries[seat.index()].gone)
    }

    /// `places` are by side.
    fn placings(&self, places: &[u8]) -> Vec<Placing> {
        let has_winner = places.len() > 1 && has_one_first(places);
        let placing = |(entry, place): (&Entry, u8)| Placing {
            member: entry.member,
            place,
            won: has_winner && place == 1,
        };
        self.entries.iter().zip(self.format.sides.to_seats(places)).map(placing).collect()
    }

    fn begin_next_round(
        &mut self,
        lobby: &Lobby,
        now: Duration,
        rng: &mut ChaCha12Rng,
        audience: &mut Audience,
    ) {
        self.round = deal_round(&self.format, &self.entries, lobby, now + COUNTDOWN, rng);
        self.next_round_at = None;
        self.introduce_all(now, audience);
    }

    /// Ends the boards of those who are gone. In the first countdown that waits, so that no game is ever saved
    /// in less time than a countdown takes.
    fn settle_forfeits(&mut self, now: Duration, audience: &mut Audience) {
        let begun = self.has_begun(now);
        for (seat, _) in Seat::each(&self.entries).filter(|(_, entry)| entry.gone && begun) {
            self.round.forfeit(seat, now, audience);
        }
    }

    /// If one side is left but did not win this round, one more is played, which the others forfeit at once.
    fn is_deserted(&self, places: &[u8]) -> bool {
        let mut left = self.sides_gone().into_iter().zip(places).filter(|(gone, _)| !gone);
        left.next().is_none_or(|(_, &place)| left.next().is_none() && place == 1 && has_one_first(places))
    }

    fn is_over(&self) -> bool {
        let ticks: u64 = self.entries.iter().map(|entry| u64::from(entry.ticks)).sum();
        self.stopped
            || self.deserted
            || self.series.is_decided(self.format.first_to, self.format.win_by)
            || self.played.len() == replay::MAX_ROUNDS
            || self.recorded_bytes > ROUND_BYTES
            || ticks > replay::MAX_TOTAL_TICKS / 2
    }
}

fn has_one_first(places: &[u8]) -> bool {
    places.iter().filter(|&&place| place == 1).count() == 1
}

fn deal_round(
    format: &Format,
    entries: &[Entry],
    lobby: &Lobby,
    go: Duration,
    rng: &mut ChaCha12Rng,
) -> Round {
    // A pause must keep nobody at another device waiting. Built-in bots have no id.
    let people = entries.iter().filter(|entry| entry.identity.id.is_some());
    let mut devices =
        people.map(|entry| lobby.get(entry.member).map_or(entry.member, |member| member.device));
    let one_device = devices.next().is_some_and(|first| devices.all(|device| device == first));
    let keeps_nobody_waiting = one_device && format.stakes != Stakes::Tournament;
    let pausable = if format.sides.count() == 1 { format.rules.pausable } else { keeps_nobody_waiting };
    let seats = entries.iter().map(|entry| {
        let (handicaps, targeting) =
            lobby.get(entry.member).map(|member| (member.handicaps, member.targeting)).unwrap_or_default();
        SeatTerms { handicaps, targeting, may_pause: pausable && entry.identity.id.is_some() }
    });
    let terms = Terms {
        rules: format.rules.clone(),
        seed: format.daily.map_or_else(|| rng.random(), |(_, seed)| seed),
        seats: seats.collect(),
        sides: format.sides.clone(),
        lag: format.lag,
        go,
        max_ticks: format.max_ticks,
        // A board is stopped after the tick that reaches this, and a tick can add a little more.
        max_board_bytes: (ROUND_BYTES / entries.len().max(1)).min(Log::MAX_BYTES - 8192),
    };
    Round::new(terms, rng)
}
