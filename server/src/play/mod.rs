//! Live play: WebSockets, the rooms they join, and quick match.
//!
//! Each connection and each room has a task, and pollers carry input between them. A [`room::Room`] knows of neither.

mod allowances;
mod arena;
mod bots;
mod cluster;
mod connection;
mod directory;
mod driver;
mod footprint;
mod gauges;
mod grid;
mod limits;
mod pace;
mod quick_match;
mod quota;
mod room;
mod socket;

pub(crate) use arena::Arena;
pub(crate) use cluster::Cluster;
pub(crate) use limits::Limits;
#[cfg(fuzzing)]
pub use room::exercise::exercise_room;
