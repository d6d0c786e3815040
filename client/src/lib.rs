//! The player's side of Stackfeud, without I/O: key repeat, prediction, the clock, and mirrors of other boards.
//!
//! Times are milliseconds on any steady clock of the caller's, such as a browser's `performance.now()`.

mod clock;
mod controls;
mod effects;
mod frame;
mod fumen;
mod handling;
mod mirror;
mod piece_frame;
mod pilot;
mod playback;
mod playout;
mod position;
mod practice;
mod pressure;
mod round;
mod sandbox;
mod session;
mod uplink;
#[cfg(all(target_arch = "wasm32", any(feature = "wasm-game", feature = "wasm-practice")))]
mod wasm;

pub use effects::{Effect, EffectKind};
pub use frame::{BoardFrame, Figures, Frame, GoalLeft, Phase};
pub use fumen::FumenError;
pub use handling::Handling;
pub use piece_frame::PieceFrame;
pub use playback::{Placement, Playback, ReplayTerms, RoundSummary, Summary};
pub use position::Position;
pub use practice::Practice;
pub use pressure::{Charge, Pressure};
pub use sandbox::Sandbox;
pub use session::Session;
