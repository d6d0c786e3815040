//! The database as a whole: opening, upgrading and copying it, and the connections that every query uses.

mod connections;
mod copy;
mod location;
mod open;
mod pooler;
mod schema;
mod site_values;

pub(super) use connections::{Database, Dialect, observed, unreadable};
pub use location::Location;
pub(super) use site_values::stored_calendar;
