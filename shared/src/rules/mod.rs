//! A rule set as data. The engine reads a [`Rules`] value and never a preset's name.

mod extras;
mod judging;
mod league;
mod presets;
mod sheet;
mod tables;
mod validation;

use std::ops::Deref;

use serde::{Deserialize, Deserializer, Serialize};

pub use extras::Extras;
pub(crate) use league::OPENER_PIECES;
pub use presets::Preset;
pub use sheet::{
    Goal, HardDrop, LevelUp, Levels, Lock, LockOut, Randomizer, Rise, RuleSheet, SoftDrop, Spawn, Versus,
};
pub use tables::{AttackTable, ByClear, ScoreTable};
pub use validation::RuleError;

use crate::{Kind, Orientation, Piece, Stats, Tick, WIDTH};

/// A [`RuleSheet`] and its [`Extras`] that make sense.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Rules {
    #[serde(flatten)]
    sheet: RuleSheet,
    #[serde(default, skip_serializing_if = "crate::json::is_default")]
    extras: Extras,
}

impl Rules {
    pub fn new(sheet: RuleSheet) -> Result<Rules, RuleError> {
        Rules::checked(sheet, Extras::default())
    }

    /// These rules with a change.
    ///
    /// ```
    /// let refusal = stackfeud_shared::Mode::Sprint.rules().with(|rules| rules.previews = 200).unwrap_err();
    /// assert_eq!(refusal.to_string(), "previews: must be from 0 to 7, not 200");
    /// ```
    pub fn with(&self, change: impl FnOnce(&mut RuleSheet)) -> Result<Rules, RuleError> {
        let mut sheet = self.sheet.clone();
        change(&mut sheet);
        Rules::checked(sheet, self.extras)
    }

    /// These rules with a change to their extras.
    pub fn with_extras(&self, change: impl FnOnce(&mut Extras)) -> Result<Rules, RuleError> {
        let mut extras = self.extras;
        change(&mut extras);
        Rules::checked(self.sheet.clone(), extras)
    }

    pub fn extras(&self) -> Extras {
        self.extras
    }

    /// Where a piece appears. With [`Spawn::above_field`] it then moves down a row if it can.
    pub fn spawn_position(&self, kind: Kind) -> Piece {
        let orientation =
            if kind == Kind::I && self.spawn.low_i { Orientation::South } else { Orientation::North };
        let piece = Piece { kind, orientation, x: 0, y: 0 };
        let visible = self.visible as i8;
        let y = if self.spawn.above_field {
            visible - piece.bottom()
        } else if self.rotation.tight() {
            visible - 1 - piece.top()
        } else {
            visible - kind.box_size()
        };
        piece.moved(self.spawn.column.map_or((WIDTH - kind.box_size()) / 2, |column| column as i8), y)
    }

    pub fn level(&self, stats: &Stats) -> u32 {
        let gained = match self.levels.up {
            LevelUp::Never => 0,
            LevelUp::Lines(lines) => stats.lines / lines,
            LevelUp::Points(points) => stats.score / points,
        };
        self.levels.first.saturating_add(gained).min(self.levels.last.unwrap_or(u32::MAX))
    }

    /// Microseconds for a piece to fall one row at `level`, or `None` without gravity.
    pub(crate) fn row_micros(&self, level: u32) -> Option<u32> {
        self.gravity_us.get((level - self.levels.first) as usize).or(self.gravity_us.last()).copied()
    }

    /// Millionths of a row that a match adds to gravity in `tick`.
    pub(crate) fn extra_gravity(&self, tick: Tick) -> u64 {
        self.versus.map_or(0, |versus| versus.gravity_rise.at(tick))
    }

    /// A match's attack multiplier in `tick`, in thousandths.
    pub fn attack_per_mille(&self, tick: Tick) -> u32 {
        1000 + self.versus.map_or(0, |versus| (versus.attack_rise.at(tick) / 1000) as u32)
    }

    fn checked(sheet: RuleSheet, extras: Extras) -> Result<Rules, RuleError> {
        sheet.validate()?;
        RuleError::check("messiness", u32::from(extras.messiness), 0..=100)?;
        Ok(Rules { sheet, extras })
    }
}

impl Deref for Rules {
    type Target = RuleSheet;

    fn deref(&self) -> &RuleSheet {
        &self.sheet
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Rules, D::Error> {
        let extras::Written(sheet, extras) = crate::json::naming_fields(deserializer)?;
        Rules::checked(sheet, extras).map_err(serde::de::Error::custom)
    }
}
