//! A match between two entrants: its name, where its players come from, and how it ended.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// Entrants are numbered from 0, in order of entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct EntrantId(pub u16);

impl EntrantId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The part of a tournament that a match is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, schemars::JsonSchema)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "TournamentSection"))]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "TournamentSection")]
#[non_exhaustive]
pub enum Section {
    /// Also the whole of a single elimination.
    Winners,
    Losers,
    Final,
    /// The second grand final.
    Reset,
    /// Of a round robin or a Swiss.
    Rounds,
    Arena,
}

/// Written `w1-2`, `l3-1`, `f1`, `f2`, `r2-1` or `a17`.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, schemars::JsonSchema,
)]
#[serde(into = "String", try_from = "String")]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(type = "string"))]
#[non_exhaustive]
pub struct MatchId {
    pub section: Section,
    /// From 1.
    pub round: u16,
    /// From 0, counting byes.
    pub slot: u32,
}

impl MatchId {
    pub(crate) const FINAL: MatchId = MatchId { section: Section::Final, round: 1, slot: 0 };
    pub(crate) const RESET: MatchId = MatchId { section: Section::Reset, round: 1, slot: 0 };
}

impl fmt::Display for MatchId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (round, number) = (self.round, self.slot + 1);
        match self.section {
            Section::Winners => write!(f, "w{round}-{number}"),
            Section::Losers => write!(f, "l{round}-{number}"),
            Section::Final => f.write_str("f1"),
            Section::Reset => f.write_str("f2"),
            Section::Rounds => write!(f, "r{round}-{number}"),
            Section::Arena => write!(f, "a{number}"),
        }
    }
}

impl FromStr for MatchId {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<MatchId, Self::Err> {
        let read = || {
            let (section, (round, number)) = match text.split_at_checked(1)? {
                ("f", "1") => return Some(MatchId::FINAL),
                ("f", "2") => return Some(MatchId::RESET),
                ("w", rest) => (Section::Winners, rest.split_once('-')?),
                ("l", rest) => (Section::Losers, rest.split_once('-')?),
                ("r", rest) => (Section::Rounds, rest.split_once('-')?),
                ("a", number) => (Section::Arena, ("1", number)),
                _ => return None,
            };
            Some(MatchId {
                section,
                round: round.parse().ok()?,
                slot: number.parse::<u32>().ok()?.checked_sub(1)?,
            })
        };
        read().ok_or("not the id of a match")
    }
}

impl From<MatchId> for String {
    fn from(id: MatchId) -> String {
        id.to_string()
    }
}

impl TryFrom<String> for MatchId {
    type Error = &'static str;

    fn try_from(text: String) -> Result<MatchId, Self::Error> {
        text.parse()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Match {
    pub id: MatchId,
    /// `None` until the match that leads here is decided.
    pub players: [Option<EntrantId>; 2],
    /// Looking through byes. `None` for a player who was seeded or paired into this match.
    pub sources: [Option<Source>; 2],
    pub winner_to: Option<MatchId>,
    pub loser_to: Option<MatchId>,
    pub outcome: Option<Outcome>,
    /// Both players are known, and neither has an earlier match left to play.
    pub due: bool,
}

impl Match {
    pub fn pair(&self) -> Option<[EntrantId; 2]> {
        Some([self.players[0]?, self.players[1]?])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, schemars::JsonSchema)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "TournamentSource"))]
#[schemars(rename = "TournamentSource")]
#[non_exhaustive]
pub struct Source {
    #[serde(rename = "match")]
    pub from: MatchId,
    pub takes: Takes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, schemars::JsonSchema)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "TournamentTakes"))]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "TournamentTakes")]
pub enum Takes {
    Winner,
    Loser,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// An outcome counts only while these two are the match's players.
    pub players: [EntrantId; 2],
    /// A knockout match always has one.
    pub winner: Option<EntrantId>,
    pub ending: Ending,
    /// Rounds won.
    pub score: Option<[u8; 2]>,
    pub replay: Option<Arc<str>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "TournamentEnding"))]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "TournamentEnding")]
#[non_exhaustive]
pub enum Ending {
    Played,
    /// The loser did not turn up.
    Walkover,
    /// The loser had left the tournament, or both had.
    Withdrawal,
    /// Neither turned up.
    Absent,
    /// By an organiser.
    Decided,
    /// A knockout match that was drawn again and again, and went to the better seed.
    Tied,
}

impl Outcome {
    pub(crate) fn unplayed(players: [EntrantId; 2], winner: Option<EntrantId>, ending: Ending) -> Outcome {
        Outcome { players, winner, ending, score: None, replay: None }
    }

    /// Any other match without a winner is lost by both.
    pub fn is_draw(&self) -> bool {
        self.winner.is_none() && matches!(self.ending, Ending::Played | Ending::Decided)
    }

    /// Whether `player` was there for it.
    pub(crate) fn was_attended_by(&self, player: EntrantId) -> bool {
        match self.ending {
            Ending::Played | Ending::Decided | Ending::Tied => true,
            Ending::Walkover | Ending::Withdrawal => self.winner == Some(player),
            Ending::Absent => false,
        }
    }
}
