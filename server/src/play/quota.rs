//! How many of something are in use, in all and by one address.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use metrics::Gauge;

use crate::access::network_of;

pub(super) struct Quota {
    most: u32,
    most_per_address: u32,
    gauge: Gauge,
    used: Mutex<Used>,
}

#[derive(Default)]
struct Used {
    total: u32,
    by_network: HashMap<IpAddr, u32>,
}

pub(super) enum Exceeded {
    InAll,
    ByAddress,
}

/// Counts until it is dropped.
pub(super) struct Share {
    quota: Arc<Quota>,
    network: Option<IpAddr>,
}

impl Quota {
    pub(super) fn new(most: u32, most_per_address: u32, gauge: Gauge) -> Arc<Quota> {
        gauge.set(0);
        Arc::new(Quota { most, most_per_address, gauge, used: Mutex::default() })
    }

    /// What the server makes by itself has no address.
    pub(super) fn take(self: &Arc<Self>, address: Option<IpAddr>) -> Result<Share, Exceeded> {
        let network = address.map(network_of);
        let mut used = self.used();
        if used.total >= self.most {
            return Err(Exceeded::InAll);
        }
        if let Some(network) = network {
            let count = used.by_network.entry(network).or_default();
            if *count >= self.most_per_address {
                return Err(Exceeded::ByAddress);
            }
            *count += 1;
        }
        used.total += 1;
        self.gauge.set(used.total);
        Ok(Share { quota: Arc::clone(self), network })
    }

    fn used(&self) -> MutexGuard<'_, Used> {
        self.used.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Share {
    /// The network that it counts against.
    pub(super) fn network(&self) -> Option<IpAddr> {
        self.network
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        let mut used = self.quota.used();
        used.total -= 1;
        self.quota.gauge.set(used.total);
        if let Some(network) = self.network
            && let Some(count) = used.by_network.remove(&network).filter(|&count| count > 1)
        {
            used.by_network.insert(network, count - 1);
        }
    }
}
