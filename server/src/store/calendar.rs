//! Wall-clock time, and the UTC days and weeks that tables cover.

use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

pub(super) const MS_PER_DAY: i64 = 86_400_000;

/// Milliseconds since 1970.
pub fn now_ms() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as i64)
}

/// A UTC day, counted from 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Day(pub(super) i64);

impl Day {
    pub fn today() -> Self {
        Self::of(now_ms())
    }

    pub fn of(ms: i64) -> Self {
        Self(ms.div_euclid(MS_PER_DAY))
    }

    /// The Monday of this day's week. Day 0 was a Thursday.
    pub(super) fn monday(self) -> Self {
        Self(self.0 - (self.0 + 3).rem_euclid(7))
    }

    /// The first day of this day's month.
    pub(super) fn first_of_month(self) -> Self {
        let lengths = |year: i64| {
            let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
            [31, 28 + i64::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]
        };
        let later_firsts = (1970..).flat_map(lengths).scan(0, |first, length| {
            *first += length;
            Some(*first)
        });
        Self(later_firsts.take_while(|&first| first <= self.0).last().unwrap_or(0))
    }
}

/// The stretch of time that a high-score table covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Period {
    All,
    Week,
    Today,
}

impl Period {
    pub const ALL: [Self; 3] = [Self::All, Self::Week, Self::Today];
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_week_runs_from_monday_to_sunday() {
        let monday_2024_01_01 = 1_704_067_200_000;
        let monday = Day::of(monday_2024_01_01);
        assert_eq!(monday.monday(), monday);
        assert_eq!(Day::of(monday_2024_01_01 + 7 * MS_PER_DAY - 1).monday(), monday);
        assert_eq!(Day::of(monday_2024_01_01 - 1).monday(), Day(monday.0 - 7));
    }
}
