//! Practice mode.
