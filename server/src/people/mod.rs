//! Who is online and what they are doing, challenges, following and blocking, and quick match.

mod across_nodes;
mod book;
mod census;
mod challenges;
mod dodging;
mod elsewhere;
mod exchange;
mod invitations;
mod letter;
mod online;
mod pairing;
mod presence;
mod queue;
mod quick_match;
mod site;
mod social;

pub(crate) use census::{MAX_LISTED, OnlineList};
pub(crate) use online::{Client, ConnectionNotice, Online};
pub(crate) use presence::Person;
pub(crate) use quick_match::QuickMatch;
pub(crate) use site::{People, encode};
pub(crate) use social::{no_such_player, social_message};
