use std::time::Duration;

use super::budget::Budget;

/// The share of a core spent, and the last effort, with `bots` that each search 4 ms three times a second.
fn crowd(budget: &mut Budget, bots: u32) -> (f64, f64) {
    let (mut spent, mut effort) = (Duration::ZERO, 0.0);
    for search in 0..bots * 3 * 60 {
        effort = budget.effort(Duration::from_secs(1) * search / (bots * 3));
        let cost = Duration::from_millis(4).mul_f64(effort);
        budget.spend(cost);
        spent += cost;
    }
    (spent.as_secs_f64() / 60.0, effort)
}

#[test]
fn a_few_bots_search_in_full_and_many_share_the_budget() {
    assert_eq!(crowd(&mut Budget::new(0.25), 10).1, 1.0);
    for bots in [50, 500] {
        let (spent, effort) = crowd(&mut Budget::new(0.25), bots);
        assert!((0.24..0.255).contains(&spent), "{bots} bots spent {spent} of a core");
        assert!(effort > 0.0 && effort < 0.5, "{bots} bots searched at {effort}");
    }
}

#[test]
fn bots_regain_their_strength_within_a_second_of_any_overload() {
    let mut budget = Budget::new(0.25);
    budget.spend(Duration::from_secs(60));
    assert_eq!(budget.effort(Duration::ZERO), 0.0);
    assert_eq!(budget.effort(Duration::from_secs(1)), 1.0);
}
