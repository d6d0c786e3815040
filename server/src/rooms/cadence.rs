//! Chooses how soon every room passes moves on, by how many people the server has in matches.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use stackfeud_room::Cadence;

/// Players and spectators together. The gap between the two keeps a server near them from switching back and forth.
const BATCH_ABOVE: usize = 220;
const QUICK_BELOW: usize = 180;

#[derive(Default)]
pub(super) struct CadenceSwitch {
    /// Whether sockets may send as many messages as the quick cadence can take: one each tick, and some besides.
    quick_allowed: bool,
    in_matches: AtomicUsize,
    busy: AtomicBool,
}

impl CadenceSwitch {
    pub(super) fn new(message_rate: u32) -> CadenceSwitch {
        CadenceSwitch { quick_allowed: message_rate >= 80, ..CadenceSwitch::default() }
    }

    pub(super) fn cadence(&self) -> Cadence {
        if self.quick_allowed && !self.busy.load(Relaxed) { Cadence::Quick } else { Cadence::Batched }
    }

    /// One room's share of the count has changed.
    pub(super) fn recount(&self, before: usize, now: usize) {
        if now != before {
            let change = now.wrapping_sub(before);
            match self.in_matches.fetch_add(change, Relaxed).wrapping_add(change) {
                ..QUICK_BELOW => self.busy.store(false, Relaxed),
                QUICK_BELOW..=BATCH_ABOVE => {}
                _ => self.busy.store(true, Relaxed),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_batches_above_about_two_hundred_and_does_not_flap() {
        let (switch, mut before) = (CadenceSwitch::new(120), 0);
        let quick = [2, 220, 221, 200, 180, 179, 200].map(|now| {
            switch.recount(std::mem::replace(&mut before, now), now);
            switch.cadence() == Cadence::Quick
        });
        assert_eq!(quick, [true, true, false, false, false, true, true]);
    }

    #[test]
    fn a_low_message_rate_keeps_the_batches() {
        assert_eq!(CadenceSwitch::new(20).cadence(), Cadence::Batched);
    }
}
