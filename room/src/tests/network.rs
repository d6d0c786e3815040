//! A model of one TCP connection: delay, jitter and stalls, with order kept.

use std::collections::VecDeque;
use std::time::Duration;

use rand::rngs::ChaCha12Rng;
use rand::{RngExt, SeedableRng};

#[derive(Clone, Copy, Debug, Default)]
pub struct Network {
    pub round_trip_ms: u64,
    /// Each message takes up to this much more or less, in each direction.
    pub jitter_ms: u64,
    /// Nothing leaves either end for this long, once in `stall_every_ms`. The usual delay comes on top.
    pub stall_ms: u64,
    pub stall_every_ms: u64,
    /// How much faster the client's clock runs than the server's.
    pub drift: f64,
}

impl Network {
    pub fn delay(one_way_ms: u64) -> Network {
        Network { round_trip_ms: 2 * one_way_ms, ..Network::default() }
    }

    pub fn rough(round_trip_ms: u64, stall_ms: u64) -> Network {
        Network {
            round_trip_ms,
            jitter_ms: 30.min(round_trip_ms / 2),
            stall_ms,
            stall_every_ms: 10_000,
            drift: 0.0,
        }
    }
}

/// One direction.
pub struct Pipe {
    network: Network,
    stall_offset_ms: u64,
    rng: ChaCha12Rng,
    /// Each message with its arrival.
    in_flight: VecDeque<(Duration, String)>,
}

impl Pipe {
    pub fn new(network: Network, stall_offset_ms: u64, seed: u64) -> Pipe {
        Pipe { network, stall_offset_ms, rng: ChaCha12Rng::seed_from_u64(seed), in_flight: VecDeque::new() }
    }

    pub fn put(&mut self, text: String, now: Duration) {
        let Network { round_trip_ms, jitter_ms, stall_ms, stall_every_ms, .. } = self.network;
        let held =
            stall_ms.saturating_sub((now.as_millis() as u64 + self.stall_offset_ms) % stall_every_ms.max(1));
        let delay = round_trip_ms / 2 - jitter_ms + self.rng.random_range(0..=2 * jitter_ms);
        let arrival = now + Duration::from_millis(held + delay);
        let arrival = self.in_flight.back().map_or(arrival, |last| last.0.max(arrival));
        self.in_flight.push_back((arrival, text));
    }

    pub fn next_arrival(&self) -> Option<Duration> {
        self.in_flight.front().map(|first| first.0)
    }

    pub fn take(&mut self, now: Duration) -> Option<String> {
        self.in_flight.pop_front_if(|first| first.0 <= now).map(|(_, text)| text)
    }

    pub fn cut(&mut self) {
        self.in_flight.clear();
    }
}
