//! One WebSocket, as one task: its greeting, and then reading and writing until it closes.

mod connection;
mod greeting;
mod identity;
mod people;
mod request;
mod services;
mod wire;

pub(crate) use connection::serve;
pub(crate) use services::SocketServices;
pub(crate) use wire::{BytesRead, configure};
