//! The Stackfeud server.

pub mod store;

mod gzip;
