//! The steps of a tournament, as they are stored. A later release must read them all, so a variant never changes.

use serde::{Deserialize, Serialize};

use crate::matches::{EntrantId, MatchId, Outcome};
use crate::plan::Plan;
use crate::record::Seed;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Change {
    Planned(Box<Plan>),
    /// The next entrant.
    Entered {
        bot: bool,
    },
    CheckedIn(EntrantId),
    Became(EntrantId, Status),
    /// Seeds by hand.
    Ordered(Vec<EntrantId>),
    Started {
        at: i64,
        seeds: Vec<Seed>,
    },
    /// An arena, after its start.
    Joined(Seed),
    Paired(MatchId, [EntrantId; 2]),
    Bye {
        round: u16,
        entrant: EntrantId,
    },
    /// An arena's match will not be played.
    Cancelled(MatchId),
    Decided(MatchId, Outcome),
    /// The match has no outcome, and any game of it that is under way will not count.
    Reset(MatchId),
    /// A knockout match was drawn, and is played again.
    Drawn(MatchId),
    Featured {
        id: MatchId,
        featured: bool,
        held: bool,
    },
    Extended {
        id: MatchId,
        until: i64,
    },
    Paused {
        until: Option<i64>,
    },
    Finished {
        at: i64,
        early: Option<EarlyEnd>,
    },
    /// A correction has left matches to play.
    Reopened,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    Entered,
    /// By their own wish, or for not turning up.
    Withdrawn,
    /// By an organiser, or because the player is banned or deleted.
    Removed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "TournamentEarlyEnd"))]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "TournamentEarlyEnd")]
#[non_exhaustive]
pub enum EarlyEnd {
    /// Fewer than two were there to start, or are left in a Swiss.
    TooFew,
    /// Another round of a Swiss would repeat a pair or a bye.
    NoFreshPairs,
    /// By an organiser.
    Stopped,
}
