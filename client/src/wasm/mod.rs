//! The browser's view of this crate: the same methods, with JSON for anything that is not a number.
//! It is built as two modules, so that a first visit does not download what only practice needs.

use serde::de::value::StrDeserializer;
use serde::{Deserialize, Serialize};
use stackfeud_shared::Key;
use wasm_bindgen::prelude::*;

use crate::FumenError;

fn key(name: &str) -> Result<Key, JsError> {
    Ok(Key::deserialize(StrDeserializer::<serde_json::Error>::new(name))?)
}

fn json(value: &impl Serialize) -> Result<String, JsError> {
    Ok(serde_json::to_string(value)?)
}

/// The fields of both values as one JSON object. `first` must have some.
#[cfg(feature = "wasm-game")]
fn joined(first: &impl Serialize, second: &impl Serialize) -> Result<String, JsError> {
    let (mut object, more) = (json(first)?, json(second)?);
    if let Some(fields) = more.strip_prefix('{').filter(|&fields| fields != "}") {
        object.pop();
        object.push(',');
        object.push_str(fields);
    }
    Ok(object)
}

fn coded(error: FumenError) -> JsError {
    JsError::new(match error {
        FumenError::Missing => "no_fumen",
        FumenError::Old => "fumen_old",
        FumenError::Damaged => "fumen_damaged",
        FumenError::TooHigh => "fumen_too_high",
    })
}

/// Gives a wrapper the methods by which the page steers and paints any game.
macro_rules! playable {
    ($wrapper:ident) => {
        playable!($wrapper, |_, frame| $crate::wasm::json(frame));
    };
    ($wrapper:ident, $encode:expr) => {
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

            /// Gives a `Frame` as JSON. A session's also has the fields of `Pressure`.
            pub fn frame(&mut self, now: f64) -> Result<String, JsError> {
                let encode: fn(&$wrapper, &$crate::Frame) -> Result<String, JsError> = $encode;
                let frame = self.0.frame(now);
                encode(self, &frame)
            }
        }
    };
}

#[cfg(feature = "wasm-game")]
mod game;
#[cfg(feature = "wasm-game")]
mod playback;
#[cfg(feature = "wasm-practice")]
mod practice;
