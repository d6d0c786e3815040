//! A match: the same seats play rounds until one has won enough. A solo game is a match of one seat and one round.

use std::time::Duration;

use rand::RngExt;
use rand::rngs::ChaCha12Rng;
use stackfeud_shared::protocol::{
    Entrant, GameResult, Identity, MemberId, RoundOver, ServerMessage, Standing, Start,
};
use stackfeud_shared::replay::{self, Replay};
use stackfeud_shared::standings::Series;
use stackfeud_shared::time::millis;
use stackfeud_shared::{Log, Mode, Rules, Seat, Stats, Tick};

use super::audience::{Audience, ConnectionId};
use super::lobby::Lobby;
use super::round::{Round, Terms};
use crate::play::footprint::Footprint;
use crate::store::Day;

pub(super) const COUNTDOWN: Duration = Duration::from_secs(3);
const BETWEEN_ROUNDS: Duration = Duration::from_millis(2500);

/// No round starts past this many recorded bytes, and none can add more: so a replay stays within its limit.
const ROUND_BYTES: usize = replay::MAX_BYTES * 3 / 8;

/// What a match is played under.
pub(super) struct Format {
    pub(super) mode: Mode,
    pub(super) rules: Rules,
    pub(super) first_to: u8,
    pub(super) win_by: u8,
    /// The day's seed, in place of a fresh one.
    pub(super) daily: Option<(Day, [u8; 32])>,
    pub(super) max_ticks: Tick,
}

/// A match that is over, to be saved. The replay lacks only its time.
pub(in crate::play) struct Finished {
    pub(in crate::play) result: GameResult,
    pub(in crate::play) replay: Replay,
    pub(in crate::play) rated: bool,
    pub(in crate::play) daily: Option<Day>,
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

pub(super) struct Contest {
    format: Format,
    entries: Vec<Entry>,
    series: Series,
    played: Vec<replay::Round>,
    recorded_bytes: usize,
    round: Round,
    /// Set from the end of a round until the next begins.
    next_round_at: Option<Duration>,
    stopped: bool,
}

/// A round has just ended.
pub(super) struct RoundEnd {
    pub(super) places: Vec<(MemberId, u8)>,
    pub(super) last: bool,
}

impl Contest {
    /// Seats the lobby's players. [`introduce_all`](Self::introduce_all) tells them so.
    pub(super) fn new(format: Format, lobby: &Lobby, go: Duration, chance: &mut ChaCha12Rng) -> Contest {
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
        Contest {
            round: deal_round(&format, &entries, lobby, go, chance),
            series: Series::new(entries.len()),
            format,
            entries,
            played: Vec::new(),
            recorded_bytes: 0,
            next_round_at: None,
            stopped: false,
        }
    }

    pub(super) fn seat_of(&self, member: MemberId) -> Option<Seat> {
        Seat::each(&self.entries)
            .find(|(_, entry)| entry.member == member && !entry.gone)
            .map(|(seat, _)| seat)
    }

    /// The round in play. There is none in the break between two.
    pub(super) fn round(&mut self) -> Option<&mut Round> {
        self.next_round_at.is_none().then_some(&mut self.round)
    }

    #[cfg(test)]
    pub(super) fn board(&self, seat: Seat) -> &stackfeud_shared::Board {
        self.round.board(seat)
    }

    pub(super) fn is_paused(&self) -> bool {
        self.round.is_paused()
    }

    pub(super) fn is_running(&self, now: Duration) -> bool {
        self.next_round_at.is_none() && self.round.is_running(now)
    }

    /// Whether the first countdown has ended.
    pub(super) fn has_begun(&self, now: Duration) -> bool {
        !self.played.is_empty() || self.round.has_begun(now)
    }

    pub(super) fn next_wake(&self) -> Duration {
        self.next_round_at.unwrap_or_else(|| self.round.next_wake())
    }

    pub(super) fn trace(&self, seat: Seat, footprint: &mut Footprint) {
        footprint.add(&self.entries[..self.entries.len().min(2)]);
        self.round.trace(seat, footprint);
    }

    pub(super) fn introduce_all(&mut self, now: Duration, audience: &mut Audience) {
        for id in audience.viewers.keys().copied().collect::<Vec<_>>() {
            self.introduce(id, now, audience);
        }
    }

    pub(super) fn introduce(&mut self, id: ConnectionId, now: Duration, audience: &mut Audience) {
        let Some(viewer) = audience.viewers.get_mut(&id) else { return };
        (viewer.seat, viewer.focus) = (self.seat_of(viewer.member), None);
        if self.next_round_at.is_some() {
            return;
        }
        let seats = Seat::each(&self.entries).map(|(seat, entry)| Entrant {
            member: entry.member,
            name: entry.identity.name.clone(),
            bot: entry.identity.bot,
            handicap: self.round.handicap(seat),
            wins: self.series.wins()[seat.index()],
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
        self.round.introduce(id, start, now, audience);
    }

    /// Takes the member out of the rest of the match.
    pub(super) fn forfeit(&mut self, member: MemberId, now: Duration, audience: &mut Audience) {
        let Some(seat) = self.seat_of(member) else { return };
        self.entries[seat.index()].gone = true;
        if self.next_round_at.is_none() {
            self.settle_forfeits(now, audience);
        } else if self.entries.iter().filter(|entry| !entry.gone).count() < 2 {
            // The deciding round comes at once, before the last one can leave as well.
            self.next_round_at = Some(now);
        }
    }

    /// Ends the match as it stands, at the next [`advance`](Self::advance).
    pub(super) fn stop(&mut self, now: Duration, audience: &mut Audience) {
        self.stopped = true;
        if let Some(round) = self.round() {
            round.stop(now, audience);
        }
    }

    pub(super) fn advance(
        &mut self,
        lobby: &Lobby,
        now: Duration,
        chance: &mut ChaCha12Rng,
        audience: &mut Audience,
    ) -> Option<RoundEnd> {
        if let Some(due) = self.next_round_at {
            if self.stopped {
                return Some(RoundEnd { places: Vec::new(), last: true });
            }
            if now < due {
                return None;
            }
            self.begin_next_round(lobby, now, chance, audience);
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
        self.next_round_at = Some(now + BETWEEN_ROUNDS);

        let last = self.is_over(&places);
        let by_member = self.entries.iter().map(|entry| entry.member).zip(places.iter().copied()).collect();
        audience.broadcast(&ServerMessage::RoundOver(RoundOver {
            places,
            wins: self.series.wins().to_vec(),
            last,
        }));
        Some(RoundEnd { places: by_member, last })
    }

    /// A match that the server cut short is never rated.
    pub(super) fn finish(self, id: String, rated: bool) -> Finished {
        let standings =
            Seat::each(self.entries).zip(self.series.places()).map(|((seat, entry), place)| Standing {
                seat,
                member: entry.member,
                identity: entry.identity,
                place,
                wins: self.series.wins()[seat.index()],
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
        standings.sort_by_key(|standing| standing.place);
        let result = GameResult { saved: false, replay: id, mode: self.format.mode, standings };
        Finished {
            result,
            replay,
            rated: rated && !self.stopped,
            daily: self.format.daily.map(|(day, _)| day),
        }
    }

    fn begin_next_round(
        &mut self,
        lobby: &Lobby,
        now: Duration,
        chance: &mut ChaCha12Rng,
        audience: &mut Audience,
    ) {
        self.round = deal_round(&self.format, &self.entries, lobby, now + COUNTDOWN, chance);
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

    fn is_over(&self, places: &[u8]) -> bool {
        // The last one left must have won a round to come first. If they have not, one more is over at once.
        let mut left = self.entries.iter().zip(places).filter(|(entry, _)| !entry.gone);
        let deserted = left.next().is_none_or(|(_, &place)| {
            left.next().is_none() && place == 1 && places.iter().filter(|&&other| other == 1).count() == 1
        });
        let ticks: u64 = self.entries.iter().map(|entry| u64::from(entry.ticks)).sum();
        self.stopped
            || deserted
            || self.series.is_decided(self.format.first_to, self.format.win_by)
            || self.played.len() == replay::MAX_ROUNDS
            || self.recorded_bytes > ROUND_BYTES
            || ticks > replay::MAX_TOTAL_TICKS / 2
    }
}

fn deal_round(
    format: &Format,
    entries: &[Entry],
    lobby: &Lobby,
    go: Duration,
    chance: &mut ChaCha12Rng,
) -> Round {
    let seats = entries.iter().map(|entry| {
        lobby
            .get(entry.member)
            .map_or((100, Default::default()), |member| (member.handicap, member.targeting))
    });
    let terms = Terms {
        rules: format.rules.clone(),
        seed: format.daily.map_or_else(|| chance.random(), |(_, seed)| seed),
        seats: seats.collect(),
        go,
        max_ticks: format.max_ticks,
        // A board is stopped after the tick that reaches this, and a tick can add a little more.
        max_board_bytes: (ROUND_BYTES / entries.len().max(1)).min(Log::MAX_BYTES - 8192),
    };
    Round::new(terms, chance)
}
