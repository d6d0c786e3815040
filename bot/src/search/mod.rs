//! Choosing a placement: a beam search through the previews, judged by attack made and the shape left.

pub mod appraisal;
mod evaluation;
mod line;
mod shape;

use std::collections::HashSet;

use stackfeud_shared::rules::Lock;
use stackfeud_shared::{Board, Chain, Field, Kind, Piece, Rules, Spin, Stack};

use crate::moves::{self, Placement};
pub(crate) use evaluation::Evaluation;
use line::Line;

/// What a player can see of their own board. It has the previews, but no spare pieces and no holes to come.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub(crate) field: Field,
    pub(crate) piece: Piece,
    pub(crate) hold: Option<Kind>,
    pub(crate) can_hold: bool,
    pub(crate) previews: Vec<Kind>,
    /// What the bag still holds after the previews, for a player who has counted it.
    pub(crate) bag: Vec<Kind>,
    pub(crate) chain: Chain,
    /// Lines on the garbage meter.
    pub(crate) pending: u32,
}

impl Position {
    /// `None` while the board has no piece in play.
    pub fn of(rules: &Rules, board: &Board) -> Option<Position> {
        Some(Position {
            field: *board.field(),
            piece: board.piece()?,
            hold: board.hold(),
            can_hold: rules.hold && !board.hold_used(),
            previews: board.previews(rules).0.into(),
            bag: Vec::new(),
            chain: board.chain(),
            pending: board.pending(),
        })
    }

    /// The piece in play, then the previews.
    pub(crate) fn queue(&self) -> Vec<Kind> {
        [self.piece.kind].into_iter().chain(self.previews.iter().copied()).collect()
    }
}

/// How far, how widely and for what a player looks.
#[derive(Clone, Copy, Debug)]
pub struct Search {
    /// Pieces looked at, the one in play included.
    pub(crate) depth: usize,
    /// Lines of play kept at each depth.
    pub(crate) width: usize,
    pub(crate) holds: bool,
    /// Considers spins, and slides under an overhang.
    pub(crate) tucks: bool,
    pub(crate) evaluation: &'static Evaluation,
}

impl Search {
    /// Judges each place for the piece in play, and no more: a few microseconds.
    pub(crate) const GLANCE: Search =
        Search { depth: 1, width: 1, holds: false, tucks: false, evaluation: &Evaluation::TIDY };

    /// This search at `share` of its cost, from 0 to 1. At 0 it looks at the piece in play alone.
    #[must_use]
    pub fn scaled(self, share: f64) -> Search {
        let width = (self.width as f64 * share.min(1.0)) as usize;
        if width == 0 { Search { depth: 1, width: 1, ..self } } else { Search { width, ..self } }
    }

    /// Every placement considered, best first. One of another kind than the piece in play needs the hold key.
    pub fn run(&self, rules: &Rules, position: &Position) -> Vec<Placement> {
        let queue = position.queue();
        let evaluation = if rules.hold { self.evaluation } else { &self.evaluation.without_hold() };
        let judge = line::Judge { rules, evaluation, queue: &queue };
        let root = Line::root(position);

        let mut firsts = Vec::new();
        let mut beam = Vec::new();
        for (kind, start) in root.options(&queue, self.holds && position.can_hold) {
            let piece = Some(position.piece).filter(|piece| piece.kind == kind);
            let Some(piece) = piece.or_else(|| moves::spawned(rules, &root.stack, kind)) else { continue };
            for placement in self.first_moves(rules, &root.stack, piece) {
                beam.push(Line { first: firsts.len(), ..judge.extend(&start, placement) });
                firsts.push(placement);
            }
        }

        // A first move ranks by how deep its lines survived in the beam, then by the best of them there.
        let mut merit: Vec<(usize, i32)> = beam.iter().map(|line| (0, line.value)).collect();
        for depth in 1..self.depth {
            beam = self.deepen(&judge, &keep_best(beam, self.width));
            for line in &beam {
                merit[line.first] =
                    merit[line.first].max((if line.is_alive() { depth } else { 0 }, line.value));
            }
        }
        let mut ranked: Vec<_> = merit.into_iter().zip(firsts).collect();
        ranked.sort_by_key(|&(merit, _)| std::cmp::Reverse(merit));
        ranked.into_iter().map(|(_, placement)| placement).collect()
    }

    fn first_moves(&self, rules: &Rules, stack: &Stack, piece: Piece) -> Vec<Placement> {
        if self.may_tuck(rules) {
            return moves::placements(rules, stack, piece);
        }
        if piece.bottom() > stack.height() as i8 + 2 {
            return moves::drops(stack, piece.kind).collect();
        }
        let mut reachable = moves::placements(rules, stack, piece);
        let is_drop = |one: &Placement| moves::drops(stack, piece.kind).any(|drop| drop.is_like(*one));
        if reachable.iter().any(is_drop) {
            reachable.retain(is_drop);
        }
        reachable
    }

    fn deepen(&self, judge: &line::Judge, beam: &[Line]) -> Vec<Line> {
        let rules = judge.rules;
        let mut deeper = Vec::with_capacity(beam.len() * 48);
        for line in beam.iter().filter(|line| line.is_alive()) {
            let sheltered = self.may_tuck(rules) && line.has_overhang;
            for (kind, start) in line.options(judge.queue, self.holds && rules.hold) {
                let Some(piece) = moves::spawned(rules, &line.stack, kind) else { continue };
                let extend = |placement| judge.extend(&start, placement);
                // Trying every key costs ten times what the drops do, so only the piece that can score by it may.
                if sheltered && kind == Kind::T {
                    let spins = moves::placements(rules, &line.stack, piece).into_iter();
                    deeper.extend(spins.filter(|one| one.spin != Spin::None).map(extend));
                }
                deeper.extend(moves::drops(&line.stack, kind).map(extend));
            }
        }
        deeper
    }

    /// Without a lock delay, whether a slide comes in time is a matter of luck.
    fn may_tuck(&self, rules: &Rules) -> bool {
        self.tucks && rules.lock != Lock::OnGravity
    }
}

/// The best `width` lines that lead to different positions.
fn keep_best(lines: Vec<Line>, width: usize) -> Vec<Line> {
    let best = best_first(lines.iter().map(|line| line.value), width);
    let mut seen = HashSet::new();
    best.map(|n| lines[n]).filter(|line| seen.insert((line.stack, line.hold))).take(width).collect()
}

/// The indices of the highest values: enough of them to fill a beam of `width` once repeats are taken out.
fn best_first(values: impl Iterator<Item = i32>, width: usize) -> impl Iterator<Item = usize> {
    let mut order: Vec<(i32, usize)> = values.enumerate().map(|(n, value)| (-value, n)).collect();
    if order.len() > 3 * width {
        order.select_nth_unstable(3 * width);
        order.truncate(3 * width);
    }
    order.sort_unstable();
    order.into_iter().map(|(_, n)| n)
}

#[cfg(test)]
mod tests;
