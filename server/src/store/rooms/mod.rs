//! Rooms that outlast the process: open ones that a restart brings back, and named ones with their tables.

mod hosts;
mod id;
mod kept;
mod named;
mod wins;

pub(in crate::store) use hosts::make_hosts_organisers;
pub(crate) use id::RoomId;
pub(crate) use kept::{Fate, RoomWrite};
pub(crate) use named::{Founding, MAX_ROOMS_OWNED, NamedRoom, NewRoom, RoomEdit};
pub(crate) use wins::{RoomPerson, RoomTables};
