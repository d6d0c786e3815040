//! What the serde attributes of several types share.

use serde::{Deserialize, Deserializer};

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Deserializes so that an error starts with the path of the field at fault.
pub(crate) fn naming_fields<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    // Browsers read only rules that the server has checked, and the paths would add a third to their download.
    if cfg!(target_arch = "wasm32") {
        return T::deserialize(deserializer);
    }
    serde_path_to_error::deserialize(deserializer).map_err(serde::de::Error::custom)
}
