//! Practice and fumen for the page.

use wasm_bindgen::prelude::*;

use super::json;
use crate::{FumenError, Position};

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
        let loaded =
            serde_json::from_str(position).ok().and_then(|position| self.0.load(&position, seed, now).ok());
        loaded.ok_or_else(|| JsError::new("bad_position"))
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

    /// Gives the `Position` on the screen as JSON.
    pub fn position(&self) -> Result<String, JsError> {
        json(&self.0.position())
    }

    /// Throws an error whose message is a code.
    pub fn fumen(&self) -> Result<String, JsError> {
        self.0.position().to_fumen().map_err(coded)
    }
}

/// Gives a `Position` as JSON. Throws an error whose message is a code.
#[wasm_bindgen]
pub fn read_fumen(text: &str) -> Result<String, JsError> {
    json(&Position::from_fumen(text).map_err(coded)?)
}

pub(super) fn coded(error: FumenError) -> JsError {
    JsError::new(match error {
        FumenError::Missing => "no_fumen",
        FumenError::Old => "fumen_old",
        FumenError::Damaged => "fumen_damaged",
        FumenError::TooHigh => "fumen_too_high",
    })
}
