//! What a room remembers about players after they have left it, by their ids.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

/// The oldest are forgotten first.
const MAX_REMEMBERED: usize = 1000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct PlayerList<T>(VecDeque<(String, T)>);

impl<T> PlayerList<T> {
    pub(crate) fn get(&self, player: &str) -> Option<&T> {
        self.0.iter().find(|(listed, _)| listed == player).map(|(_, value)| value)
    }

    /// `None` forgets the player.
    pub(crate) fn set(&mut self, player: &str, value: Option<T>) {
        self.0.retain(|(other, _)| other != player);
        if let Some(value) = value {
            self.0.push_front((player.to_owned(), value));
            self.0.truncate(MAX_REMEMBERED);
        }
    }
}
