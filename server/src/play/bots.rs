//! The server's own players.

use stackfeud_shared::protocol::{ErrorCode, Refusal};

use super::Arena;
use super::driver::RoomHandle;

/// Starts a bot that takes the seat which `seat_token` reserves.
pub(super) fn seat(
    _arena: &std::sync::Arc<Arena>,
    _room: RoomHandle,
    _level: u8,
    _seat_token: String,
) -> Result<(), Refusal> {
    Err(ErrorCode::NotAllowed.because("This server has no built-in bots."))
}
