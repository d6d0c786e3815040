//! Every choice that a rule set makes.

use serde::{Deserialize, Serialize};

use super::{AttackTable, ScoreTable};
use crate::time::TICKS_PER_SECOND;
use crate::{Rotation, Tick};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct RuleSheet {
    /// Rows in the field, of which the lowest `visible` are shown.
    pub height: u8,
    pub visible: u8,
    pub randomizer: Randomizer,
    pub previews: u8,
    pub hold: bool,
    pub ghost: bool,
    pub rotation: Rotation,
    pub spawn: Spawn,
    /// Microseconds a row for each level from the first; the last entry holds from there on.
    /// Empty turns gravity off, and with it every lock but the player's own.
    pub gravity_us: Vec<u32>,
    pub levels: Levels,
    pub lock: Lock,
    pub lock_out: LockOut,
    pub soft_drop: SoftDrop,
    pub hard_drop: HardDrop,
    /// T-spins count.
    pub spins: bool,
    /// Combos and back-to-back count.
    pub chains: bool,
    /// Ticks for which full rows stay, while play goes on, before they go and score.
    pub linger: Tick,
    pub score: ScoreTable,
    pub attack: AttackTable,
    pub goal: Goal,
    pub pausable: bool,
    pub versus: Option<Versus>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Randomizer {
    /// All seven pieces in a random order, again and again.
    Bag,
    Uniform,
    /// Random, but never the same piece twice in a row.
    NoRepeat,
    BagThenNoRepeat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Spawn {
    /// Just above the visible field. Otherwise the box that the piece turns in touches the field's top.
    pub above_field: bool,
    /// The leftmost column of every piece. Without it pieces are centred.
    pub column: Option<u8>,
    /// I lies in the lower of its box's two middle rows.
    pub low_i: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Levels {
    pub first: u32,
    pub last: Option<u32>,
    pub up: LevelUp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum LevelUp {
    Never,
    Lines(u32),
    Points(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Lock {
    /// After resting for `ticks`. A shift or turn restarts that, `resets` times for each new lowest row.
    Delay { ticks: Tick, resets: u8 },
    /// When a gravity step finds the piece resting.
    OnGravity,
}

impl Lock {
    /// With the usual number of resets.
    pub(crate) const fn delay(ticks: Tick) -> Lock {
        Lock::Delay { ticks, resets: 15 }
    }
}

/// Which locks end the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum LockOut {
    Never,
    /// All four cells are above the visible field.
    AboveField,
    /// The piece never left its spawn row.
    SpawnRow,
    /// A locked cell is in this row.
    Row(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct SoftDrop {
    pub per_row: u32,
    /// Pressed on a resting piece, it locks it.
    pub locks: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum HardDrop {
    /// To the floor, and locks.
    Lock {
        per_row: u32,
        bonus: u32,
    },
    /// To the floor, and leaves the lock to gravity.
    Fall {
        per_row: u32,
    },
    AsSoftDrop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    Survive,
    Lines(u32),
    Ticks(Tick),
    /// Clear `rows` of garbage, of which `at_once` are on the field.
    Dig {
        rows: u8,
        at_once: u8,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Versus {
    /// Ticks from the meter until garbage can rise.
    pub garbage_delay: Tick,
    /// The most rows that rise on one lock.
    pub garbage_cap: u8,
    /// In rows a tick.
    pub gravity_rise: Rise,
    /// Added to a multiplier of 1.
    pub attack_rise: Rise,
}

/// A quantity that grows with each whole second after `after_s`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Rise {
    pub after_s: u32,
    pub millionths_per_s: u32,
}

impl Rise {
    pub(super) fn at(self, tick: Tick) -> u64 {
        u64::from((tick / TICKS_PER_SECOND).saturating_sub(self.after_s)) * u64::from(self.millionths_per_s)
    }
}
