//! How held keys repeat. These settings are the player's own, and never reach the server.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(default)]
pub struct Handling {
    /// From pressing a direction until it repeats.
    pub das_ms: f64,
    /// Between repeats. Under 1 is instant.
    pub arr_ms: f64,
    /// Rows a second. 0 is instant.
    pub soft_drop_rate: f64,
    /// A turn or a new piece holds repeats back for this long.
    pub das_cut_ms: f64,
    /// A hard drop this soon after a piece locked by itself was meant for that piece, and is ignored.
    /// So is one within 50 ms of another, as from a bouncing switch. 0 turns both off.
    pub drop_guard_ms: f64,
    /// Turn and hold keys that are down when a piece appears act on it.
    pub spawn_keys: bool,
}

impl Default for Handling {
    fn default() -> Handling {
        Handling {
            das_ms: 167.0,
            arr_ms: 33.0,
            soft_drop_rate: 30.0,
            das_cut_ms: 0.0,
            drop_guard_ms: 120.0,
            spawn_keys: false,
        }
    }
}

impl Handling {
    /// `None` is instant.
    pub(crate) fn shift_interval(&self) -> Option<f64> {
        Some(self.arr_ms).filter(|&interval| interval >= 1.0)
    }

    /// `None` is instant.
    pub(crate) fn drop_interval(&self) -> Option<f64> {
        Some(1000.0 / self.soft_drop_rate).filter(|interval| interval.is_finite() && *interval >= 1.0)
    }

    pub(crate) fn guard_after(&self, hard_drop: bool) -> f64 {
        if hard_drop { self.drop_guard_ms.min(50.0) } else { self.drop_guard_ms }
    }
}
