//! Playing, for the page.

use stackfeud_shared::{Kind, Mode, Orientation, Piece};
use wasm_bindgen::prelude::*;

use super::{joined, json};

#[wasm_bindgen]
#[derive(Default)]
pub struct Session(crate::Session);

playable!(Session, |session, frame| joined(frame, &session.0.pressure()));

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Session {
        Session::default()
    }

    pub fn receive(&mut self, text: &str, now: f64) -> Result<(), JsError> {
        Ok(self.0.receive(text, now)?)
    }

    pub fn pause(&mut self, now: f64) {
        self.0.pause(now);
    }

    pub fn stall_ms(&self, now: f64) -> Option<u32> {
        self.0.stall_ms(now)
    }

    pub fn pieces_taken_back(&self) -> u32 {
        self.0.pieces_taken_back()
    }

    pub fn poll_outgoing(&mut self) -> Option<String> {
        self.0.poll_outgoing()
    }
}

#[wasm_bindgen]
pub struct Sandbox(crate::Sandbox);

playable!(Sandbox);

#[wasm_bindgen]
impl Sandbox {
    /// A game under the rules of practice mode.
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u32, now: f64) -> Sandbox {
        Sandbox(crate::Sandbox::new(Mode::Practice.rules(), seed, now))
    }
}

/// Each piece as it spawns, for drawing hold and previews: a list of `PieceFrame` as JSON.
#[wasm_bindgen]
pub fn shapes() -> Result<String, JsError> {
    json(
        &Kind::ALL
            .map(|kind| crate::PieceFrame::from(Piece { kind, orientation: Orientation::North, x: 0, y: 0 })),
    )
}
