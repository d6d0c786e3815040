//! A named room's weekly tournament, and its seasons.

use axum::{Extension, Json, extract::State, http::StatusCode};
use serde::{Deserialize, Serialize};
use stackfeud_tournament::{Plan, PlanChange};

use super::desk::check_name;
use crate::{
    http::{
        api::named_rooms::find,
        error::ApiError,
        extract::{Caller, JsonBody, Params, Segment},
        forwarded::Client,
        site::Site,
    },
    limits::Network,
    store::{NamedRoom, Player, SeasonRow, Store, TournamentSummary, WeeklySchedule, now_ms},
};

#[derive(Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::http) struct Weekly {
    schedule: Option<WeeklySchedule>,
    /// The one that `tournaments` and `table` are of.
    season: i64,
    /// The number of the latest.
    seasons: i64,
    /// The newest first.
    tournaments: Vec<TournamentSummary>,
    table: Vec<SeasonRow>,
}

#[derive(Deserialize, schemars::JsonSchema)]
pub(in crate::http) struct WhichSeason {
    season: Option<i64>,
}

#[derive(Deserialize, schemars::JsonSchema)]
pub(in crate::http) struct NewSchedule {
    weekday: i8,
    time: String,
    zone: String,
    #[serde(flatten)]
    plan: PlanChange,
}

type Answer = Result<Json<Weekly>, ApiError>;

pub(in crate::http) async fn show(
    State(store): State<Store>,
    Segment(name): Segment,
    Params(which): Params<WhichSeason>,
) -> Answer {
    describe(&store, &find(&store, &name).await?, which.season).await
}

pub(in crate::http) async fn set(
    State(site): State<Site>,
    Extension(client): Extension<Client>,
    Caller(caller): Caller,
    Segment(name): Segment,
    JsonBody(body): JsonBody<NewSchedule>,
) -> Answer {
    let (room, now) = (find_hosted(&site, &name, &caller).await?, now_ms());
    check_name(&site, &caller, &body.plan)?;
    let schedule =
        WeeklySchedule::new(body.weekday, body.time, body.zone, Plan::asked_for(body.plan, now)?, now)?;
    let network = Network::of(client.address);
    site.rates.new_tournaments.charge(network)?;
    if !site.store.set_weekly(&room, Some(schedule), site.config.limits.max_tournaments_per_player).await? {
        site.rates.new_tournaments.refund(&network);
    }
    describe(&site.store, &room, None).await
}

pub(in crate::http) async fn end(
    State(site): State<Site>,
    Caller(caller): Caller,
    Segment(name): Segment,
) -> Answer {
    let room = find_hosted(&site, &name, &caller).await?;
    site.store.set_weekly(&room, None, site.config.limits.max_tournaments_per_player).await?;
    describe(&site.store, &room, None).await
}

pub(in crate::http) async fn begin_season(
    State(site): State<Site>,
    Caller(caller): Caller,
    Segment(name): Segment,
) -> Answer {
    let room = find_hosted(&site, &name, &caller).await?;
    site.store.begin_season(&room.id).await?;
    describe(&site.store, &room, None).await
}

async fn find_hosted(site: &Site, name: &str, caller: &Player) -> Result<NamedRoom, ApiError> {
    site.rates.tournament_changes.charge(caller.id.clone())?;
    Some(find(&site.store, name).await?).filter(|room| room.may_host(&caller.id)).ok_or_else(|| {
        ApiError::new(StatusCode::FORBIDDEN, "not_organiser", "Only the room's owner and hosts can do that.")
    })
}

async fn describe(store: &Store, room: &NamedRoom, season: Option<i64>) -> Answer {
    let (schedule, seasons) = store.weekly(&room.id).await?;
    let season = season.unwrap_or(seasons).clamp(1, seasons);
    let tournaments = store.season_tournaments(&room.id, season).await?;
    Ok(Json(Weekly {
        schedule,
        season,
        seasons,
        tournaments,
        table: store.season_table(&room.id, season).await?,
    }))
}
