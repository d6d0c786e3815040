//! What names a room in the store.

use stackfeud_shared::protocol::{NodeName, RoomCode};

/// Begins the id of a named room. No drawn code has a vowel, so no link's key can lead to such an id.
const NAMED: char = 'E';

/// A room's code without its node's name. It stays the same when the room moves to another node.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RoomId(pub(in crate::store) String);

impl RoomId {
    pub(crate) fn of(code: &RoomCode) -> RoomId {
        RoomId(code.as_str()[code.node().len()..].to_owned())
    }

    pub(super) fn for_named_room() -> RoomId {
        let drawn = RoomId::of(&RoomCode::random(&NodeName::default(), &mut rand::rng()));
        RoomId(format!("{NAMED}{}", &drawn.0[1..]))
    }

    pub(crate) fn is_named(code: &RoomCode) -> bool {
        code.as_str()[code.node().len()..].starts_with(NAMED)
    }

    pub(crate) fn code_at(&self, node: &NodeName) -> RoomCode {
        format!("{}{}", node.as_str(), self.0).parse().expect("a node's name and an id make a code")
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}
