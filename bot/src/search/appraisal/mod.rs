//! What any one placement is worth, for judging a player's. A [`Search`](super::Search) only has to find the best,
//! and soon drops the rest. Here each gets a search of its own, to the same depth, so that their values compare.

mod branch;

use std::collections::HashSet;

use stackfeud_shared::rules::Goal;
use stackfeud_shared::{Board, Clear, Kind, Rules, Spin, Stack};

use super::line::Line;
use super::shape::Shape;
use super::{Evaluation, Position};
use crate::moves::{self, Placement};
use branch::{Branch, Grower};

/// Pieces looked at, the one in play included.
const DEPTH: usize = 6;
/// So many pieces in, a slide or a spin of any piece is tried. Further on only the T's are.
const DEPTH_WITH_EVERY_TUCK: usize = 3;
/// The value of a placement after which no line of play survives. No other is worth less.
const DOOMED: i32 = -30_000;

/// What a game rewards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Aim {
    /// Quads, spins and chains, which send lines or score points, and staying alive.
    Attack,
    /// The goal's lines in few pieces, with no slow moves.
    Speed,
    /// The goal's garbage in few pieces.
    Dig,
}

/// Where a placement leads. In a `value`, a line of attack is worth 110.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Prospect {
    pub placement: Placement,
    pub value: i32,
    pub survives: bool,
    /// What its own lock clears, and how many of those rows are garbage.
    pub clear: Clear,
    pub dug: u8,
    /// The stack after its own lock.
    pub leaves: Features,
    /// The largest quad, spin or perfect clear that the best line of play goes on to.
    pub leads_to: Option<Clear>,
    /// How many pieces that line takes to reach the goal, if it does.
    pub finishes_in: Option<u8>,
}

/// What a player would say of a stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Features {
    pub height: i32,
    /// Empty cells under filled ones, and a measure of how much lies on them.
    pub holes: i32,
    pub cover: i32,
    /// The sum of the steps between neighbouring columns, the well left out.
    pub roughness: i32,
    /// Rows that an upright I would clear.
    pub well: i32,
    /// The lines that a T would clear in a slot that is ready for it.
    pub t_slot: usize,
}

impl Features {
    fn of(stack: &Stack) -> Features {
        // The roof of a slot that a T is about to clear is not a hole.
        let shape = Shape::of(stack, true, true);
        Features {
            height: shape.peak,
            holes: shape.holes + shape.nooks,
            cover: shape.cover,
            roughness: shape.steps,
            well: shape.well,
            t_slot: shape.t_slot.unwrap_or(0),
        }
    }
}

/// One decision: what the player could see as a piece came into play.
#[derive(Clone, Debug)]
pub struct Appraisal {
    position: Position,
    aim: Aim,
    /// Lines, or rows of garbage, still to clear for the goal.
    left: Option<u32>,
    /// Rows at the bottom that are garbage.
    garbage: u8,
}

impl Appraisal {
    /// `None` while the board has no piece in play.
    pub fn of(rules: &Rules, aim: Aim, board: &Board) -> Option<Appraisal> {
        let left = match (aim, rules.goal) {
            (Aim::Speed, Goal::Lines(lines)) => Some(lines.saturating_sub(board.stats().lines)),
            (Aim::Dig, Goal::Dig { rows, .. }) => Some(u32::from(rows).saturating_sub(board.stats().dug)),
            _ => None,
        };
        let garbage = board.field().rows().iter().take_while(|row| row.contains('G')).count() as u8;
        Some(Appraisal { position: Position::of(rules, board)?, aim, left, garbage })
    }

    /// Takes in garbage that reached the meter while the player was still deciding.
    pub fn set_pending(&mut self, lines: u32) {
        self.position.pending = lines;
    }

    pub fn features(&self) -> Features {
        Features::of(self.position.field.stack())
    }

    /// Every placement that keys can reach, with or without hold, once for each set of cells and spin.
    pub fn placements(&self, rules: &Rules) -> Vec<Placement> {
        let (stack, queue) = (self.position.field.stack(), self.position.queue());
        let kinds = Line::root(&self.position).options(&queue, self.position.can_hold);
        let pieces = kinds.filter_map(|(kind, _)| moves::spawned(rules, stack, kind));
        pieces.flat_map(|piece| moves::placements(rules, stack, piece)).collect()
    }

    /// The [`placements`](Self::placements), most promising first, from one search that keeps `width` lines.
    pub fn ranked(&self, rules: &Rules, width: usize) -> Vec<Placement> {
        let (queue, evaluation) = (self.position.queue(), self.evaluation(rules));
        let grower = Grower::new(rules, &evaluation, &queue, self.aim);
        let firsts = self.placements(rules);
        let start = |(n, placement)| self.first_branch(&grower, &queue, placement, n);
        let mut beam: Vec<Branch> = firsts.iter().copied().enumerate().filter_map(start).collect();

        let mut merit: Vec<(usize, i32)> = vec![(0, i32::MIN); firsts.len()];
        for depth in 1..=DEPTH.min(queue.len()) {
            if depth > 1 {
                beam = grower.deepen(&keep_best(beam, width), depth <= DEPTH_WITH_EVERY_TUCK);
            }
            for Branch { line, .. } in &beam {
                let reached = if line.is_alive() { depth } else { 0 };
                merit[line.first] = merit[line.first].max((reached, line.value));
            }
        }
        let mut ranked: Vec<_> = merit.into_iter().zip(firsts).collect();
        ranked.sort_by_key(|&(merit, _)| std::cmp::Reverse(merit));
        ranked.into_iter().map(|(_, placement)| placement).collect()
    }

    /// Searches on from `placement`, keeping `width` lines. `None` for a piece that is not to be had, or does not fit.
    pub fn prospect(&self, rules: &Rules, placement: Placement, width: usize) -> Option<Prospect> {
        let (queue, evaluation) = (self.position.queue(), self.evaluation(rules));
        let grower = Grower::new(rules, &evaluation, &queue, self.aim);
        let first = self.first_branch(&grower, &queue, placement, 0)?;

        let mut beam = vec![Branch { highlight: None, ..first }];
        let mut values = vec![first.line.value];
        for depth in 2..=DEPTH.min(queue.len()) {
            beam = keep_best(grower.deepen(&beam, depth <= DEPTH_WITH_EVERY_TUCK), width);
            values.extend(beam.first().map(|best| best.line.value));
        }
        let best = beam.first().filter(|best| best.line.is_alive());
        Some(Prospect {
            placement,
            value: if best.is_some() { blend(&values).max(DOOMED) } else { DOOMED },
            survives: best.is_some(),
            clear: first.clear,
            dug: self.garbage - first.garbage,
            leaves: Features::of(&first.line.stack),
            leads_to: best.and_then(|best| best.highlight),
            finishes_in: best.filter(|best| best.has_finished()).map(|best| best.pieces),
        })
    }

    fn first_branch(
        &self,
        grower: &Grower,
        queue: &[Kind],
        placement: Placement,
        first: usize,
    ) -> Option<Branch> {
        let root = Line { first, ..Line::root(&self.position) };
        let (_, line) =
            root.options(queue, self.position.can_hold).find(|&(kind, _)| kind == placement.piece.kind)?;
        let branch = Branch::new(line, self.left, self.garbage);
        root.stack.fits(placement.piece).then(|| grower.extend(&branch, placement))
    }

    fn evaluation(&self, rules: &Rules) -> Evaluation {
        match self.aim {
            Aim::Attack if rules.hold => Evaluation::SPINS,
            Aim::Attack => Evaluation::SPINS.without_hold(),
            Aim::Speed => Evaluation::RACE,
            Aim::Dig => Evaluation::DIG,
        }
    }
}

/// The mean of the best values from the second piece on. The last alone would swing with whatever clear happens to
/// fall just within the previews, and would not count a hole that takes five pieces to mend.
fn blend(values: &[i32]) -> i32 {
    let counted = if values.len() > 1 { &values[1..] } else { values };
    counted.iter().sum::<i32>() / counted.len() as i32
}

/// The best `width` branches that lead to different positions, best first.
fn keep_best(branches: Vec<Branch>, width: usize) -> Vec<Branch> {
    let best = super::best_first(branches.iter().map(|branch| branch.line.value), width);
    let mut seen = HashSet::new();
    let distinct =
        best.map(|n| branches[n]).filter(|branch| seen.insert((branch.line.stack, branch.line.hold)));
    distinct.take(width).collect()
}

/// How much a clear is worth pointing out. A plain one of up to three rows is not.
fn showiness(clear: &Clear) -> u8 {
    match *clear {
        Clear { perfect: true, .. } => 9,
        Clear { spin: Spin::Full, lines, .. } => 2 * lines + u8::from(lines > 0),
        Clear { lines: 4.., .. } => 4,
        _ => 0,
    }
}
