//! One line of play in the search, and what a placement adds to it.

use stackfeud_shared::{Chain, Kind, Rules, Spin, Stack};

use super::shape::Shape;
use super::{Evaluation, Position};
use crate::moves::{self, Placement};

/// Below the value of any line that survives.
const LOST: i32 = -100_000_000;

#[derive(Clone, Copy)]
pub(super) struct Line {
    pub(super) stack: Stack,
    pub(super) hold: Option<Kind>,
    /// The index in the queue of the piece in play.
    pub(super) next: usize,
    pub(super) chain: Chain,
    pub(super) pending: u32,
    /// Rows of garbage that have risen on the way. Their holes are unknown, so they count only as height.
    pub(super) risen: u32,
    /// What the locks so far were worth.
    pub(super) earned: i32,
    /// `earned`, and what the position promises.
    pub(super) value: i32,
    pub(super) has_overhang: bool,
    /// Which first move the line began with.
    pub(super) first: usize,
}

impl Line {
    pub(super) fn root(position: &Position) -> Line {
        Line {
            stack: *position.field.stack(),
            hold: position.hold,
            next: 0,
            chain: position.chain,
            pending: position.pending,
            risen: 0,
            earned: 0,
            value: 0,
            has_overhang: false,
            first: 0,
        }
    }

    pub(super) fn is_alive(&self) -> bool {
        self.value > LOST / 2
    }

    /// Each piece that could be placed now, with this line as it is once that piece is taken.
    pub(super) fn options(
        &self,
        queue: &[Kind],
        may_hold: bool,
    ) -> impl Iterator<Item = (Kind, Line)> + use<> {
        let in_play = queue.get(self.next).copied();
        let taken = |count, hold| Line { next: self.next + count, hold, ..*self };
        let by_holding = match self.hold {
            Some(held) => Some((held, taken(1, in_play))),
            None => queue.get(self.next + 1).map(|&following| (following, taken(2, in_play))),
        };
        let by_holding = by_holding.filter(|&(kind, _)| may_hold && Some(kind) != in_play);
        in_play.map(|kind| (kind, taken(1, self.hold))).into_iter().chain(by_holding)
    }
}

pub(super) struct Judge<'a> {
    pub(super) rules: &'a Rules,
    pub(super) evaluation: &'a Evaluation,
    /// The piece in play, then the previews.
    pub(super) queue: &'a [Kind],
}

impl Judge<'_> {
    pub(super) fn extend(&self, line: &Line, Placement { piece, spin }: Placement) -> Line {
        let (rules, evaluation) = (self.rules, self.evaluation);
        let mut line = *line;
        line.stack.place(piece);
        let full = super::shape::full_rows(&line.stack, piece.top());
        line.stack.remove(full);
        let lines = full.count_ones() as u8;
        let chain_before = line.chain;
        let clear = rules.count_lock(&mut line.chain, lines, spin, lines > 0 && line.stack.height() == 0);

        if lines > 0 {
            let attack = rules.attack_of(&clear, chain_before, false);
            line.pending = line.pending.saturating_sub(attack.into());
            line.earned += evaluation.attack * i32::from(attack);
            // Under league rules a mini is worth its place in the chain.
            if lines < 4 && spin != Spin::Full && !(rules.extras().league && rules.is_hard(&clear)) {
                line.earned += evaluation.burn;
            }
        } else {
            let rising = line.pending.min(rules.versus.map_or(0, |versus| versus.garbage_cap.into()));
            line.pending -= rising;
            line.risen += rising;
        }
        if piece.kind == Kind::T && rules.spins && (spin != Spin::Full || lines == 0) {
            line.earned += evaluation.wasted_t;
        }

        let t_in_sight =
            line.hold == Some(Kind::T) || self.queue.iter().skip(line.next).any(|&kind| kind == Kind::T);
        let shape = Shape::of(&line.stack, evaluation.t_slot[2] > 0 && rules.spins && rules.hold, t_in_sight);
        // Where pieces appear inside the field, they need some of it to turn in.
        let room = i32::from(rules.visible) - if rules.spawn.above_field { 0 } else { 3 };
        let peak = shape.peak + line.risen as i32;
        // Danger on the way counts as well as danger at the end: garbage can come at any moment.
        line.earned += evaluation.danger(peak + line.pending as i32, room) / 4;
        line.has_overhang = shape.has_overhang;
        line.value = line.earned
            + evaluation.of(&shape)
            + evaluation.danger(peak + line.pending as i32, room)
            // A surge in store is worth as much as one sent, so a chain is broken only when that is needed.
            + evaluation.attack * i32::from(rules.surge(line.chain.difficult, 0))
            + if line.chain.difficult > 0 { evaluation.back_to_back } else { 0 };
        if peak >= room && self.is_lost(&line, piece.bottom(), room) {
            line.value += LOST;
        }
        line
    }

    fn is_lost(&self, line: &Line, locked_at: i8, room: i32) -> bool {
        let mut stack = line.stack;
        let next = self.queue.get(line.next).copied().unwrap_or(Kind::T);
        i32::from(locked_at) >= room
            || !(0..line.risen).all(|_| stack.raise(0))
            || moves::spawned(self.rules, &stack, next).is_none()
    }
}
