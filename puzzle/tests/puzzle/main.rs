//! Tasks, their judging and their solvers, through the crate's public side.

mod attempts;
mod collection;
mod perfect_clears;
mod searching;

use serde_json::{Value, json};
use stackfeud_puzzle::{Attempt, Move, Standing, Task};

/// `picture` has its top row first. `rest` holds the task's other fields.
fn task(picture: &[&str], queue: &str, goal: Value, mut rest: Value) -> Task {
    rest["rows"] = json!(picture.iter().rev().collect::<Vec<_>>());
    (rest["queue"], rest["goal"]) = (json!(queue), goal);
    serde_json::from_value(rest).unwrap()
}

/// Plays `moves` by keys on the game's own engine, as "Show me" does.
fn shown(task: &Task, moves: &[Move]) -> Standing {
    let mut attempt = Attempt::new(task.clone(), 0.0).unwrap();
    attempt.set_solution(moves.to_vec());
    attempt.show(0.0);
    for step in 1..2000 {
        attempt.frame(f64::from(step) * 200.0);
        if attempt.standing().outcome.is_some() {
            break;
        }
    }
    attempt.standing()
}
