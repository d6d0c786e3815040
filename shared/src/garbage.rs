//! One board's side of the exchange of garbage: netting, cancelling and ripening.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::hash::Fingerprint;
use crate::{Seat, Tick};

/// Own attacks remembered for netting. Only those of the last two seconds can still cross another.
const REMEMBERED_ATTACKS: usize = 32;

/// An attack as it reaches its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Garbage {
    /// Counts this board's garbage, from 1.
    pub id: u32,
    pub from: Seat,
    /// The last of the receiver's attacks that the sender had seen.
    pub ack: u32,
    pub lines: u16,
    pub hole: u8,
}

/// Lines that leave a board, after multipliers and cancelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attack {
    pub lines: u16,
    /// The last garbage that the sender had seen.
    pub ack: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Pending {
    lines: u16,
    hole: u8,
    ripe_at: Tick,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Exchange {
    /// Attacks that cross in flight cancel. Only a duel can do that: there, each side's attacks and the
    /// other's garbage share their numbers.
    duel: bool,
    handicap_percent: u16,
    /// The fraction of a line that multipliers have left over, in hundred-thousandths.
    carry: u32,
    seen: u32,
    sent: u32,
    /// Own attacks that the opponent may not have seen yet: id, and lines not yet netted.
    unacknowledged: VecDeque<(u32, u16)>,
    pending: VecDeque<Pending>,
}

impl Exchange {
    pub(crate) fn new(duel: bool, handicap_percent: u16) -> Exchange {
        Exchange { duel, handicap_percent, ..Exchange::default() }
    }

    /// Puts garbage on the meter. Returns the lines that netting took off it first.
    pub(crate) fn receive(&mut self, garbage: Garbage, ripe_at: Tick) -> u16 {
        self.seen = garbage.id;
        self.unacknowledged.retain(|&(id, _)| id > garbage.ack);
        let lines = offset(garbage.lines, self.unacknowledged.iter_mut().map(|(_, lines)| lines));
        if lines > 0 {
            self.pending.push_back(Pending { lines, hole: garbage.hole, ripe_at });
        }
        garbage.lines - lines
    }

    /// Applies the handicap and the match's multiplier to the lines that a clear made.
    pub(crate) fn multiply(&mut self, lines: u16, per_mille: u32) -> u16 {
        let exact = u64::from(lines) * u64::from(self.handicap_percent) * u64::from(per_mille)
            + u64::from(self.carry);
        self.carry = (exact % 100_000) as u32;
        (exact / 100_000).try_into().unwrap_or(u16::MAX)
    }

    /// Cancels pending garbage, oldest first, and sends what is left.
    pub(crate) fn attack(&mut self, lines: u16) -> Option<Attack> {
        let lines = offset(lines, self.pending.iter_mut().map(|pending| &mut pending.lines));
        self.pending.retain(|pending| pending.lines > 0);
        if lines == 0 {
            return None;
        }
        self.sent += 1;
        if self.duel {
            if self.unacknowledged.len() == REMEMBERED_ATTACKS {
                self.unacknowledged.pop_front();
            }
            self.unacknowledged.push_back((self.sent, lines));
        }
        Some(Attack { lines, ack: self.seen })
    }

    /// Takes one ripe row off the meter, and gives its hole.
    pub(crate) fn take_ripe_row(&mut self, now: Tick) -> Option<u8> {
        let oldest = self.pending.front_mut().filter(|pending| pending.ripe_at <= now)?;
        oldest.lines -= 1;
        let hole = oldest.hole;
        if oldest.lines == 0 {
            self.pending.pop_front();
        }
        Some(hole)
    }

    /// Lines on the meter that are ripe by `tick`.
    pub(crate) fn lines_by(&self, tick: Tick) -> u32 {
        self.pending
            .iter()
            .filter(|pending| pending.ripe_at <= tick)
            .map(|pending| u32::from(pending.lines))
            .sum()
    }

    pub(crate) fn hash_into(&self, hash: &mut Fingerprint) {
        hash.add_all([self.carry, self.seen, self.sent]);
        for &(id, lines) in &self.unacknowledged {
            hash.add_all([id, lines.into()]);
        }
        for pending in &self.pending {
            hash.add_all([pending.lines.into(), pending.hole.into(), pending.ripe_at]);
        }
    }
}

/// Spends `lines` on reducing each of `others` in turn, and returns what remains.
fn offset<'a>(mut lines: u16, others: impl Iterator<Item = &'a mut u16>) -> u16 {
    for other in others {
        let spent = lines.min(*other);
        *other -= spent;
        lines -= spent;
    }
    lines
}
