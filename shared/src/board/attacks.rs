//! The lines that a board makes, and those that reach it from rivals and team-mates.

use super::{Board, Event};
use crate::rules::OPENER_PIECES;
use crate::{Chain, Clear, Rules};

impl Board {
    /// The packets that a clear makes, after multipliers. `before` is the chain that it was counted in.
    pub(super) fn make_attack(&mut self, rules: &Rules, clear: &Clear, before: Chain, dug: bool) -> [u16; 5] {
        let tick = self.tick + 1;
        if rules.extras().league {
            // League rounds each packet down by itself, so only the handicap is left to apply.
            rules.league_packets(clear, before, dug, tick).map(|lines| self.exchange.multiply(lines, 1000))
        } else {
            [self.exchange.multiply(rules.attack.lines(clear), rules.attack_per_mille(tick)), 0, 0, 0, 0]
        }
    }

    pub(super) fn send_attack(&mut self, rules: &Rules, packets: [u16; 5], events: &mut Vec<Event>) {
        let in_opener = rules.extras().league && self.stats.pieces <= OPENER_PIECES;
        for lines in packets.into_iter().filter(|&lines| lines > 0) {
            self.spend(lines, in_opener, events);
        }
    }

    pub(super) fn see_garbage(&mut self, rules: &Rules, events: &mut Vec<Event>) {
        let Some(garbage) = self.incoming.pop_front() else { return };
        let delay = rules.versus.map_or(0, |versus| versus.garbage_delay);
        let spared = self.exchange.receive(garbage, self.handicaps.garbage, self.tick + 1 + delay);
        self.stats.cancelled = self.stats.cancelled.saturating_add(spared.into());
        if spared < garbage.lines {
            events.push(Event::GarbageQueued { from: garbage.from, lines: garbage.lines - spared });
        }
    }

    /// Garbage and relief are seen in the order in which they were sent.
    pub(super) fn is_relief_next(&self) -> bool {
        self.relief.front().is_some_and(|relief| relief.after <= self.exchange.seen())
    }

    pub(super) fn see_relief(&mut self, events: &mut Vec<Event>) {
        if let Some(relief) = self.relief.pop_front() {
            self.spend(relief.lines, false, events);
        }
    }

    /// Cancels pending garbage with `lines`, and sends the rest.
    fn spend(&mut self, lines: u16, in_opener: bool, events: &mut Vec<Event>) {
        let (sent, free) =
            if in_opener { self.exchange.attack_in_opener(lines) } else { (self.exchange.attack(lines), 0) };
        let spent = lines - sent.map_or(0, |sent| sent.lines);
        self.stats.cancelled = self.stats.cancelled.saturating_add(2 * u32::from(spent) + u32::from(free));
        events.extend(sent.map(Event::Attacked));
    }
}
