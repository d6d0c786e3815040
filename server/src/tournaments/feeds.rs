//! Each tournament's page, made once for all who ask. However many follow it, the store is read a few times a second.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use sha2::{Digest, Sha256};
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep};

use super::view::View;
use crate::gzip;
use crate::recent::Recent;
use crate::store::{Store, StoredTournament, TournamentError, TournamentId};

/// How long a follower waits for news before it must ask again. Proxies allow a minute.
const PATIENCE: Duration = Duration::from_secs(25);
/// What one follower is sent in a second at most, unless that would leave it further behind than the slowest pace.
const BYTES_A_SECOND: u64 = 8000;
const FASTEST_PACE: Duration = Duration::from_millis(300);
const SLOWEST_PACE: Duration = Duration::from_secs(8);

pub(crate) struct Feeds {
    store: Store,
    feeds: Recent<TournamentId, Arc<Mutex<Option<Reading>>>>,
}

/// The answer to `GET /api/v1/tournaments/<id>`.
pub(crate) struct Page {
    /// The same on every node for the same page.
    tag: String,
    pub(crate) json: Bytes,
    pub(crate) gzip: Bytes,
}

struct Reading {
    /// It has all that was stored before this.
    as_of: Instant,
    stored: StoredTournament,
    page: Arc<Page>,
}

impl Page {
    fn of(id: &TournamentId, stored: &StoredTournament) -> Page {
        let mut view = View::abridged(id, stored);
        let encode = |view: &View| serde_json::to_vec(view).unwrap_or_default();
        view.tag = Sha256::digest(encode(&view))[..8].iter().map(|byte| format!("{byte:02x}")).collect();
        let json = encode(&view);
        Page { tag: view.tag, gzip: gzip::compress(&json).into(), json: json.into() }
    }

    fn pace(&self) -> Duration {
        Duration::from_millis(self.gzip.len() as u64 * 1000 / BYTES_A_SECOND)
            .clamp(FASTEST_PACE, SLOWEST_PACE)
    }
}

impl Feeds {
    pub(crate) fn new(store: Store) -> Feeds {
        Feeds { store, feeds: Recent::default() }
    }

    /// With all that has been stored until now.
    pub(crate) async fn current(&self, id: &TournamentId) -> Result<Arc<Page>, TournamentError> {
        self.page(id, Duration::ZERO).await
    }

    /// How long a follower waits between two pages.
    pub(crate) async fn pace(&self, id: &TournamentId) -> Result<Duration, TournamentError> {
        Ok(self.page(id, Duration::MAX).await?.pace())
    }

    /// The first page that is not the one with this `tag`, or `None` if there is none for a while.
    pub(crate) async fn after(
        &self,
        id: &TournamentId,
        tag: &str,
        pace: Duration,
    ) -> Result<Option<Arc<Page>>, TournamentError> {
        let began = Instant::now();
        while began.elapsed() + pace < PATIENCE {
            sleep(pace).await;
            let page = self.page(id, pace / 2).await?;
            if page.tag != tag {
                return Ok(Some(page));
            }
        }
        Ok(None)
    }

    /// While the database fails, the last page stands.
    async fn page(&self, id: &TournamentId, max_age: Duration) -> Result<Arc<Page>, TournamentError> {
        let asked = Instant::now();
        let feed = match self.feeds.get(id) {
            Some(feed) => feed,
            None => {
                // Or ids that were made up would push out those that are followed.
                self.store.tournament(id).await?.ok_or(TournamentError::NotFound)?;
                self.feeds.update(id, Option::unwrap_or_default)
            }
        };
        let mut last = feed.lock().await;
        if let Some(last) =
            last.as_ref().filter(|last| asked.saturating_duration_since(last.as_of) <= max_age)
        {
            return Ok(Arc::clone(&last.page));
        }
        let as_of = Instant::now();
        match (self.store.tournament(id).await, last.as_mut()) {
            (Ok(None), _) => {
                self.feeds.remove(id);
                Err(TournamentError::NotFound)
            }
            (Ok(Some(stored)), Some(last)) if stored.looks_like(&last.stored) => {
                last.as_of = as_of;
                Ok(Arc::clone(&last.page))
            }
            (Ok(Some(stored)), _) => {
                let id = id.clone();
                let draw = move || Reading { as_of, page: Arc::new(Page::of(&id, &stored)), stored };
                let reading = tokio::task::spawn_blocking(draw).await.expect("making a page does not panic");
                Ok(Arc::clone(&last.insert(reading).page))
            }
            (Err(_), Some(last)) => {
                last.as_of = Instant::now();
                Ok(Arc::clone(&last.page))
            }
            (Err(error), None) => Err(error.into()),
        }
    }
}
