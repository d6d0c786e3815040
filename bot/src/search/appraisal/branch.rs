//! A line of play with what the bot itself does not heed: the mode's goal, and slots for a T that is not yet in sight.

use stackfeud_shared::{Clear, Kind, Orientation, Piece, Rules, Spin, Stack, WIDTH};

use super::{Aim, showiness};
use crate::moves::{self, Placement, column_heights};
use crate::search::Evaluation;
use crate::search::line::{Judge, Line};
use crate::search::shape::full_rows;

/// In a race: for reaching the goal, for each piece that this then saves, and for a piece that needs a soft drop.
const FINISH: i32 = 60;
const PIECE_SAVED: i32 = 130;
const SOFT_DROP: i32 = -60;
/// A perfect clear counts as no more lines than this: few people see one six pieces away.
const PERFECT_CLEAR_LINES: i32 = 3;
/// A slot that waits for its T earns this share of the spin, in percent.
const WAITING_SLOT_PERCENT: i32 = 50;

#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub(super) line: Line,
    /// Lines, or rows of garbage, still to clear for the goal.
    pub(super) left: Option<u32>,
    /// Rows at the bottom that are garbage.
    pub(super) garbage: u8,
    pub(super) pieces: u8,
    /// What the last lock cleared, and the clear on the way that is most worth pointing out.
    pub(super) clear: Clear,
    pub(super) highlight: Option<Clear>,
}

impl Branch {
    pub(super) fn new(line: Line, left: Option<u32>, garbage: u8) -> Branch {
        Branch { line, left, garbage, pieces: 0, clear: Clear::default(), highlight: None }
    }

    pub(super) fn has_finished(&self) -> bool {
        self.left == Some(0)
    }
}

pub(super) struct Grower<'a> {
    judge: Judge<'a>,
    aim: Aim,
}

impl<'a> Grower<'a> {
    pub(super) fn new(
        rules: &'a Rules,
        evaluation: &'a Evaluation,
        queue: &'a [Kind],
        aim: Aim,
    ) -> Grower<'a> {
        Grower { judge: Judge { rules, evaluation, queue }, aim }
    }

    /// Every branch that is one piece longer than one of `beam`.
    pub(super) fn deepen(&self, beam: &[Branch], every_tuck: bool) -> Vec<Branch> {
        let rules = self.judge.rules;
        let mut deeper = Vec::with_capacity(beam.len() * 64);
        for branch in beam.iter().filter(|branch| branch.line.is_alive()) {
            if branch.has_finished() {
                let line = Line { value: branch.line.value + PIECE_SAVED, ..branch.line };
                deeper.push(Branch { line, ..*branch });
                continue;
            }
            let stack = &branch.line.stack;
            for (kind, line) in branch.line.options(self.judge.queue, rules.hold) {
                let Some(piece) = moves::spawned(rules, stack, kind) else { continue };
                let start = Branch { line, ..*branch };
                let extend = |placement| self.extend(&start, placement);
                if line.has_overhang && (every_tuck || (kind == Kind::T && self.aim == Aim::Attack)) {
                    deeper.extend(moves::placements(rules, stack, piece).into_iter().map(extend));
                } else {
                    deeper.extend(moves::drops(stack, kind).map(extend));
                }
            }
        }
        deeper
    }

    pub(super) fn extend(&self, before: &Branch, placement: Placement) -> Branch {
        let (rules, piece) = (self.judge.rules, placement.piece);
        let mut stack = before.line.stack;
        stack.place(piece);
        let rows = full_rows(&stack, piece.top());
        let (lines, dug) = (rows.count_ones(), (rows & ((1 << before.garbage) - 1)).count_ones());

        let mut line = self.judge.extend(&before.line, placement);
        let perfect = lines > 0 && line.stack.height() == 0;
        let mut chain = before.line.chain;
        let clear = rules.count_lock(&mut chain, lines as u8, placement.spin, perfect);
        let mut extra = 0;
        if perfect {
            extra -=
                self.judge.evaluation.attack * (i32::from(rules.attack.perfect) - PERFECT_CLEAR_LINES).max(0);
        }
        if self.aim == Aim::Speed && is_under_cover(&before.line.stack, piece) {
            extra += SOFT_DROP;
        }
        line.earned += extra;
        line.value += extra;

        let left =
            before.left.map(|left| left.saturating_sub(if self.aim == Aim::Dig { dug } else { lines }));
        if left == Some(0) {
            line.value = line.earned + FINISH;
        } else if self.aim == Aim::Attack && line.has_overhang && line.is_alive() {
            line.value = line.value.max(self.value_with_deep_slot(&line).unwrap_or(i32::MIN));
        }
        let is_new_highlight = showiness(&clear) > before.highlight.as_ref().map_or(0, showiness);
        let highlight = if is_new_highlight { Some(clear) } else { before.highlight };
        Branch {
            line,
            left,
            garbage: before.garbage - dug as u8,
            pieces: before.pieces + 1,
            clear,
            highlight,
        }
    }

    /// The bag will bring a T, so a slot for an upright one is judged by what the spin would leave.
    fn value_with_deep_slot(&self, line: &Line) -> Option<i32> {
        let piece = deep_slot(&line.stack).filter(|_| self.judge.rules.spins)?;
        let after = self.judge.extend(line, Placement { piece, spin: Spin::Full });
        let gain = (after.earned - line.earned).max(0);
        Some(after.value - gain * (100 - WAITING_SLOT_PERCENT) / 100)
    }
}

fn is_under_cover(stack: &Stack, piece: Piece) -> bool {
    let heights = column_heights(stack);
    piece.cells().iter().any(|&(x, y)| y < heights[x as usize])
}

/// The slot of a T-spin triple and its kin: a T slides under a roof, and a turn kicks it down, upright, by two rows.
fn deep_slot(stack: &Stack) -> Option<Piece> {
    let heights = column_heights(stack);
    (1..WIDTH - 1).flat_map(|x| [(x, -1), (x, 1)]).find_map(|(x, inward)| {
        let (y, stem) = (heights[x as usize], x + inward);
        let has_way_in = y >= 3
            && heights[stem as usize] > y + 1
            && heights[(x - inward) as usize] <= y
            && stack.filled(stem, y + 1)
            && !stack.filled(stem, y);
        let orientation = if inward > 0 { Orientation::West } else { Orientation::East };
        let piece = Piece { kind: Kind::T, orientation, x: stem - 1, y: y - 3 };
        let corners =
            || [(-1, -3), (1, -3), (-1, -1), (1, -1)].map(|(dx, dy)| stack.filled(stem + dx, y + dy));
        let is_slot = has_way_in && stack.fits(piece) && stack.rests(piece);
        (is_slot && corners().into_iter().filter(|&filled| filled).count() >= 3).then_some(piece)
    })
}
