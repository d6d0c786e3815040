//! Work that a server does on a timer. Each function runs until its task is dropped.

use std::time::Duration;

use tokio::time::{Interval, MissedTickBehavior};

use crate::store::{Recorder, Store, Swept, now_ms};

const SWEEP_EVERY: Duration = Duration::from_secs(3600);
const CATCH_UP_EVERY: Duration = Duration::from_secs(1);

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

pub(crate) fn every(period: Duration) -> Interval {
    let mut timer = tokio::time::interval(period);
    timer.set_missed_tick_behavior(MissedTickBehavior::Delay);
    timer
}
