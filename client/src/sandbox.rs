//! A game with no server behind it, for trying out handling and for practice.

use stackfeud_shared::{Board, Dealer, Key, Rules, Seat, Setup};

use crate::clock::Clock;
use crate::controls::Controls;
use crate::pilot::Pilot;
use crate::{BoardFrame, Effect, EffectKind, Frame, Handling, Phase};

pub struct Sandbox {
    controls: Controls,
    pilot: Pilot,
    clock: Clock,
    dealer: Dealer,
}

impl Sandbox {
    pub fn new(rules: Rules, seed: u32, now: f64) -> Sandbox {
        let mut dealer = dealer(&rules, seed);
        let board = Board::new(&rules, dealer.setup(&rules));
        let pilot = Pilot::new(rules, board, None, now);
        Sandbox { controls: Controls::default(), pilot, clock: Clock::new(0, now), dealer }
    }

    /// Goes on from another position, under `rules`. Keys that are down stay down.
    pub fn load(&mut self, rules: Rules, board: Board, now: f64) {
        self.clock = Clock::new(board.tick(), now);
        self.pilot = Pilot::new(rules, board, None, now);
        self.pilot.after_locks = Some(Vec::new());
    }

    /// Begins a new game from `setup`. Once its pieces run out, `seed` decides the rest.
    pub(crate) fn begin(&mut self, mut setup: Setup, seed: u32, now: f64) {
        self.deal_from(seed);
        let rules = self.rules().clone();
        let given = setup.pieces.0.len();
        setup.pieces.0.extend(self.dealer.setup(&rules).pieces.0.into_iter().skip(given));
        let board = Board::new(&rules, setup);
        self.load(rules, board, now);
    }

    /// Takes the pieces that the board has not been dealt yet from the sequence of `seed`.
    pub(crate) fn deal_from(&mut self, seed: u32) {
        self.dealer = dealer(self.rules(), seed);
    }

    /// The board as it stood just after each lock since the last call. Kept only after a [`load`](Self::load).
    pub fn take_locks(&mut self) -> Vec<Board> {
        self.pilot.after_locks.as_mut().map(std::mem::take).unwrap_or_default()
    }

    pub fn set_handling(&mut self, handling: Handling) {
        self.controls.handling = handling;
    }

    pub fn press(&mut self, key: Key, at: f64) {
        self.advance(at);
        self.controls.press(Some(&mut self.pilot), key, at);
    }

    pub fn release(&mut self, key: Key, at: f64) {
        self.advance(at);
        self.controls.release(Some(&mut self.pilot), key);
    }

    pub fn release_all(&mut self, at: f64) {
        self.advance(at);
        self.controls.release_all();
    }

    pub fn advance(&mut self, now: f64) {
        let pieces = self.dealer.owed(&self.pilot.rules, self.pilot.board());
        self.pilot.deal(&pieces);
        self.controls.run(&mut self.pilot, &self.clock, now);
    }

    /// Advances to `now`, and reports what to paint.
    pub fn frame(&mut self, now: f64) -> Frame {
        self.advance(now);
        let seat = Seat(0);
        Frame {
            phase: if self.board().ending().is_some() { Phase::Over } else { Phase::Playing },
            seat: Some(seat),
            boards: vec![BoardFrame::of_board(seat, &self.pilot.rules, self.board())],
            events: self
                .pilot
                .events
                .drain(..)
                .map(|event| Effect { seat, kind: EffectKind::of(event, None) })
                .collect(),
            ..Frame::default()
        }
    }

    pub fn rules(&self) -> &Rules {
        &self.pilot.rules
    }

    pub fn board(&self) -> &Board {
        self.pilot.board()
    }
}

fn dealer(rules: &Rules, seed: u32) -> Dealer {
    Dealer::new(rules, std::array::from_fn(|n| seed.to_le_bytes()[n % 4]))
}
