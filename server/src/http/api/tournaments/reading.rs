//! Lists of tournaments, and following one.

use axum::{
    Extension, Json,
    extract::State,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};
use serde::{Deserialize, Serialize};
use stackfeud_tournament::Refusal;

use super::desk::read_id;
use crate::{
    http::{
        error::ApiError,
        extract::{Params, Segment, Viewer, accepts_gzip},
        forwarded::Client,
        site::Site,
    },
    limits::Network,
    store::{Store, TournamentError, TournamentSummary, now_ms},
    tournaments::{MatchView, View},
};

/// The server's clock, which a page that is shared by all cannot carry.
const TIME_HEADER: &str = "stackfeud-time";

#[derive(Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::http) struct TournamentList {
    /// The public ones.
    tournaments: Vec<TournamentSummary>,
    /// Those that the caller organises or has entered.
    mine: Vec<TournamentSummary>,
}

#[derive(Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::http) struct TournamentMatches {
    matches: Vec<MatchView>,
}

#[derive(Deserialize, schemars::JsonSchema)]
pub(in crate::http) struct Following {
    after: Option<String>,
}

#[derive(Deserialize, schemars::JsonSchema)]
pub(in crate::http) struct Whose {
    player: String,
}

pub(in crate::http) async fn list(
    State(store): State<Store>,
    viewer: Viewer,
) -> Result<Json<TournamentList>, ApiError> {
    let mine = match viewer.id() {
        Some(player) => store.tournaments_of(player).await?,
        None => Vec::new(),
    };
    Ok(Json(TournamentList { tournaments: store.public_tournaments().await?, mine }))
}

pub(in crate::http) async fn show(
    State(site): State<Site>,
    Extension(client): Extension<Client>,
    Segment(id): Segment,
    Params(following): Params<Following>,
    request: HeaderMap,
) -> Result<Response, ApiError> {
    let id = read_id(&id)?;
    let page = match following.after {
        None => Some(site.feeds.current(&id).await?),
        Some(tag) => {
            let pace = site.feeds.pace(&id).await?;
            // A whole school may follow from one address. The pace limits them instead.
            site.rates.api_requests.refund(&Network::of(client.address));
            site.feeds.after(&id, &tag, pace).await?
        }
    };
    let (time, json) = ([(TIME_HEADER, now_ms())], [(header::CONTENT_TYPE, "application/json")]);
    Ok(match page {
        None => (StatusCode::NO_CONTENT, time).into_response(),
        Some(page) if accepts_gzip(&request) => {
            (time, json, [(header::CONTENT_ENCODING, "gzip")], page.gzip.clone()).into_response()
        }
        Some(page) => (time, json, page.json.clone()).into_response(),
    })
}

pub(in crate::http) async fn matches(
    State(store): State<Store>,
    Segment(id): Segment,
    Params(whose): Params<Whose>,
) -> Result<Json<TournamentMatches>, ApiError> {
    let stored = store.tournament(&read_id(&id)?).await?.ok_or(TournamentError::NotFound)?;
    let entrant = stored.people.find(&whose.player).ok_or(Refusal::NoSuchEntrant)?;
    Ok(Json(TournamentMatches { matches: View::matches_of(&stored, entrant) }))
}
