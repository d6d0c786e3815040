//! The room's clock, as well as it can be told from the ticks that messages carry.

use std::collections::VecDeque;

use stackfeud_shared::Tick;
use stackfeud_shared::time::TICKS_PER_SECOND;

pub(crate) const TICK_MS: f64 = 1000.0 / TICKS_PER_SECOND as f64;

/// Long enough to outlast a stall, short enough to follow drift.
const WINDOW_MS: f64 = 5000.0;

/// Trusts the quickest message of the last five seconds. So it trails the room by the best one-way delay, and
/// neither jitter nor a stall can slow it.
pub(crate) struct Clock {
    /// When each sample was taken, and the origin it implies. Both rise from front to back.
    samples: VecDeque<(f64, f64)>,
}

impl Clock {
    /// A clock that reads `tick` at the time `at`.
    pub(crate) fn new(tick: Tick, at: f64) -> Clock {
        let mut clock = Clock { samples: VecDeque::new() };
        clock.observe(tick, at);
        clock
    }

    pub(crate) fn observe(&mut self, tick: Tick, at: f64) {
        let origin = at - f64::from(tick) * TICK_MS;
        self.samples.retain(|&(taken, earlier)| taken > at - WINDOW_MS && earlier < origin);
        self.samples.push_back((at, origin));
    }

    /// When `tick` closes.
    pub(crate) fn time_of(&self, tick: Tick) -> f64 {
        self.samples.front().map_or(0.0, |&(_, origin)| origin) + f64::from(tick) * TICK_MS
    }

    /// The last tick closed by the time `at`.
    pub(crate) fn tick_at(&self, at: f64) -> Tick {
        ((at - self.time_of(0)) / TICK_MS) as Tick
    }
}
