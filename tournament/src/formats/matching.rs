//! The cheapest way to make as many pairs as possible.

/// Pairs the numbers below `count`, lower one first and in order. `cost` is asked with the lower one first, and is
/// `None` for two that must not meet. It must stay below 2²⁸.
pub(super) fn cheapest_pairs(count: usize, cost: impl Fn(usize, usize) -> Option<i32>) -> Vec<[usize; 2]> {
    let all = (0..count).flat_map(|low| (low + 1..count).map(move |high| (low, high)));
    let mut edges: Vec<_> = all.filter_map(|(low, high)| Some((low, high, cost(low, high)?))).collect();
    let dearest = edges.iter().map(|edge| edge.2).max().unwrap_or(0);
    edges.iter_mut().for_each(|edge| edge.2 = dearest + 1 - edge.2);
    let mates = mwmatching::Matching::new(edges).max_cardinality().solve();
    let pairs =
        mates.into_iter().enumerate().filter(|&(low, high)| low < high && high != mwmatching::SENTINEL);
    pairs.map(|(low, high)| [low, high]).collect()
}
