//! Saves finished games in the background, and keeps trying while the database fails.

use std::{sync::Arc, time::Duration};

use tokio::sync::{Mutex, Semaphore, mpsc};
use tokio_util::task::TaskTracker;

use super::{GameRecord, Outcome, Particulars};
use crate::store::{Store, replays};

/// Memory for results that wait for the database, in KiB: about 25,000 two-minute duels.
const BACKLOG_KIB: u32 = 512 * 1024;
const RETRY_AFTER: Duration = Duration::from_millis(500);

/// News about a submitted game. `Delayed` comes at most once, and is followed by `Saved`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Progress {
    /// On disk, with an outcome for each seat.
    Saved(Vec<Outcome>),
    /// The first attempt failed; the game waits in memory.
    Delayed,
    /// The first attempt failed and the backlog is full.
    Lost,
}

#[derive(Clone)]
pub struct Recorder(Arc<Shared>);

struct Shared {
    store: Store,
    tasks: TaskTracker,
    backlog_kib: Semaphore,
    delayed: TaskTracker,
    /// Delayed games take turns, so that a failing database gets one attempt at a time and a game that
    /// can never be saved holds up no other.
    retry_turn: Mutex<()>,
}

impl Recorder {
    pub fn new(store: Store) -> Self {
        Self::with_backlog(store, BACKLOG_KIB)
    }

    pub fn with_backlog(store: Store, kib: u32) -> Self {
        Self(Arc::new(Shared {
            store,
            tasks: TaskTracker::new(),
            backlog_kib: Semaphore::new(kib as usize),
            delayed: TaskTracker::new(),
            retry_turn: Mutex::new(()),
        }))
    }

    /// Returns at once. The game is saved whether or not the receiver is kept.
    pub fn submit(&self, mut record: GameRecord) -> mpsc::Receiver<Progress> {
        let json = std::mem::take(&mut record.replay);
        let particulars = Particulars::plain(&record);
        self.submit_in_full(record, particulars, || json)
    }

    /// As `submit`, with what a record has no field for. The replay comes from `encode`, which runs off the
    /// async threads, and not from the record.
    pub(crate) fn submit_in_full(
        &self,
        record: GameRecord,
        particulars: Particulars,
        encode: impl FnOnce() -> String + Send + 'static,
    ) -> mpsc::Receiver<Progress> {
        let (progress, receiver) = mpsc::channel(2);
        let shared = Arc::clone(&self.0);
        self.0.tasks.spawn(async move {
            let gzip = replays::compress(encode).await;
            shared.save(record, &particulars, gzip, progress).await;
        });
        receiver
    }

    /// Games that have failed to save and wait for another attempt.
    pub fn backlog(&self) -> usize {
        self.0.delayed.len()
    }

    /// Waits until everything submitted is saved, or `patience` runs out. Returns how many games are not.
    pub async fn flush(&self, patience: Duration) -> usize {
        self.0.tasks.close();
        let _ = tokio::time::timeout(patience, self.0.tasks.wait()).await;
        self.0.tasks.len()
    }
}

impl Shared {
    async fn save(
        &self,
        record: GameRecord,
        particulars: &Particulars,
        gzip: Vec<u8>,
        progress: mpsc::Sender<Progress>,
    ) {
        let report = |step| drop(progress.try_send(step));
        let error = match self.store.record_compressed(&record, particulars, &gzip).await {
            Ok(outcomes) => return report(Progress::Saved(outcomes)),
            Err(error) => error,
        };

        let kib = gzip.len() / 1024 + record.players.len() + 1;
        let Ok(_reserved) = self.backlog_kib.try_acquire_many(kib as u32) else {
            tracing::error!(game = %record.id, %error, "a result is lost: too many wait for the database");
            metrics::counter!("stackfeud_results_lost_total").increment(1);
            return report(Progress::Lost);
        };
        let delayed = self.delayed.token();
        tracing::error!(
            game = %record.id, %error, waiting = self.delayed.len(),
            "cannot save a result; play goes on, and it will be retried. Check the disk and the database"
        );
        report(Progress::Delayed);

        let outcomes = loop {
            let _turn = self.retry_turn.lock().await;
            match self.store.record_compressed(&record, particulars, &gzip).await {
                Ok(outcomes) => break outcomes,
                Err(_) => tokio::time::sleep(RETRY_AFTER).await,
            }
        };
        drop(delayed);
        tracing::info!(game = %record.id, waiting = self.delayed.len(), "saved a delayed result");
        report(Progress::Saved(outcomes));
    }
}
