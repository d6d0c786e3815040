//! How a player on a socket talks to whatever chooses its placements.

use tokio::sync::watch;

use crate::Question;
use crate::moves::Placement;

/// An answer to the question of that number.
pub(crate) struct Answer {
    pub(crate) question: u64,
    pub(crate) advice: Vec<Placement>,
    /// Something that the user should know.
    pub(crate) remark: Option<String>,
}

/// The open question, or `None` between rounds.
pub(crate) type Questions = watch::Receiver<Option<Question>>;
