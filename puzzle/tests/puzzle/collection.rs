//! The puzzles that the page serves.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;
use stackfeud_puzzle::{Answer, Outcome, Task, solve};

use crate::shown;

fn puzzles() -> Vec<(Value, Task)> {
    let text = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../static/data/puzzles.json"));
    let entries: Vec<Value> = serde_json::from_str(&text.unwrap()).unwrap();
    entries.into_iter().map(|entry| (entry.clone(), serde_json::from_value(entry).unwrap())).collect()
}

#[test]
fn there_are_300_different_ones_and_fifty_of_each_theme() {
    let puzzles = puzzles();
    let ids: BTreeSet<_> = puzzles.iter().map(|(entry, _)| entry["id"].as_str().unwrap()).collect();
    assert!(ids.len() >= 300 && ids.len() == puzzles.len());
    let mut themes = BTreeMap::new();
    for (entry, _) in &puzzles {
        *themes.entry(entry["goal"]["type"].as_str().unwrap()).or_insert(0) += 1;
    }
    assert!(themes.len() == 4 && themes.values().all(|&count| count >= 50), "{themes:?}");
}

#[test]
fn each_solution_meets_its_goal_when_played_by_keys() {
    for (entry, task) in puzzles() {
        let standing = shown(&task, &task.solution);
        assert_eq!((standing.outcome, standing.pieces_left), (Some(Outcome::Solved), 0), "{}", entry["id"]);
    }
}

#[test]
fn none_can_be_solved_with_fewer_pieces() {
    for (entry, mut task) in puzzles().into_iter().filter(|(_, task)| task.limit() > 1) {
        task.pieces = Some(task.limit() - 1);
        assert_eq!(solve(&task), Ok(Answer::Impossible), "{}", entry["id"]);
    }
}
