//! Who is online, finding players by name, and whom one follows and blocks.

use std::{collections::BTreeSet, sync::Arc};

use axum::{
    Json,
    extract::State,
    response::{IntoResponse, Response},
};
use serde::{Deserialize, Serialize};
use stackfeud_shared::PlayerName;

use crate::{
    http::{
        error::ApiError,
        extract::{Caller, Params, Viewer},
    },
    people::{MAX_LISTED, People, Person},
    store::{HeadToHead, Player, PlayerId, Relation, Store},
};

const MAX_FOUND: usize = 20;

#[derive(Deserialize, schemars::JsonSchema)]
pub(in crate::http) struct OnlineQuery {
    limit: Option<usize>,
    /// Ids with commas between them: only these are listed.
    players: Option<String>,
}

#[derive(Deserialize, schemars::JsonSchema)]
pub(in crate::http) struct NameQuery {
    name: String,
}

#[derive(Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::http) struct FoundPlayers {
    players: Vec<Person>,
}

#[derive(Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::http) struct OwnPeople {
    appear_offline: bool,
    solo_watchable: bool,
    /// Those who are online first.
    following: Vec<Followed>,
    blocked: Vec<Person>,
}

#[derive(Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Followed {
    #[serde(flatten)]
    person: Person,
    /// The follower's against them, once they have met.
    record: Option<HeadToHead>,
}

pub(in crate::http) async fn online(
    State(people): State<Arc<People>>,
    State(store): State<Store>,
    Params(query): Params<OnlineQuery>,
    viewer: Viewer,
) -> Result<Response, ApiError> {
    let first: BTreeSet<_> = match (&query.players, viewer.id()) {
        (Some(ids), _) => ids.split(',').filter_map(PlayerId::parse).take(MAX_LISTED).collect(),
        (None, Some(viewer)) => store.social(viewer).await?.0.follows,
        (None, None) => BTreeSet::new(),
    };
    let census = people.census();
    let mut list = census.list(&first, query.limit.unwrap_or(MAX_LISTED));
    list.players.retain(|person| query.players.is_none() || first.contains(&person.id));
    Ok(Json(list).into_response())
}

/// Those who are online are found by any part of their name, and lead the list. Others are found by its beginning.
pub(in crate::http) async fn find(
    State(people): State<Arc<People>>,
    State(store): State<Store>,
    Params(query): Params<NameQuery>,
) -> Result<Json<FoundPlayers>, ApiError> {
    let name = PlayerName::new(&query.name)
        .map_err(|error| ApiError::bad_request(format!("`name` cannot be part of a name: {error}.")))?;
    let stored = store.find_players(&name.folded(), MAX_FOUND).await?;
    let (census, part) = (people.census(), name.as_str().to_lowercase());
    let online = census.players().iter().filter(|person| person.name.to_lowercase().contains(&part));
    let mut players: Vec<_> = online.take(MAX_FOUND / 2).cloned().collect();
    for player in stored {
        if players.len() < MAX_FOUND && players.iter().all(|person| person.id != player.id) {
            players.push(census.describe(&player));
        }
    }
    Ok(Json(FoundPlayers { players }))
}

pub(in crate::http) async fn own(
    State(people): State<Arc<People>>,
    State(store): State<Store>,
    Caller(Player { id, .. }): Caller,
) -> Result<Json<OwnPeople>, ApiError> {
    let (social, _) = store.social(&id).await?;
    let followed = store.related(&id, Relation::Follow).await?;
    let blocked = store.related(&id, Relation::Block).await?;
    let mut records = store.records_against_followed(&id).await?;
    let census = people.census();
    let mut following: Vec<_> = (followed.iter())
        .map(|player| Followed { person: census.describe(player), record: records.remove(&player.id) })
        .collect();
    following.sort_by_key(|followed| census.get(&followed.person.id).is_none());
    Ok(Json(OwnPeople {
        appear_offline: social.appear_offline,
        solo_watchable: social.solo_watchable,
        following,
        blocked: blocked.iter().map(Person::away).collect(),
    }))
}
