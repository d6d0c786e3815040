//! A room as a moderator's list shows it.

use stackfeud_shared::Mode;
use stackfeud_shared::protocol::Identity;

use super::Room;

const MAX_NAMED: usize = 16;

#[derive(Debug)]
#[non_exhaustive]
pub struct Summary {
    /// Of a named room.
    pub name: Option<String>,
    pub mode: Mode,
    pub public: bool,
    pub playing: bool,
    /// Built-in bots are not counted.
    pub size: usize,
    /// The first of them to have come.
    pub people: Vec<Identity>,
}

impl Room {
    pub fn summary(&self) -> Summary {
        let people = || self.lobby.members().iter().filter(|member| !member.is_built_in());
        Summary {
            name: self.naming().map(|naming| naming.name),
            mode: self.kind.mode(),
            public: self.kind.settings().is_some_and(|settings| settings.basic.public),
            playing: self.playing.is_some(),
            size: people().count(),
            people: people().take(MAX_NAMED).map(|member| member.identity.clone()).collect(),
        }
    }
}
