//! An organiser's controls over one match.

use serde::Deserialize;
use stackfeud_tournament::{MatchId, Refusal};

use super::desk::{Answer, Desk, find_entrant, require_organiser};
use crate::{
    http::{error::ApiError, extract::JsonBody},
    store::{Draft, TournamentError},
};

const EXTRA_SECONDS: u32 = 120;

#[derive(Deserialize, schemars::JsonSchema)]
pub(in crate::http) struct Revision {
    /// Only says what it would undo.
    #[serde(default)]
    preview: bool,
    /// What the organiser has agreed to undo.
    undoes: Option<Vec<MatchId>>,
}

#[derive(Deserialize, schemars::JsonSchema)]
pub(in crate::http) struct Decision {
    winner: Option<String>,
    #[serde(default)]
    draw: bool,
    #[serde(flatten)]
    revision: Revision,
}

#[derive(Deserialize, schemars::JsonSchema)]
pub(in crate::http) struct Featured {
    featured: bool,
    held: Option<bool>,
}

#[derive(Deserialize, schemars::JsonSchema)]
pub(in crate::http) struct Extension {
    seconds: Option<u32>,
}

pub(in crate::http) async fn decide(desk: Desk, JsonBody(decision): JsonBody<Decision>) -> Answer {
    let Decision { winner, draw, revision } = decision;
    if winner.is_some() == draw {
        return Err(ApiError::bad_request("Give either `winner`, a player's id, or `\"draw\":true`."));
    }
    revise(desk, revision, move |draft, id| {
        let winner = winner.map(|key| find_entrant(draft, &key)).transpose()?;
        draft.tournament.decide(id, winner, draft.now)
    })
    .await
}

pub(in crate::http) async fn replay(desk: Desk, JsonBody(revision): JsonBody<Revision>) -> Answer {
    revise(desk, revision, |draft, id| draft.tournament.replay(id, draft.now)).await
}

pub(in crate::http) async fn feature(desk: Desk, JsonBody(body): JsonBody<Featured>) -> Answer {
    let id = desk.match_id()?;
    desk.organise(move |draft| {
        draft.tournament.feature(id, body.featured, body.held.unwrap_or(body.featured))
    })
    .await
}

pub(in crate::http) async fn extend(desk: Desk, JsonBody(body): JsonBody<Extension>) -> Answer {
    let id = desk.match_id()?;
    desk.organise(move |draft| {
        let deadline = draft.live.iter().find(|live| live.attempt.id == id).and_then(|live| live.deadline);
        draft.tournament.extend(id, deadline, body.seconds.unwrap_or(EXTRA_SECONDS), draft.now)
    })
    .await
}

/// A preview does the same, and then forgets it.
async fn revise(
    desk: Desk,
    revision: Revision,
    act: impl FnOnce(&mut Draft, MatchId) -> Result<Vec<MatchId>, Refusal> + Send + 'static,
) -> Answer {
    let id = desk.match_id()?;
    desk.change(move |draft, caller| {
        require_organiser(draft, caller)?;
        let undoes = act(draft, id)?;
        if revision.preview {
            draft.tournament.take_changes();
        } else if revision.undoes.is_some_and(|agreed| undoes.iter().any(|id| !agreed.contains(id))) {
            return Err(TournamentError::UndoesMore);
        }
        Ok(undoes)
    })
    .await
}
