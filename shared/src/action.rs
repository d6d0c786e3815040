//! What a player can do to a board.

use serde::{Deserialize, Serialize};

use crate::Turn;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Key {
    Left,
    Right,
    /// Down one row.
    SoftDrop,
    /// Down to the floor, without locking.
    SonicDrop,
    HardDrop,
    RotateCw,
    RotateCcw,
    #[serde(rename = "rotate_180")]
    Rotate180,
    Hold,
}

impl Key {
    pub const ALL: [Key; 9] = [
        Key::Left,
        Key::Right,
        Key::SoftDrop,
        Key::SonicDrop,
        Key::HardDrop,
        Key::RotateCw,
        Key::RotateCcw,
        Key::Rotate180,
        Key::Hold,
    ];

    pub fn turn(self) -> Option<Turn> {
        match self {
            Key::RotateCw => Some(Turn::Clockwise),
            Key::RotateCcw => Some(Turn::Anticlockwise),
            Key::Rotate180 => Some(Turn::Half),
            _ => None,
        }
    }
}

/// One entry of a board's log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Press(Key),
    /// Moves the piece as a press does, but comes from a held key: it counts for neither keys nor finesse.
    Repeat(Key),
    /// The oldest garbage, or team-mate's relief, on its way to this board has reached the player's meter.
    Seen,
}

impl Action {
    pub fn key(self) -> Option<Key> {
        match self {
            Action::Press(key) | Action::Repeat(key) => Some(key),
            Action::Seen => None,
        }
    }
}
