//! Practice: a local game from any position, with undo and a switch for gravity.

use std::collections::VecDeque;

use stackfeud_shared::{Board, FieldError, Key, Mode, Rules, Setup};

use crate::{Frame, Handling, Position, Sandbox};

const MAX_UNDO: usize = 1000;
/// After a longer silence the page was hidden or busy, and the game goes on from where it was.
const LONGEST_STEP_MS: f64 = 500.0;

pub struct Practice {
    sandbox: Sandbox,
    start: Setup,
    /// The board as each piece came into play; the last is the present piece's.
    history: VecDeque<Board>,
    /// Time stands still until the next key, so that the player can take a position in.
    waiting: bool,
    /// The caller's latest time, and how much of its time the game has stood still for.
    latest: f64,
    skipped: f64,
}

impl Practice {
    /// An empty field, with gravity on.
    pub fn new(seed: u32, now: f64) -> Practice {
        let mut practice = Practice {
            sandbox: Sandbox::new(rules(true), seed, now),
            start: Setup::default(),
            history: VecDeque::new(),
            waiting: false,
            latest: now,
            skipped: 0.0,
        };
        practice.restart(seed, now);
        practice.waiting = false;
        practice
    }

    /// Starts from `position`, now and at each restart. `seed` decides the pieces after its queue.
    pub fn load(&mut self, position: &Position, seed: u32, now: f64) -> Result<(), FieldError> {
        self.start = position.setup(self.sandbox.rules())?;
        self.restart(seed, now);
        Ok(())
    }

    pub fn restart(&mut self, seed: u32, now: f64) {
        let now = self.game_time(now);
        self.sandbox.begin(self.sandbox.rules().clone(), self.start.clone(), seed, now);
        self.history = VecDeque::from([self.sandbox.board().clone()]);
        self.waiting = true;
    }

    /// Takes the last lock back, with its points and lines. The same pieces follow.
    pub fn undo(&mut self, now: f64) {
        self.advance(now);
        if self.history.len() > 1 {
            self.history.pop_back();
        }
        if let Some(board) = self.history.back().cloned() {
            let now = self.game_time(now);
            self.sandbox.load(self.sandbox.rules().clone(), board, now);
            self.waiting = true;
        }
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

    fn run<T>(&mut self, now: f64, step: impl FnOnce(&mut Sandbox, f64) -> T) -> T {
        let now = self.game_time(now);
        let result = step(&mut self.sandbox, now);
        self.history.extend(self.sandbox.take_locks());
        self.history.drain(..self.history.len().saturating_sub(MAX_UNDO + 1));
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
