//! Move search, and players that connect to a Stackfeud server.
//!
//! A [`Player`] takes a server's messages and presses keys, with no I/O of its own. Where each piece goes is a
//! [`Question`] that something else answers: a [`Search`], or an outside engine. A [`Visit`] puts one player on a
//! socket, and a [`Load`] thousands. Those two are left out of a build for the browser.

// Some private items serve only the modules that a build for the browser leaves out.
#![cfg_attr(target_arch = "wasm32", allow(dead_code))]

#[cfg(not(target_arch = "wasm32"))]
mod advice;
mod bag;
mod level;
#[cfg(not(target_arch = "wasm32"))]
mod load;
pub mod moves;
mod player;
#[cfg(not(target_arch = "wasm32"))]
mod remote;
mod search;
pub mod simulation;
mod steering;
#[cfg(not(target_arch = "wasm32"))]
mod tbp;
#[cfg(not(target_arch = "wasm32"))]
mod terminal;

pub use level::{Level, NoSuchLevel};
#[cfg(not(target_arch = "wasm32"))]
pub use load::{Load, Pings, Rates, Summary};
pub use player::Player;
#[cfg(not(target_arch = "wasm32"))]
pub use remote::{Address, BadAddress, LinkError, Place, Visit, VisitError};
pub use search::{Position, Search, appraisal};
/// Another name for [`simulation`].
pub use simulation as arena;
pub use steering::{Manner, Question};
#[cfg(not(target_arch = "wasm32"))]
pub use tbp::EngineError;
