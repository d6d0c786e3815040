//! One board's side of the exchange of garbage: netting, cancelling and ripening.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::hash::Fingerprint;
use crate::json::is_default;
use crate::{Seat, Tick, WIDTH};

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

/// Part of a team-mate's attack, which cancels this board's garbage. What finds none left goes on as an attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Relief {
    pub from: Seat,
    pub lines: u16,
    /// The id of the last garbage that was sent to this board before it, and is seen before it.
    pub after: u32,
}

impl Relief {
    pub fn new(from: Seat, lines: u16, after: u32) -> Relief {
        Relief { from, lines, after }
    }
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
    /// The hundredths of a line that a handicap on arriving garbage has left over.
    #[serde(default, skip_serializing_if = "is_default")]
    arriving_carry: u32,
    /// The lines sent while the opener may cancel double.
    #[serde(default, skip_serializing_if = "is_default")]
    opener_sent: u32,
}

impl Exchange {
    pub(crate) fn new(duel: bool, handicap_percent: u16) -> Exchange {
        Exchange { duel, handicap_percent, ..Exchange::default() }
    }

    /// The id of the last garbage seen.
    pub(crate) fn seen(&self) -> u32 {
        self.seen
    }

    /// Nets garbage, and puts `percent` of the rest on the meter. Returns the lines that never got there.
    pub(crate) fn receive(&mut self, garbage: Garbage, percent: u8, ripe_at: Tick) -> u16 {
        self.seen = garbage.id;
        self.unacknowledged.retain(|&(id, _)| id > garbage.ack);
        let lines = offset(garbage.lines, self.unacknowledged.iter_mut().map(|(_, lines)| lines));
        let hundredths = u32::from(lines) * u32::from(percent) + self.arriving_carry;
        self.arriving_carry = hundredths % 100;
        let lines = ((hundredths / 100) as u16).min(lines);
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

    /// As [`attack`](Self::attack), but a player who has sent no more than is pending cancels as much again. Also
    /// returns the lines that were cancelled for free.
    pub(crate) fn attack_in_opener(&mut self, lines: u16) -> (Option<Attack>, u16) {
        let extra = if self.lines_by(Tick::MAX) >= self.opener_sent { lines } else { 0 };
        let sent = self.attack(lines);
        self.opener_sent = self.opener_sent.saturating_add(sent.map_or(0, |sent| sent.lines.into()));
        (sent, extra - self.cancel(extra))
    }

    /// Cancels pending garbage, oldest first, and sends what is left.
    pub(crate) fn attack(&mut self, lines: u16) -> Option<Attack> {
        let lines = self.cancel(lines);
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

    /// Takes one ripe row off the meter, and gives its hole. `risen` counts the rows before it.
    pub(crate) fn take_ripe_row(&mut self, now: Tick, messiness: u8, risen: u32) -> Option<u8> {
        let oldest = self.pending.front_mut().filter(|pending| pending.ripe_at <= now)?;
        oldest.lines -= 1;
        let hole = oldest.hole;
        if oldest.lines == 0 {
            self.pending.pop_front();
        } else if messiness > 0 {
            oldest.hole = next_hole(hole, messiness, [risen, oldest.lines.into(), self.seen]);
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
        // Left out while they are unused, so that the hashes in replays of version 1 hold.
        if (self.arriving_carry, self.opener_sent) != (0, 0) {
            hash.add_all([self.arriving_carry, self.opener_sent]);
        }
    }

    /// Spends `lines` on the meter, oldest first, and returns what remains.
    fn cancel(&mut self, mut lines: u16) -> u16 {
        while let Some(oldest) = self.pending.pop_front_if(|oldest| oldest.lines <= lines) {
            lines -= oldest.lines;
        }
        offset(lines, self.pending.front_mut().map(|oldest| &mut oldest.lines).into_iter())
    }
}

/// The hole of an attack's next row. A board has no random numbers, so a hash of where it stands takes their place.
fn next_hole(hole: u8, messiness: u8, state: [u32; 3]) -> u8 {
    const COLUMNS: u32 = WIDTH as u32;
    let mut hash = Fingerprint::new();
    // Twice over, so that the last number too is well mixed in.
    hash.add_all([state, [hole.into(); 3], state].into_iter().flatten());
    let draw = hash.finish();
    if draw % 100 >= messiness.into() {
        return hole;
    }
    ((u32::from(hole) + 1 + draw / 100 % (COLUMNS - 1)) % COLUMNS) as u8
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
