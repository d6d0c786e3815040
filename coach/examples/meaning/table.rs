//! A board that is played by placements, with no clock. In a match, a steady opponent sends it garbage.

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use stackfeud_bot::moves::{self, Placement};
use stackfeud_bot::{Level, Position};
use stackfeud_shared::{Action, Board, Dealer, Garbage, Key, Rules, Seat, Spin, Stack, WIDTH};

/// The opponent sends so many lines, every so many pieces.
const GARBAGE_LINES: u16 = 3;
const GARBAGE_EVERY: u32 = 10;
/// Idle ticks after each piece, in which garbage ripens.
const TICKS_A_PIECE: u32 = 10;

pub struct Table<'a> {
    pub rules: &'a Rules,
    pub board: Board,
    dealer: Dealer,
    seed: u64,
}

impl<'a> Table<'a> {
    pub fn new(rules: &'a Rules, seed: u64) -> Table<'a> {
        let mut dealer = dealer(rules, seed);
        Table { rules, board: Board::new(rules, dealer.setup(rules)), dealer, seed }
    }

    /// The same position, and the same pieces to come.
    pub fn fork(&self) -> Table<'a> {
        Table { board: self.board.clone(), dealer: dealer(self.rules, self.seed), ..*self }
    }

    pub fn is_playing(&self) -> bool {
        self.board.piece().is_some()
    }

    /// A level's choices, best first.
    pub fn advice(&self, level: Level) -> Vec<Placement> {
        Position::of(self.rules, &self.board)
            .map_or(Vec::new(), |position| level.search().run(self.rules, &position))
    }

    /// Where the piece in play can be dropped straight down.
    pub fn drops(&self) -> Vec<Placement> {
        let stack = self.board.field().stack();
        let is_open = |one: &Placement| {
            one.spin == Spin::None && (1..20 - one.piece.top()).all(|dy| stack.fits(one.piece.moved(0, dy)))
        };
        let all = self.board.piece().map_or(Vec::new(), |piece| moves::placements(self.rules, stack, piece));
        all.into_iter().filter(is_open).collect()
    }

    /// A random drop that covers more empty cells than there were, and than `own` would leave.
    pub fn bad_drop(&self, own: Placement, rng: &mut ChaCha8Rng) -> Option<Placement> {
        let stack = *self.board.field().stack();
        let after = |one: &Placement| {
            let mut stack = stack;
            stack.place(one.piece);
            stack.remove(stack.full_rows());
            covered_cells(&stack)
        };
        let allowed = after(&own).max(covered_cells(&stack));
        let bad: Vec<_> = self.drops().into_iter().filter(|one| after(one) > allowed).collect();
        bad.choose(rng).copied()
    }

    pub fn place(&mut self, target: Placement) {
        let (rules, events) = (self.rules, &mut Vec::new());
        if self.board.piece().is_some_and(|piece| piece.kind != target.piece.kind) {
            self.board.apply(rules, Action::Press(Key::Hold), events);
        }
        let route = self
            .board
            .piece()
            .and_then(|piece| moves::route(rules, self.board.field().stack(), piece, target));
        let keys = route.into_iter().flatten().chain([Key::HardDrop]);
        self.board.step(rules, keys.map(Action::Press), events);
        self.dealer.top_up(rules, &mut self.board);

        let pieces = self.board.stats().pieces;
        if rules.versus.is_some() && pieces.is_multiple_of(GARBAGE_EVERY) {
            let (id, hole) = (pieces / GARBAGE_EVERY, self.dealer.hole());
            self.board.offer(Garbage { id, from: Seat(1), ack: 0, lines: GARBAGE_LINES, hole });
            self.board.apply(rules, Action::Seen, events);
        }
        (0..TICKS_A_PIECE).for_each(|_| self.board.close_tick(rules, events));
    }
}

pub fn covered_cells(stack: &Stack) -> u32 {
    let (mut above, mut count) = (0u16, 0);
    for &row in stack.rows().iter().rev() {
        count += (above & !row & ((1 << WIDTH) - 1)).count_ones();
        above |= row;
    }
    count
}

fn dealer(rules: &Rules, seed: u64) -> Dealer {
    Dealer::new(rules, std::array::from_fn(|n| seed.to_le_bytes()[n % 8]))
}
