//! The browser's view of this crate: the same methods, with JSON for anything that is not a number.

use serde::de::value::StrDeserializer;
use serde::{Deserialize, Serialize};
use stackfeud_shared::{Key, Kind, Mode, Orientation, Piece};
use wasm_bindgen::prelude::*;

fn key(name: &str) -> Result<Key, JsError> {
    Ok(Key::deserialize(StrDeserializer::<serde_json::Error>::new(name))?)
}

fn json(value: &impl Serialize) -> Result<String, JsError> {
    Ok(serde_json::to_string(value)?)
}

/// Gives a wrapper the methods by which the page steers and paints any game.
macro_rules! playable {
    ($wrapper:ident) => {
        #[wasm_bindgen]
        impl $wrapper {
            /// Takes a `Handling` as JSON.
            pub fn set_handling(&mut self, handling: &str) -> Result<(), JsError> {
                self.0.set_handling(serde_json::from_str(handling)?);
                Ok(())
            }

            pub fn press(&mut self, name: &str, at: f64) -> Result<(), JsError> {
                self.0.press($crate::wasm::key(name)?, at);
                Ok(())
            }

            pub fn release(&mut self, name: &str, at: f64) -> Result<(), JsError> {
                self.0.release($crate::wasm::key(name)?, at);
                Ok(())
            }

            pub fn release_all(&mut self, at: f64) {
                self.0.release_all(at);
            }

            pub fn advance(&mut self, now: f64) {
                self.0.advance(now);
            }

            /// Gives a `Frame` as JSON.
            pub fn frame(&mut self, now: f64) -> Result<String, JsError> {
                $crate::wasm::json(&self.0.frame(now))
            }
        }
    };
}

mod playback;
mod practice;

#[wasm_bindgen]
#[derive(Default)]
pub struct Session(crate::Session);

playable!(Session);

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
