//! Practice and fumen for the page.

use wasm_bindgen::prelude::*;

use super::{coded, json};
use crate::Position;

#[wasm_bindgen]
pub struct Practice(crate::Practice);

playable!(Practice);

#[wasm_bindgen]
impl Practice {
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u32, now: f64) -> Practice {
        Practice(crate::Practice::new(seed, now))
    }

    /// Takes a `Position` as JSON. Throws an error whose message is a code.
    pub fn load(&mut self, position: &str, seed: u32, now: f64) -> Result<(), JsError> {
        self.0.load(&read_position(position)?, seed, now).map_err(|_| bad_position())
    }

    /// As `load`, but a restart still leads where it did.
    pub fn resume(&mut self, position: &str, seed: u32, now: f64) -> Result<(), JsError> {
        self.0.resume(&read_position(position)?, seed, now).map_err(|_| bad_position())
    }

    /// Gives the `Position` that a restart leads to as JSON.
    pub fn start(&self) -> Result<String, JsError> {
        json(self.0.start())
    }

    pub fn seed(&self) -> u32 {
        self.0.seed()
    }

    /// Gives the `Position` at each piece since the start, each as JSON on a line of its own.
    pub fn steps(&self) -> Result<String, JsError> {
        self.0.steps().iter().try_fold(String::new(), |lines, step| Ok(lines + &json(step)? + "\n"))
    }

    pub fn restart(&mut self, seed: u32, now: f64) {
        self.0.restart(seed, now);
    }

    pub fn undo(&mut self, now: f64) {
        self.0.undo(now);
    }

    pub fn set_gravity(&mut self, on: bool, now: f64) {
        self.0.set_gravity(on, now);
    }

    pub fn wait(&mut self, now: f64) {
        self.0.wait(now);
    }

    /// Gives the present `Position` as JSON.
    pub fn position(&self) -> Result<String, JsError> {
        json(&self.0.whole_position())
    }

    /// As `position`, with the pieces that follow the previews.
    pub fn position_ahead(&self) -> Result<String, JsError> {
        json(&self.0.position_ahead())
    }

    /// Throws an error whose message is a code.
    pub fn fumen(&self) -> Result<String, JsError> {
        self.0.whole_position().to_fumen().map_err(coded)
    }
}

/// Gives a `Position` as JSON. Throws an error whose message is a code.
#[wasm_bindgen]
pub fn read_fumen(text: &str) -> Result<String, JsError> {
    json(&Position::from_fumen(text).map_err(coded)?)
}

fn read_position(json: &str) -> Result<Position, JsError> {
    serde_json::from_str(json).map_err(|_| bad_position())
}

fn bad_position() -> JsError {
    JsError::new("bad_position")
}
