//! Live play: WebSockets, the rooms they join, and quick match.
//!
//! Each connection and each room has a task, and pollers carry input between them. A [`room::Room`] knows of neither.

mod arena;
mod bots;
mod cluster;
mod connection;
mod directory;
mod driver;
mod footprint;
mod gauges;
mod grid;
mod quick_match;
mod room;
mod socket;

use crate::limits::Limits;
pub(crate) use arena::Arena;
pub(crate) use cluster::Cluster;
#[cfg(fuzzing)]
pub use room::exercise::exercise_room;
