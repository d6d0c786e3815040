//! The Stackfeud server and its command line.

pub mod commands;
pub mod config;
pub mod store;

mod access;
mod cluster;
mod guest_names;
mod gzip;
mod http;
mod ladder_rules;
mod limits;
mod lock;
mod moderation;
mod monitoring;
mod passwords;
mod people;
mod policy;
mod proxy_accounts;
mod recent;
mod refusals;
mod rooms;
mod server;
mod socket;
mod timer;
mod tournaments;
mod upkeep;
mod webhook;
mod wording;

pub use server::Server;
#[cfg(fuzzing)]
pub use stackfeud_room::run_script as exercise_room;
