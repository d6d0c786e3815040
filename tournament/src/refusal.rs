//! Why a tournament does not do what it is asked.

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The text begins with the field's name.
    #[error("{0}")]
    BadPlan(String),
    #[error("The tournament has already started.")]
    AlreadyStarted,
    #[error("The tournament is not running.")]
    NotRunning,
    #[error("The tournament is full: it takes {0} {1}.")]
    Full(usize, &'static str),
    #[error("A tournament needs two entrants, who have checked in if it asks for that.")]
    TooFewEntrants,
    #[error("An organiser has removed you from this tournament.")]
    Removed,
    #[error("That player is not in this tournament, or not in that match.")]
    NoSuchEntrant,
    #[error("The tournament has no such match.")]
    NoSuchMatch,
    #[error("{0}")]
    MatchNotReady(&'static str),
}
