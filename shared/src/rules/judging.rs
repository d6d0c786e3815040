//! What a turn and a lock come to under a rule set. Boards and bots both ask here.

use super::Rules;
use super::league::{self, Packets};
use crate::{Chain, Clear, Piece, Rotation, Spin, Stack, Tick, Turn, Turned};

impl Rules {
    /// Turns `piece`, or gives `None` where these rules do not let it.
    #[inline]
    pub fn turn(&self, stack: &Stack, piece: Piece, turn: Turn) -> Option<Turned> {
        if turn == Turn::Half && self.extras.no_half_turns && self.rotation == Rotation::SrsPlus {
            return None;
        }
        let turned = self.rotation.turn(stack, piece, turn)?;
        let spin = match turned.spin {
            _ if !self.spins => Spin::None,
            Spin::None if self.extras.league && league::is_stuck(stack, turned.piece) => Spin::Mini,
            spin => spin,
        };
        Some(Turned { spin, ..turned })
    }

    /// Counts one lock in `chain`.
    #[inline]
    pub fn count_lock(&self, chain: &mut Chain, lines: u8, spin: Spin, perfect: bool) -> Clear {
        let clear = Clear { lines, spin, perfect, ..Clear::default() };
        let clear = chain.extend(clear, self.is_hard(&clear));
        if !self.chains {
            *chain = Chain::default();
        }
        clear
    }

    /// Whether a clear extends a back-to-back chain. Any other that takes rows breaks it.
    #[inline]
    pub fn is_hard(&self, clear: &Clear) -> bool {
        clear.lines >= 4 || clear.spin != Spin::None || (clear.perfect && self.extras.league)
    }

    /// All the lines that a clear makes, before multipliers and cancelling. `before` is the chain that it was
    /// counted in, and `dug` says that it took a row of garbage.
    #[inline]
    pub fn attack_of(&self, clear: &Clear, before: Chain, dug: bool) -> u16 {
        if !self.extras.league {
            return self.attack.lines(clear);
        }
        self.league_packets(clear, before, dug, 0).into_iter().fold(0, u16::saturating_add)
    }

    /// The lines that breaking a chain of so many hard clears would release in `tick`.
    pub fn surge(&self, hard_clears: u16, tick: Tick) -> u16 {
        if self.extras.league { league::surge(hard_clears, self.attack_per_mille(tick)) } else { 0 }
    }

    pub(crate) fn league_packets(&self, clear: &Clear, before: Chain, dug: bool, tick: Tick) -> Packets {
        let broken = if self.is_hard(clear) { 0 } else { before.difficult };
        league::packets(&self.attack, clear, broken, dug, self.attack_per_mille(tick))
    }
}
