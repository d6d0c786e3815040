//! Every limit on how often something may happen ([`Rates`]) and on how many may exist at once ([`Quota`]).

mod flags;
mod limiter;
mod network;
mod quota;
mod rates;

pub(crate) use flags::Limits;
pub(crate) use limiter::TooMany;
pub(crate) use network::Network;
pub(crate) use quota::{Exceeded, Quota, Share};
pub(crate) use rates::Rates;
