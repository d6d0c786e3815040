//! The facts that a bracket follows from.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::matches::{EntrantId, Match, MatchId, Outcome};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "TournamentFormat"))]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "TournamentFormat")]
#[non_exhaustive]
pub enum Format {
    Single,
    Double,
    RoundRobin,
    Swiss,
    Arena,
}

impl Format {
    pub fn is_knockout(self) -> bool {
        matches!(self, Format::Single | Format::Double)
    }

    pub fn max_entrants(self) -> usize {
        if self == Format::Arena { 1000 } else { 256 }
    }
}

/// An entrant who takes part, with the rating that they came with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Seed {
    pub entrant: EntrantId,
    pub rating: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Record {
    /// The best first.
    pub(crate) seeds: Vec<Seed>,
    /// Of a Swiss or an arena. They are recorded, so that a correction does not pair past rounds anew.
    pub(crate) pairings: BTreeMap<MatchId, [EntrantId; 2]>,
    /// Of a Swiss, with the round of each.
    pub(crate) byes: Vec<(u16, EntrantId)>,
    pub(crate) outcomes: BTreeMap<MatchId, Outcome>,
}

impl Record {
    /// The match of these players, with its outcome if it has one.
    pub(crate) fn match_of(&self, id: MatchId, players: [Option<EntrantId>; 2]) -> Match {
        let outcome = self.outcomes.get(&id).filter(|outcome| outcome.players.map(Some) == players).cloned();
        Match { id, players, sources: [None; 2], winner_to: None, loser_to: None, outcome, due: false }
    }

    pub(crate) fn paired_matches(&self) -> Vec<Match> {
        self.pairings.iter().map(|(&id, players)| self.match_of(id, players.map(Some))).collect()
    }

    pub(crate) fn rounds_paired(&self) -> u16 {
        self.pairings.last_key_value().map_or(0, |(id, _)| id.round)
    }

    /// From 0.
    pub(crate) fn seed_of(&self, entrant: EntrantId) -> Option<usize> {
        self.seeds.iter().position(|seed| seed.entrant == entrant)
    }

    /// A list with a place for each seeded entrant's number.
    pub(crate) fn by_entrant<T: Clone>(&self, value: T) -> Vec<T> {
        vec![value; self.seeds.iter().map(|seed| seed.entrant.index() + 1).max().unwrap_or(0)]
    }
}
