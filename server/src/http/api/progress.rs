//! An account's settings and progress, which its devices share.

use std::sync::Arc;

use axum::{
    Json,
    extract::State,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::{
    http::{
        error::ApiError,
        extract::{Caller, JsonBody, Params},
    },
    limits::Rates,
    store::{MAX_COLLECTIONS, Merged, PlayerId, ProgressChanges, ProgressEntry, Store, StoreError},
};

const MAX_SETTINGS_BYTES: usize = 64 * 1024;
const MAX_UPLOAD_BYTES: usize = 128 * 1024;
const MAX_UPLOAD_ENTRIES: usize = 100;
const MAX_NAME_BYTES: usize = 64;
const MAX_VALUE_BYTES: usize = 512;
/// Browsers count exactly only to 2^53, and must be able to go on from here.
const LATEST_TIME: i64 = 1 << 52;

#[derive(Deserialize, schemars::JsonSchema)]
pub(in crate::http) struct Since {
    #[serde(default)]
    since: i64,
}

#[derive(Deserialize, schemars::JsonSchema)]
pub(in crate::http) struct Upload {
    entries: Vec<ProgressEntry>,
}

pub(in crate::http) async fn settings(
    State(store): State<Store>,
    caller: Caller,
) -> Result<Response, ApiError> {
    let file = store.account_settings(&account(caller)?).await?;
    Ok(json_text(file.unwrap_or_else(|| "{}".into())))
}

/// The browser checks each value when it reads the file, so a later page can add settings by itself.
pub(in crate::http) async fn save_settings(
    State(store): State<Store>,
    State(rates): State<Arc<Rates>>,
    caller: Caller,
    JsonBody(file): JsonBody<Map<String, Value>, MAX_SETTINGS_BYTES>,
) -> Result<Response, ApiError> {
    let id = account(caller)?;
    // A request that lost its body must not wipe the settings.
    if file.is_empty() {
        return Err(ApiError::bad_request("The body must be a settings file, and it is empty."));
    }
    rates.account_saves.charge(id.clone())?;
    let file = Value::Object(file).to_string();
    store.save_account_settings(&id, &file).await?;
    Ok(json_text(file))
}

pub(in crate::http) async fn changes(
    State(store): State<Store>,
    caller: Caller,
    Params(Since { since }): Params<Since>,
) -> Result<Json<ProgressChanges>, ApiError> {
    Ok(Json(store.progress_since(&account(caller)?, since).await?))
}

pub(in crate::http) async fn upload(
    State(store): State<Store>,
    State(rates): State<Arc<Rates>>,
    caller: Caller,
    JsonBody(Upload { entries }): JsonBody<Upload, MAX_UPLOAD_BYTES>,
) -> Result<StatusCode, ApiError> {
    let id = account(caller)?;
    if entries.len() > MAX_UPLOAD_ENTRIES {
        return Err(ApiError::bad_request(format!("entries: at most {MAX_UPLOAD_ENTRIES} at a time.")));
    }
    for (index, entry) in entries.iter().enumerate() {
        check(entry).map_err(|fault| ApiError::bad_request(format!("entries[{index}].{fault}.")))?;
    }
    rates.account_saves.charge(id.clone())?;
    match store.merge_progress(&id, &entries).await? {
        Merged::Done => Ok(StatusCode::NO_CONTENT),
        Merged::TooManyCollections => {
            Err(ApiError::bad_request(format!("An account has at most {MAX_COLLECTIONS} collections.")))
        }
    }
}

fn account(Caller(player): Caller) -> Result<PlayerId, StoreError> {
    if player.claimed { Ok(player.id) } else { Err(StoreError::NotClaimed) }
}

fn check(entry: &ProgressEntry) -> Result<(), String> {
    for (field, name) in [("collection", &entry.collection), ("key", &entry.key)] {
        let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.:-".contains(&byte));
        if !is_plain || !(1..=MAX_NAME_BYTES).contains(&name.len()) {
            return Err(format!("{field}: must be 1 to {MAX_NAME_BYTES} of the letters, digits and _.:-"));
        }
    }
    if entry.value.to_string().len() > MAX_VALUE_BYTES {
        return Err(format!("value: must be at most {MAX_VALUE_BYTES} bytes of JSON"));
    }
    if !(0..=LATEST_TIME).contains(&entry.at) {
        return Err(format!("at: must be from 0 to {LATEST_TIME}"));
    }
    Ok(())
}

fn json_text(text: String) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], text).into_response()
}
