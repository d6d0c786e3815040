//! Wall-clock time, and the days and weeks that tables cover.

use std::time::{SystemTime, UNIX_EPOCH};

use jiff::{SignedDuration, Timestamp, civil, tz::TimeZone};
use serde::{Deserialize, Serialize};

pub(super) const MS_PER_DAY: i64 = 86_400_000;

/// Milliseconds since 1970.
pub fn now_ms() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as i64)
}

/// A date, as the days since 1970 began. `today` and `of` go by UTC.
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

    fn date(self) -> Option<civil::Date> {
        civil::date(1970, 1, 1).checked_add(SignedDuration::from_hours(self.0 * 24)).ok()
    }
}

/// Days as they pass in the server's time zone.
#[derive(Clone, Debug)]
pub(crate) struct Calendar(pub(crate) TimeZone);

impl Calendar {
    pub(crate) fn zone_name(&self) -> &str {
        self.0.iana_name().unwrap_or("UTC")
    }

    pub(crate) fn day_of(&self, ms: i64) -> Day {
        let offset = Timestamp::from_millisecond(ms).map_or(0, |time| self.0.to_offset(time).seconds());
        Day::of(ms + i64::from(offset) * 1000)
    }

    /// The first moment after the day or week that includes `ms`.
    pub(crate) fn end_of(&self, period: Period, ms: i64) -> Option<i64> {
        let next = match period {
            Period::All => return None,
            Period::Week => self.day_of(ms).monday().0 + 7,
            Period::Today => self.day_of(ms).0 + 1,
        };
        self.start_of(Day(next).date()?)
    }

    /// The first moment of the month that includes `ms`.
    pub(super) fn start_of_month(&self, ms: i64) -> Option<i64> {
        self.start_of(self.day_of(ms).date()?.first_of_month())
    }

    fn start_of(&self, date: civil::Date) -> Option<i64> {
        Some(date.to_zoned_datetime(self.0.clone()).ok()?.timestamp().as_millisecond())
    }
}

/// The stretch of time that a high-score table covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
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
    fn a_table_turns_at_local_midnight_also_when_the_clocks_change() {
        let ms = |text: &str| text.parse::<Timestamp>().unwrap().as_millisecond();
        for (zone, now, period, end) in [
            ("Asia/Seoul", "2024-01-07T14:59:59Z", Period::Week, "2024-01-07T15:00:00Z"),
            ("Asia/Seoul", "2024-01-07T15:00:00Z", Period::Week, "2024-01-14T15:00:00Z"),
            ("Europe/Berlin", "2024-03-30T23:00:00Z", Period::Today, "2024-03-31T22:00:00Z"),
            // Midnight was skipped there that night.
            ("America/Santiago", "2024-09-07T12:00:00Z", Period::Today, "2024-09-08T04:00:00Z"),
        ] {
            let calendar = Calendar(TimeZone::get(zone).unwrap());
            assert_eq!(calendar.end_of(period, ms(now)), Some(ms(end)), "{zone} {now}");
            assert_eq!(calendar.day_of(ms(end)).0, calendar.day_of(ms(end) - 1).0 + 1);
        }
    }

    #[test]
    fn a_week_runs_from_monday_to_sunday() {
        let monday_2024_01_01 = 1_704_067_200_000;
        let monday = Day::of(monday_2024_01_01);
        assert_eq!(monday.monday(), monday);
        assert_eq!(Day::of(monday_2024_01_01 + 7 * MS_PER_DAY - 1).monday(), monday);
        assert_eq!(Day::of(monday_2024_01_01 - 1).monday(), Day(monday.0 - 7));
    }
}
