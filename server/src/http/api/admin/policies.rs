//! The site's policies, and its invitations to sign up.

use std::sync::Arc;

use axum::{Json, extract::State, http::StatusCode};
use serde::{Deserialize, Serialize};

use super::{Acted, Because, Moderator, Reasoned, plausible};
use crate::{
    http::{
        error::ApiError,
        extract::{JsonBody, Segment},
    },
    moderation::Action,
    policy::{Choices, Policies, Policy},
    store::{Invitation, Store},
};

/// Room for the longest word list.
const MAX_BODY_BYTES: usize = 512 * 1024;
const MAX_USES: u32 = 10_000;
const MAX_DAYS: u32 = 365;

#[derive(Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::http) struct PolicySheet {
    /// Those in force.
    policies: Policies,
    /// The names of those that a flag has set, and that cannot be changed here.
    fixed: Vec<String>,
    words: Vec<String>,
    /// How many more come from `--word-list`.
    words_in_file: usize,
    invitations: Vec<Invitation>,
}

#[derive(Deserialize, schemars::JsonSchema)]
pub(in crate::http) struct NewInvitation {
    uses: u32,
    days: u32,
}

pub(in crate::http) async fn show(
    State(store): State<Store>,
    State(policy): State<Arc<Policy>>,
) -> Result<Json<PolicySheet>, ApiError> {
    Ok(Json(PolicySheet {
        policies: policy.policies(),
        fixed: policy.flags.fixed.given().keys().cloned().collect(),
        words: policy.words(),
        words_in_file: policy.flags.words().len(),
        invitations: store.invitations().await?,
    }))
}

pub(in crate::http) async fn change(
    State(policy): State<Arc<Policy>>,
    by: Moderator,
    JsonBody(body): JsonBody<Reasoned<Choices>, MAX_BODY_BYTES>,
) -> Acted {
    let choices =
        body.what.checked().map_err(|why| ApiError::new(StatusCode::BAD_REQUEST, "bad_policy", why))?;
    let (given, fixed) = (choices.given(), policy.flags.fixed.given());
    if let Some(name) = given.keys().find(|name| fixed.contains_key(*name)) {
        let why =
            format!("{name} is set by the flag --{}, and cannot be changed here.", name.replace('_', "-"));
        return Err(ApiError::new(StatusCode::CONFLICT, "set_by_flag", why));
    } else if given.is_empty() {
        return Err(ApiError::bad_request("The body names no policy."));
    }
    by.act(Action::SetPolicies(choices), body.reason).await
}

pub(in crate::http) async fn invite(
    by: Moderator,
    JsonBody(body): JsonBody<Reasoned<NewInvitation>>,
) -> Acted {
    let NewInvitation { uses, days } = body.what;
    if !(1..=MAX_USES).contains(&uses) || !(1..=MAX_DAYS).contains(&days) {
        return Err(ApiError::bad_request(format!(
            "An invitation has 1 to {MAX_USES} uses, and 1 to {MAX_DAYS} days."
        )));
    }
    by.act(Action::Invite { uses, days }, body.reason).await
}

pub(in crate::http) async fn withdraw_invitation(
    by: Moderator,
    Segment(id): Segment,
    JsonBody(body): JsonBody<Because>,
) -> Acted {
    by.act(Action::WithdrawInvitation(plausible(id)?), body.reason).await
}
