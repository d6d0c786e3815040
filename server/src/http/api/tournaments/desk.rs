//! What every request that changes a tournament goes through.

use axum::{
    Json,
    extract::{FromRequestParts, Path},
    http::request::Parts,
};
use serde::Serialize;
use stackfeud_tournament::{EntrantId, MatchId, PlanChange, Refusal};

use crate::{
    http::{error::ApiError, extract::Caller, site::Site},
    store::{Draft, Player, TournamentError, TournamentId},
};

pub(super) type Answer = Result<Json<Changed>, ApiError>;

#[derive(Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TournamentChanged"))]
#[schemars(rename = "TournamentChanged")]
pub(in crate::http) struct Changed {
    pub(super) id: TournamentId,
    pub(super) version: i64,
    /// The other matches that a correction or a replay wipes or stops.
    pub(super) undoes: Vec<MatchId>,
}

/// A caller, at the tournament that the route names.
pub(in crate::http) struct Desk {
    pub(super) site: Site,
    pub(super) caller: Player,
    id: TournamentId,
    /// The route's last variable part: a match or a player, if it has one after the tournament.
    pub(super) subject: String,
}

impl crate::http::openapi::Input for Desk {}

impl FromRequestParts<Site> for Desk {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, site: &Site) -> Result<Self, ApiError> {
        let Caller(caller) = Caller::from_request_parts(parts, site).await?;
        site.rates.tournament_changes.charge(caller.id.clone())?;
        let Path(mut path) =
            Path::<Vec<String>>::from_request_parts(parts, site).await.map_err(|_| ApiError::not_found())?;
        let id = read_id(path.first().map_or("", String::as_str))?;
        Ok(Desk { site: site.clone(), caller, id, subject: path.pop().unwrap_or_default() })
    }
}

impl Desk {
    pub(super) fn match_id(&self) -> Result<MatchId, Refusal> {
        self.subject.parse().map_err(|_| Refusal::NoSuchMatch)
    }

    /// `act` is given the caller, and gives the matches that it undoes.
    pub(super) async fn change(
        self,
        act: impl FnOnce(&mut Draft, &Player) -> Result<Vec<MatchId>, TournamentError> + Send + 'static,
    ) -> Answer {
        let Desk { site, caller, id, .. } = self;
        let (undoes, stored) = site.store.change_tournament(&id, move |draft| act(draft, &caller)).await?;
        site.tournaments.note_change();
        Ok(Json(Changed { id, version: stored.version, undoes }))
    }

    /// For what only an organiser may do.
    pub(super) async fn organise<E: Into<TournamentError>>(
        self,
        act: impl FnOnce(&mut Draft) -> Result<(), E> + Send + 'static,
    ) -> Answer {
        self.change(|draft, caller| {
            require_organiser(draft, caller)?;
            act(draft).map(|()| Vec::new()).map_err(Into::into)
        })
        .await
    }
}

/// Whether the site's policy lets the caller give the name that `change` has.
pub(super) fn check_name(site: &Site, caller: &Player, change: &PlanChange) -> Result<(), ApiError> {
    Ok(change.name()?.map_or(Ok(()), |name| site.policy.check_writing(&caller.id, &name))?)
}

pub(super) fn read_id(text: &str) -> Result<TournamentId, TournamentError> {
    TournamentId::parse(text).ok_or(TournamentError::NotFound)
}

pub(super) fn require_organiser(draft: &Draft, caller: &Player) -> Result<(), TournamentError> {
    if draft.people.is_organiser(&caller.id) { Ok(()) } else { Err(TournamentError::NotOrganiser) }
}

pub(super) fn find_entrant(draft: &Draft, key: &str) -> Result<EntrantId, Refusal> {
    draft.people.find(key).ok_or(Refusal::NoSuchEntrant)
}
