//! Making a tournament, and the controls that concern all of it.

use axum::{Extension, Json, extract::State};
use serde::Deserialize;
use stackfeud_tournament::{Phase, Plan, PlanChange, Refusal};

use super::desk::{Answer, Changed, Desk, check_name, require_organiser};
use crate::{
    http::{
        error::ApiError,
        extract::{Caller, JsonBody},
        forwarded::Client,
        site::Site,
    },
    limits::Network,
    store::{Organiser, PlayerId, StoreError, TournamentError, now_ms},
};

const MAX_ORGANISERS: usize = 8;
const PAUSE_MINUTES: u32 = 15;

#[derive(Deserialize, schemars::JsonSchema)]
pub(in crate::http) struct Pause {
    paused: bool,
    minutes: Option<u32>,
}

pub(in crate::http) async fn create(
    State(site): State<Site>,
    Extension(client): Extension<Client>,
    Caller(caller): Caller,
    JsonBody(change): JsonBody<PlanChange>,
) -> Answer {
    check_name(&site, &caller, &change)?;
    let plan = Plan::asked_for(change, now_ms())?;
    site.rates.new_tournaments.charge(Network::of(client.address))?;
    let most = site.config.limits.max_tournaments_per_player;
    let id = site.store.create_tournament(plan, &caller.id, most).await?;
    Ok(Json(Changed { id, version: 1, undoes: Vec::new() }))
}

pub(in crate::http) async fn replan(desk: Desk, JsonBody(change): JsonBody<PlanChange>) -> Answer {
    check_name(&desk.site, &desk.caller, &change)?;
    desk.organise(|draft| draft.tournament.change_plan(change, draft.now)).await
}

/// What has been played stays on record.
pub(in crate::http) async fn cancel(desk: Desk) -> Answer {
    desk.organise(|draft| {
        draft.delete = draft.tournament.started_at().is_none();
        if draft.delete { Ok(()) } else { draft.tournament.stop(draft.now) }
    })
    .await
}

pub(in crate::http) async fn start(desk: Desk) -> Answer {
    desk.change(|draft, caller| {
        // Once its last organiser is deleted or banned, any entrant may.
        if !draft.people.organisers.is_empty() || draft.people.find(caller.id.as_str()).is_none() {
            require_organiser(draft, caller)?;
        }
        draft.tournament.start(|entrant| draft.people.get(entrant).rating, rand::random(), draft.now)?;
        Ok(Vec::new())
    })
    .await
}

pub(in crate::http) async fn pause(desk: Desk, JsonBody(pause): JsonBody<Pause>) -> Answer {
    desk.organise(move |draft| {
        if pause.paused {
            return draft.tournament.pause(pause.minutes.unwrap_or(PAUSE_MINUTES), draft.now);
        }
        draft.tournament.resume();
        Ok(())
    })
    .await
}

pub(in crate::http) async fn add_organiser(desk: Desk) -> Answer {
    let id = PlayerId::parse(&desk.subject).ok_or(StoreError::NoSuchPlayer)?;
    let player = desk.site.store.player(&id).await?;
    if player.banned {
        return Err(ApiError::from(StoreError::NoSuchPlayer));
    }
    desk.organise(move |draft| {
        if draft.people.is_organiser(&id) {
            Ok(())
        } else if draft.tournament.phase() == Phase::Finished {
            Err(Refusal::NotRunning)
        } else if draft.people.organisers.len() >= MAX_ORGANISERS {
            Err(Refusal::Full(MAX_ORGANISERS, "organisers"))
        } else {
            draft.people.organisers.push(Organiser { player: id, name: player.name.to_string() });
            Ok(())
        }
    })
    .await
}

pub(in crate::http) async fn remove_organiser(desk: Desk) -> Answer {
    let id = desk.subject.clone();
    desk.organise(move |draft| {
        if draft.room_owner.as_ref().is_some_and(|owner| owner.as_str() == id) {
            return Err(TournamentError::RoomOwner);
        }
        draft.people.organisers.retain(|organiser| organiser.player.as_str() != id);
        if draft.people.organisers.is_empty() { Err(TournamentError::LastOrganiser) } else { Ok(()) }
    })
    .await
}
