//! Profiles.

use std::collections::BTreeMap;

use axum::{Json, extract::State, http::HeaderMap};
use serde::Serialize;

use super::cookie::{SetCookies, TokenCookie};
use crate::{
    http::{
        error::ApiError,
        extract::{ByProxy, Caller, Segment, Viewer, bearer_token},
    },
    proxy_accounts::stand_in_token,
    store::{
        Best, GameDetails, GameId, GoalBest, Player, PlayerId, Profile, Store, StoreError, TournamentPlacing,
    },
};

#[derive(Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::http) struct Me {
    player: Player,
    moderator: bool,
    bests: Vec<Best>,
    goal_bests: Vec<GoalBest>,
    /// The replays of these bests that are no longer kept.
    expired: Vec<GameId>,
    /// What `welcome` gives as the token, if the site's proxy has signed the caller in.
    proxy_token: Option<String>,
}

#[derive(Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(rename = "Profile"))]
#[schemars(rename = "Profile")]
pub(in crate::http) struct ProfileReply {
    #[serde(flatten)]
    profile: Profile,
    /// In tournaments, the latest first.
    placings: Vec<TournamentPlacing>,
    goal_bests: Vec<GoalBest>,
    /// By the id of each recent game.
    details: BTreeMap<String, GameDetails>,
    /// The replays of the bests that are no longer kept.
    expired: Vec<GameId>,
    /// By the id of each recent game that had team-mates: the team of each of its `players`.
    teams: BTreeMap<String, Vec<i64>>,
}

pub(in crate::http) async fn profile(
    State(store): State<Store>,
    Segment(id): Segment,
    viewer: Viewer,
) -> Result<Json<ProfileReply>, ApiError> {
    let id = PlayerId::parse(&id).ok_or(StoreError::NoSuchPlayer)?;
    let profile = store.profile(&id, viewer.id()).await?;
    let teams = store.teams_in(&profile.recent, &id).await?;
    let placings = store.placings(&id).await?;
    let (goal_bests, details) = (store.goal_bests(&id).await?, store.details_of(&profile.recent, &id).await?);
    let expired = expired(&store, &profile.bests, &goal_bests).await?;
    Ok(Json(ProfileReply { placings, goal_bests, details, expired, teams, profile }))
}

/// The page asks this at each visit and for each new token, so it also renews the cookie.
pub(in crate::http) async fn me(
    State(store): State<Store>,
    Caller(player): Caller,
    ByProxy(by_proxy): ByProxy,
    cookie: TokenCookie,
    headers: HeaderMap,
) -> Result<(Option<SetCookies>, Json<Me>), ApiError> {
    let moderator = player.claimed && store.is_moderator(&player.id).await?;
    let bests = store.bests(&player.id).await?;
    let goal_bests = store.goal_bests(&player.id).await?;
    let expired = expired(&store, &bests, &goal_bests).await?;
    Ok((
        bearer_token(&headers).filter(|_| !by_proxy).map(|token| cookie.remember(&player, token)),
        Json(Me {
            proxy_token: by_proxy.then(|| stand_in_token(&player)),
            player,
            moderator,
            bests,
            goal_bests,
            expired,
        }),
    ))
}

async fn expired(store: &Store, bests: &[Best], goal_bests: &[GoalBest]) -> Result<Vec<GameId>, StoreError> {
    let all = bests.iter().chain(goal_bests.iter().map(|goal_best| &goal_best.best));
    store.expired_replays(&Vec::from_iter(all.map(|best| &best.row.replay))).await
}
