//! Who is online, and quick match.

mod across_nodes;
mod dodging;
mod online;
mod pairing;
mod queue;
mod quick_match;

pub(crate) use online::{ConnectionNotice, Online};
pub(crate) use quick_match::QuickMatch;
