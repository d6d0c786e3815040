//! League rules: which turns are spins, and what a clear sends. Multipliers are in thousandths.

use super::AttackTable;
use crate::{Clear, Piece, Spin, Stack};

/// A player's first so many pieces may cancel double.
pub(crate) const OPENER_PIECES: u32 = 14;
/// A chain of this many hard clears is charged.
const CHARGED_FROM: u16 = 5;
const MILLION: u64 = 1_000_000;

/// What one lock sends, in order: three parts of a surge, the attack, and the bonus for a perfect clear.
pub(crate) type Packets = [u16; 5];

/// Whether the piece cannot move by one cell in any direction.
pub(super) fn is_stuck(stack: &Stack, piece: Piece) -> bool {
    [(0, 1), (-1, 0), (1, 0), (0, -1)].into_iter().all(|(dx, dy)| !stack.fits(piece.moved(dx, dy)))
}

/// The lines that breaking a chain of so many hard clears releases.
pub(super) fn surge(chain: u16, multiplier: u32) -> u16 {
    if chain < CHARGED_FROM { 0 } else { whole_lines(u64::from(chain - 1) * MILLION, multiplier) }
}

/// `broken` is the length of the chain that the clear ended, and `dug` says that it took a row of garbage.
pub(super) fn packets(
    table: &AttackTable,
    clear: &Clear,
    broken: u16,
    dug: bool,
    multiplier: u32,
) -> Packets {
    if clear.lines == 0 {
        return Packets::default();
    }
    let back_to_back = if clear.back_to_back > 0 { table.back_to_back } else { 0 };
    let base = u64::from(table.clears.of(clear)) + u64::from(back_to_back);
    let multiplied = base * (4 + u64::from(clear.combo)) * (MILLION / 4);
    let least = if clear.combo >= 2 { combo_floor(clear.combo) } else { 0 };
    let digging_bonus = u16::from(dug && (clear.lines >= 4 || clear.spin != Spin::None));
    let attack = whole_lines(multiplied.max(least), multiplier).saturating_add(digging_bonus);
    let perfect = if clear.perfect { whole_lines(u64::from(table.perfect) * MILLION, multiplier) } else { 0 };

    let surge = surge(broken, multiplier);
    let third = surge.saturating_add(1) / 3;
    [third, third, surge - 2 * third, attack, perfect]
}

fn whole_lines(millionths: u64, multiplier: u32) -> u16 {
    (millionths.saturating_mul(multiplier.into()) / (1000 * MILLION)).try_into().unwrap_or(u16::MAX)
}

/// ln(1 + 1.25 × combo) in millionths, by way of the binary logarithm: each squaring gives one more of its bits.
fn combo_floor(combo: u16) -> u64 {
    const BITS: u32 = 30;
    const LN_2_IN_BILLIONTHS: u64 = 693_147_181;
    let quarters = 4 + 5 * u64::from(combo);
    let whole = quarters.ilog2();
    let (mut log2, mut rest) = (u64::from(whole - 2), quarters << BITS >> whole);
    for _ in 0..BITS {
        rest = (rest * rest) >> BITS;
        let bit = rest >> (BITS + 1);
        (log2, rest) = (2 * log2 + bit, rest >> bit);
    }
    ((log2 * LN_2_IN_BILLIONTHS) >> BITS) / 1000
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_integer_logarithm_is_within_two_millionths() {
        for combo in 0..=u16::MAX {
            let exact = (1.0 + 1.25 * f64::from(combo)).ln() * 1e6;
            assert!((super::combo_floor(combo) as f64 - exact).abs() < 2.0, "combo {combo}");
        }
    }
}
