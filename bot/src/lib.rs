//! Move search and socket players.
