//! The one shape of every HTTP error: a stable code for programs and translations, and an English message.

use std::time::Duration;

use axum::{
    Json,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};

use crate::{access::PasswordRefusal, limits::TooMany, passwords, store::StoreError};

pub(super) struct ApiError {
    status: StatusCode,
    code: &'static str,
    message: String,
    retry_after: Option<Duration>,
}

impl ApiError {
    pub(super) fn new(status: StatusCode, code: &'static str, message: impl Into<String>) -> Self {
        Self { status, code, message: message.into(), retry_after: None }
    }

    pub(super) fn bad_request(message: impl Into<String>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "bad_request", message)
    }

    pub(super) fn not_found() -> Self {
        Self::new(StatusCode::NOT_FOUND, "not_found", "There is nothing at this address.")
    }

    pub(super) fn banned() -> Self {
        Self::new(StatusCode::FORBIDDEN, "banned", "This player is banned from this server.")
    }

    pub(super) fn rate_limited(wait: Duration) -> Self {
        let wait = Duration::from_secs(wait.as_secs() + 1);
        let message = format!("Too many attempts. Try again in {} s.", wait.as_secs());
        Self { retry_after: Some(wait), ..Self::new(StatusCode::TOO_MANY_REQUESTS, "rate_limited", message) }
    }
}

impl From<StoreError> for ApiError {
    fn from(error: StoreError) -> Self {
        let (status, code, message) = match error {
            StoreError::NameTaken => (StatusCode::CONFLICT, "name_taken", "Someone has claimed that name."),
            StoreError::AlreadyClaimed => {
                (StatusCode::CONFLICT, "already_claimed", "You already have an account.")
            }
            StoreError::NotClaimed => (StatusCode::FORBIDDEN, "not_claimed", "Claim a name first."),
            StoreError::NoSuchPlayer => (StatusCode::NOT_FOUND, "no_such_player", "There is no such player."),
            StoreError::NoSuchGame => (StatusCode::NOT_FOUND, "no_such_replay", "There is no such replay."),
            StoreError::Database(_) => {
                tracing::error!(%error, "an API request failed");
                (
                    StatusCode::SERVICE_UNAVAILABLE,
                    "store_unavailable",
                    "The database is failing. Try again shortly.",
                )
            }
        };
        Self::new(status, code, message)
    }
}

impl From<PasswordRefusal> for ApiError {
    fn from(refusal: PasswordRefusal) -> Self {
        match refusal {
            PasswordRefusal::RateLimited(limit) => limit.into(),
            PasswordRefusal::Wrong => Self::new(
                StatusCode::UNAUTHORIZED,
                "password_required",
                "This server needs its password, in the Stackfeud-Password header.",
            ),
        }
    }
}

impl From<TooMany> for ApiError {
    fn from(limit: TooMany) -> Self {
        Self { message: limit.to_string(), ..Self::rate_limited(limit.wait) }
    }
}

impl From<passwords::Busy> for ApiError {
    fn from(_: passwords::Busy) -> Self {
        Self::rate_limited(Duration::from_secs(1))
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        if matches!(self.status.as_u16(), 401 | 403 | 429) {
            metrics::counter!("stackfeud_refusals_total", "code" => self.code).increment(1);
        }
        let retry_after = self.retry_after.map(|wait| [(header::RETRY_AFTER, wait.as_secs())]);
        let body = Json(serde_json::json!({ "code": self.code, "message": self.message }));
        (self.status, retry_after, body).into_response()
    }
}
