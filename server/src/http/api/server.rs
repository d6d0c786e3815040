//! What this server is, and its public rooms.

use std::sync::Arc;

use axum::{Json, extract::State};
use serde::Serialize;
use stackfeud_shared::protocol::{AllSettings, RoomListing};

use crate::{
    access::ServerPassword,
    config::Config,
    http::assets::Assets,
    policy::{Policies, Policy},
    rooms::Rooms,
};

#[derive(Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::http) struct ServerInfo {
    name: String,
    version: &'static str,
    /// A fingerprint of the browser client's files.
    build: String,
    /// Whether the server asks for one.
    password: bool,
    /// 0 when replays are kept for ever.
    replay_days: u32,
    /// What a quick match is played under.
    #[cfg_attr(test, ts(type = "import('./engine.js').AllSettings"))]
    quick_match: AllSettings,
    policies: Policies,
}

#[derive(Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::http) struct PublicRooms {
    #[cfg_attr(test, ts(type = "Array<import('./engine.js').RoomListing>"))]
    rooms: Vec<RoomListing>,
}

pub(in crate::http) async fn info(
    State(config): State<Arc<Config>>,
    State(assets): State<Arc<Assets>>,
    State(password): State<ServerPassword>,
    State(policy): State<Arc<Policy>>,
) -> Json<ServerInfo> {
    Json(ServerInfo {
        name: config.server_name.clone(),
        version: env!("CARGO_PKG_VERSION"),
        build: assets.build().to_owned(),
        password: password.is_set(),
        replay_days: config.replay_days,
        quick_match: config.quick_match_rules,
        policies: policy.policies(),
    })
}

pub(in crate::http) async fn rooms(State(rooms): State<Arc<Rooms>>) -> Json<PublicRooms> {
    Json(PublicRooms { rooms: rooms.public_rooms() })
}
