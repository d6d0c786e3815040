//! A match that is over, as it goes to the store.

use stackfeud_shared::protocol::{GameResult, Standing};
use stackfeud_shared::replay::{Lineup, Replay};
use stackfeud_shared::standings::Sides;
use stackfeud_shared::{Course, Ending, Ranking};

use crate::kind::Stakes;

#[non_exhaustive]
pub struct Finished {
    pub result: GameResult,
    /// It lacks only its time.
    pub replay: Replay,
    /// The rest of the replay's file.
    pub lineup: Lineup,
    pub sides: Sides,
    /// For a daily game: the time that came with its seed.
    pub daily: Option<i64>,
    pub(crate) stakes: Stakes,
}

impl Finished {
    pub fn course(&self) -> Course {
        Course::with_rules(self.replay.mode, &self.replay.rules).unwrap_or(self.replay.mode.into())
    }

    /// Whether it counts for the ladder.
    pub fn is_rated(&self) -> bool {
        self.stakes == Stakes::Ladder
    }

    /// Whether this player's result may enter the mode's tables.
    pub fn is_ranked(&self, standing: &Standing) -> bool {
        let has_record = |ranking| match ranking {
            Ranking::Score => standing.stats.pieces > 0,
            Ranking::Time => standing.ending == Some(Ending::Finished),
        };
        self.stakes == Stakes::Table
            && !standing.identity.bot
            && self.result.mode.ranking().is_some_and(has_record)
    }
}
