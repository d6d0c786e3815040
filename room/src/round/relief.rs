//! Spending what is left of an attack on a team-mate's garbage.
//!
//! The room cannot take lines off a board that its player is running ahead. So it sends them as *relief*, which
//! the board logs as it does garbage. Relief that comes too late to cancel anything leaves that board as an attack.

use std::cmp::Reverse;

use rand::seq::SliceRandom;
use stackfeud_shared::{Attack, Board, Seat, Tick};

use super::Round;
use crate::audience::Audience;
use crate::message::{Message, ReliefSent};

impl Round {
    /// Takes from each attack what team-mates need, and drops the attacks that this uses up.
    pub(super) fn relieve_mates(
        &mut self,
        attacks: &mut Vec<(Seat, Attack)>,
        tick: Tick,
        audience: &mut Audience,
    ) {
        // The largest attack gives first and the highest stack takes first. Lots settle ties, and never seats.
        attacks.shuffle(&mut self.rng);
        attacks.sort_by_key(|(_, attack)| Reverse(attack.lines));
        for (from, attack) in attacks.iter_mut() {
            let is_mate = |&seat: &Seat| seat != *from && self.sides.are_together(seat, *from);
            let mut mates: Vec<_> = self.all_seats().filter(is_mate).collect();
            mates.shuffle(&mut self.rng);
            mates.sort_by_cached_key(|&mate| {
                Reverse(self.board(mate).field().stack().height() as u32 + unanswered(self.board(mate)))
            });
            for mate in mates {
                let lines = unanswered(self.board(mate)).min(attack.lines.into()) as u16;
                if lines > 0 {
                    attack.lines -= lines;
                    let relief = self.seats[mate.index()].authority.offer_relief(*from, lines, tick);
                    for told in [mate, *from] {
                        audience.send_to_seat(told, Message::Relief(ReliefSent { seat: mate, relief }));
                    }
                }
            }
        }
        attacks.retain(|(_, attack)| attack.lines > 0);
    }
}

/// The garbage that a standing board has on its meter or on its way, and that no relief is on its way for.
fn unanswered(board: &Board) -> u32 {
    let coming: u32 = board.incoming().iter().map(|garbage| u32::from(garbage.lines)).sum();
    let answered = board.incoming_relief().iter().map(|relief| u32::from(relief.lines)).sum();
    if board.ending().is_some() { 0 } else { (board.pending() + coming).saturating_sub(answered) }
}
