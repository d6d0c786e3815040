//! The one shape of every HTTP error: a stable code for programs and translations, and an English message.

use std::time::Duration;

use axum::{
    Json,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};

use serde::Serialize;
use stackfeud_shared::protocol::ErrorCode;

use crate::{access::PasswordRefusal, limits::TooMany, passwords, refusals::Refused, store::StoreError};

pub(super) struct ApiError {
    status: StatusCode,
    code: &'static str,
    message: String,
    retry_after: Option<Duration>,
}

#[derive(Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ErrorReply {
    /// Stable, for programs and translations.
    code: &'static str,
    /// In English.
    message: String,
    /// The seconds to wait, with `rate_limited`, `silenced` and `address_banned`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    retry_after: Option<u64>,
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

    pub(super) fn method_not_allowed() -> Self {
        Self::new(StatusCode::METHOD_NOT_ALLOWED, "bad_request", "This route does not take that method.")
    }

    pub(super) fn wrong_password(message: &str) -> Self {
        Self::new(StatusCode::FORBIDDEN, "wrong_password", message)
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

/// For the refusals of the site's policy, with the codes that a socket would get.
impl From<Refused> for ApiError {
    fn from(Refused { refusal, retry_after, .. }: Refused) -> Self {
        let (status, code) = match refusal.code {
            ErrorCode::ListedWord => (StatusCode::BAD_REQUEST, "listed_word"),
            ErrorCode::AccountsOnly => (StatusCode::FORBIDDEN, "accounts_only"),
            ErrorCode::AddressBanned => (StatusCode::FORBIDDEN, "address_banned"),
            ErrorCode::GeneratedNames => (StatusCode::FORBIDDEN, "generated_names"),
            ErrorCode::NameLocked => (StatusCode::FORBIDDEN, "name_locked"),
            ErrorCode::Silenced => (StatusCode::FORBIDDEN, "silenced"),
            _ => (StatusCode::FORBIDDEN, "not_allowed"),
        };
        Self { retry_after: retry_after.map(Duration::from_secs), ..Self::new(status, code, refusal.message) }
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
        let retry_after = self.retry_after.map(|wait| wait.as_secs());
        let header = retry_after.map(|seconds| [(header::RETRY_AFTER, seconds)]);
        (self.status, header, Json(ErrorReply { code: self.code, message: self.message, retry_after }))
            .into_response()
    }
}
