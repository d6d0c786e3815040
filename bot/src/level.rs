//! The five strengths of the built-in player.

use std::fmt;
use std::str::FromStr;

use crate::search::{Evaluation, Search};
use crate::steering::Manner;

/// From 1, which a first-time player can beat, to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a bot's level is 1 to 5")]
pub struct NoSuchLevel;

impl Level {
    pub const ALL: [Level; 5] = [Level(1), Level(2), Level(3), Level(4), Level(5)];
    pub const TOP: Level = Level(5);

    pub fn search(self) -> Search {
        match self.0 {
            1 | 2 => Search::GLANCE,
            3 => Search { depth: 2, width: 6, holds: true, tucks: false, evaluation: &Evaluation::QUADS },
            4 => Search { depth: 3, width: 12, holds: true, tucks: true, evaluation: &Evaluation::SPINS },
            _ => Search { depth: 6, width: 40, holds: true, tucks: true, evaluation: &Evaluation::SPINS },
        }
    }

    pub fn manner(self) -> Manner {
        let (pieces_per_second, slips) = match self.0 {
            1 => (0.5, 0.25),
            2 => (0.9, 0.04),
            3 => (1.4, 0.015),
            4 => (2.1, 0.0),
            _ => (3.2, 0.0),
        };
        Manner { slips, ..Manner::at(pieces_per_second) }
    }
}

impl TryFrom<u8> for Level {
    type Error = NoSuchLevel;

    fn try_from(number: u8) -> Result<Level, NoSuchLevel> {
        Level::ALL.into_iter().find(|level| level.0 == number).ok_or(NoSuchLevel)
    }
}

impl FromStr for Level {
    type Err = NoSuchLevel;

    fn from_str(text: &str) -> Result<Level, NoSuchLevel> {
        text.parse::<u8>().map_err(|_| NoSuchLevel)?.try_into()
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
