//! What the servers of one site share: who is running, which of them holds a room, and the quick match queue.

mod meetings;
mod nodes;
mod tickets;

pub use nodes::{NODE_TIMEOUT, Node};
pub use tickets::{Seeker, TicketId};
