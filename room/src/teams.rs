//! Who is on which team in a lobby: filling, shuffling, balancing, and the handicaps that uneven teams are offered.

use std::cmp::Reverse;

use rand::Rng;
use rand::seq::SliceRandom;
use serde::Serialize;
use stackfeud_shared::Handicaps;
use stackfeud_shared::protocol::MemberId;

use crate::lobby::{Lobby, Member, Role, TeamSizes};

/// What balancing takes someone for who has no rating.
const UNRATED: i32 = 1500;
/// A built-in bot of level 3 counts as unrated, and each level as this much more.
const RATING_OF_A_LEVEL: i32 = 300;

/// For every player of one team.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Suggestion {
    team: u8,
    handicaps: Handicaps,
}

impl Lobby {
    /// Deals the players to so many teams in turn. With 0 everyone is for themselves.
    pub(crate) fn set_teams(&mut self, teams: u8) {
        self.teams = teams;
        self.deal(&self.players().map(|player| player.id).collect::<Vec<_>>());
    }

    /// Only a player in a room with teams has one.
    pub(crate) fn team_of(&self, member: &Member) -> Option<u8> {
        (self.teams > 0 && member.role == Role::Player).then_some(member.team)
    }

    /// The team that the next player joins.
    pub(crate) fn smallest_team(&self) -> u8 {
        let sizes = self.team_sizes();
        (0..self.teams).min_by_key(|&team| sizes[usize::from(team)]).unwrap_or(0)
    }

    /// Whether a match of these members would have so many sides. Someone in the queue could join any.
    pub(crate) fn has_sides<'a>(&self, members: impl IntoIterator<Item = &'a Member>, sides: usize) -> bool {
        let (mut teams, mut alone) = (0_u8, 0);
        for member in members {
            match self.team_of(member) {
                Some(team) => teams |= 1 << team,
                None => alone += 1,
            }
        }
        teams.count_ones() as usize + alone >= sides
    }

    pub(crate) fn shuffle_teams(&mut self, rng: &mut impl Rng) {
        let mut players: Vec<_> = self.players().map(|player| player.id).collect();
        players.shuffle(rng);
        self.deal(&players);
    }

    /// Makes the teams' sizes as near as can be, and then their sums of ratings.
    pub(crate) fn balance_teams(&mut self) {
        let mut players: Vec<_> = self.players().map(|player| (strength(player), player.id)).collect();
        players.sort_by_key(|&(strength, _)| Reverse(strength));
        let teams = usize::from(self.teams.max(1));
        let mut sums = vec![0; teams];
        players.iter().enumerate().for_each(|(at, (strength, _))| sums[at % teams] += strength);
        // The list is dealt in turn, so two who change places in it change teams. Each swap narrows a gap between
        // two teams, which lowers the sum of the squares of all sums, so this ends.
        loop {
            let pairs = (0..players.len()).flat_map(|one| (0..players.len()).map(move |other| (one, other)));
            let gain = |&(one, other): &(usize, usize)| {
                let moved = players[one].0 - players[other].0;
                moved * (sums[one % teams] - sums[other % teams] - moved)
            };
            let Some((one, other)) = pairs.max_by_key(gain).filter(|pair| gain(pair) > 0) else { break };
            let moved = players[one].0 - players[other].0;
            sums[one % teams] -= moved;
            sums[other % teams] += moved;
            players.swap(one, other);
        }
        self.deal(&players.into_iter().map(|(_, id)| id).collect::<Vec<_>>());
    }

    /// For the teams that are smaller than another. It is empty once they all have it.
    pub(crate) fn suggestions(&self) -> Vec<Suggestion> {
        let sizes = self.team_sizes();
        let largest = sizes.into_iter().max().unwrap_or(0);
        let suggestions: Vec<_> = (0..)
            .zip(sizes)
            .filter(|&(_, size)| 0 < size && size < largest)
            .map(|(team, size)| Suggestion { team, handicaps: Handicaps::for_outnumbered(size, largest) })
            .collect();
        let is_in_force = |suggestion: &Suggestion| {
            let mut team = self.players().filter(|player| player.team == suggestion.team);
            team.all(|player| player.handicaps == suggestion.handicaps)
        };
        if suggestions.iter().all(is_in_force) { Vec::new() } else { suggestions }
    }

    pub(crate) fn use_suggestions(&mut self) {
        let sizes = self.team_sizes();
        for Suggestion { team, handicaps } in self.suggestions() {
            for member in self.members_mut().iter_mut().filter(|m| m.role == Role::Player && m.team == team) {
                (member.handicaps, member.suggested_for) = (handicaps, Some((team, sizes)));
            }
        }
    }

    /// Takes back handicaps that were suggested for other teams than there now are. Returns whether there were any.
    pub(crate) fn drop_stale_suggestions(&mut self) -> bool {
        let (sizes, mut dropped) = (self.team_sizes(), false);
        for member in self.members_mut() {
            let present = (member.role == Role::Player).then_some((member.team, sizes));
            if member.suggested_for.take_if(|then| Some(*then) != present).is_some() {
                (member.handicaps, dropped) = (Handicaps::default(), true);
            }
        }
        dropped
    }

    fn team_sizes(&self) -> TeamSizes {
        let mut sizes = TeamSizes::default();
        self.members()
            .iter()
            .filter_map(|member| self.team_of(member))
            .for_each(|team| sizes[usize::from(team)] += 1);
        sizes
    }

    fn deal(&mut self, players: &[MemberId]) {
        for (&id, team) in players.iter().zip((0..self.teams.max(1)).cycle()) {
            if let Ok(player) = self.get_mut(id) {
                player.team = team;
            }
        }
    }
}

fn strength(member: &Member) -> i64 {
    let by_level = member.bot_level.map(|level| UNRATED + (i32::from(level) - 3) * RATING_OF_A_LEVEL);
    by_level.or(member.identity.rating).unwrap_or(UNRATED).into()
}
