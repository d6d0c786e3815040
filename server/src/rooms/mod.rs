//! The directory of this server's rooms, and the task that owns each. The rooms themselves are in `stackfeud-room`.

mod activity;
mod bots;
mod cadence;
mod directory;
mod fixture;
mod handle;
mod keeper;
mod lateness;
mod machine_play;
mod named;
mod onlookers;
mod outbox;
mod recent_chat;
mod registry;
mod saving;
mod task;
#[cfg(test)]
mod tests;

pub(crate) use directory::{Meeting, Rooms};
pub(crate) use fixture::FixtureRoom;
pub(crate) use handle::{RoomHandle, new_connection_id};
pub(crate) use keeper::KEPT_FOR;
#[cfg(test)]
pub(crate) use machine_play::Evidence;
pub(crate) use named::{Amendment, Proposal};
pub(crate) use onlookers::{Feed, not_watchable};
pub(crate) use outbox::{Deliveries, Delivery};
pub(crate) use saving::Results;
