//! Running tournaments. Their rules are in `stackfeud-tournament`, and their state is in the store, where any node can
//! change it. One node at a time holds a tournament's rooms and clocks; every node calls its own players.

mod calls;
mod feeds;
mod runner;
mod supervisor;
mod view;

pub(crate) use calls::Calls;
#[cfg(test)]
pub(crate) use calls::TournamentCall;
pub(crate) use feeds::Feeds;
pub(crate) use supervisor::Tournaments;
pub(crate) use view::{MatchView, View};
