//! Tournaments. The database holds each one's changes, and any node may add to them, under the tournament's lock.

mod changing;
mod error;
mod lists;
mod merging;
mod people;
mod reading;
mod running;
mod weekly;

pub(crate) use changing::{Draft, MatchResult};
pub(crate) use error::TournamentError;
pub(crate) use lists::{TournamentPlacing, TournamentSummary};
pub(crate) use people::{Competitor, Organiser};
pub(in crate::store) use reading::TournamentCache;
pub(crate) use reading::{LiveMatch, LiveState, StoredTournament};
pub(crate) use running::AwakeTournament;
pub(crate) use weekly::{SeasonRow, WeeklySchedule};
