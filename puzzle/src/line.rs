//! A line of play in a search: where it has led, without the keys and the clock of a whole board.

use stackfeud_bot::moves::Placement;
use stackfeud_shared::rules::LockOut;
use stackfeud_shared::{Chain, Field, Kind, Rules, Stack, WIDTH};

use crate::goal::{Needs, Tally};

#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub(crate) stack: Stack,
    /// Bit `y` is set if row `y` holds garbage.
    garbage: u64,
    pub(crate) hold: Option<Kind>,
    /// The piece in play, then those that follow.
    pub(crate) queue: &'a [Kind],
    pub(crate) tally: Tally,
}

/// Equal for two lines of one search that have the same future.
pub(crate) type Future = (Stack, u64, Option<Kind>, usize, Chain);

impl<'a> Line<'a> {
    pub(crate) fn start(field: &Field, hold: Option<Kind>, queue: &'a [Kind]) -> Line<'a> {
        let garbage = field.rows().iter().rev().fold(0, |rows, row| rows << 1 | u64::from(row.contains('G')));
        Line { stack: *field.stack(), garbage, hold, queue, tally: Tally::default() }
    }

    pub(crate) fn future(&self) -> Future {
        (self.stack, self.garbage, self.hold, self.queue.len(), self.tally.chain)
    }

    /// Each piece that can be placed next, and the line with that piece taken from its supply.
    pub(crate) fn choices(self) -> impl Iterator<Item = (Kind, Line<'a>)> {
        let taking = |kind, hold, queue| Some((kind, Line { hold, queue, ..self }));
        let plain = self.queue.split_first().and_then(|(&now, rest)| taking(now, self.hold, rest));
        let swapped = match (self.hold, self.queue) {
            (Some(held), []) => taking(held, None, self.queue),
            (Some(held), [now, rest @ ..]) if held != *now => taking(held, Some(*now), rest),
            (None, [now, next, rest @ ..]) if next != now => taking(*next, Some(*now), rest),
            _ => None,
        };
        plain.into_iter().chain(swapped)
    }

    /// `None` if the lock ends the game.
    pub(crate) fn after(mut self, rules: &Rules, placement: Placement) -> Option<Line<'a>> {
        if rules.lock_out == LockOut::AboveField && placement.piece.bottom() >= rules.visible as i8 {
            return None;
        }
        self.stack.place(placement.piece);
        let full = self.stack.full_rows();
        self.stack.remove(full);
        let tally = &mut self.tally;
        tally.pieces += 1;
        tally.lines += full.count_ones();
        tally.dug += (full & self.garbage).count_ones();
        self.garbage = without_rows(self.garbage, full);
        let perfect = full != 0 && self.stack.height() == 0;
        let clear = rules.count_lock(&mut tally.chain, full.count_ones() as u8, placement.spin, perfect);
        tally.last = Some((placement.into(), clear));
        Some(self)
    }

    /// False only if `pieces` more cannot be enough.
    pub(crate) fn can_afford(&self, needs: &Needs, pieces: u32) -> bool {
        let cells = self.gaps(needs.rows, u64::MAX).max(self.gaps(needs.garbage_rows, self.garbage));
        let mut within_reach = self.hold.iter().chain(self.queue).take(pieces as usize + 1);
        needs.pieces <= pieces
            && cells <= 4 * pieces
            && needs.last_piece.is_none_or(|wanted| within_reach.any(|&kind| kind == wanted))
    }

    /// The empty cells in the `count` fullest of the set `rows`.
    fn gaps(&self, mut count: u32, rows: u64) -> u32 {
        const EMPTY: usize = WIDTH as usize;
        if count == 0 {
            return 0;
        }
        let mut rows_by_gaps = [0; EMPTY + 1];
        for (y, row) in self.stack.rows()[..self.stack.height()].iter().enumerate() {
            rows_by_gaps[EMPTY - row.count_ones() as usize] += (rows >> y & 1) as u32;
        }
        rows_by_gaps[EMPTY] = count;
        rows_by_gaps.into_iter().zip(0..).fold(0, |cells, (available, gaps)| {
            let taken = available.min(count);
            count -= taken;
            cells + taken * gaps
        })
    }
}

/// The set `rows` after the rows `gone` have been cleared.
fn without_rows(mut rows: u64, mut gone: u64) -> u64 {
    while let Some(y) = gone.checked_ilog2() {
        gone ^= 1 << y;
        let below = (1 << y) - 1;
        rows = rows & below | rows >> 1 & !below;
    }
    rows
}
