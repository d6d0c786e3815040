//! Who meets whom among the players who are searching.

use std::time::Duration;

/// The widest gap in rating that a player accepts at once, and how it grows with each second of waiting.
const FIRST_GAP: u64 = 100;
const GAP_PER_SECOND: u64 = 25;

/// Takes each player's rating and wait, and gives pairs of indices: the closest first, where the gap is one
/// that the longer-waiting of the two accepts.
pub(super) fn pair(waiting: &[(i32, Duration)]) -> Vec<[usize; 2]> {
    let mut by_rating: Vec<_> = (0..waiting.len()).collect();
    // Among equals the longest wait comes first, so it is never the odd one out.
    by_rating.sort_by_key(|&index| (waiting[index].0, std::cmp::Reverse(waiting[index].1)));
    let gap = |[a, b]: [usize; 2]| u64::from(waiting[a].0.abs_diff(waiting[b].0));
    let accepted =
        |pair: [usize; 2]| FIRST_GAP + GAP_PER_SECOND * waiting[pair[0]].1.max(waiting[pair[1]].1).as_secs();
    let mut neighbours: Vec<_> = by_rating
        .windows(2)
        .map(|two| [two[0], two[1]])
        .filter(|&pair| gap(pair) <= accepted(pair))
        .collect();
    neighbours.sort_by_key(|&pair| gap(pair));

    let mut taken = vec![false; waiting.len()];
    neighbours.retain(|&[a, b]| {
        let free = !taken[a] && !taken[b];
        (taken[a], taken[b]) = (taken[a] || free, taken[b] || free);
        free
    });
    neighbours
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pairs(waiting: &[(i32, u64)]) -> Vec<[usize; 2]> {
        pair(
            &waiting
                .iter()
                .map(|&(rating, seconds)| (rating, Duration::from_secs(seconds)))
                .collect::<Vec<_>>(),
        )
    }

    #[test]
    fn the_closest_ratings_meet_and_nobody_twice() {
        assert_eq!(pairs(&[(1500, 0), (1590, 0), (1600, 0)]), [[1, 2]]);
        assert_eq!(pairs(&[(1500, 0), (1500, 0), (1500, 9), (1500, 0), (1500, 0)]), [[2, 0], [1, 3]]);
    }

    #[test]
    fn the_accepted_gap_widens_with_the_wait() {
        assert!(pairs(&[(1500, 11), (1900, 0)]).is_empty());
        assert_eq!(pairs(&[(1500, 12), (1900, 0)]), [[0, 1]]);
    }
}
