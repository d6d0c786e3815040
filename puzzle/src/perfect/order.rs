//! Finds an order in which the tiles of one tiling can be played.

use rustc_hash::FxHashMap;
use stackfeud_bot::moves::Placement;
use stackfeud_shared::{Kind, Piece, Rules, Spin, Stack};

use super::tiles::{ROW_BITS, Tile, by_rows};
use super::{MAX_LINES, Supply};
use crate::answer::{Budget, OutOfSteps, Searched};
use crate::moves::reachable;

const FULL_ROW: u64 = (1 << ROW_BITS) - 1;

pub(super) struct Orderer<'a> {
    rules: &'a Rules,
    stack: Stack,
    /// The cells of `stack`, by rows.
    filled: u64,
    /// The held piece, then the queue.
    pieces: &'a [Kind],
    /// The piece that must come first, since hold is spent.
    first: Option<Kind>,
    /// Whether a piece must be able to get to its place, and not only rest there.
    checks_moves: bool,
    /// The pieces placed so far, each in the field as it was then.
    placed: Vec<Piece>,
    /// For each set of tiles, the last pass that has tried to go on from it.
    tried: Vec<u32>,
    pass: u32,
    /// Where each piece can get to in each field.
    reach: FxHashMap<(u64, Kind), Vec<u64>>,
}

impl<'a> Orderer<'a> {
    pub(super) fn new(rules: &'a Rules, stack: &Stack, pieces: &'a [Kind], first: Option<Kind>) -> Self {
        let rows = stack.rows().iter().take(MAX_LINES);
        Orderer {
            rules,
            stack: *stack,
            filled: rows.rev().fold(0, |cells, &row| cells << ROW_BITS | u64::from(row)),
            pieces,
            first,
            checks_moves: false,
            placed: Vec::new(),
            tried: vec![0; 1 << pieces.len()],
            pass: 0,
            reach: FxHashMap::default(),
        }
    }

    pub(super) fn order(&mut self, tiles: &[Tile], budget: &mut Budget) -> Searched {
        // Most tilings fail without the dear check of moves.
        for checks_moves in [false, true] {
            (self.checks_moves, self.pass) = (checks_moves, self.pass + 1);
            self.placed.clear();
            let in_hand = self.pieces.iter().copied().take(1 + usize::from(self.rules.hold)).collect();
            if !self.go_on(tiles, 0, self.filled, in_hand, budget)? {
                return Ok(None);
            }
        }
        Ok(Some(self.placed.iter().map(|&piece| Placement { piece, spin: Spin::None }.into()).collect()))
    }

    /// `done` is the set of tiles placed, and `filled` the cells with them, full rows included.
    fn go_on(
        &mut self,
        tiles: &[Tile],
        done: usize,
        filled: u64,
        in_hand: Supply,
        budget: &mut Budget,
    ) -> Result<bool, OutOfSteps> {
        let count = self.placed.len();
        if count == tiles.len() {
            return Ok(true);
        }
        if std::mem::replace(&mut self.tried[done], self.pass) == self.pass {
            return Ok(false);
        }
        budget.spend(2)?;
        // A row that is full from the start goes with the first lock.
        let (field, cleared) = if count == 0 { (filled, 0) } else { without_full_rows(filled) };
        let drawn = self.pieces.get(count + 1 + usize::from(self.rules.hold));
        for (index, tile) in tiles.iter().enumerate() {
            let kind = tile.piece.kind;
            let barred = count == 0 && self.first.is_some_and(|first| first != kind);
            if done >> index & 1 == 1 || !in_hand.has(kind) || barred || tile.skipped & !cleared != 0 {
                continue;
            }
            let y = u32::from(tile.bottom) - (cleared & ((1 << tile.bottom) - 1)).count_ones();
            let cells = tile.shape << (y * ROW_BITS);
            let rests = y == 0 || cells >> ROW_BITS & field != 0;
            if !rests || (self.checks_moves && !self.can_reach(field, kind, cells, budget)?) {
                continue;
            }
            self.placed.push(tile.piece.moved(0, y as i8));
            let in_hand = drawn.map_or(in_hand, |&next| in_hand.with(next)).without(kind);
            if self.go_on(tiles, done | 1 << index, filled | tile.by_rows, in_hand, budget)? {
                return Ok(true);
            }
            self.placed.pop();
        }
        Ok(false)
    }

    fn can_reach(
        &mut self,
        field: u64,
        kind: Kind,
        cells: u64,
        budget: &mut Budget,
    ) -> Result<bool, OutOfSteps> {
        if (1..MAX_LINES as u32).all(|rows| cells << (rows * ROW_BITS) & field == 0) {
            return Ok(true);
        }
        if !self.reach.contains_key(&(field, kind)) {
            budget.spend(Budget::PLACEMENTS)?;
            let stack = self.placed.iter().fold(self.stack, |mut stack, &piece| {
                stack.place(piece);
                stack.remove(stack.full_rows());
                stack
            });
            let pieces = reachable(self.rules, &stack, kind).into_iter().map(|placement| placement.piece);
            let low = pieces.filter(|piece| piece.top() < MAX_LINES as i8);
            self.reach.insert((field, kind), low.map(|piece| by_rows(piece.cells())).collect());
        }
        Ok(self.reach[&(field, kind)].contains(&cells))
    }
}

/// The cells once the full rows have gone, and the set of those rows.
fn without_full_rows(filled: u64) -> (u64, u8) {
    (0..MAX_LINES as u32).rev().fold((0, 0), |(field, cleared), y| {
        match filled >> (y * ROW_BITS) & FULL_ROW {
            FULL_ROW => (field, cleared | 1 << y),
            row => (field << ROW_BITS | row, cleared),
        }
    })
}
