//! What a lock achieved, and the combo and back-to-back runs that it extends.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Spin {
    #[default]
    None,
    Mini,
    Full,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(default)]
pub struct Clear {
    pub lines: u8,
    #[serde(default, skip_serializing_if = "crate::json::is_default")]
    pub spin: Spin,
    /// The field is now empty.
    #[serde(default, skip_serializing_if = "crate::json::is_default")]
    pub perfect: bool,
    /// 0 for the first clear of a run.
    #[serde(default, skip_serializing_if = "crate::json::is_default")]
    pub combo: u16,
    /// How many quads and spin clears came straight before this one; 0 if it is neither.
    #[serde(default, skip_serializing_if = "crate::json::is_default")]
    pub back_to_back: u16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Chain {
    /// Locks in a row that cleared lines.
    pub clears: u16,
    /// Quads and spin clears since the last plain clear.
    pub difficult: u16,
}

impl Chain {
    /// Counts one lock.
    pub fn advance(&mut self, lines: u8, spin: Spin, perfect: bool) -> Clear {
        self.extend(Clear { lines, spin, perfect, ..Clear::default() }, lines >= 4 || spin != Spin::None)
    }

    /// Counts one lock, and gives `clear` its place in both runs.
    pub(crate) fn extend(&mut self, clear: Clear, difficult: bool) -> Clear {
        if clear.lines == 0 {
            self.clears = 0;
            return Clear { spin: clear.spin, ..Clear::default() };
        }
        let back_to_back = if difficult { self.difficult } else { 0 };
        let clear = Clear { combo: self.clears, back_to_back, ..clear };
        self.clears = self.clears.saturating_add(1);
        self.difficult = if difficult { self.difficult.saturating_add(1) } else { 0 };
        clear
    }
}
