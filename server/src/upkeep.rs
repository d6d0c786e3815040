//! Work that a server does on a timer. Each function runs until its task is dropped.

use std::{sync::Arc, time::Duration};

use stackfeud_shared::protocol::ErrorCode;
use tokio::time::{Interval, MissedTickBehavior};

use crate::{
    play::Arena,
    store::{NoticeKind, NoticeReader, Recorder, Store, Swept, now_ms},
};

const SWEEP_EVERY: Duration = Duration::from_secs(3600);
const NOTICES_EVERY: Duration = Duration::from_millis(500);
const CATCH_UP_EVERY: Duration = Duration::from_secs(1);
const FORGET_EVERY: Duration = Duration::from_secs(15);

pub(crate) async fn sweep(store: Store, replay_days: u32) {
    let mut timer = every(SWEEP_EVERY);
    loop {
        timer.tick().await;
        match store.sweep(now_ms(), replay_days).await {
            Ok(Swept { replays: 0, guests: 0 }) => {}
            Ok(Swept { replays, guests }) => {
                tracing::info!(replays, guests, "removed old replays and unused guests")
            }
            Err(error) => tracing::warn!(%error, "could not remove old replays; trying again in an hour"),
        }
    }
}

/// Saves the guests who arrived while the database was failing, and reports how much else waits for it.
pub(crate) async fn catch_up(store: Store, recorder: Recorder) {
    let mut timer = every(CATCH_UP_EVERY);
    loop {
        timer.tick().await;
        metrics::gauge!("stackfeud_results_unsaved").set(recorder.backlog() as f64);
        if let Err(error) = store.save_waiting_guests().await {
            tracing::debug!(%error, "new players are still not saved");
        }
    }
}

pub(crate) async fn forget_the_departed(store: Store, arena: Arc<Arena>) {
    let mut timer = every(FORGET_EVERY);
    loop {
        timer.tick().await;
        store.forget_the_departed(&arena.online_players());
    }
}

/// Applies renames, sign-outs and bans to the players who are connected here, whichever process made them.
pub(crate) async fn heed_notices(store: Store, arena: Arc<Arena>) {
    let mut reader = NoticeReader::new(store.clone());
    let mut timer = every(NOTICES_EVERY);
    loop {
        timer.tick().await;
        for notice in reader.unread().await.unwrap_or_default() {
            if notice.kind == NoticeKind::SignedOut {
                // Not the sockets opened since, such as with the token that came with a new password.
                let reason = ErrorCode::SignedOut.because("You have been signed out.");
                arena.evict(&notice.player, notice.posted_at, &reason);
                continue;
            }
            match store.player(&notice.player).await {
                Ok(player) if player.banned => {
                    arena.evict(
                        &player.id,
                        i64::MAX,
                        &ErrorCode::Banned.because("You are banned from this server."),
                    );
                }
                Ok(player) => arena.refresh(&player),
                Err(error) => tracing::debug!(%error, "a changed player could not be read"),
            }
        }
    }
}

pub(crate) fn every(period: Duration) -> Interval {
    let mut timer = tokio::time::interval(period);
    timer.set_missed_tick_behavior(MissedTickBehavior::Delay);
    timer
}
