//! The server as a script meets it, over real WebSockets and a real database.

#[path = "../harness/mod.rs"]
mod harness;

mod faults;
mod games;
mod limits;
mod messages;
mod rated;
mod rooms;
mod teams;
mod transport;
