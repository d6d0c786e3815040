//! How long a stall of a player's connection is forgiven. It is also what a modified client can borrow.

use stackfeud_shared::{SPARE_PIECES, Tick};

#[derive(Clone, Copy, Debug)]
pub(crate) struct LagAllowance {
    /// How far a board may trail the room, and how long garbage may go unseen, before the room steps in.
    pub(crate) ticks: Tick,
    /// Dealt beyond the previews, to play on with meanwhile.
    pub(crate) spare_pieces: usize,
}

impl LagAllowance {
    /// A stall of 1 s at a round trip of 200 ms, with its jitter and one batch.
    pub(crate) const STRICT: LagAllowance = LagAllowance { ticks: 90, spare_pieces: SPARE_PIECES };
    /// The same for 3 s at 300 ms.
    pub(crate) const FORGIVING: LagAllowance = LagAllowance { ticks: 216, spare_pieces: 3 * SPARE_PIECES };
}
