//! One room as a state machine: its lobby, its matches and their rounds.
//!
//! A [`Room`] takes [`Command`]s and the time, and gives [`Output`]s. It never waits for anything, so tests can run
//! rooms and clients together in virtual time. What kind of room it is, is data: a [`RoomKind`].

mod audience;
mod command;
mod finished;
#[cfg(any(test, fuzzing))]
mod fuzzing;
mod kind;
mod lobby;
mod marks;
mod matches;
mod memory;
mod message;
mod output;
mod player_list;
mod rate;
mod room;
mod round;
mod teams;
#[cfg(test)]
mod tests;

pub use audience::Cadence;
pub use command::Command;
pub use finished::Finished;
#[cfg(fuzzing)]
pub use fuzzing::run_script;
pub use kind::RoomKind;
pub use memory::Memory;
pub use message::{FixtureLabel, Message};
pub use output::{ConnectionId, Output, Spoken};
pub use rate::{Bucket, Rate};
pub use room::{
    Activity, Arrival, Charter, Contender, Fixture, FixtureReport, FixtureStage, OpenGame, Room, RoomLimits,
    Summary, cannot_predict, shutting_down,
};
