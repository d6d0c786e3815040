//! What a clear is worth, in points and in lines of garbage.

use serde::{Deserialize, Serialize};

use crate::{Clear, Spin};

/// A value for each kind of clear, indexed by its lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct ByClear {
    pub plain: [u16; 5],
    pub mini: [u16; 5],
    pub spin: [u16; 5],
}

impl ByClear {
    pub(super) fn of(&self, clear: &Clear) -> u16 {
        let row = match clear.spin {
            Spin::None => &self.plain,
            Spin::Mini => &self.mini,
            Spin::Full => &self.spin,
        };
        row[usize::from(clear.lines).min(4)]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct ScoreTable {
    pub clears: ByClear,
    /// Added to the clear's own points, and to nothing else, when it is back-to-back.
    pub back_to_back_percent: u16,
    /// For each step of a combo.
    pub combo: u16,
    /// The bonus for a perfect clear, by lines.
    pub perfect: [u16; 5],
    /// That bonus when it is a back-to-back quad.
    pub perfect_back_to_back: u16,
    pub times_level: bool,
}

impl ScoreTable {
    /// `level` is the one before the clear.
    pub fn points(&self, clear: &Clear, level: u32) -> u32 {
        let mut points = u64::from(self.clears.of(clear));
        if clear.back_to_back > 0 {
            points += points * u64::from(self.back_to_back_percent) / 100;
        }
        points += u64::from(self.combo) * u64::from(clear.combo);
        points += u64::from(match (clear.perfect, clear.lines, clear.back_to_back) {
            (false, ..) => 0,
            (true, 4.., 1..) => self.perfect_back_to_back,
            (true, lines, _) => self.perfect[usize::from(lines).min(4)],
        });
        points.saturating_mul(if self.times_level { level.into() } else { 1 }).try_into().unwrap_or(u32::MAX)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct AttackTable {
    pub clears: ByClear,
    pub back_to_back: u16,
    /// By combo; the last entry holds from there on.
    pub combo: Vec<u16>,
    pub perfect: u16,
}

impl AttackTable {
    /// Before multipliers and cancelling.
    pub fn lines(&self, clear: &Clear) -> u16 {
        let combo = self.combo.get(usize::from(clear.combo)).or(self.combo.last()).copied().unwrap_or(0);
        [(clear.back_to_back > 0, self.back_to_back), (clear.lines > 0, combo), (clear.perfect, self.perfect)]
            .into_iter()
            .filter(|&(earned, _)| earned)
            .fold(self.clears.of(clear), |lines, (_, bonus)| lines.saturating_add(bonus))
    }
}
