//! The browser's view of this crate, with JSON for anything that is not a number. An error's message is a code.

use serde::de::value::StrDeserializer;
use serde::{Deserialize, Serialize};
use stackfeud_client::Position;
use stackfeud_shared::{Field, Key, Mode, Stack};
use wasm_bindgen::prelude::*;

use crate::{Task, TaskError, perfect};

#[wasm_bindgen]
pub struct Attempt(crate::Attempt);

#[wasm_bindgen]
impl Attempt {
    /// Takes a `Task` as JSON.
    #[wasm_bindgen(constructor)]
    pub fn new(task: &str, now: f64) -> Result<Attempt, JsError> {
        Ok(Attempt(crate::Attempt::new(read_task(task)?, now).map_err(coded)?))
    }

    pub fn retry(&mut self, now: f64) {
        self.0.retry(now);
    }

    pub fn undo(&mut self, now: f64) {
        self.0.undo(now);
    }

    /// Takes a list of `Move`s as JSON.
    pub fn set_solution(&mut self, solution: &str) -> Result<(), JsError> {
        self.0.set_solution(serde_json::from_str(solution)?);
        Ok(())
    }

    pub fn show(&mut self, now: f64) {
        self.0.show(now);
    }

    /// Takes a `Handling` as JSON.
    pub fn set_handling(&mut self, handling: &str) -> Result<(), JsError> {
        self.0.set_handling(serde_json::from_str(handling)?);
        Ok(())
    }

    pub fn press(&mut self, name: &str, at: f64) -> Result<(), JsError> {
        self.0.press(key(name)?, at);
        Ok(())
    }

    pub fn release(&mut self, name: &str, at: f64) -> Result<(), JsError> {
        self.0.release(key(name)?, at);
        Ok(())
    }

    pub fn release_all(&mut self, at: f64) {
        self.0.release_all(at);
    }

    /// Gives a `Frame` as JSON.
    pub fn frame(&mut self, now: f64) -> Result<String, JsError> {
        json(&self.0.frame(now))
    }

    /// Gives a `Standing` as JSON.
    pub fn standing(&self) -> Result<String, JsError> {
        json(&self.0.standing())
    }
}

/// Takes a `Task` and gives an `Answer`, as JSON. It can take seconds.
#[wasm_bindgen]
pub fn solve(task: &str) -> Result<String, JsError> {
    json(&crate::solve(&read_task(task)?).map_err(coded)?)
}

/// Takes a `Position` as JSON. Gives the heights, lowest first, at which a perfect clear can be looked for.
#[wasm_bindgen]
pub fn perfect_clear_heights(position: &str) -> Result<Vec<u8>, JsError> {
    let heights = perfect::sizes(&read_position(position)?.1).map(|(lines, _)| lines);
    Ok(heights.take_while(|&lines| lines <= perfect::MAX_LINES).map(|lines| lines as u8).collect())
}

/// Takes a `Position` in practice and gives an `Answer`, as JSON. It can take seconds.
#[wasm_bindgen]
pub fn perfect_clear(position: &str, hold_used: bool, lines: usize) -> Result<String, JsError> {
    let (mut position, stack) = read_position(position)?;
    let mut question = perfect::Question::new(stack, position.hold, position.queue.0.make_contiguous());
    question.hold_used = hold_used;
    json(&question.solve(&Mode::Practice.rules(), lines))
}

fn read_position(json: &str) -> Result<(Position, Stack), JsError> {
    let position: Position = serde_json::from_str(json).map_err(|_| JsError::new("bad_position"))?;
    let field = Field::from_rows(Mode::Practice.rules().height, &position.rows);
    let stack = *field.map_err(|error| coded(error.into()))?.stack();
    Ok((position, stack))
}

fn read_task(json: &str) -> Result<Task, JsError> {
    serde_json::from_str(json).map_err(|_| JsError::new("bad_task"))
}

fn coded(error: TaskError) -> JsError {
    JsError::new(match error {
        TaskError::Field(_) => "bad_position",
        TaskError::Pieces => "task_pieces",
        TaskError::NoRoom => "task_no_room",
    })
}

fn key(name: &str) -> Result<Key, JsError> {
    Ok(Key::deserialize(StrDeserializer::<serde_json::Error>::new(name))?)
}

fn json(value: &impl Serialize) -> Result<String, JsError> {
    Ok(serde_json::to_string(value)?)
}
