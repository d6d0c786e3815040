//! Move search, and players that connect to a Stackfeud server.

pub mod arena;
mod level;
pub mod moves;
mod pilot;
mod search;

pub use level::{Level, NoSuchLevel};
pub use pilot::{Manner, Question};
pub use search::{Position, Search};
