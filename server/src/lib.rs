//! The Stackfeud server and its command line.

pub mod commands;
pub mod config;
pub mod store;

mod access;
mod gzip;
mod http;
mod limits;
mod lock;
mod monitoring;
mod passwords;
mod play;
mod server;
mod upkeep;

#[cfg(fuzzing)]
pub use play::exercise_room;
pub use server::Server;
