//! Everything that a round knows about one seat.

use stackfeud_shared::protocol::{Out, Targeting};
use stackfeud_shared::standings::Progress;
use stackfeud_shared::{Board, Handicaps, Seat, Tick};

use super::authority::Authority;
use super::stream::Stream;

/// What a seat brings to a round.
#[derive(Clone, Copy)]
pub(crate) struct SeatTerms {
    pub(crate) handicaps: Handicaps,
    pub(crate) targeting: Targeting,
    pub(crate) may_pause: bool,
}

pub(super) struct SeatState {
    pub(super) terms: SeatTerms,
    pub(super) authority: Authority,
    pub(super) stream: Stream,
    pub(super) target: Option<Seat>,
    pub(super) last_attacker: Option<Seat>,
    /// When those who watch only this board will have gone too long without a diff.
    pub(super) heartbeat: Tick,
    /// Once the board's end has been announced.
    pub(super) out: Option<Out>,
}

impl SeatState {
    pub(super) fn new(terms: SeatTerms, authority: Authority, stream: Stream) -> SeatState {
        SeatState { terms, authority, stream, target: None, last_attacker: None, heartbeat: 0, out: None }
    }

    pub(super) fn board(&self) -> &Board {
        self.authority.board()
    }

    pub(super) fn has_ended(&self) -> bool {
        self.board().ending().is_some()
    }

    pub(super) fn progress(&self) -> Progress {
        Progress { tick: self.board().tick(), ended: self.has_ended() }
    }
}
