//! A member's team and handicaps. The released types that list members have no field for them, so they are added
//! to every such list in one way, as the message is encoded.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Map, Value};
use stackfeud_shared::Handicaps;
use stackfeud_shared::protocol::MemberId;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Mark {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) team: Option<u8>,
    #[serde(skip_serializing_if = "Handicaps::is_even")]
    pub(crate) handicaps: Handicaps,
}

/// Of the members who have any.
#[derive(Clone, Debug, Default)]
pub struct Marks(BTreeMap<MemberId, Mark>);

impl FromIterator<(MemberId, Mark)> for Marks {
    fn from_iter<I: IntoIterator<Item = (MemberId, Mark)>>(marks: I) -> Marks {
        Marks(marks.into_iter().filter(|(_, mark)| *mark != Mark::default()).collect())
    }
}

/// Keeps `type` first, as it is in every other message.
#[derive(Serialize)]
struct Typed {
    r#type: Option<Value>,
    #[serde(flatten)]
    fields: Map<String, Value>,
}

impl Marks {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The message's JSON. Each item of a list in it that names a `member` gains that member's mark.
    pub(crate) fn encode(&self, message: &impl Serialize) -> serde_json::Result<String> {
        if self.is_empty() {
            return serde_json::to_string(message);
        }
        let mut fields = fields_of(message)?;
        let lists = fields.values_mut().filter_map(Value::as_array_mut);
        for item in lists.flatten().filter_map(Value::as_object_mut) {
            let member = item.get("member").and_then(Value::as_u64).map(|number| MemberId(number as u32));
            if let Some(mark) = member.and_then(|member| self.0.get(&member)) {
                item.extend(fields_of(mark)?);
            }
        }
        serde_json::to_string(&Typed { r#type: fields.remove("type"), fields })
    }
}

fn fields_of(value: &impl Serialize) -> serde_json::Result<Map<String, Value>> {
    Ok(match serde_json::to_value(value)? {
        Value::Object(fields) => fields,
        _ => Map::new(),
    })
}
