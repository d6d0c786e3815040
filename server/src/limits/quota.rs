//! How many of something are in use, in all and by one address.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use metrics::Gauge;

use super::network::Network;
use crate::lock::lock;

pub(crate) struct Quota {
    most: u32,
    most_per_network: u32,
    gauge: Gauge,
    used: Mutex<Used>,
}

#[derive(Default)]
struct Used {
    total: u32,
    by_network: HashMap<Network, u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exceeded {
    InAll,
    ByAddress,
}

/// Counts until it is dropped.
pub(crate) struct Share {
    quota: Arc<Quota>,
    network: Option<Network>,
}

impl Quota {
    pub(crate) fn new(most: u32, most_per_network: u32, gauge: Gauge) -> Arc<Quota> {
        gauge.set(0);
        Arc::new(Quota { most, most_per_network, gauge, used: Mutex::default() })
    }

    /// Without a network, the share counts only towards the total.
    pub(crate) fn take(self: &Arc<Self>, network: Option<Network>) -> Result<Share, Exceeded> {
        let mut used = lock(&self.used);
        if used.total >= self.most {
            return Err(Exceeded::InAll);
        }
        if let Some(network) = network {
            let count = used.by_network.entry(network).or_default();
            if *count >= self.most_per_network {
                return Err(Exceeded::ByAddress);
            }
            *count += 1;
        }
        used.total += 1;
        self.gauge.set(used.total);
        Ok(Share { quota: Arc::clone(self), network })
    }
}

impl Share {
    /// The network that it counts against.
    pub(crate) fn network(&self) -> Option<Network> {
        self.network
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        let mut used = lock(&self.quota.used);
        used.total -= 1;
        self.quota.gauge.set(used.total);
        if let Some(network) = self.network
            && let Some(count) = used.by_network.remove(&network).filter(|&count| count > 1)
        {
            used.by_network.insert(network, count - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_address_cannot_take_every_share_and_dropped_ones_leave_no_trace() {
        let quota = Quota::new(3, 2, Gauge::noop());
        let take = |last| quota.take(Some(Network::of([192, 0, 2, last].into())));
        let mut held = vec![take(1).unwrap(), take(1).unwrap()];
        assert_eq!(take(1).err(), Some(Exceeded::ByAddress));
        held.push(take(2).unwrap());
        assert_eq!(take(3).err(), Some(Exceeded::InAll));

        held.clear();
        let used = lock(&quota.used);
        assert_eq!((used.total, used.by_network.len()), (0, 0));
    }
}
