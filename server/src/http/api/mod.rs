//! The handlers of `/api/v1`, by subject. `http::routes` lists them.

pub(super) mod accounts;
pub(super) mod admin;
mod cookie;
#[cfg(test)]
mod declarations;
mod departures;
pub(super) mod emblems;
pub(super) mod guards;
pub(super) mod history;
pub(super) mod invitations;
pub(super) mod named_rooms;
mod names;
mod password_check;
pub(super) mod people;
pub(super) mod players;
pub(super) mod progress;
pub(super) mod qr;
pub(super) mod replays;
pub(super) mod reports;
pub(super) mod server;
pub(super) mod sessions;
pub(super) mod tables;
pub(super) mod tournaments;
