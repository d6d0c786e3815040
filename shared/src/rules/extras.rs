//! The choices that a [`RuleSheet`] has no field for. In JSON they are one more of its fields, `extras`.

use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeSeed, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::RuleSheet;
use crate::json::is_default;

/// With all of them at their defaults, the rules are their sheet and no more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(default)]
#[non_exhaustive]
pub struct Extras {
    /// All-spins, multiplying combos, surge and the opener's double cancel.
    #[serde(default, skip_serializing_if = "is_default")]
    pub league: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub no_half_turns: bool,
    /// The chance in percent that the hole moves from one row of an attack to the next.
    #[serde(default, skip_serializing_if = "is_default")]
    pub messiness: u8,
    /// What is left of an attack cancels a team-mate's garbage before it goes to a rival.
    #[serde(default, skip_serializing_if = "is_default")]
    pub team_cancel: bool,
    /// Sides that last until the goal's time is up are placed by their attack, and then by their lines.
    #[serde(default, skip_serializing_if = "is_default")]
    pub most_attack_wins: bool,
}

impl Extras {
    /// Whether a board runs differently under them, so that engine 1 cannot predict it.
    pub fn changes_boards(self) -> bool {
        Extras { most_attack_wins: false, ..self } != Extras::default()
    }
}

/// A sheet and its extras, not yet checked. `serde(flatten)` would read the same, but it loses the name of a
/// faulty field, and its code is large for a browser.
pub(super) struct Written(pub(super) RuleSheet, pub(super) Extras);

impl<'de> Deserialize<'de> for Written {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Written, D::Error> {
        deserializer.deserialize_map(WrittenVisitor)
    }
}

struct WrittenVisitor;

impl<'de> Visitor<'de> for WrittenVisitor {
    type Value = Written;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("rules")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Written, A::Error> {
        let mut fields = SheetFields { fields, extras: Extras::default() };
        let sheet = RuleSheet::deserialize(MapAccessDeserializer::new(&mut fields))?;
        Ok(Written(sheet, fields.extras))
    }
}

/// Passes on every field but `extras`, which it keeps.
struct SheetFields<A> {
    fields: A,
    extras: Extras,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for SheetFields<A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, A::Error> {
        while let Some(key) = self.fields.next_key::<String>()? {
            if key != "extras" {
                return seed.deserialize(key.as_str().into_deserializer()).map(Some);
            }
            self.extras = self.fields.next_value()?;
        }
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.fields.next_value_seed(seed)
    }
}
