//! This node's copy of who is online on the others.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::presence::{LiveGame, NodePresence, Presence};
use crate::store::{PlayerId, PresenceChange};

/// One row of a node's presence.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Entry {
    Player(Presence),
    Game(LiveGame),
}

impl Entry {
    /// By subject. A player's id is in lower case and a game's in upper, and they differ in length.
    pub(super) fn all(NodePresence { players, games }: NodePresence) -> HashMap<String, Entry> {
        let players = players.into_iter().map(|player| (player.person.id.to_string(), Entry::Player(player)));
        players.chain(games.into_iter().map(|game| (game.id.to_string(), Entry::Game(game)))).collect()
    }
}

/// By the node's name.
#[derive(Default)]
pub(super) struct Elsewhere(HashMap<String, OtherNode>);

#[derive(Default)]
struct OtherNode {
    instance: String,
    version: i64,
    entries: HashMap<String, Entry>,
}

impl Elsewhere {
    /// Forgets all but the `living` nodes, each given with its instance. Returns the version to read each from.
    pub(super) fn keep_only(&mut self, living: Vec<(String, String)>) -> Vec<(String, i64)> {
        let known = |(name, instance): (String, String)| {
            let node = self.0.remove(&name).filter(|node| node.instance == instance);
            (name, node.unwrap_or(OtherNode { instance, ..OtherNode::default() }))
        };
        self.0 = living.into_iter().map(known).collect();
        self.0.iter().map(|(name, node)| (name.clone(), node.version)).collect()
    }

    pub(super) fn apply(&mut self, node: &str, changes: Vec<PresenceChange>, version: i64) {
        let Some(node) = self.0.get_mut(node) else { return };
        node.version = version;
        for (subject, entry) in changes {
            // During an upgrade, a newer node may write entries that this one cannot read.
            match entry.and_then(|json| serde_json::from_str(&json).ok()) {
                Some(entry) => node.entries.insert(subject, entry),
                None => node.entries.remove(&subject),
            };
        }
    }

    pub(super) fn is_alive(&self, node: &str) -> bool {
        self.0.contains_key(node)
    }

    /// On each node that they are connected to.
    pub(super) fn find(&self, player: &PlayerId) -> impl Iterator<Item = &Presence> {
        self.0.values().filter_map(|node| match node.entries.get(player.as_str())? {
            Entry::Player(presence) => Some(presence),
            Entry::Game(_) => None,
        })
    }

    pub(super) fn add_to(&self, all: &mut NodePresence) {
        for entry in self.0.values().flat_map(|node| node.entries.values()) {
            match entry {
                Entry::Player(presence) => all.players.push(presence.clone()),
                Entry::Game(game) => all.games.push(game.clone()),
            }
        }
    }
}
