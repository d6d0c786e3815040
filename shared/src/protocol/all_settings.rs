//! Every setting of a versus room. [`RoomSettings`] cannot grow, so later settings stand beside it here. On the
//! wire they are all fields of one object.

use serde::{Deserialize, Serialize};

use super::{ErrorCode, Refusal, RoomSettings, SettingsChange};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct AllSettings {
    #[serde(flatten)]
    pub basic: RoomSettings,
    /// Forgives only short stalls of a connection, as a rated match does.
    #[serde(default)]
    pub strict_lag: bool,
}

/// The settings to change, from `create_room` or `configure`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct AllSettingsChange {
    #[serde(flatten)]
    pub basic: SettingsChange,
    pub strict_lag: Option<bool>,
}

impl AllSettingsChange {
    /// Reads the settings among the fields of a message.
    pub fn decode(text: &str) -> Result<AllSettingsChange, Refusal> {
        super::naming_fields(&mut serde_json::Deserializer::from_str(text))
            .map_err(|error| ErrorCode::BadMessage.because(format!("Cannot read that message: {error}")))
    }
}

impl AllSettings {
    /// These settings after `change`, or a refusal that names the one that makes no sense.
    pub fn changed(&self, change: AllSettingsChange) -> Result<AllSettings, Refusal> {
        let basic = self.basic.changed(change.basic);
        Ok(AllSettings {
            basic: basic.map_err(|error| ErrorCode::BadSettings.because(error.to_string()))?,
            strict_lag: change.strict_lag.unwrap_or(self.strict_lag),
        })
    }

    /// Whether a match is the same under both. Who may come in is no part of that.
    pub fn plays_like(&self, other: &AllSettings) -> bool {
        let RoomSettings { seats, public, .. } = self.basic;
        *self == AllSettings { basic: RoomSettings { seats, public, ..other.basic }, ..*other }
    }
}
