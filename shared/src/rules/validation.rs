//! The ranges within which a rule sheet makes sense, and the engine cannot panic.

use std::ops::RangeInclusive;

use super::{Goal, HardDrop, LevelUp, Lock, LockOut, RuleSheet};
use crate::MAX_HEIGHT;
use crate::time::MAX_TICKS;

/// A value out of its range, with the name of its field.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{field}: must be from {least} to {most}, not {found}")]
pub struct RuleError {
    pub field: &'static str,
    least: u32,
    most: u32,
    found: u32,
}

impl RuleError {
    /// Refuses a `value` outside `range`.
    pub fn check(
        field: &'static str,
        value: impl Into<u32>,
        range: RangeInclusive<u32>,
    ) -> Result<(), RuleError> {
        let found = value.into();
        if range.contains(&found) {
            return Ok(());
        }
        Err(RuleError { field, least: *range.start(), most: *range.end(), found })
    }
}

impl RuleSheet {
    pub(super) fn validate(&self) -> Result<(), RuleError> {
        let check = RuleError::check;
        let (height, visible) = (u32::from(self.height), u32::from(self.visible));
        check("height", height, 8..=MAX_HEIGHT as u32)?;
        check("visible", visible, 4..=height - if self.spawn.above_field { 3 } else { 0 })?;
        check("previews", self.previews.into(), 0..=7)?;
        check("spawn.column", self.spawn.column.unwrap_or(0).into(), 0..=6)?;
        check("gravity_us (entries)", self.gravity_us.len() as u32, 0..=100)?;
        self.gravity_us.iter().try_for_each(|&micros| check("gravity_us", micros, 1..=60_000_000))?;
        check("levels.first", self.levels.first, 0..=1000)?;
        check("levels.last", self.levels.last.unwrap_or(u32::MAX), self.levels.first..=u32::MAX)?;
        if let LevelUp::Lines(step) | LevelUp::Points(step) = self.levels.up {
            check("levels.up", step, 1..=1_000_000)?;
        }
        if let Lock::Delay { ticks, resets } = self.lock {
            check("lock.delay.ticks", ticks, 1..=600)?;
            check("lock.delay.resets", resets.into(), 1..=100)?;
        }
        if let LockOut::Row(row) = self.lock_out {
            check("lock_out.row", row.into(), 1..=height - 1)?;
        }
        check("soft_drop.per_row", self.soft_drop.per_row, 0..=1000)?;
        if let HardDrop::Lock { per_row, .. } | HardDrop::Fall { per_row } = self.hard_drop {
            check("hard_drop.per_row", per_row, 0..=1000)?;
        }
        check("linger", self.linger, 0..=600)?;
        check("attack.combo (entries)", self.attack.combo.len() as u32, 0..=100)?;
        match self.goal {
            Goal::Survive => {}
            Goal::Lines(lines) => check("goal.lines", lines, 1..=100_000)?,
            Goal::Ticks(ticks) => check("goal.ticks", ticks, 1..=MAX_TICKS)?,
            Goal::Dig { rows, at_once } => {
                check("goal.dig.rows", rows.into(), 1..=200)?;
                check("goal.dig.at_once", at_once.into(), 1..=visible - 3)?;
            }
        }
        if let Some(versus) = self.versus {
            check("garbage_delay", versus.garbage_delay, 0..=600)?;
            check("garbage_cap", versus.garbage_cap.into(), 1..=40)?;
            check("gravity_rise.millionths_per_s", versus.gravity_rise.millionths_per_s, 0..=1_000_000)?;
            check("attack_rise.millionths_per_s", versus.attack_rise.millionths_per_s, 0..=1_000_000)?;
        }
        Ok(())
    }
}
