//! Who may sign up, and the link that makes the first moderator.

use axum::{extract::State, http::StatusCode};
use serde::Deserialize;

use crate::{
    http::{
        error::ApiError,
        extract::{Caller, JsonBody},
    },
    limits::Network,
    moderation::become_first_moderator,
    policy::{Policy, SignUp},
    store::{Player, Purpose, Store, StoreError},
};

#[derive(Deserialize, schemars::JsonSchema)]
pub(in crate::http) struct Key {
    key: String,
}

/// Leave to make one account.
pub(super) struct Pass {
    /// Of which it has taken one use.
    invitation: Option<(String, Purpose)>,
}

impl Pass {
    /// `newcomer_from` is the address of someone who is not yet a player. An invitation gets past a ban on it.
    pub(super) async fn take(
        store: &Store,
        policy: &Policy,
        key: Option<String>,
        newcomer_from: Option<Network>,
    ) -> Result<Pass, ApiError> {
        let sign_up = policy.policies().sign_up;
        let purpose = match &key {
            Some(key) => store.use_invitation(key).await?,
            None => None,
        };
        let refuse = |code, why| Err(ApiError::new(StatusCode::FORBIDDEN, code, why));
        let verdict = match (sign_up, purpose) {
            (_, Some(Purpose::FirstModerator))
            | (SignUp::Open | SignUp::Invitation, Some(Purpose::SignUp)) => Ok(()),
            (SignUp::Closed, _) => refuse("sign_up_closed", "This server makes no new accounts."),
            (_, None) if key.is_some() => Err(bad_invitation()),
            (SignUp::Invitation, None) => refuse("invitation_required", "A new account needs an invitation."),
            (SignUp::Open, None) => newcomer_from.map_or(Ok(()), |from| Ok(policy.check_address(from)?)),
        };
        let pass = Pass { invitation: key.zip(purpose) };
        if verdict.is_err() {
            pass.settle(store, None).await?;
        }
        verdict.map(|()| pass)
    }

    pub(super) fn makes_moderator(&self) -> bool {
        matches!(self.invitation, Some((_, Purpose::FirstModerator)))
    }

    /// With the account that was made, if one was.
    pub(super) async fn settle(&self, store: &Store, account: Option<&Player>) -> Result<(), StoreError> {
        match (&self.invitation, account) {
            (Some((key, _)), None) => store.return_invitation(key).await,
            (_, Some(account)) if self.makes_moderator() => {
                become_first_moderator(store, &account.id).await.map(drop)
            }
            _ => Ok(()),
        }
    }
}

/// For an account that exists. Someone who has none gives the key when they sign up.
pub(in crate::http) async fn become_moderator(
    State(store): State<Store>,
    Caller(player): Caller,
    JsonBody(Key { key }): JsonBody<Key>,
) -> Result<StatusCode, ApiError> {
    if !player.claimed {
        return Err(StoreError::NotClaimed.into());
    }
    match store.use_invitation(&key).await? {
        Some(Purpose::FirstModerator) if become_first_moderator(&store, &player.id).await? => {
            return Ok(StatusCode::NO_CONTENT);
        }
        Some(Purpose::SignUp) => store.return_invitation(&key).await?,
        _ => {}
    }
    Err(bad_invitation())
}

fn bad_invitation() -> ApiError {
    ApiError::new(
        StatusCode::FORBIDDEN,
        "bad_invitation",
        "This link has been used, withdrawn or has expired.",
    )
}
