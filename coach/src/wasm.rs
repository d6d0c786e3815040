//! The review for the page's worker: the same methods, with JSON for anything that is not a number.

use serde::Serialize;
use stackfeud_bot::appraisal::Aim;
use stackfeud_shared::Seat;
use stackfeud_shared::replay::Recording;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Review(crate::Review);

#[wasm_bindgen]
impl Review {
    /// Throws an error whose message is a code.
    #[wasm_bindgen(constructor)]
    pub fn new(file: &[u8], seat: u8) -> Result<Review, JsError> {
        let recording = Recording::read(file).map_err(|_| JsError::new("unreadable"))?;
        crate::Review::new(&recording, Seat(seat)).map(Review).map_err(|_| JsError::new("not_reviewable"))
    }

    pub fn aim(&self) -> String {
        String::from(match self.0.aim() {
            Aim::Speed => "speed",
            Aim::Dig => "dig",
            _ => "attack",
        })
    }

    pub fn pieces(&self) -> usize {
        self.0.pieces()
    }

    pub fn step(&mut self) -> bool {
        self.0.step()
    }

    pub fn report(&mut self) -> Result<String, JsError> {
        json(&self.0.report())
    }

    pub fn scene(&self, index: usize) -> Result<String, JsError> {
        json(&self.0.scene(index))
    }

    pub fn answers(&self, index: usize) -> Result<String, JsError> {
        json(&self.0.answers(index))
    }

    /// Takes a `Spot` as JSON.
    pub fn attempt(&self, index: usize, spot: &str) -> Result<String, JsError> {
        json(&self.0.attempt(index, serde_json::from_str(spot)?))
    }
}

fn json(value: &impl Serialize) -> Result<String, JsError> {
    Ok(serde_json::to_string(value)?)
}
