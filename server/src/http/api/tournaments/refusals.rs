//! The status and the code of each of a tournament's refusals.

use axum::http::StatusCode;
use stackfeud_tournament::Refusal;

use crate::{http::error::ApiError, store::TournamentError};

impl From<TournamentError> for ApiError {
    fn from(error: TournamentError) -> Self {
        let message = error.to_string();
        let (status, code) = match error {
            TournamentError::Store(error) => return error.into(),
            TournamentError::Refused(refusal) => return refusal.into(),
            TournamentError::NotFound => (StatusCode::NOT_FOUND, "no_such_tournament"),
            TournamentError::NotOrganiser | TournamentError::NotRunner => {
                (StatusCode::FORBIDDEN, "not_organiser")
            }
            TournamentError::Muted => (StatusCode::FORBIDDEN, "silenced"),
            TournamentError::LastOrganiser => (StatusCode::CONFLICT, "last_organiser"),
            TournamentError::RoomOwner => (StatusCode::FORBIDDEN, "not_allowed"),
            TournamentError::UndoesMore => (StatusCode::CONFLICT, "undoes_more"),
            TournamentError::TooMany(..) | TournamentError::TooManyInRoom(_) => {
                (StatusCode::TOO_MANY_REQUESTS, "too_many_tournaments")
            }
        };
        Self::new(status, code, message)
    }
}

impl From<Refusal> for ApiError {
    /// The last arm is there only because `Refusal` may grow. The lint fails the build if it ever covers a variant.
    #[deny(clippy::wildcard_enum_match_arm)]
    fn from(refusal: Refusal) -> Self {
        let (status, code) = match refusal {
            Refusal::BadPlan(_) => (StatusCode::BAD_REQUEST, "bad_settings"),
            Refusal::Removed => (StatusCode::FORBIDDEN, "removed"),
            Refusal::NoSuchEntrant => (StatusCode::NOT_FOUND, "no_such_entrant"),
            Refusal::NoSuchMatch => (StatusCode::NOT_FOUND, "no_such_match"),
            Refusal::AlreadyStarted => (StatusCode::CONFLICT, "already_started"),
            Refusal::NotRunning => (StatusCode::CONFLICT, "not_running"),
            Refusal::Full(..) => (StatusCode::CONFLICT, "tournament_full"),
            Refusal::TooFewEntrants => (StatusCode::CONFLICT, "too_few_entrants"),
            Refusal::MatchNotReady(_) => (StatusCode::CONFLICT, "match_not_ready"),
            _ => (StatusCode::CONFLICT, "not_allowed"),
        };
        Self::new(status, code, refusal.to_string())
    }
}
