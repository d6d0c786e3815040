//! A replay file of any version. A [`Replay`] holds all of version 1; version 2 adds a [`Lineup`], and extras in
//! the rules.

use serde::{Deserialize, Serialize};

use super::{LATEST_VERSION, Replay, Rerun, SeatRecord, VERSION};
use crate::json::is_default;
use crate::standings::Sides;
use crate::{Handicaps, Seat};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Recording {
    #[serde(flatten)]
    pub replay: Replay,
    #[serde(skip_serializing_if = "is_default")]
    pub lineup: Lineup,
}

/// Who played with whom, and on what terms. It is empty where everyone played alone, with no handicap but attack.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lineup {
    /// By seat, or empty.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub teams: Vec<u8>,
    /// By round and then by seat, or empty.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rounds: Vec<Vec<SeatRecord>>,
}

impl Lineup {
    /// Keeps only what version 1 could not say.
    pub fn new(sides: &Sides, rounds: Vec<Vec<SeatRecord>>) -> Lineup {
        let has_news = |seat: &SeatRecord| seat.handicaps.goes_beyond_attack() || !seat.relief.is_empty();
        Lineup {
            teams: if sides.has_mates() { sides.teams().to_vec() } else { Vec::new() },
            rounds: if rounds.iter().flatten().any(has_news) { rounds } else { Vec::new() },
        }
    }

    /// The earliest version that can hold `replay` with this lineup.
    pub(super) fn version_with(&self, replay: &Replay) -> u32 {
        let is_plain = self.teams.is_empty() && self.rounds.is_empty() && is_default(&replay.rules.extras());
        if is_plain { VERSION } else { LATEST_VERSION }
    }

    pub(super) fn sides(&self, seats: usize) -> Sides {
        if self.teams.is_empty() { Sides::in_turn(seats, seats) } else { Sides::of_teams(&self.teams) }
    }

    pub(super) fn seat(&self, round: usize, seat: Seat) -> Option<&SeatRecord> {
        self.rounds.get(round)?.get(seat.index())
    }

    pub(super) fn rerun(&self, replay: &Replay, round: usize, seat: Seat) -> Rerun {
        let played = &replay.rounds[round];
        Rerun::with(&replay.rules, played, &played.boards[seat.index()], self.seat(round, seat))
    }
}

/// Rounds count from 0 here. One that the replay lacks, or a seat that it lacks, is a panic.
impl Recording {
    /// Gives the replay the earliest version that can hold it, so that older verifiers read all that they can.
    pub fn new(replay: Replay, lineup: Lineup) -> Recording {
        Recording { replay: Replay { version: lineup.version_with(&replay), ..replay }, lineup }
    }

    pub fn encode(&self) -> String {
        // A replay has no map with keys other than strings, the one thing that could fail.
        serde_json::to_string(self).unwrap_or_default()
    }

    pub fn sides(&self) -> Sides {
        self.lineup.sides(self.replay.players.len())
    }

    pub fn handicaps(&self, round: usize, seat: Seat) -> Handicaps {
        let attack = self.replay.rounds[round].boards[seat.index()].handicap;
        self.lineup.seat(round, seat).map_or(Handicaps::of_attack(attack), |seat| seat.handicaps)
    }

    /// A board at the start of a round.
    pub fn rerun(&self, round: usize, seat: Seat) -> Rerun {
        self.lineup.rerun(&self.replay, round, seat)
    }
}
