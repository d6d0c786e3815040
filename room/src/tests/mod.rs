//! Real rooms and real clients together, in virtual time.

mod arbitrary;
mod authority;
mod auto_player;
mod bots;
mod cadence;
mod devices;
mod fairness;
mod feel;
mod fixtures;
mod keeping;
mod lobby;
mod network;
mod people;
mod rated;
mod relay;
mod series;
mod showing;
mod sides;
mod solo;
mod stalls;
mod streams;
mod teams;
mod terms;
mod world;
