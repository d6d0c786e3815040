//! Named rooms: finding one with its tables, and founding, editing, listing and deleting one's own.

use std::sync::Arc;

use axum::{Extension, Json, extract::State, http::StatusCode};
use serde::{Deserialize, Serialize};
use stackfeud_shared::protocol::{AllSettings, AllSettingsChange, ErrorCode, RoomCode};

use crate::{
    http::{
        error::ApiError,
        extract::{Caller, JsonBody, Segment, Viewer},
        forwarded::Client,
    },
    limits::Network,
    policy::Policy,
    refusals::Refused,
    rooms::{Amendment, Proposal, Rooms},
    store::{MAX_ROOMS_OWNED, NamedRoom, Player, PlayerId, RoomPerson, RoomTables, Store, now_ms},
};

#[derive(Deserialize, schemars::JsonSchema)]
pub(in crate::http) struct NewNamedRoom {
    #[serde(flatten)]
    proposal: Proposal,
    #[serde(default)]
    settings: AllSettingsChange,
}

#[derive(Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::http) struct RoomSummary {
    name: String,
    description: String,
    /// It has a password.
    locked: bool,
    /// By whoever asks.
    owned: bool,
    /// Whoever asks is the owner, or one of the hosts.
    may_host: bool,
}

#[derive(Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::http) struct NamedRoomReply {
    #[serde(flatten)]
    summary: RoomSummary,
    #[cfg_attr(test, ts(type = "string"))]
    code: RoomCode,
    owner: RoomPerson,
    hosts: Vec<RoomPerson>,
    #[serde(flatten)]
    tables: RoomTables,
}

#[derive(Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::http) struct OwnRooms {
    rooms: Vec<RoomSummary>,
    /// How many an account can own.
    most: usize,
}

pub(in crate::http) async fn show(
    State(store): State<Store>,
    State(rooms): State<Arc<Rooms>>,
    viewer: Viewer,
    Segment(name): Segment,
) -> Result<Json<NamedRoomReply>, ApiError> {
    describe(&store, &rooms, &find(&store, &name).await?, viewer.id()).await
}

pub(in crate::http) async fn own(
    State(store): State<Store>,
    Caller(player): Caller,
) -> Result<Json<OwnRooms>, ApiError> {
    let rooms = store.named_rooms_of(&player.id).await?;
    let rooms = rooms.iter().map(|room| summary(room, Some(&player.id))).collect();
    Ok(Json(OwnRooms { rooms, most: MAX_ROOMS_OWNED }))
}

pub(in crate::http) async fn found(
    State(store): State<Store>,
    State(rooms): State<Arc<Rooms>>,
    State(policy): State<Arc<Policy>>,
    Extension(client): Extension<Client>,
    Caller(player): Caller,
    JsonBody(body): JsonBody<NewNamedRoom>,
) -> Result<Json<NamedRoomReply>, ApiError> {
    let settings =
        AllSettings::default().changed(body.settings).map_err(|refusal| refused(refusal.into()))?;
    body.proposal.check_words(&policy, &player.id).map_err(refused)?;
    let (name, asker) = (body.proposal.name.clone(), Network::of(client.address));
    rooms.named.found(&player, body.proposal, settings, asker).await.map_err(refused)?;
    describe(&store, &rooms, &find(&store, &name).await?, Some(&player.id)).await
}

pub(in crate::http) async fn amend(
    State(store): State<Store>,
    State(rooms): State<Arc<Rooms>>,
    State(policy): State<Arc<Policy>>,
    Extension(client): Extension<Client>,
    Caller(player): Caller,
    Segment(name): Segment,
    JsonBody(change): JsonBody<Amendment>,
) -> Result<Json<NamedRoomReply>, ApiError> {
    let room = find_own(&store, &name, &player).await?;
    change.check_words(&policy, &player.id).map_err(refused)?;
    rooms.named.amend(&room, change, Network::of(client.address)).await.map_err(refused)?;
    describe(&store, &rooms, &find(&store, &name).await?, Some(&player.id)).await
}

pub(in crate::http) async fn delete(
    State(store): State<Store>,
    State(rooms): State<Arc<Rooms>>,
    Caller(player): Caller,
    Segment(name): Segment,
) -> Result<StatusCode, ApiError> {
    rooms.named.delete(&find_own(&store, &name, &player).await?).await?;
    Ok(StatusCode::NO_CONTENT)
}

pub(super) async fn find(store: &Store, name: &str) -> Result<NamedRoom, ApiError> {
    store.named_room(name).await?.ok_or_else(no_such_room)
}

async fn find_own(store: &Store, name: &str, player: &Player) -> Result<NamedRoom, ApiError> {
    Some(find(store, name).await?).filter(|room| room.owner == player.id).ok_or_else(|| {
        ApiError::new(StatusCode::FORBIDDEN, "not_allowed", "Only the room's owner can do that.")
    })
}

async fn describe(
    store: &Store,
    rooms: &Rooms,
    room: &NamedRoom,
    asker: Option<&PlayerId>,
) -> Result<Json<NamedRoomReply>, ApiError> {
    let mut hosts = store.room_people(&room.id).await?;
    let owner = hosts.iter().position(|person| person.player == room.owner).ok_or_else(no_such_room)?;
    Ok(Json(NamedRoomReply {
        summary: summary(room, asker),
        code: rooms.named.code_of(room).await?,
        owner: hosts.remove(owner),
        hosts,
        tables: store.room_tables(&room.id, now_ms()).await?,
    }))
}

fn summary(room: &NamedRoom, asker: Option<&PlayerId>) -> RoomSummary {
    RoomSummary {
        name: room.name.clone(),
        description: room.description.clone(),
        locked: room.password_hash.is_some(),
        owned: asker == Some(&room.owner),
        may_host: asker.is_some_and(|asker| room.may_host(asker)),
    }
}

fn no_such_room() -> ApiError {
    ApiError::new(StatusCode::NOT_FOUND, "no_such_room", "There is no room of that name.")
}

/// With the code that a socket would get.
fn refused(refused: Refused) -> ApiError {
    let (status, code) = match refused.refusal.code {
        ErrorCode::RateLimited => {
            return ApiError::rate_limited(std::time::Duration::from_secs(
                refused.retry_after.unwrap_or(1) - 1,
            ));
        }
        ErrorCode::ListedWord | ErrorCode::Silenced => return refused.into(),
        ErrorCode::BadName => (StatusCode::BAD_REQUEST, "bad_name"),
        ErrorCode::BadSettings => (StatusCode::BAD_REQUEST, "bad_settings"),
        ErrorCode::SignedOut => (StatusCode::UNAUTHORIZED, "signed_out"),
        ErrorCode::RoomNeedsAccount => (StatusCode::FORBIDDEN, "room_needs_account"),
        ErrorCode::RoomNameTaken => (StatusCode::CONFLICT, "room_name_taken"),
        ErrorCode::TooManyNamedRooms => (StatusCode::CONFLICT, "too_many_named_rooms"),
        _ => (StatusCode::SERVICE_UNAVAILABLE, "store_unavailable"),
    };
    ApiError::new(status, code, refused.refusal.message)
}
