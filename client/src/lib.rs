//! The player's side, without I/O.
