//! How far behind the room's clock another player's board is shown.
//!
//! Moves arrive unevenly, and look smooth only if each is held back until the slowest would have come. While the
//! server sends every move at once, that delay is measured. Otherwise it is a fixed one that covers the batches.

use std::collections::VecDeque;

use stackfeud_shared::Tick;

use crate::clock::TICK_MS;

/// Covers the player's batch, the server's batch and some jitter: 267 ms.
const BATCHED_TICKS: Tick = 16;
/// How long a late move keeps the measured delay up.
const WINDOW_MS: f64 = 5000.0;
/// For a move that comes a little later than any before it.
const MARGIN_MS: f64 = 4.0;
/// The delay changes by playing this much slower or faster, so that the board never jumps or stands still.
const EASING: f64 = 0.15;

#[derive(Default)]
pub(crate) struct Playout {
    /// When each sample was taken, and how late its move was. The worst is first.
    samples: VecDeque<(f64, f64)>,
    /// The delay in use, and when it was last eased. Absent until the first move.
    current: Option<(f64, f64)>,
}

impl Playout {
    /// A move has arrived `late_ms` after the room's clock passed its tick.
    pub(crate) fn observe(&mut self, late_ms: f64, now: f64) {
        self.samples.retain(|&(taken, earlier)| taken > now - WINDOW_MS && earlier > late_ms);
        self.samples.push_back((now, late_ms));
    }

    /// `lag` is the board's round trip, and `quick` whether moves are being sent at once.
    pub(crate) fn delay_ms(&mut self, lag: Tick, quick: bool, now: f64) -> f64 {
        let batched = f64::from(lag + BATCHED_TICKS) * TICK_MS;
        let Some(&(_, worst)) = self.samples.front() else { return batched };
        // Not `clamp`: its panic message would add 10 KB of float formatting to the browser's module.
        let wanted = if quick { (worst + MARGIN_MS).max(0.0).min(batched) } else { batched };
        let (delay, eased_at) = self.current.unwrap_or((wanted, now));
        let step = EASING * (now - eased_at).max(0.0);
        self.current.insert((wanted.max(delay - step).min(delay + step), now.max(eased_at))).0
    }
}
