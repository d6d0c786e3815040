//! What the engine reports as it runs, for effects, for routing attacks and for charts.

use serde::{Deserialize, Serialize};

use crate::{Attack, Clear, Piece, Seat, Spin};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// One column sideways.
    Moved,
    Turned {
        spin: Spin,
    },
    Held,
    HardDropped {
        from: Piece,
        to: Piece,
    },
    Locked {
        piece: Piece,
        finesse_fault: bool,
    },
    /// Rows went, or a spin scored without any. Bit `y` of `rows` is row `y`; `attack` is before cancelling.
    Cleared {
        clear: Clear,
        rows: u64,
        attack: u16,
    },
    Attacked(Attack),
    GarbageQueued {
        from: Seat,
        lines: u16,
    },
    GarbageRose {
        rows: u8,
    },
    LevelUp {
        level: u32,
    },
    Ended(Ending),
}

/// Why a board stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// A new piece had no room.
    BlockOut,
    /// A piece locked too high.
    LockOut,
    /// Garbage pushed the stack through the ceiling.
    GarbageOut,
    /// The goal was reached, or the mode's time ran out.
    Finished,
    /// The player left, or stayed away too long.
    Forfeit,
    /// The game grew too long, or the server had to stop it.
    Limit,
}

impl Ending {
    /// Whether the room decides it, and not the engine.
    pub fn is_imposed(self) -> bool {
        matches!(self, Ending::Forfeit | Ending::Limit)
    }
}
