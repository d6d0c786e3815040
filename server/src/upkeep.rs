//! Work that a server does on a timer. Each function runs until its task is dropped.

use std::{collections::HashSet, sync::Arc, time::Duration};

use stackfeud_shared::protocol::ErrorCode;

use crate::{
    people::Online,
    store::{Recorder, SessionWatch, Store, Swept, now_ms},
    timer::every,
};

const SWEEP_EVERY: Duration = Duration::from_secs(3600);
const NOTICES_EVERY: Duration = Duration::from_millis(500);
const SAVE_GUESTS_EVERY: Duration = Duration::from_secs(1);
const EXPIRE_TOKENS_EVERY: Duration = Duration::from_secs(15);

/// Removes old replays and unused guests.
pub(crate) async fn sweep(store: Store, online: Arc<Online>, replay_days: u32) {
    let mut timer = every(SWEEP_EVERY);
    loop {
        timer.tick().await;
        let sweep = async {
            store.note_online(&online.players(), now_ms()).await?;
            store.sweep(now_ms(), replay_days).await
        };
        match sweep.await {
            Ok(Swept { replays: 0, guests: 0 }) => {}
            Ok(Swept { replays, guests }) => {
                tracing::info!(replays, guests, "removed old replays and unused guests")
            }
            Err(error) => tracing::warn!(%error, "could not remove old replays; trying again in an hour"),
        }
    }
}

/// Saves the guests who arrived while the database was failing, and reports how much else waits for it.
pub(crate) async fn save_waiting_guests(store: Store, recorder: Recorder) {
    let mut timer = every(SAVE_GUESTS_EVERY);
    loop {
        timer.tick().await;
        metrics::gauge!("stackfeud_results_unsaved").set(recorder.backlog() as f64);
        if let Err(error) = store.save_waiting_guests().await {
            tracing::debug!(%error, "new players are still not saved");
        }
    }
}

/// Frees the tokens that the store remembers for players who have gone.
pub(crate) async fn expire_cached_tokens(store: Store, online: Arc<Online>) {
    let mut timer = every(EXPIRE_TOKENS_EVERY);
    loop {
        timer.tick().await;
        store.expire_cached_tokens(&online.players());
    }
}

/// Applies renames, sign-outs and bans to the players who are connected here, whichever process made them.
pub(crate) async fn apply_notices(store: Store, online: Arc<Online>) {
    let mut watch = SessionWatch::new(store.clone());
    let mut timer = every(NOTICES_EVERY);
    loop {
        timer.tick().await;
        // A read that fails is made up for by the next.
        let changes = watch.changes(|| online.sessions()).await.unwrap_or_default();
        let mut told = HashSet::new();
        for (session, player) in changes {
            match player {
                None => online.end_session(&session),
                Some(player) if !told.insert(player.id.clone()) => {}
                Some(player) if player.banned => {
                    online.evict(&player.id, &ErrorCode::Banned.because("You are banned from this server."));
                }
                Some(player) => online.refresh(&player),
            }
        }
    }
}
