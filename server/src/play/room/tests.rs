//! Rooms and clients together, in virtual time.
