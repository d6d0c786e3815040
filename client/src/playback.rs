//! Playing a replay back.
