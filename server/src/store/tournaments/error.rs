//! Why a tournament was not changed.

use stackfeud_tournament::Refusal;

use crate::store::StoreError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum TournamentError {
    #[error("There is no such tournament.")]
    NotFound,
    #[error("Only an organiser can do that.")]
    NotOrganiser,
    #[error("A moderator has muted you, so you cannot enter for now.")]
    Muted,
    #[error("A tournament's last organiser cannot leave it.")]
    LastOrganiser,
    #[error("A room's owner stays an organiser of its tournaments.")]
    RoomOwner,
    #[error("That would now undo other matches than those that you agreed to.")]
    UndoesMore,
    #[error("One player can {0} {1} unfinished tournaments.")]
    TooMany(&'static str, u32),
    #[error("One room can have {0} unfinished tournaments.")]
    TooManyInRoom(i64),
    #[error("Another server runs this tournament now.")]
    NotRunner,
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Store(#[from] StoreError),
}
