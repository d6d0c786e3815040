//! Live play: WebSockets, the rooms they join, and quick match.
//!
//! Each socket and each room is one task. A room's task drives a [`room::Room`], which knows nothing of tasks.

mod allowances;
mod arena;
mod bots;
mod cluster;
mod connection;
mod directory;
mod driver;
mod gauges;
mod limits;
mod pace;
mod quick_match;
mod quota;
mod room;

pub(crate) use arena::Arena;
pub(crate) use cluster::Cluster;
pub(crate) use limits::Limits;
#[cfg(fuzzing)]
pub use room::exercise::exercise_room;
