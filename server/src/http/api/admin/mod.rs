//! The routes under `/api/v1/admin`, which are for moderators.

pub(in crate::http) mod players;
pub(in crate::http) mod policies;
pub(in crate::http) mod records;
pub(in crate::http) mod site;

use std::sync::Arc;

use axum::{
    Json,
    extract::{FromRequestParts, Request, State},
    http::{StatusCode, request::Parts},
    middleware::Next,
    response::Response,
};
use serde::Deserialize;

use crate::{
    http::{error::ApiError, extract::Caller, site::Site},
    limits::Rates,
    moderation::{Action, ActionError, Actor, Done, Moderation, Reason},
    store::{PlayerId, Store},
};

type Acted = Result<Json<Done>, ApiError>;

/// The body of an action that needs nothing more.
#[derive(Deserialize, schemars::JsonSchema)]
pub(in crate::http) struct Because {
    #[serde(default)]
    reason: Reason,
}

/// The body of any other action.
#[derive(Deserialize, schemars::JsonSchema)]
pub(in crate::http) struct Reasoned<T> {
    #[serde(flatten)]
    what: T,
    #[serde(default)]
    reason: Reason,
}

/// Left in a request by `require_moderator`.
#[derive(Clone)]
struct Checked(PlayerId);

/// Stands before every one of these routes, and asks the database each time.
pub(in crate::http) async fn require_moderator(
    State(store): State<Store>,
    Caller(player): Caller,
    mut request: Request,
    next: Next,
) -> Result<Response, ApiError> {
    if !store.is_moderator(&player.id).await? {
        return Err(not_moderator());
    }
    request.extensions_mut().insert(Checked(player.id));
    Ok(next.run(request).await)
}

fn not_moderator() -> ApiError {
    ApiError::new(StatusCode::FORBIDDEN, "not_moderator", "Only a moderator can do that.")
}

/// The caller, ready to act.
pub(in crate::http) struct Moderator {
    id: PlayerId,
    moderation: Arc<Moderation>,
    rates: Arc<Rates>,
}

impl crate::http::openapi::Input for Moderator {}

impl FromRequestParts<Site> for Moderator {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, site: &Site) -> Result<Self, ApiError> {
        let Checked(id) = parts.extensions.remove().ok_or_else(not_moderator)?;
        Ok(Self { id, moderation: Arc::clone(&site.moderation), rates: Arc::clone(&site.rates) })
    }
}

impl Moderator {
    async fn act(self, action: Action, reason: Reason) -> Acted {
        self.rates.moderator_actions.charge(self.id.clone())?;
        if matches!(action, Action::Announce(_) | Action::SetPolicies(_) | Action::Undo(_)) {
            self.rates.broadcasts.charge(())?;
        }
        Ok(Json(self.moderation.act(Actor::Moderator(self.id), action, reason).await?))
    }
}

impl From<ActionError> for ApiError {
    fn from(error: ActionError) -> Self {
        let (status, code) = match error {
            ActionError::Store(error) => return error.into(),
            ActionError::Busy => return crate::passwords::Busy.into(),
            ActionError::NoSuch(_) => (StatusCode::NOT_FOUND, "not_found"),
            ActionError::IsModerator => (StatusCode::FORBIDDEN, "is_moderator"),
            ActionError::Senior => (StatusCode::FORBIDDEN, "senior_moderator"),
            ActionError::OwnReport => (StatusCode::FORBIDDEN, "own_report"),
            ActionError::LastModerator => (StatusCode::CONFLICT, "last_moderator"),
            ActionError::CannotUndo => (StatusCode::CONFLICT, "cannot_undo"),
        };
        Self::new(status, code, format!("That was not done: {error}."))
    }
}

/// For the id of a report, an invitation or an entry of the log. They are all made as a player's is.
fn plausible(id: String) -> Result<String, ApiError> {
    PlayerId::parse(&id).map(|_| id).ok_or_else(ApiError::not_found)
}
