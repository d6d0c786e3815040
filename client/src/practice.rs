//! Practice: a local game from any position, with undo and a switch for gravity.

use std::collections::VecDeque;
use std::sync::Arc;

use stackfeud_shared::{Board, FieldError, Key, Mode, Rules, Setup};

use crate::{Frame, Handling, Position, Sandbox};

const MAX_UNDO: usize = 1000;
/// After a longer silence the page was hidden or busy, and the game goes on from where it was.
const LONGEST_STEP_MS: f64 = 500.0;

pub struct Practice {
    sandbox: Sandbox,
    /// One step for each piece as it came into play. Never empty: the last is the present piece's.
    history: VecDeque<Step>,
    /// Time stands still until the next key, so that the player can study the position.
    waiting: bool,
    /// The caller's latest time, and how much of its time the game has stood still for.
    latest: f64,
    skipped: f64,
}

struct Step {
    board: Board,
    attempt: Arc<Attempt>,
}

/// What the steps between one restart and the next share.
struct Attempt {
    /// Where a restart leads.
    start: Position,
    /// It began in the middle of a game, and not at `start`.
    resumed: bool,
    /// How many pieces the player chose. `seed` decides the rest.
    chosen_pieces: usize,
    seed: u32,
}

impl Practice {
    /// An empty field, with gravity on.
    pub fn new(seed: u32, now: f64) -> Practice {
        let mut practice = Practice {
            sandbox: Sandbox::new(rules(true), seed, now),
            history: VecDeque::new(),
            waiting: false,
            latest: now,
            skipped: 0.0,
        };
        practice.begin(Setup::default(), Some(Position::default()), seed, now);
        practice.waiting = false;
        practice
    }

    /// Starts from `position`, now and at each restart. `seed` decides the pieces after its queue.
    pub fn load(&mut self, position: &Position, seed: u32, now: f64) -> Result<(), FieldError> {
        let setup = position.setup(self.sandbox.rules())?;
        self.advance(now);
        // An undo should not stop at an empty field, or at this same position, if no piece was placed there.
        let unplayed = self.sandbox.board().stats().pieces == 0 && !self.attempt().resumed;
        if unplayed && [position, &Position::default()].contains(&self.start()) {
            self.history.pop_back();
        }
        self.begin(setup, Some(position.clone()), seed, now);
        Ok(())
    }

    /// Goes on from `position` as if play had led there: an undo goes back, and a restart leads where it did.
    /// Given each of [`steps`](Self::steps), it brings a game back, though not its figures.
    pub fn resume(&mut self, position: &Position, seed: u32, now: f64) -> Result<(), FieldError> {
        let setup = position.setup(self.sandbox.rules())?;
        self.begin(setup, None, seed, now);
        Ok(())
    }

    pub fn restart(&mut self, seed: u32, now: f64) {
        // The start has been loaded before, so it cannot be refused.
        let _ = self.load(&self.start().clone(), seed, now);
    }

    /// Takes back the last lock, with its points and lines, or the last restart or load. The same pieces follow.
    pub fn undo(&mut self, now: f64) {
        self.advance(now);
        if self.history.len() > 1 {
            self.history.pop_back();
        }
        let (board, seed) = (self.present().board.clone(), self.seed());
        let now = self.game_time(now);
        self.sandbox.deal_from(seed);
        self.sandbox.load(self.sandbox.rules().clone(), board, now);
        self.waiting = true;
    }

    /// Without gravity, only a hard drop locks.
    pub fn set_gravity(&mut self, on: bool, now: f64) {
        self.advance(now);
        let now = self.game_time(now);
        self.sandbox.load(rules(on), self.sandbox.board().clone(), now);
    }

    /// Stops time until the next key.
    pub fn wait(&mut self, now: f64) {
        self.advance(now);
        self.waiting = true;
    }

    /// What is on the screen.
    pub fn position(&self) -> Position {
        Position::on_screen(self.sandbox.rules(), self.sandbox.board())
    }

    /// What is on the screen, and all that is left of the queue that was loaded.
    pub fn whole_position(&self) -> Position {
        self.position_of(self.sandbox.board(), self.attempt())
    }

    /// What is on the screen, and every piece that has been dealt: at least twelve after the one in play.
    pub fn position_ahead(&self) -> Position {
        Position::of(self.sandbox.board())
    }

    /// Where a restart leads.
    pub fn start(&self) -> &Position {
        &self.attempt().start
    }

    /// Decides the pieces after the start's queue.
    pub fn seed(&self) -> u32 {
        self.attempt().seed
    }

    /// The position as each piece came into play since the last restart or load, oldest first.
    pub fn steps(&self) -> Vec<Position> {
        let begins = |step: &Step| step.board.stats().pieces == 0 && !step.attempt.resumed;
        let first = self.history.iter().rposition(begins).unwrap_or(0);
        self.history.range(first..).map(|step| self.position_of(&step.board, &step.attempt)).collect()
    }

    pub fn set_handling(&mut self, handling: Handling) {
        self.sandbox.set_handling(handling);
    }

    pub fn press(&mut self, key: Key, at: f64) {
        self.run(at, |sandbox, at| sandbox.press(key, at));
        self.waiting = false;
    }

    pub fn release(&mut self, key: Key, at: f64) {
        self.run(at, |sandbox, at| sandbox.release(key, at));
    }

    pub fn release_all(&mut self, at: f64) {
        self.run(at, Sandbox::release_all);
    }

    pub fn advance(&mut self, now: f64) {
        self.run(now, Sandbox::advance);
    }

    pub fn frame(&mut self, now: f64) -> Frame {
        self.run(now, Sandbox::frame)
    }

    fn present(&self) -> &Step {
        &self.history[self.history.len() - 1]
    }

    fn attempt(&self) -> &Arc<Attempt> {
        &self.present().attempt
    }

    fn position_of(&self, board: &Board, attempt: &Attempt) -> Position {
        let chosen = attempt.chosen_pieces.saturating_sub(board.drawn() as usize);
        Position::with_next(board, chosen.max(self.sandbox.rules().previews.into()))
    }

    /// Without a new `start`, the present one stays.
    fn begin(&mut self, setup: Setup, start: Option<Position>, seed: u32, now: f64) {
        let attempt = Arc::new(Attempt {
            resumed: start.is_none(),
            start: start.unwrap_or_else(|| self.start().clone()),
            chosen_pieces: setup.pieces.0.len(),
            seed,
        });
        let now = self.game_time(now);
        self.sandbox.begin(setup, seed, now);
        self.remember(Step { board: self.sandbox.board().clone(), attempt });
        self.waiting = true;
    }

    fn remember(&mut self, step: Step) {
        if self.history.len() > MAX_UNDO {
            self.history.pop_front();
        }
        self.history.push_back(step);
    }

    fn run<T>(&mut self, now: f64, step: impl FnOnce(&mut Sandbox, f64) -> T) -> T {
        let now = self.game_time(now);
        let result = step(&mut self.sandbox, now);
        for board in self.sandbox.take_locks() {
            self.remember(Step { board, attempt: self.attempt().clone() });
        }
        result
    }

    fn game_time(&mut self, now: f64) -> f64 {
        let passed = (now - self.latest).max(0.0);
        if self.waiting || passed > LONGEST_STEP_MS {
            self.skipped += passed;
        }
        self.latest += passed;
        now - self.skipped
    }
}

fn rules(gravity: bool) -> Rules {
    let rules = Mode::Practice.rules();
    rules.with(|rules| rules.gravity_us.retain(|_| gravity)).unwrap_or(rules)
}
