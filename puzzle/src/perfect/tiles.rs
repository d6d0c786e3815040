//! Every place that a piece could have in a perfect clear, with rows counted as they are before any is cleared.
//!
//! A set of cells is a `u64`. By rows, cell `(x, y)` is bit `10y + x`; by columns, it is bit `lines × x + y`.

use stackfeud_shared::{Kind, Orientation, Piece, Stack, WIDTH};

pub(super) const ROW_BITS: u32 = WIDTH as u32;

/// A piece whose rows may have others between them, which are cleared before it is placed.
#[derive(Clone, Copy)]
pub(super) struct Tile {
    /// In its columns, on the floor.
    pub(super) piece: Piece,
    /// The cells of `piece`, by rows.
    pub(super) shape: u64,
    pub(super) bottom: u8,
    /// The set of rows that lie between its own.
    pub(super) skipped: u8,
    pub(super) by_rows: u64,
    pub(super) by_columns: u64,
}

pub(super) struct Tiles {
    lines: u32,
    /// The cells to fill, by columns.
    pub(super) empty: u64,
    /// Indexed by each tile's first bit, by columns.
    tiles: Vec<Vec<Tile>>,
}

impl Tiles {
    pub(super) fn fitting(stack: &Stack, lines: usize) -> Tiles {
        let bit = |(x, y): (i8, i8)| 1u64 << (x as usize * lines + y as usize);
        let cells = (0..WIDTH).flat_map(|x| (0..lines as i8).map(move |y| (x, y)));
        let empty = cells.filter(|&(x, y)| !stack.filled(x, y)).map(bit).sum::<u64>();
        let mut tiles = vec![Vec::new(); lines * WIDTH as usize];
        for piece in on_the_floor() {
            for own_rows in (0..1u8 << lines).filter(|rows| rows.count_ones() == piece.top() as u32 + 1) {
                let ys: Vec<i8> = (0..lines as i8).filter(|y| own_rows >> y & 1 == 1).collect();
                let cells = piece.cells().map(|(x, y)| (x, ys[y as usize]));
                let by_columns = cells.into_iter().map(bit).sum::<u64>();
                if by_columns & !empty == 0 {
                    let span = (2u8 << own_rows.ilog2()) - (1 << ys[0]);
                    tiles[by_columns.trailing_zeros() as usize].push(Tile {
                        piece,
                        shape: by_rows(piece.cells()),
                        bottom: ys[0] as u8,
                        skipped: span ^ own_rows,
                        by_rows: by_rows(cells),
                        by_columns,
                    });
                }
            }
        }
        // Whole pieces are likelier to be playable.
        tiles.iter_mut().for_each(|tiles| tiles.sort_by_key(|tile| tile.skipped.count_ones()));
        Tiles { lines: lines as u32, empty, tiles }
    }

    pub(super) fn beginning_at(&self, bit: u32) -> &[Tile] {
        &self.tiles[bit as usize]
    }

    /// False if some border between columns, which no piece can cross, leaves a part that is not whole pieces.
    pub(super) fn may_fill(&self, empty: u64) -> bool {
        let (column, crossings) = ((1 << self.lines) - 1, empty & empty >> self.lines);
        let first = empty.trailing_zeros() / self.lines;
        (first..ROW_BITS - 1).map(|x| x * self.lines).all(|start| {
            crossings >> start & column != 0 || (empty >> (start + self.lines)).count_ones().is_multiple_of(4)
        })
    }
}

pub(super) fn by_rows(cells: [(i8, i8); 4]) -> u64 {
    cells.into_iter().map(|(x, y)| 1 << (y as u32 * ROW_BITS + x as u32)).sum()
}

/// Each shape of each piece in each column.
fn on_the_floor() -> impl Iterator<Item = Piece> {
    Kind::ALL.into_iter().flat_map(|kind| {
        let shapes = match kind {
            Kind::O => 1,
            Kind::I | Kind::S | Kind::Z => 2,
            Kind::T | Kind::J | Kind::L => 4,
        };
        Orientation::ALL.into_iter().take(shapes).flat_map(move |orientation| {
            let piece = Piece { kind, orientation, x: 0, y: 0 };
            (-piece.left()..WIDTH - piece.right()).map(move |x| piece.moved(x, -piece.bottom()))
        })
    })
}
