//! Who meets whom, in each format.

pub(crate) mod arena;
pub(crate) mod knockout;
mod matching;
pub(crate) mod round_robin;
pub(crate) mod swiss;
