//! Pairing those who wait in an arena, close in rank and rating.

use super::matching::cheapest_pairs;
use crate::matches::EntrantId;

/// Matching takes cubic time, and players this many ranks apart are no good pair anyway.
const MATCHED_AT_ONCE: usize = 32;
/// The cost of one rank between two opponents, in rating points: the leaders must meet each other.
const RANK_AT_TOP: usize = 2000;
const RANK_AT_BOTTOM: usize = 300;
/// More than any other cost, so that the same player is not left over each time.
const WITHOUT_LONGEST_WAITING: i32 = 1 << 27;

#[derive(Clone, Copy)]
pub(crate) struct Waiting {
    pub(crate) entrant: EntrantId,
    /// From 0.
    pub(crate) rank: usize,
    pub(crate) rating: i32,
    pub(crate) bot: bool,
    /// The number of their last match, and their opponent in it.
    pub(crate) last: Option<(u32, EntrantId)>,
}

/// `waiting` is in order of rank, among `ranked` in all. Last opponents meet again only with `rematches`, and bots
/// never meet each other, since they would leave nobody for a person to play.
pub(crate) fn pair(waiting: &[Waiting], ranked: usize, rematches: bool) -> Vec<[EntrantId; 2]> {
    let (mut pairs, mut group) = (Vec::new(), Vec::new());
    for more in waiting.chunks(MATCHED_AT_ONCE) {
        group.extend_from_slice(more);
        let longest = (0..group.len()).min_by_key(|&at| group[at].last);
        let found = cheapest_pairs(group.len(), |first, second| {
            let (high, low): (Waiting, Waiting) = (group[first], group[second]);
            // A bot's last opponent does not count. A lone person is soon that of every bot.
            let just_met = |one: Waiting, other: Waiting| {
                !one.bot && one.last.is_some_and(|last| last.1 == other.entrant)
            };
            if (high.bot && low.bot) || (!rematches && (just_met(high, low) || just_met(low, high))) {
                return None;
            }
            let per_rank = RANK_AT_TOP - (RANK_AT_TOP - RANK_AT_BOTTOM) * high.rank / ranked;
            let cost = ((low.rank - high.rank) * per_rank) as i32 + (high.rating - low.rating).abs();
            let serves_longest = longest == Some(first) || longest == Some(second);
            Some(if serves_longest { cost } else { cost + WITHOUT_LONGEST_WAITING })
        });
        let found: Vec<_> = found.into_iter().map(|pair| pair.map(|at| group[at].entrant)).collect();
        group.retain(|player| !found.as_flattened().contains(&player.entrant));
        pairs.extend(found);
    }
    pairs
}
