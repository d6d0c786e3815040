//! Whether a field can be emptied with the pieces to come, and how.
//!
//! It first looks for ways to tile the empty cells with those pieces, in any order and whether or not keys could
//! put them there. For each tiling it then looks for an order that the queue, the hold and the engine's moves allow.

mod order;
mod tiles;

use rustc_hash::FxHashSet;
use stackfeud_shared::{Kind, Rules, Stack, WIDTH};

use crate::answer::{Budget, OutOfSteps, Searched};
use crate::{Answer, Move};
use order::Orderer;
use tiles::{Tile, Tiles};

/// The highest perfect clear that is looked for: its cells fit one `u64`.
pub const MAX_LINES: usize = 6;

#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Question<'a> {
    pub stack: Stack,
    pub hold: Option<Kind>,
    /// The piece in play, then those that follow.
    pub queue: &'a [Kind],
    /// Hold is spent until the next lock.
    pub hold_used: bool,
}

/// Each number of lines whose empty cells could be filled by whole pieces, lowest first, with the number of pieces.
pub fn sizes(stack: &Stack) -> impl Iterator<Item = (usize, usize)> + use<> {
    let filled: usize = stack.rows().iter().map(|row| row.count_ones() as usize).sum();
    (stack.height()..=stack.rows().len())
        .map(move |lines| (lines, lines * WIDTH as usize - filled))
        .filter(|&(_, empty)| empty > 0 && empty % 4 == 0)
        .map(|(lines, empty)| (lines, empty / 4))
}

impl<'a> Question<'a> {
    pub fn new(stack: Stack, hold: Option<Kind>, queue: &'a [Kind]) -> Question<'a> {
        Question { stack, hold, queue, hold_used: false }
    }

    /// Looks for moves that leave the field empty by clearing exactly `lines`. It does not know above
    /// [`MAX_LINES`], nor once it has taken 40 million steps.
    pub fn solve(&self, rules: &Rules, lines: usize) -> Answer {
        self.search(rules, lines, &mut Budget::full()).into()
    }

    pub(crate) fn search(&self, rules: &Rules, lines: usize, budget: &mut Budget) -> Searched {
        let Some((_, needed)) = sizes(&self.stack).find(|size| size.0 == lines) else { return Ok(None) };
        // With a hold, any one piece can be passed over.
        let held = self.hold.iter().filter(|_| rules.hold);
        let pieces: Vec<Kind> =
            held.chain(self.queue).copied().take(needed + usize::from(rules.hold)).collect();
        if pieces.len() < needed {
            return Ok(None);
        }
        if lines > MAX_LINES {
            return Err(OutOfSteps);
        }
        let tiles = Tiles::fitting(&self.stack, lines);
        let first = self.queue.first().copied().filter(|_| self.hold_used);
        let mut tiler = Tiler {
            tiles: &tiles,
            orderer: Orderer::new(rules, &self.stack, &pieces, first),
            budget,
            chosen: Vec::new(),
            untileable: FxHashSet::default(),
        };
        Ok(match tiler.fill(tiles.empty, pieces.iter().copied().collect())? {
            Tiled::Playable(moves) => Some(moves),
            Tiled::Unplayable | Tiled::Not => None,
        })
    }
}

/// How many there are of each kind of piece, a byte for each.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Supply(u64);

impl Supply {
    fn has(self, kind: Kind) -> bool {
        self.0 >> (8 * kind as u32) & 0xff != 0
    }

    fn with(self, kind: Kind) -> Supply {
        Supply(self.0 + (1 << (8 * kind as u32)))
    }

    fn without(self, kind: Kind) -> Supply {
        Supply(self.0 - (1 << (8 * kind as u32)))
    }
}

impl FromIterator<Kind> for Supply {
    fn from_iter<T: IntoIterator<Item = Kind>>(kinds: T) -> Supply {
        kinds.into_iter().fold(Supply::default(), Supply::with)
    }
}

enum Tiled {
    Not,
    /// There are tilings, but none can be played together with the tiles already chosen.
    Unplayable,
    Playable(Vec<Move>),
}

struct Tiler<'a> {
    tiles: &'a Tiles,
    orderer: Orderer<'a>,
    budget: &'a mut Budget,
    chosen: Vec<Tile>,
    untileable: FxHashSet<(u64, Supply)>,
}

impl Tiler<'_> {
    /// Covers the leftmost of the `empty` cells in every way, and so on to the right.
    fn fill(&mut self, empty: u64, supply: Supply) -> Result<Tiled, OutOfSteps> {
        if empty == 0 {
            return Ok(self
                .orderer
                .order(&self.chosen, self.budget)?
                .map_or(Tiled::Unplayable, Tiled::Playable));
        }
        self.budget.spend(4)?;
        if !self.tiles.may_fill(empty) || self.untileable.contains(&(empty, supply)) {
            return Ok(Tiled::Not);
        }
        let mut best = Tiled::Not;
        for tile in self.tiles.beginning_at(empty.trailing_zeros()) {
            if tile.by_columns & !empty != 0 || !supply.has(tile.piece.kind) {
                continue;
            }
            self.chosen.push(*tile);
            let rest = self.fill(empty ^ tile.by_columns, supply.without(tile.piece.kind))?;
            self.chosen.pop();
            match rest {
                Tiled::Playable(_) => return Ok(rest),
                Tiled::Unplayable => best = rest,
                Tiled::Not => {}
            }
        }
        if matches!(best, Tiled::Not) {
            self.untileable.insert((empty, supply));
        }
        Ok(best)
    }
}
