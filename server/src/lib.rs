//! The Stackfeud server.
