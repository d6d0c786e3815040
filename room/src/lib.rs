//! One room as a state machine, without I/O or a clock.

mod rate;

pub use rate::{Bucket, Rate};
