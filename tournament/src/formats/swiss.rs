//! Pairing a round of a Swiss: equal scores meet, no pair meets twice, and nobody has two byes.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::matching::cheapest_pairs;
use crate::matches::EntrantId;
use crate::record::Record;

/// The cost of half a point between two opponents. It outweighs their places within their groups.
const SCORE_GAP: i32 = 50_000;

pub(crate) struct Round {
    pub(crate) pairs: Vec<[EntrantId; 2]>,
    pub(crate) bye: Option<EntrantId>,
}

/// Enough for one entrant to be left unbeaten.
pub(crate) fn usual_rounds(entrants: usize) -> u16 {
    entrants.max(2).next_power_of_two().ilog2() as u16
}

/// `field` is in order of seed, with each entrant's score in half points. `None` if there is no such round.
pub(crate) fn pair(record: &Record, mut field: Vec<(EntrantId, i32)>) -> Option<Round> {
    field.sort_by_key(|&(_, score)| Reverse(score));
    let met: HashSet<_> =
        record.pairings.values().flat_map(|&[one, other]| [(one, other), (other, one)]).collect();
    let had_bye = |rank: usize| record.byes.iter().any(|&(_, entrant)| entrant == field[rank].0);
    // In an odd field, the bye is one more opponent, ranked last.
    let bye = field.len();
    let count = bye.next_multiple_of(2);
    let may_meet = |high: usize, low: usize| {
        if low == bye { !had_bye(high) } else { !met.contains(&(field[high].0, field[low].0)) }
    };

    let sits_out = if count > bye { Some((0..bye).rfind(|&rank| !had_bye(rank))?) } else { None };
    let mut pairs = halves(&field, sits_out);
    pairs.extend(sits_out.map(|rank| [rank, bye]));
    if !pairs.iter().all(|&[high, low]| may_meet(high, low)) {
        let mut usual = vec![0; count];
        pairs.iter().for_each(|&[high, low]| (usual[high], usual[low]) = (low, high));
        pairs = cheapest_pairs(count, |high, low| {
            let gap = field[high].1 - field[low.min(bye - 1)].1;
            let shift = usual[high].abs_diff(low) + usual[low].abs_diff(high);
            may_meet(high, low).then_some(gap * gap * SCORE_GAP + shift as i32)
        });
    }
    (pairs.len() * 2 == count).then(|| Round {
        bye: pairs.iter().find(|pair| pair[1] == bye).map(|pair| field[pair[0]].0),
        pairs: pairs
            .iter()
            .filter(|pair| pair[1] != bye)
            .map(|pair| pair.map(|rank| field[rank].0))
            .collect(),
    })
}

/// In each score group the top half meets the bottom half, and whoever is left moves down a group. Gives ranks.
fn halves(field: &[(EntrantId, i32)], sits_out: Option<usize>) -> Vec<[usize; 2]> {
    let ranks: Vec<_> = (0..field.len()).filter(|&rank| Some(rank) != sits_out).collect();
    let (mut pairs, mut left) = (Vec::new(), None);
    for equals in ranks.chunk_by(|&one, &other| field[one].1 == field[other].1) {
        let mut group: Vec<_> = left.into_iter().chain(equals.iter().copied()).collect();
        left = if group.len() % 2 == 1 { group.pop() } else { None };
        let (top, bottom) = group.split_at(group.len() / 2);
        pairs.extend(top.iter().zip(bottom).map(|(&high, &low)| [high, low]));
    }
    pairs
}
