//! The rules as a player meets them, through the engine's public interface.

mod classic;
mod game;
mod league;
mod modern;
mod modes;
mod names;
mod properties;
mod refusals;
mod scoring;
mod terms;
mod versus;
