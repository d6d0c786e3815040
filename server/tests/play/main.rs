//! The server as a script meets it, over real WebSockets and a real database.

#[path = "../harness/mod.rs"]
mod harness;

mod challenges;
mod faults;
mod games;
mod limits;
mod messages;
mod people;
mod rated;
mod rooms;
mod teams;
mod tournaments;
mod transport;
mod watching;
