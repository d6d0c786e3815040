//! What makes one player's game easier or harder than the room's rules.

use serde::{Deserialize, Serialize};

use crate::rules::RuleError;

/// The default is an even game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Handicaps {
    /// Percent of the usual attack, 10 to 400.
    pub attack: u16,
    /// Percent of the usual speed of falling, 10 to 100.
    pub gravity: u8,
    /// Further ticks that a piece may rest, 0 to 120.
    pub lock_delay: u8,
    /// Percent of arriving garbage that reaches the meter, 10 to 100.
    pub garbage: u8,
    /// Rows of garbage to start with, 0 to 12.
    pub rows: u8,
}

impl Default for Handicaps {
    fn default() -> Handicaps {
        Handicaps::of_attack(100)
    }
}

const ATTACK_STEP: u16 = 10;
/// Auto handicap moves attack alone between these, and the other handicaps too outside them.
const ATTACK_ALONE: (u16, u16) = (70, 130);
const ROWS_STEP: u8 = 1;
const PERCENT_STEP: u8 = 15;
const LOCK_DELAY_STEP: u8 = 10;

impl Handicaps {
    const ATTACK: (u16, u16) = (10, 400);
    const LEAST_PERCENT: u8 = 10;
    const MOST_LOCK_DELAY: u8 = 120;
    const MOST_ROWS: u8 = 12;

    /// Even in all but attack.
    pub const fn of_attack(percent: u16) -> Handicaps {
        Handicaps { attack: percent, gravity: 100, lock_delay: 0, garbage: 100, rows: 0 }
    }

    /// What evens things for each of a team of `size`, against a team of `largest`.
    pub fn for_outnumbered(size: usize, largest: usize) -> Handicaps {
        let (size, largest) = (size.max(1), largest.max(size.max(1)));
        // Attack alone only matches the rivals' lines: the smaller team still has fewer wells to lose.
        let attack = (100 * largest / size).min(Self::ATTACK.1.into()) as u16;
        let garbage = (200 * size / (size + largest)).max(Self::LEAST_PERCENT.into()) as u8;
        Handicaps { garbage: garbage / 5 * 5, ..Handicaps::of_attack(attack / 5 * 5) }
    }

    pub fn is_even(&self) -> bool {
        *self == Handicaps::default()
    }

    /// Whether it has any handicap but attack, the only one that engine 1 and replay format 1 know.
    pub fn goes_beyond_attack(&self) -> bool {
        *self != Handicaps::of_attack(self.attack)
    }

    /// Names the first handicap that is out of its range.
    pub fn check(&self) -> Result<(), RuleError> {
        let percent = Self::LEAST_PERCENT.into()..=100;
        let check = RuleError::check;
        check("attack", u32::from(self.attack), Self::ATTACK.0.into()..=Self::ATTACK.1.into())?;
        check("gravity", self.gravity.into(), percent.clone())?;
        check("lock_delay", self.lock_delay.into(), 0..=Self::MOST_LOCK_DELAY.into())?;
        check("garbage", self.garbage.into(), percent)?;
        check("rows", self.rows.into(), 0..=Self::MOST_ROWS.into())
    }

    /// Auto handicap's step for a round's winner: less attack, and less help or more rows to dig.
    #[must_use]
    pub fn after_win(mut self) -> Handicaps {
        if self.attack > ATTACK_ALONE.1 {
            self.gravity = self.gravity.saturating_add(PERCENT_STEP).min(100);
            self.garbage = self.garbage.saturating_add(PERCENT_STEP).min(100);
            self.lock_delay = self.lock_delay.saturating_sub(LOCK_DELAY_STEP);
        } else if self.attack <= ATTACK_ALONE.0 {
            self.rows = self.rows.saturating_add(ROWS_STEP).min(Self::MOST_ROWS);
        }
        self.attack = self.attack.saturating_sub(ATTACK_STEP).max(Self::ATTACK.0);
        self
    }

    /// The step the other way, for whoever came last.
    #[must_use]
    pub fn after_loss(mut self) -> Handicaps {
        if self.attack >= ATTACK_ALONE.1 {
            self.gravity = self.gravity.saturating_sub(PERCENT_STEP).max(Self::LEAST_PERCENT);
            self.garbage = self.garbage.saturating_sub(PERCENT_STEP).max(Self::LEAST_PERCENT);
            self.lock_delay = self.lock_delay.saturating_add(LOCK_DELAY_STEP).min(Self::MOST_LOCK_DELAY);
        } else if self.attack < ATTACK_ALONE.0 {
            self.rows = self.rows.saturating_sub(ROWS_STEP);
        }
        self.attack = self.attack.saturating_add(ATTACK_STEP).min(Self::ATTACK.1);
        self
    }
}
