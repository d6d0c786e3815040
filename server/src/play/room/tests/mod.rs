//! Real rooms and real clients together, in virtual time.

mod arbitrary;
mod authority;
mod fairness;
mod feel;
mod hand;
mod lobby;
mod network;
mod relay;
mod series;
mod solo;
mod streams;
mod world;
