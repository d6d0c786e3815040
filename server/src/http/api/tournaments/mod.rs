//! Tournaments, by who asks.

mod desk;
pub(in crate::http) mod entering;
pub(in crate::http) mod exports;
pub(in crate::http) mod matches;
pub(in crate::http) mod organising;
pub(in crate::http) mod reading;
mod refusals;
pub(in crate::http) mod weekly;

#[cfg(test)]
pub(super) use desk::Changed;
