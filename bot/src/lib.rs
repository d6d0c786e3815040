//! Move search, and players that connect to a Stackfeud server.
//!
//! A [`Player`] takes a server's messages and presses keys, with no I/O of its own. Where each piece goes is a
//! [`Question`] that something else answers: a [`Search`], or an outside engine. A [`Visit`] puts one player on a
//! socket, and a [`Load`] thousands.

mod advice;
mod bag;
mod level;
mod load;
pub mod moves;
mod player;
mod remote;
mod search;
pub mod simulation;
mod steering;
mod tbp;
mod terminal;

pub use level::{Level, NoSuchLevel};
pub use load::{Load, Pings, Rates, Summary};
pub use player::Player;
pub use remote::{Address, BadAddress, LinkError, Place, Visit, VisitError};
pub use search::{Position, Search};
/// Another name for [`simulation`].
pub use simulation as arena;
pub use steering::{Manner, Question};
pub use tbp::EngineError;
