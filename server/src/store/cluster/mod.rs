//! What the servers of one site share: who is running, which of them holds a room, who is online, and the quick match queue.

mod meetings;
mod nodes;
mod presence;
mod tickets;

pub use nodes::{NODE_TIMEOUT, Node};
pub(crate) use presence::PresenceChange;
pub use tickets::{Seeker, TicketId};
