//! Solves a task by trying every placement of every piece, the shortest lines of play first.

use rustc_hash::FxHashSet;
use stackfeud_shared::{Kind, Rules};

use crate::answer::{Budget, OutOfSteps, Searched};
use crate::line::{Future, Line};
use crate::moves::reachable;
use crate::perfect::{self, Question};
use crate::{Answer, Goal, Task, TaskError};

/// The longest solution that is looked for, perfect clears apart.
const MAX_DEPTH: u32 = 20;

/// A shortest solution. The task's own `solution` is not consulted. The search knows neither incoming garbage nor
/// conditions, so with those its answer is `Unknown`.
pub fn solve(task: &Task) -> Result<Answer, TaskError> {
    searching(task, |search, start| {
        if task.incoming.is_some() || !task.conditions.is_empty() {
            return Answer::Unknown;
        }
        if task.goal == Goal::PerfectClear {
            return search.finish(start, task.limit()).into();
        }
        for pieces in 1..=task.limit().min(MAX_DEPTH) {
            match search.finish(start, pieces) {
                Ok(None) => search.dead_ends.clear(),
                settled => return settled.into(),
            }
        }
        if task.limit() > MAX_DEPTH { Answer::Unknown } else { Answer::Impossible }
    })
}

/// How many ways there are to place the first piece, and how many of them can still reach the goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FirstMoves {
    pub all: u32,
    pub winning: u32,
}

/// `None` if the search reached its bound.
pub fn first_moves(task: &Task) -> Result<Option<FirstMoves>, TaskError> {
    searching(task, |search, start| {
        let mut count = FirstMoves::default();
        for (kind, line) in start.choices() {
            for next in search.each_placement(line, kind).ok()? {
                let left = task.limit().min(MAX_DEPTH) - 1;
                let wins = task.goal.is_met(&next.tally) || search.finish(next, left).ok()?.is_some();
                count.all += 1;
                count.winning += u32::from(wins);
            }
        }
        Some(count)
    })
}

fn searching<T>(task: &Task, run: impl FnOnce(&mut Search, Line) -> T) -> Result<T, TaskError> {
    let rules = task.rules();
    let board = task.board(&rules)?;
    let queue: Vec<Kind> = task.queue.0.iter().copied().collect();
    let mut search =
        Search { rules: &rules, goal: &task.goal, budget: Budget::full(), dead_ends: FxHashSet::default() };
    Ok(run(&mut search, Line::start(board.field(), task.hold, &queue)))
}

struct Search<'a> {
    rules: &'a Rules,
    goal: &'a Goal,
    budget: Budget,
    dead_ends: FxHashSet<Future>,
}

impl Search<'_> {
    /// The moves that take `line` to the goal in at most `pieces`.
    fn finish(&mut self, line: Line, pieces: u32) -> Searched {
        let needs = self.goal.needs(&line.tally);
        if pieces == 0 || !line.can_afford(&needs, pieces) {
            return Ok(None);
        }
        if *self.goal == Goal::PerfectClear {
            return self.empty_field(line, pieces);
        }
        if self.dead_ends.contains(&line.future()) {
            return Ok(None);
        }
        for (kind, line) in line.choices() {
            if pieces == 1 && needs.last_piece.is_some_and(|wanted| wanted != kind) {
                continue;
            }
            for next in self.each_placement(line, kind)? {
                let met = self.goal.is_met(&next.tally);
                if let Some(rest) = if met { Some(Vec::new()) } else { self.finish(next, pieces - 1)? } {
                    return Ok(Some(next.tally.last.iter().map(|last| last.0).chain(rest).collect()));
                }
            }
        }
        self.dead_ends.insert(line.future());
        Ok(None)
    }

    fn each_placement<'q>(&mut self, line: Line<'q>, kind: Kind) -> Result<Vec<Line<'q>>, OutOfSteps> {
        self.budget.spend(Budget::PLACEMENTS)?;
        let placements = reachable(self.rules, &line.stack, kind);
        Ok(placements.into_iter().filter_map(|placement| line.after(self.rules, placement)).collect())
    }

    fn empty_field(&mut self, line: Line, pieces: u32) -> Searched {
        let question = Question::new(line.stack, line.hold, line.queue);
        for (lines, _) in perfect::sizes(&line.stack).take_while(|&(_, needed)| needed <= pieces as usize) {
            if let Some(moves) = question.search(self.rules, lines, &mut self.budget)? {
                return Ok(Some(moves));
            }
        }
        Ok(None)
    }
}
