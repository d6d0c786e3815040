//! Players whom a room remembers after they have left it, by their ids.

use std::collections::VecDeque;

/// The oldest are forgotten first.
const MAX_REMEMBERED: usize = 1000;

#[derive(Default)]
pub(crate) struct PlayerList(VecDeque<String>);

impl PlayerList {
    pub(crate) fn contains(&self, player: &str) -> bool {
        self.0.iter().any(|listed| listed == player)
    }

    pub(crate) fn set(&mut self, player: &str, listed: bool) {
        self.0.retain(|other| other != player);
        if listed {
            self.0.push_front(player.to_owned());
            self.0.truncate(MAX_REMEMBERED);
        }
    }
}
