//! What a versus room's host can choose.

use serde::{Deserialize, Serialize};

use crate::rules::{Preset, RuleError};
use crate::{Rotation, Rules, Seat, Tick};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct RoomSettings {
    /// 2 to 100. Later arrivals watch.
    pub seats: u8,
    /// Listed on the home page.
    pub public: bool,
    pub preset: Preset,
    pub rotation: Rotation,
    /// 0 to 7.
    pub previews: u8,
    /// In ticks, 0 to 600.
    pub garbage_delay: Tick,
    /// Rows on one lock, 1 to 40.
    pub garbage_cap: u8,
    /// Round wins that take the match, 1 to 20, with a lead of `win_by`, 1 to 5.
    pub first_to: u8,
    pub win_by: u8,
    /// Two seats. After each match the loser goes to the back of the queue.
    pub winner_stays: bool,
    /// Handicaps move after each round, towards an even match.
    pub auto_handicap: bool,
}

/// Settings to change. A `preset` also brings its own `rotation` and `previews`, unless they are given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(optional_fields))]
pub struct SettingsChange {
    pub seats: Option<u8>,
    pub public: Option<bool>,
    pub preset: Option<Preset>,
    pub rotation: Option<Rotation>,
    pub previews: Option<u8>,
    pub garbage_delay: Option<Tick>,
    pub garbage_cap: Option<u8>,
    pub first_to: Option<u8>,
    pub win_by: Option<u8>,
    pub winner_stays: Option<bool>,
    pub auto_handicap: Option<bool>,
}

impl Default for RoomSettings {
    fn default() -> RoomSettings {
        let rules = Preset::Modern.versus();
        RoomSettings {
            seats: 2,
            public: false,
            preset: Preset::Modern,
            rotation: rules.rotation,
            previews: rules.previews,
            garbage_delay: rules.versus.map_or(0, |versus| versus.garbage_delay),
            garbage_cap: rules.versus.map_or(1, |versus| versus.garbage_cap),
            first_to: 1,
            win_by: 1,
            winner_stays: false,
            auto_handicap: false,
        }
    }
}

impl RoomSettings {
    /// These settings after `change`, or the field that makes no sense.
    pub fn changed(&self, change: SettingsChange) -> Result<RoomSettings, RuleError> {
        let preset_rules = change.preset.map(Preset::versus);
        let winner_stays = change.winner_stays.unwrap_or(self.winner_stays);
        let settings = RoomSettings {
            seats: change.seats.unwrap_or(if winner_stays { 2 } else { self.seats }),
            public: change.public.unwrap_or(self.public),
            preset: change.preset.unwrap_or(self.preset),
            rotation: change
                .rotation
                .or(preset_rules.as_ref().map(|rules| rules.rotation))
                .unwrap_or(self.rotation),
            previews: change
                .previews
                .or(preset_rules.as_ref().map(|rules| rules.previews))
                .unwrap_or(self.previews),
            garbage_delay: change.garbage_delay.unwrap_or(self.garbage_delay),
            garbage_cap: change.garbage_cap.unwrap_or(self.garbage_cap),
            first_to: change.first_to.unwrap_or(self.first_to),
            win_by: change.win_by.unwrap_or(self.win_by),
            winner_stays,
            auto_handicap: change.auto_handicap.unwrap_or(self.auto_handicap),
        };
        RuleError::check("seats", settings.seats, 2..=if winner_stays { 2 } else { Seat::MAX.into() })?;
        RuleError::check("first_to", settings.first_to, 1..=20)?;
        RuleError::check("win_by", settings.win_by, 1..=5)?;
        settings.rules().map(|_| settings)
    }

    pub fn rules(&self) -> Result<Rules, RuleError> {
        self.preset.versus().with(|rules| {
            rules.rotation = self.rotation;
            rules.previews = self.previews;
            if let Some(versus) = &mut rules.versus {
                versus.garbage_delay = self.garbage_delay;
                versus.garbage_cap = self.garbage_cap;
            }
        })
    }
}
