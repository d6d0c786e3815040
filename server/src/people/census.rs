//! Everyone who is online on the site at one moment, in the order of the list. Those who appear offline are in no
//! part of it, not even its counts.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use serde::Serialize;

use super::presence::{Doing, LiveGame, NodePresence, Person, Presence};
use crate::store::{Player, PlayerId};

pub(crate) const MAX_LISTED: usize = 100;
pub(super) const MAX_GAMES: usize = 20;

#[derive(Default)]
pub(crate) struct Census {
    players: Vec<Person>,
    places: HashMap<PlayerId, usize>,
    games: Vec<LiveGame>,
    searching: usize,
}

#[derive(Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct OnlineList<'a> {
    pub(crate) count: usize,
    pub(crate) searching: usize,
    pub(crate) players: Vec<&'a Person>,
    /// The best first.
    games: Vec<&'a LiveGame>,
    /// When to ask again. It grows with the site, so that all who ask together cost about the same at any size.
    again_ms: u64,
}

impl Census {
    pub(super) fn of(NodePresence { mut players, mut games }: NodePresence) -> Census {
        players.retain(|presence| presence.visible);
        // Of a player on several nodes, the busiest comes first and stands for them.
        players.sort_unstable_by(|a, b| (&a.person.id, b.person.doing).cmp(&(&b.person.id, a.person.doing)));
        players.dedup_by(|other, first| {
            let same = other.person.id == first.person.id;
            first.searching |= same && other.searching;
            same
        });
        players.sort_by_key(order);
        games.sort_by_cached_key(LiveGame::rank);
        games.truncate(MAX_GAMES);
        Census {
            searching: players.iter().filter(|presence| presence.searching).count(),
            places: players.iter().map(|presence| presence.person.id.clone()).zip(0..).collect(),
            players: players.into_iter().map(|presence| presence.person).collect(),
            games,
        }
    }

    /// How long it may be used. Taking one then costs the same share of the time at any size.
    pub(super) fn lifetime(&self) -> Duration {
        (Duration::from_micros(200) * self.players.len() as u32).min(Duration::from_secs(5))
    }

    pub(crate) fn get(&self, player: &PlayerId) -> Option<&Person> {
        self.players.get(*self.places.get(player)?)
    }

    /// With what they are doing, if they are seen to be online.
    pub(crate) fn describe(&self, player: &Player) -> Person {
        self.get(&player.id).cloned().unwrap_or_else(|| Person::away(player))
    }

    pub(crate) fn players(&self) -> &[Person] {
        &self.players
    }

    /// At most `limit` players and as many games. Those of `first` who are online lead the list.
    pub(crate) fn list(&self, first: &BTreeSet<PlayerId>, limit: usize) -> OnlineList<'_> {
        let mut leading: Vec<_> = first.iter().filter_map(|player| self.places.get(player)).collect();
        leading.sort_unstable();
        let others = self.players.iter().filter(|person| !first.contains(&person.id));
        let players = leading.into_iter().map(|&place| &self.players[place]).chain(others);
        OnlineList {
            count: self.players.len(),
            searching: self.searching,
            players: players.take(limit.min(MAX_LISTED)).collect(),
            games: self.games.iter().take(limit).collect(),
            again_ms: (2 * self.players.len() as u64).clamp(2000, 60_000),
        }
    }
}

/// People before bots, the readiest for a game first, and then the latest to arrive.
fn order(presence: &Presence) -> (bool, u8, Reverse<i64>) {
    let readiness = match presence.person.doing {
        Some(Doing::Searching) => 0,
        Some(Doing::Idle) => 1,
        Some(Doing::Watching) => 2,
        Some(Doing::Playing) | None => 3,
    };
    (presence.person.bot, readiness, Reverse(presence.since))
}
