//! The source of all randomness in a round. Only the room holds one; boards get what it has dealt.

use std::collections::VecDeque;

use rand::rngs::ChaCha12Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::rules::{Goal, Randomizer};
use crate::{Board, Kind, Pieces, Rules, Setup, WIDTH};

/// How many pieces a board holds beyond its previews, so that a predicting player need not wait for more.
pub const SPARE_PIECES: usize = 7;

pub struct Dealer {
    randomizer: Randomizer,
    spares: usize,
    piece_rng: ChaCha12Rng,
    /// A stream of its own, so that the order of attacks cannot change the pieces.
    hole_rng: ChaCha12Rng,
    dealt: Vec<Kind>,
    dig_holes: VecDeque<u8>,
}

impl Dealer {
    pub fn new(rules: &Rules, seed: [u8; 32]) -> Dealer {
        let mut hole_rng = ChaCha12Rng::from_seed(seed);
        hole_rng.set_stream(1);
        let dealer = Dealer {
            randomizer: rules.randomizer,
            spares: SPARE_PIECES,
            piece_rng: ChaCha12Rng::from_seed(seed),
            hole_rng,
            dealt: Vec::new(),
            dig_holes: VecDeque::new(),
        };
        match rules.goal {
            Goal::Dig { rows, .. } => dealer.with_rows_to_dig(rows),
            _ => dealer,
        }
    }

    /// Draws the holes of at least so many rows, for boards that start with garbage.
    #[must_use]
    pub fn with_rows_to_dig(mut self, rows: u8) -> Dealer {
        while self.dig_holes.len() < rows.into() {
            let hole = self.hole();
            if self.dig_holes.back() != Some(&hole) {
                self.dig_holes.push_back(hole);
            }
        }
        self
    }

    /// Deals this many pieces beyond the previews, in place of [`SPARE_PIECES`].
    #[must_use]
    pub fn with_spares(self, spares: usize) -> Dealer {
        Dealer { spares, ..self }
    }

    /// What a board starts from. It is the same for every board of the round.
    pub fn setup(&mut self, rules: &Rules) -> Setup {
        let pieces = self.pieces(0, 1 + usize::from(rules.previews) + self.spares);
        Setup { pieces, dig_holes: self.dig_holes.clone(), ..Setup::default() }
    }

    /// The pieces that fill the board's queue up to the previews and the spares. Pass them to [`Board::deal`].
    pub fn owed(&mut self, rules: &Rules, board: &Board) -> Pieces {
        let queued = board.queue().len();
        let missing = (usize::from(rules.previews) + self.spares).saturating_sub(queued);
        self.pieces(board.drawn() as usize + queued, missing)
    }

    /// Deals the board what it is [owed](Self::owed), and returns that.
    pub fn top_up(&mut self, rules: &Rules, board: &mut Board) -> Pieces {
        let pieces = self.owed(rules, board);
        board.deal(&pieces);
        pieces
    }

    /// The hole column for one attack.
    pub fn hole(&mut self) -> u8 {
        self.hole_rng.random_range(0..WIDTH as u8)
    }

    /// The whole sequence so far, for the replay.
    pub fn dealt(&self) -> Pieces {
        self.dealt.iter().copied().collect()
    }

    fn pieces(&mut self, from: usize, count: usize) -> Pieces {
        if count == 0 {
            return Pieces::default();
        }
        while self.dealt.len() < from + count {
            self.draw();
        }
        self.dealt[from..from + count].iter().copied().collect()
    }

    fn draw(&mut self) {
        let last = self.dealt.last().copied();
        match (self.randomizer, last) {
            (Randomizer::Bag, _) | (Randomizer::BagThenNoRepeat, None) => {
                let mut bag = Kind::ALL;
                bag.shuffle(&mut self.piece_rng);
                self.dealt.extend(bag);
            }
            (randomizer, _) => {
                let kind = Kind::ALL[usize::from(self.piece_rng.random_range(0..7u8))];
                if randomizer == Randomizer::Uniform || Some(kind) != last {
                    self.dealt.push(kind);
                }
            }
        }
    }
}
