//! Where attacks go: never to the attacker's own side.

use rand::seq::IteratorRandom;
use stackfeud_shared::protocol::{ServerMessage, Targeting};
use stackfeud_shared::{Attack, Seat, Tick};

use super::Round;
use crate::audience::Audience;

impl Round {
    pub(super) fn route_all(
        &mut self,
        mut attacks: Vec<(Seat, Attack)>,
        tick: Tick,
        audience: &mut Audience,
    ) {
        if self.rules.extras().team_cancel {
            self.relieve_mates(&mut attacks, tick, audience);
        }
        for (from, attack) in attacks {
            self.route(from, attack, tick, audience);
        }
    }

    fn route(&mut self, from: Seat, attack: Attack, tick: Tick, audience: &mut Audience) {
        self.aim(from, audience);
        let Some(to) = self.seats[from.index()].target else { return };
        self.seats[from.index()].stream.note_attack(to, attack.lines);
        let victim = &mut self.seats[to.index()];
        victim.last_attacker = Some(from);
        let garbage = victim.authority.offer(from, attack, self.dealer.hole(), tick);
        if victim.authority.predicts() {
            audience.send_to_seat(to, ServerMessage::Garbage(garbage));
        }
        if self.sides.has_choice_of_target(from)
            && self.seats[from.index()].terms.targeting == Targeting::Random
        {
            self.seats[from.index()].target = None;
            self.aim(from, audience);
        }
    }

    /// Applies the seat's rule, and tells its player of a new target. A target stays while the rule has no better.
    pub(super) fn aim(&mut self, seat: Seat, audience: &mut Audience) {
        let state = &self.seats[seat.index()];
        let stands = |other: &Seat| !self.seats[other.index()].has_ended();
        let rivals = || self.sides.rivals_of(seat).filter(stands);
        let current = state.target.filter(stands);
        let chosen = match state.terms.targeting {
            Targeting::Random => None,
            Targeting::Payback => state.last_attacker.filter(stands),
            Targeting::NearestTop => {
                let height = |rival: &Seat| {
                    let board = self.seats[rival.index()].board();
                    board.field().stack().height() as u32 + board.pending()
                };
                let most = rivals().map(|rival| height(&rival)).max();
                let is_highest = |rival: &Seat| Some(height(rival)) == most;
                // Among equals by lot, or the last seat would draw everyone's first attack.
                current.filter(is_highest).or_else(|| rivals().filter(is_highest).choose(&mut self.rng))
            }
        };
        let target = chosen.or(current).or_else(|| rivals().choose(&mut self.rng));
        if std::mem::replace(&mut self.seats[seat.index()].target, target) != target {
            self.announce_target(seat, audience);
        }
    }

    /// A player in a duel needs no telling.
    pub(super) fn announce_target(&self, seat: Seat, audience: &mut Audience) {
        if let Some(target) = self.seats[seat.index()].target.filter(|_| self.seats.len() > 2) {
            audience.send_to_seat(seat, ServerMessage::Target { seat: target });
        }
    }
}
