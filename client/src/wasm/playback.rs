//! Replays for the page.

use stackfeud_shared::Seat;
use stackfeud_shared::replay::{MAX_BYTES, ReadError};
use wasm_bindgen::prelude::*;

use super::{joined, json};

#[wasm_bindgen]
pub struct Playback(crate::Playback);

#[wasm_bindgen]
impl Playback {
    /// Throws an error whose message is a code.
    #[wasm_bindgen(constructor)]
    pub fn new(file: &[u8]) -> Result<Playback, JsError> {
        crate::Playback::open(file).map(Playback).map_err(|error| {
            JsError::new(match error {
                ReadError::TooLarge | ReadError::PastLimit { .. } => "replay_past_limit",
                ReadError::NotAReplay => "not_a_replay",
                ReadError::CutOff => "replay_cut_off",
                ReadError::Newer(_) => "replay_newer",
                ReadError::Damaged(_) => "replay_damaged",
            })
        })
    }

    /// Of a file.
    pub fn max_bytes() -> usize {
        MAX_BYTES
    }

    /// Whether the logs give the result that the file claims.
    pub fn holds(&self) -> bool {
        self.0.verify().is_ok()
    }

    /// Whether the game was played under the rules of the mode that the file names.
    pub fn follows_its_mode(&self) -> bool {
        self.0.follows_its_mode()
    }

    /// Gives a `ReplaySummary` as JSON, with the fields of `ReplayTerms`.
    pub fn summary(&self) -> Result<String, JsError> {
        joined(&self.0.summary(), &self.0.terms())
    }

    pub fn select_round(&mut self, round: usize) {
        self.0.select_round(round);
    }

    /// Gives a list of `Placement` as JSON.
    pub fn placements(&self, seat: u8) -> Result<String, JsError> {
        json(&self.0.placements(Seat(seat)))
    }

    /// Gives the `Frame` at `ms` into the round as JSON, with the fields of `Pressure`.
    pub fn frame(&mut self, ms: f64) -> Result<String, JsError> {
        joined(&self.0.frame(ms), &self.0.pressure())
    }

    /// Gives a `Position` as JSON, with the pieces that the player went on to get.
    pub fn position(&self, seat: u8) -> Result<String, JsError> {
        json(&self.0.position(Seat(seat)))
    }

    /// Throws an error whose message is a code.
    pub fn fumen(&self, seat: u8) -> Result<String, JsError> {
        self.0.position_on_screen(Seat(seat)).unwrap_or_default().to_fumen().map_err(super::coded)
    }
}
