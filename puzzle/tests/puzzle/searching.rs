use serde_json::json;
use stackfeud_puzzle::{Answer, Outcome, Task, first_moves, solve};
use stackfeud_shared::Kind;

use crate::{shown, task};

/// The pieces of the solution, which the engine has accepted.
fn solution(task: &Task) -> Vec<Kind> {
    let Ok(Answer::Found(moves)) = solve(task) else { panic!("no solution") };
    assert_eq!(shown(task, &moves).outcome, Some(Outcome::Solved));
    moves.iter().map(|played| played.kind).collect()
}

#[test]
fn it_builds_the_roof_before_the_spin() {
    let (rows, goal) = (["GGG...GGGG", "GGGG.GGGGG"], json!({ "type": "t_spin", "count": 2 }));
    assert_eq!(solution(&task(&rows, "TO", goal.clone(), json!({}))), [Kind::O, Kind::T]);
    assert_eq!(solve(&task(&rows, "TO", goal, json!({ "pieces": 1 }))), Ok(Answer::Impossible));
}

#[test]
fn the_solution_is_a_shortest() {
    let task = task(&["GGGGGGGGG."; 4], "OSIZ", json!({ "type": "quad" }), json!({}));
    assert_eq!(solution(&task).len(), 2);
}

#[test]
fn it_follows_garbage_down_through_other_clears() {
    let rows = ["GGGGGG....", "LLL....JJJ", "GGG....GGG"];
    assert_eq!(solution(&task(&rows, "III", json!({ "type": "dig", "count": 2 }), json!({}))).len(), 2);
}

#[test]
fn it_counts_the_first_moves_that_win() {
    let task = task(&["GGGGGGGGG."; 4], "I", json!({ "type": "quad" }), json!({}));
    let first = first_moves(&task).unwrap().unwrap();
    assert_eq!((first.all, first.winning), (17, 1));
}

#[test]
fn a_perfect_clear_that_is_too_high_is_unknown() {
    let task = task(&["GGGGGGGGG."; 8], "II", json!({ "type": "perfect_clear" }), json!({}));
    assert_eq!(solve(&task), Ok(Answer::Unknown));
}
