//! The ways to play, with the rules and the ranking of each.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Rules;
use crate::rules::{Goal, Preset};
use crate::time::TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    Versus,
    Marathon,
    Endless,
    Sprint,
    Ultra,
    Dig,
    Daily,
    Practice,
    Classic,
    Arcade,
    Stages,
    Nudge,
    Pivot,
}

/// What orders a high-score table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Ranking {
    /// Highest first.
    Score,
    /// Shortest first, among the games that reached the goal.
    Time,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown mode; the modes are {}", Mode::ALL.map(Mode::as_str).join(", "))]
pub struct UnknownMode;

impl Mode {
    pub const ALL: [Mode; 13] = {
        use Mode::*;
        [
            Versus, Marathon, Endless, Sprint, Ultra, Dig, Daily, Practice, Classic, Arcade, Stages, Nudge,
            Pivot,
        ]
    };

    pub fn as_str(self) -> &'static str {
        match self {
            Mode::Versus => "versus",
            Mode::Marathon => "marathon",
            Mode::Endless => "endless",
            Mode::Sprint => "sprint",
            Mode::Ultra => "ultra",
            Mode::Dig => "dig",
            Mode::Daily => "daily",
            Mode::Practice => "practice",
            Mode::Classic => "classic",
            Mode::Arcade => "arcade",
            Mode::Stages => "stages",
            Mode::Nudge => "nudge",
            Mode::Pivot => "pivot",
        }
    }

    /// `None` for a mode without a table.
    pub fn ranking(self) -> Option<Ranking> {
        match self {
            Mode::Versus | Mode::Practice => None,
            Mode::Sprint | Mode::Dig => Some(Ranking::Time),
            _ => Some(Ranking::Score),
        }
    }

    pub fn rules(self) -> Rules {
        match self {
            Mode::Versus => Preset::Modern.versus(),
            Mode::Marathon => Rules::marathon(),
            Mode::Endless => Preset::Modern.solo(),
            Mode::Sprint => Rules::steady(Goal::Lines(40)),
            Mode::Ultra | Mode::Daily => Rules::steady(Goal::Ticks(120 * TICKS_PER_SECOND)),
            Mode::Dig => Rules::steady(Goal::Dig { rows: 18, at_once: 9 }),
            Mode::Practice => Rules::steady(Goal::Survive),
            Mode::Classic => Preset::Classic.solo(),
            Mode::Arcade => Preset::Arcade.solo(),
            Mode::Stages => Preset::Stages.solo(),
            Mode::Nudge => Preset::Nudge.solo(),
            Mode::Pivot => Preset::Pivot.solo(),
        }
    }
}

impl FromStr for Mode {
    type Err = UnknownMode;

    fn from_str(name: &str) -> Result<Mode, UnknownMode> {
        Mode::ALL.into_iter().find(|mode| mode.as_str() == name).ok_or(UnknownMode)
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
