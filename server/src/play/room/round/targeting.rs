//! Where attacks go.

use rand::seq::IndexedRandom;
use stackfeud_shared::protocol::{ServerMessage, Targeting};
use stackfeud_shared::{Attack, Seat, Tick};

use super::Round;
use crate::play::room::audience::Audience;

impl Round {
    pub(super) fn route(&mut self, from: Seat, attack: Attack, tick: Tick, audience: &mut Audience) {
        self.aim(from, audience);
        let Some(to) = self.tables[from.index()].target else { return };
        self.tables[from.index()].stream.note_attack(to, attack.lines);
        let victim = &mut self.tables[to.index()];
        victim.last_attacker = Some(from);
        let garbage = victim.authority.offer(from, attack, self.dealer.hole(), tick);
        if victim.authority.predicts() {
            audience.send_to_seat(to, &ServerMessage::Garbage(garbage));
        }
        if self.tables.len() > 2 && self.tables[from.index()].targeting == Targeting::Random {
            self.tables[from.index()].target = None;
            self.aim(from, audience);
        }
    }

    /// Applies the seat's rule, and tells its player of a new target. A target stays while the rule has no better.
    pub(super) fn aim(&mut self, seat: Seat, audience: &mut Audience) {
        let table = &self.tables[seat.index()];
        let stands =
            |other: &Seat| *other != seat && self.tables[other.index()].authority.board().ending().is_none();
        let rivals = || (0..self.tables.len() as u8).map(Seat).filter(stands);
        let current = table.target.filter(stands);
        let chosen = match table.targeting {
            Targeting::Random => None,
            Targeting::Payback => table.last_attacker.filter(stands),
            Targeting::NearestTop => rivals().max_by_key(|&rival| {
                let board = self.tables[rival.index()].authority.board();
                (board.field().stack().height() as u32 + board.pending(), Some(rival) == current)
            }),
        };
        let target =
            chosen.or(current).or_else(|| rivals().collect::<Vec<_>>().choose(&mut self.chance).copied());
        if std::mem::replace(&mut self.tables[seat.index()].target, target) != target
            && let Some(target) = target.filter(|_| self.tables.len() > 2)
        {
            audience.send_to_seat(seat, &ServerMessage::Target { seat: target });
        }
    }
}
