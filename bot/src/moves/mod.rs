//! Where a piece can come to rest, found by trying the engine's own shifts, turns and drops.

mod route;

use stackfeud_shared::{Kind, MAX_HEIGHT, Orientation, Piece, Rules, Spin, Stack, Turn, WIDTH};

pub use route::{follows, route};

/// A resting piece, and what locking it counts as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub piece: Piece,
    pub spin: Spin,
}

impl Placement {
    /// Equal for pieces that cover the same cells, whichever way they face.
    pub fn footprint(self) -> (i8, u64) {
        let bottom = self.piece.bottom();
        let bit = |(x, y): (i8, i8)| 1u64.wrapping_shl(((y - bottom) * WIDTH).wrapping_add(x) as u32);
        (bottom, self.piece.cells().into_iter().map(bit).fold(0, |cells, cell| cells | cell))
    }

    pub(crate) fn is_like(self, other: Placement) -> bool {
        self.spin == other.spin && self.footprint() == other.footprint()
    }
}

/// Where a player first sees a new piece, or `None` if it has no room.
pub fn spawned(rules: &Rules, stack: &Stack, kind: Kind) -> Option<Piece> {
    let piece = Some(rules.spawn_position(kind)).filter(|&piece| stack.fits(piece))?;
    Some(stack.shifted(piece, 0, -1).filter(|_| rules.spawn.above_field).unwrap_or(piece))
}

/// Every placement that keys can reach from `start`, once for each set of cells and spin.
pub fn placements(rules: &Rules, stack: &Stack, start: Piece) -> Vec<Placement> {
    // Open air offers nothing that the rows just above the stack do not. Classic turns can swing lower.
    let clear_of_stack = stack.height() as i8 + if rules.rotation.only_clockwise() { 2 } else { 0 };
    explore(rules, stack, Piece { y: start.y.min(clear_of_stack), ..start })
}

fn explore(rules: &Rules, stack: &Stack, start: Piece) -> Vec<Placement> {
    let mut found = Vec::with_capacity(48);
    let mut seen = Visited::default();
    let mut open = Vec::with_capacity(64);
    open.push(Placement { piece: start, spin: Spin::None });
    seen.insert(open[0]);
    while let Some(here) = open.pop() {
        let mut reach = |next: Placement| {
            if seen.insert(next) {
                open.push(next);
            }
        };
        match stack.shifted(here.piece, 0, -1) {
            Some(piece) => reach(Placement { piece, spin: Spin::None }),
            None => found.push(here),
        }
        for piece in [-1, 1].into_iter().filter_map(|dx| stack.shifted(here.piece, dx, 0)) {
            reach(Placement { piece, spin: Spin::None });
        }
        for &turn in turns(rules, start.kind) {
            if let Some(next) = turned(rules, stack, here.piece, turn) {
                reach(next);
            }
        }
    }
    found.sort_by_cached_key(|placement| (placement.footprint(), placement.spin));
    found.dedup_by(|a, b| a.is_like(*b));
    found
}

/// The placements of a piece let go above the stack: most of the good ones, at a fraction of the cost.
pub(crate) fn drops(stack: &Stack, kind: Kind) -> impl Iterator<Item = Placement> {
    let facings = match kind {
        Kind::O => 1,
        Kind::I | Kind::S | Kind::Z => 2,
        _ => 4,
    };
    let heights = column_heights(stack);
    Orientation::ALL.into_iter().take(facings).flat_map(move |orientation| {
        let shape = Piece { kind, orientation, x: 0, y: 0 };
        let cells = shape.cells();
        (-shape.left()..WIDTH - shape.right()).filter_map(move |x| {
            let y = cells.iter().map(|&(dx, dy)| heights[(x + dx) as usize] - dy).max()?;
            let piece = shape.moved(x, y);
            (piece.top() < stack.rows().len() as i8).then_some(Placement { piece, spin: Spin::None })
        })
    })
}

pub(crate) fn column_heights(stack: &Stack) -> [i8; WIDTH as usize] {
    let (mut heights, mut covered) = ([0; WIDTH as usize], 0);
    for (y, &row) in stack.rows()[..stack.height()].iter().enumerate().rev() {
        let mut tops = row & !covered;
        covered |= row;
        while tops != 0 {
            heights[tops.trailing_zeros() as usize] = y as i8 + 1;
            tops &= tops - 1;
        }
    }
    heights
}

/// The turns that do something of their own.
fn turns(rules: &Rules, kind: Kind) -> &'static [Turn] {
    match kind {
        Kind::O => &[],
        _ if rules.rotation.only_clockwise() => &[Turn::Clockwise],
        _ => &[Turn::Clockwise, Turn::Anticlockwise, Turn::Half],
    }
}

fn turned(rules: &Rules, stack: &Stack, piece: Piece, turn: Turn) -> Option<Placement> {
    rules.turn(stack, piece, turn).map(|turned| Placement { piece: turned.piece, spin: turned.spin })
}

/// A set of positions of pieces that fit the field, by spin, orientation and row.
struct Visited([[[u16; MAX_HEIGHT + Visited::MARGIN as usize]; 4]; 3]);

impl Visited {
    /// How far a piece's box can stick out of the field.
    const MARGIN: i8 = 3;

    fn insert(&mut self, Placement { piece, spin }: Placement) -> bool {
        let row = &mut self.0[spin as usize][piece.orientation as usize][(piece.y + Self::MARGIN) as usize];
        let bit = 1 << (piece.x + Self::MARGIN);
        let new = *row & bit == 0;
        *row |= bit;
        new
    }
}

impl Default for Visited {
    fn default() -> Visited {
        Visited([[[0; _]; 4]; 3])
    }
}

#[cfg(test)]
mod tests;
