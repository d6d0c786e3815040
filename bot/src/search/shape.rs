//! The features of a stack that a player's eye picks out.

use stackfeud_shared::{Kind, Orientation, Piece, Stack, WIDTH};

use crate::moves::column_heights;

const FULL: u16 = (1 << WIDTH) - 1;

type Heights = [i8; WIDTH as usize];

#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Shape {
    /// The highest column.
    pub(super) peak: i32,
    /// Covered cells that no piece can slide into, and those that one may.
    pub(super) holes: i32,
    pub(super) nooks: i32,
    /// Rows with a covered cell.
    pub(super) spoilt_rows: i32,
    /// Rows of cells that lie on the covered ones, up to five each.
    pub(super) cover: i32,
    /// Changes between filled and empty along the rows.
    pub(super) breaks: i32,
    /// Steps between neighbouring columns, the well left out, and their squares.
    pub(super) steps: i32,
    pub(super) cliffs: i32,
    /// Rows that lack only the lowest column's cell.
    pub(super) well: i32,
    /// The lines that a T would clear in a slot that is ready for it.
    pub(super) t_slot: Option<usize>,
    pub(super) has_overhang: bool,
}

impl Shape {
    /// With `t_in_sight`, a slot for two lines is judged by what the T-spin would leave.
    pub(super) fn of(stack: &Stack, seek_slot: bool, t_in_sight: bool) -> Shape {
        let heights = column_heights(stack);
        let Some(t) = seek_slot.then(|| t_slot(stack, &heights)).flatten() else {
            return Shape::measure(stack, &heights);
        };
        let mut after = *stack;
        after.place(t);
        let full = full_rows(&after, t.top());
        let lines = full.count_ones() as usize;
        let shape = if lines == 2 && t_in_sight {
            after.remove(full);
            Shape::measure(&after, &column_heights(&after))
        } else {
            Shape::measure(stack, &heights)
        };
        Shape { t_slot: Some(lines.min(2)), has_overhang: true, peak: peak(&heights), ..shape }
    }

    fn measure(stack: &Stack, heights: &Heights) -> Shape {
        let mut shape = Shape { peak: peak(heights), ..Shape::default() };
        let rows = &stack.rows()[..shape.peak as usize];
        let mut covered = 0;
        for (y, &row) in rows.iter().enumerate().rev() {
            shape.breaks += i32::from(BREAKS[usize::from(row)]);
            let mut gaps = covered & !row;
            covered |= row;
            if gaps == 0 {
                continue;
            }
            shape.spoilt_rows += 1;
            let open = FULL & !covered;
            let within_reach = (open << 1 & open << 2) | (open >> 1 & open >> 2);
            while gaps != 0 {
                let x = gaps.trailing_zeros() as usize;
                gaps &= gaps - 1;
                *if within_reach >> x & 1 == 1 { &mut shape.nooks } else { &mut shape.holes } += 1;
                shape.cover += (i32::from(heights[x]) - y as i32 - 1).min(5);
            }
        }
        shape.has_overhang = shape.nooks > 0;

        let well = (0..heights.len()).rev().min_by_key(|&x| heights[x]).unwrap_or(0);
        let beside_well = rows.iter().skip(heights[well] as usize);
        shape.well = beside_well.take_while(|&&row| row | 1 << well == FULL).count() as i32;
        let mut before = heights[usize::from(well == 0)];
        for (_, &height) in heights.iter().enumerate().filter(|&(x, _)| x != well) {
            let step = i32::from(height - before).abs();
            shape.steps += step;
            shape.cliffs += step * step;
            before = height;
        }
        shape
    }
}

/// As [`Stack::full_rows`], but only as far up as `top`: the search asks this of every placement.
pub(super) fn full_rows(stack: &Stack, top: i8) -> u64 {
    stack.rows()[..=top as usize].iter().rev().fold(0, |set, &row| set << 1 | u64::from(row == FULL))
}

fn peak(heights: &Heights) -> i32 {
    heights.iter().copied().max().unwrap_or(0).into()
}

/// A T that points down into a notch, under a roof on one side and open on the other.
fn t_slot(stack: &Stack, heights: &Heights) -> Option<Piece> {
    (1..WIDTH - 1).flat_map(|x| [(x, -1), (x, 1)]).find_map(|(x, open)| {
        let y = heights[(x + open) as usize];
        let roofed = x - open;
        let is_slot = heights[x as usize] < y
            && heights[roofed as usize] > y + 1
            && stack.filled(roofed, y - 1)
            && !stack.filled(roofed, y)
            && stack.filled(roofed, y + 1);
        is_slot.then_some(Piece { kind: Kind::T, orientation: Orientation::South, x: x - 1, y: y - 1 })
    })
}

/// For each row, how often it changes between filled and empty, walls included, beyond the two of one gap.
static BREAKS: [u8; 1 << WIDTH] = {
    let mut table = [0; 1 << WIDTH];
    let mut row = 0;
    while row < table.len() {
        table[row] = (((row << 1 | 1) ^ (row | 1 << WIDTH)).count_ones() as u8).saturating_sub(2);
        row += 1;
    }
    table
};
