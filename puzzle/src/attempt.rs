//! A player at a task: the game's own engine and key handling, judged after each lock.

use serde::Serialize;
use stackfeud_client::{Effect, EffectKind, Frame, Handling, Phase, Sandbox};
use stackfeud_shared::{Action, Board, Clear, Key, Rules};

use crate::demonstration::Demonstration;
use crate::goal::Tally;
use crate::{Move, Slip, Task, TaskError};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    Solved,
    Failed,
}

/// How an attempt stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Standing {
    pub outcome: Option<Outcome>,
    /// How much of the goal is done, and of how much.
    pub done: u32,
    pub total: u32,
    pub pieces_left: u32,
    pub moves: Vec<Move>,
    /// The solution's next move, for as long as the moves have been the solution's.
    pub hint: Option<Move>,
    /// The solution is being played, or has been. The player's keys do nothing until a retry.
    pub showing: bool,
    /// The latest key of a solution that is being played.
    pub key: Option<Key>,
    /// The condition whose breaking ended the attempt.
    pub slip: Option<Slip>,
}

pub struct Attempt {
    task: Task,
    rules: Rules,
    sandbox: Sandbox,
    handling: Handling,
    /// The board at the start and just after each lock. Never empty.
    history: Vec<(Board, Tally)>,
    outcome: Option<Outcome>,
    slip: Option<Slip>,
    demonstration: Option<Demonstration>,
    /// Not yet given out in a frame.
    effects: Vec<Effect>,
}

impl Attempt {
    pub fn new(task: Task, now: f64) -> Result<Attempt, TaskError> {
        let rules = task.rules();
        let mut attempt = Attempt {
            history: vec![(task.board(&rules)?, Tally::default())],
            sandbox: Sandbox::new(rules.clone(), 0, now),
            handling: Handling::default(),
            outcome: None,
            slip: None,
            demonstration: None,
            effects: Vec::new(),
            task,
            rules,
        };
        attempt.retry(now);
        Ok(attempt)
    }

    pub fn retry(&mut self, now: f64) {
        self.go_back_to(0, now);
    }

    /// Takes back the last lock, or all of a solution that was shown.
    pub fn undo(&mut self, now: f64) {
        let kept = if self.demonstration.is_some() { 0 } else { self.history.len().saturating_sub(2) };
        self.go_back_to(kept, now);
    }

    /// Takes the place of the task's own, for hints and for [`show`](Self::show).
    pub fn set_solution(&mut self, solution: Vec<Move>) {
        self.task.solution = solution;
    }

    /// Plays the solution from the start, as time advances.
    pub fn show(&mut self, now: f64) {
        self.retry(now);
        self.sandbox.release_all(now);
        // With the player's own handling, a soft drop might be instant.
        self.sandbox.set_handling(Handling::default());
        self.demonstration = Some(Demonstration::new(&self.task.strokes, now));
    }

    pub fn set_handling(&mut self, handling: Handling) {
        self.handling = handling;
        if self.demonstration.is_none() {
            self.sandbox.set_handling(handling);
        }
    }

    pub fn press(&mut self, key: Key, at: f64) {
        self.judge(at);
        if self.outcome.is_none() && self.demonstration.is_none() {
            self.sandbox.press(key, at);
            self.judge(at);
        }
    }

    pub fn release(&mut self, key: Key, at: f64) {
        self.sandbox.release(key, at);
    }

    pub fn release_all(&mut self, at: f64) {
        self.sandbox.release_all(at);
    }

    /// Advances to `now`, and reports what to paint.
    pub fn frame(&mut self, now: f64) -> Frame {
        self.judge(now);
        self.demonstrate(now);
        let mut frame = self.sandbox.frame(now);
        frame.events = std::mem::take(&mut self.effects);
        let (board, given) = (self.sandbox.board(), self.task.queue.0.len());
        // The sandbox deals on past the task's queue. Those pieces are never shown.
        for shown in &mut frame.boards {
            shown.next.0.truncate(given.saturating_sub(board.drawn() as usize));
            if self.is_past_queue(board) && board.hold_used() {
                shown.hold = None;
            }
            if self.outcome.is_some() {
                (shown.piece, shown.ghost, frame.phase) = (None, None, Phase::Over);
            }
        }
        frame
    }

    pub fn standing(&self) -> Standing {
        let tally = self.present().1;
        let (done, total) = self.task.goal.progress(&tally);
        let moves: Vec<Move> = self.history.iter().filter_map(|step| Some(step.1.last?.0)).collect();
        let on_course = moves.iter().zip(&self.task.solution).all(|(played, wanted)| played.does(wanted));
        Standing {
            outcome: self.outcome,
            done: done.min(total),
            total,
            pieces_left: self.task.limit().saturating_sub(tally.pieces),
            hint: self
                .task
                .solution
                .get(moves.len())
                .copied()
                .filter(|_| on_course && self.outcome.is_none()),
            moves,
            showing: self.demonstration.is_some(),
            key: self.demonstration.as_ref().and_then(|shown| shown.latest).map(|stroke| stroke.key),
            slip: self.slip,
        }
    }

    fn present(&self) -> &(Board, Tally) {
        &self.history[self.history.len() - 1]
    }

    fn is_past_queue(&self, board: &Board) -> bool {
        board.drawn() as usize > self.task.queue.0.len()
    }

    /// An empty hold draws the next piece, so there must be one.
    fn can_hold(&self, board: &Board) -> bool {
        board.hold().is_some() || (board.drawn() as usize) < self.task.queue.0.len()
    }

    fn go_back_to(&mut self, locks: usize, now: f64) {
        self.history.truncate(locks + 1);
        if self.demonstration.is_some() {
            self.sandbox.release_all(now);
        }
        (self.outcome, self.slip, self.demonstration) = (None, None, None);
        self.sandbox.set_handling(self.handling);
        self.resume(now);
    }

    /// Plays on from the latest lock, and sees to it that no piece from beyond the queue can be played.
    fn resume(&mut self, now: f64) {
        let mut board = self.present().0.clone();
        if self.is_past_queue(&board) && self.outcome.is_none() {
            board.apply(&self.rules, Action::Press(Key::Hold), &mut Vec::new());
        }
        let can_hold = self.can_hold(&board);
        let rules = self.rules.with(|rules| rules.hold = can_hold).unwrap_or_else(|_| self.rules.clone());
        self.sandbox.load(rules, board, now);
    }

    /// Advances to `now`, and counts each lock on the way.
    fn judge(&mut self, now: f64) {
        let effects = self.sandbox.frame(now).events;
        let mut boards = self.sandbox.take_locks().into_iter();
        if self.outcome.is_some() {
            return;
        }
        for (index, effect) in effects.iter().enumerate() {
            let EffectKind::Locked { piece, .. } = effect.kind else { continue };
            let Some(board) = boards.next() else { break };
            let clear = match effects.get(index + 1).map(|next| &next.kind) {
                Some(EffectKind::Cleared(report)) => report.clear,
                _ => Clear::default(),
            };
            self.count_lock(board, Move { kind: piece.kind, cells: piece.cells, spin: clear.spin }, clear);
            let board = &self.present().0;
            if self.outcome.is_some() || self.is_past_queue(board) || !self.can_hold(board) {
                self.resume(now);
                break;
            }
        }
        self.effects.extend(effects);
        if self.sandbox.board().ending().is_some() {
            self.outcome.get_or_insert(Outcome::Failed);
        }
    }

    fn count_lock(&mut self, board: Board, played: Move, clear: Clear) {
        let (stats, chain) = (board.stats(), board.chain());
        let tally = Tally {
            pieces: stats.pieces,
            lines: stats.lines,
            dug: stats.dug,
            cancelled: self.task.incoming.map_or(0, u32::from).saturating_sub(board.pending() + stats.risen),
            chain,
            last: Some((played, clear)),
        };
        self.slip = self.task.conditions.slip(&self.present().0, &played, &board);
        if self.slip.is_some() {
            self.outcome = Some(Outcome::Failed);
        } else if self.task.goal.is_met(&tally) {
            self.outcome = Some(Outcome::Solved);
        } else if tally.pieces >= self.task.limit() {
            self.outcome = Some(Outcome::Failed);
        }
        self.history.push((board, tally));
    }

    fn demonstrate(&mut self, now: f64) {
        let Some(demonstration) = &mut self.demonstration else { return };
        if self.outcome.is_some() || !demonstration.is_due(now) {
            return;
        }
        self.sandbox.release_all(now);
        let (rules, board) = (self.sandbox.rules(), self.sandbox.board());
        let wanted = self.task.solution.get(self.history.len() - 1);
        match wanted.and_then(|wanted| demonstration.next_stroke(rules, board, wanted, now)) {
            Some(stroke) => {
                self.sandbox.press(stroke.key, now);
                if !stroke.held {
                    self.sandbox.release(stroke.key, now);
                }
                self.judge(now);
            }
            None => self.outcome = Some(Outcome::Failed),
        }
    }
}
