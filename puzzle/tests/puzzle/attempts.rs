use serde_json::{Value, json};
use stackfeud_client::{BoardFrame, Handling};
use stackfeud_puzzle::Outcome::{Failed, Solved};
use stackfeud_puzzle::{Attempt, Outcome, Task, TaskError};
use stackfeud_shared::{Key, Kind};

use crate::task;

struct Player {
    attempt: Attempt,
    now: f64,
}

impl Player {
    fn at(task: Task) -> Player {
        Player { attempt: Attempt::new(task, 0.0).unwrap(), now: 0.0 }
    }

    /// `<` and `>` shift, `x` and `z` turn, `v` drops to the floor, `h` holds and `.` locks.
    fn keys(&mut self, keys: &str) -> Option<Outcome> {
        for letter in keys.chars().filter(|&letter| letter != ' ') {
            let key = match letter {
                '<' => Key::Left,
                '>' => Key::Right,
                'x' => Key::RotateCw,
                'z' => Key::RotateCcw,
                'v' => Key::SonicDrop,
                'h' => Key::Hold,
                _ => Key::HardDrop,
            };
            self.now += 100.0;
            self.attempt.press(key, self.now);
            self.attempt.release(key, self.now);
        }
        self.attempt.standing().outcome
    }

    fn sees(&mut self) -> BoardFrame {
        self.attempt.frame(self.now).boards.remove(0)
    }
}

fn outcome(picture: &[&str], queue: &str, goal: Value, keys: &str) -> Option<Outcome> {
    Player::at(task(picture, queue, goal, json!({}))).keys(keys)
}

const WELL: [&str; 4] = ["GGGGGGGGG."; 4];
const SLOT: [&str; 3] = ["GGGG......", "GGG...GGGG", "GGGG.GGGGG"];

#[test]
fn a_quad_is_four_lines_at_once() {
    assert_eq!(outcome(&WELL, "I", json!({ "type": "quad" }), "x>>>>."), Some(Solved));
    assert_eq!(outcome(&WELL[..3], "I", json!({ "type": "quad" }), "x>>>>."), Some(Failed));
}

#[test]
fn a_t_spin_needs_the_turn_and_the_lines() {
    let goal = |count| json!({ "type": "t_spin", "count": count });
    assert_eq!(outcome(&SLOT, "T", goal(2), "xvx."), Some(Solved));
    assert_eq!(outcome(&SLOT, "T", goal(1), "xvx."), Some(Solved), "more than was asked for");
    assert_eq!(outcome(&SLOT, "T", goal(3), "xvx."), Some(Failed));
    assert_eq!(outcome(&SLOT, "T", goal(1), "x."), Some(Failed), "a plain single");
}

#[test]
fn a_mini_counts_only_where_the_goal_says_so() {
    let goal = |mini| json!({ "type": "t_spin", "count": 1, "mini": mini });
    assert_eq!(outcome(&[".GGGGGGGGG"], "T", goal(true), "<<<vx."), Some(Solved));
    assert_eq!(outcome(&[".GGGGGGGGG"], "T", goal(false), "<<<vx."), Some(Failed));
}

#[test]
fn lines_add_up_but_a_combo_breaks() {
    let rows = ["GGG....GGG"; 2];
    let (lines, combo) = (json!({ "type": "lines", "count": 2 }), json!({ "type": "combo", "count": 2 }));
    assert_eq!(outcome(&rows, "IOI", lines, ". <<<<. ."), Some(Solved));
    assert_eq!(outcome(&rows, "IOI", combo.clone(), ". <<<<. ."), Some(Failed));
    assert_eq!(outcome(&rows, "IOI", combo, ". h."), Some(Solved));
}

#[test]
fn back_to_back_outlasts_a_piece_that_clears_nothing() {
    let goal = json!({ "type": "back_to_back", "count": 2 });
    assert_eq!(outcome(&[WELL, WELL].concat(), "IOI", goal.clone(), "x>>>>. . x>>>>."), Some(Solved));
    assert_eq!(outcome(&[WELL, WELL].concat()[..7], "IOI", goal, "x>>>>. . x>>>>."), Some(Failed));
}

#[test]
fn digging_counts_only_rows_of_garbage() {
    let rows = ["LLL....JJJ", "GGG....GGG"];
    assert_eq!(outcome(&rows, "I", json!({ "type": "dig", "count": 1 }), "."), Some(Solved));
    assert_eq!(outcome(&rows, "II", json!({ "type": "dig", "count": 2 }), ". ."), Some(Failed));
}

#[test]
fn a_place_is_its_cells_by_either_turn() {
    let cells = json!([[0, 0], [0, 1], [0, 2], [0, 3]]);
    let goal = json!({ "type": "place", "any_of": [{ "kind": "I", "cells": cells }] });
    assert_eq!(outcome(&[], "I", goal.clone(), "x<<<<<."), Some(Solved));
    assert_eq!(outcome(&[], "I", goal.clone(), "z<<<<."), Some(Solved));
    assert_eq!(outcome(&[], "I", goal, "z<<<."), Some(Failed));
}

#[test]
fn no_piece_from_beyond_the_queue_is_shown_or_played() {
    let mut player = Player::at(task(&[], "TO", json!({ "type": "quad" }), json!({})));
    assert_eq!(player.sees().next.0, [Kind::O]);
    player.keys(". h");
    let seen = player.sees();
    assert_eq!((seen.piece.unwrap().kind, seen.hold, seen.next.0.len()), (Kind::O, None, 0));

    player.attempt.retry(player.now);
    assert_eq!(player.keys("h. h"), None);
    let seen = player.sees();
    assert_eq!((seen.piece.unwrap().kind, seen.hold), (Kind::T, None), "the held piece comes last");
    assert_eq!(player.keys(". . ."), Some(Failed));
    assert_eq!((player.sees().piece, player.attempt.standing().moves.len()), (None, 2));
}

#[test]
fn a_hold_key_that_stays_down_draws_no_further_piece() {
    let mut player = Player::at(task(&[], "TOS", json!({ "type": "quad" }), json!({})));
    player.attempt.set_handling(Handling { spawn_keys: true, ..Handling::default() });
    player.attempt.press(Key::Hold, 0.0);
    assert_eq!(player.keys(". . ."), Some(Failed));
    let played: Vec<_> = player.attempt.standing().moves.iter().map(|played| played.kind).collect();
    assert_eq!(played, [Kind::O, Kind::T, Kind::S]);
}

#[test]
fn nothing_falls_however_long_one_thinks() {
    let mut player = Player::at(task(&[], "T", json!({ "type": "quad" }), json!({})));
    let before = player.sees().piece;
    player.now = 600_000.0;
    assert_eq!(player.sees().piece, before);
}

#[test]
fn undo_takes_back_a_failure_and_the_hint_returns() {
    let solution = json!([{ "kind": "I", "cells": [[9, 0], [9, 1], [9, 2], [9, 3]] }]);
    let task = task(&WELL, "IO", json!({ "type": "quad" }), json!({ "pieces": 1, "solution": solution }));
    let mut player = Player::at(task.clone());
    assert_eq!(player.keys("."), Some(Failed));
    assert_eq!(player.attempt.standing().hint, None);
    player.attempt.undo(player.now);
    assert_eq!(player.attempt.standing().hint, Some(task.solution[0]));
    assert_eq!(player.keys("x>>>>."), Some(Solved));
}

#[test]
fn keys_do_nothing_while_a_solution_is_shown() {
    let mut player = Player::at(task(&WELL, "I", json!({ "type": "quad" }), json!({})));
    player.attempt.show(0.0);
    assert_eq!(player.keys("x>>>>."), None);
    player.attempt.retry(player.now);
    assert_eq!(player.keys("x>>>>."), Some(Solved));
}

#[test]
fn a_task_that_cannot_begin_says_why() {
    let refusal = |picture: &[&str], queue| {
        Attempt::new(task(picture, queue, json!({ "type": "quad" }), json!({})), 0.0).err()
    };
    assert_eq!(refusal(&[], ""), Some(TaskError::Pieces));
    assert_eq!(refusal(&["GGGGGGGGG."; 23], "T"), Some(TaskError::NoRoom));
    assert!(matches!(refusal(&["?"], "T"), Some(TaskError::Field(_))));
}
