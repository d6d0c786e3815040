//! Keeps the nodes of a site in step about people: each publishes what has changed on it, reads what has changed
//! on the others, and sends and reads letters.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::elsewhere::{Elsewhere, Entry};
use super::site::{People, encode};
use crate::lock::lock;
use crate::store::{NODE_TIMEOUT, Node, StoreError};
use crate::timer::every;

const EXCHANGE_EVERY: Duration = Duration::from_millis(250);
/// Rows in one transaction. The rest wait for the next.
const CHANGES_AT_ONCE: usize = 500;

/// This node's rows as they stand in the database.
struct Published {
    /// `None` where a write failed, and may or may not have happened.
    entries: HashMap<String, Option<Entry>>,
    began: Instant,
    version: i64,
}

impl People {
    /// Runs until the future is dropped.
    pub(crate) async fn exchange_with_other_nodes(self: Arc<Self>, node: Node) {
        let mut timer = every(EXCHANGE_EVERY);
        let mut published = Published { entries: HashMap::new(), began: Instant::now(), version: 0 };
        let mut last_read = Instant::now();
        loop {
            timer.tick().await;
            // What the others said then is no longer true, and the rows of those who have gone may be gone too.
            if last_read.elapsed() > NODE_TIMEOUT {
                *lock(&self.elsewhere) = Elsewhere::default();
            }
            let exchange = async {
                self.read_presence(&node).await?;
                last_read = Instant::now();
                self.publish_presence(&node, &mut published).await?;
                self.exchange_letters(&node).await
            };
            if let Err(error) = exchange.await {
                tracing::debug!(%error, "news of people on other nodes waits");
            }
        }
    }

    async fn publish_presence(&self, node: &Node, published: &mut Published) -> Result<(), StoreError> {
        let mut now = Entry::all(self.presence_here());
        let before = &mut published.entries;
        let changed = now
            .iter()
            .filter(|&(subject, entry)| before.get(subject).and_then(Option::as_ref) != Some(entry));
        let gone = before.keys().filter(|subject| !now.contains_key(*subject));
        let changes: Vec<_> = (gone.map(|subject| (subject.clone(), None)))
            .chain(changed.map(|(subject, entry)| (subject.clone(), Some(encode(entry)))))
            .take(CHANGES_AT_ONCE)
            .collect();
        if changes.is_empty() {
            return Ok(());
        }
        before.extend(changes.iter().map(|(subject, _)| (subject.clone(), None)));
        published.version = (published.version + 1).max(published.began.elapsed().as_millis() as i64);
        self.store.publish_presence(node, published.version, &changes).await?;
        for (subject, _) in changes {
            match now.remove(&subject) {
                Some(entry) => before.insert(subject, Some(entry)),
                None => before.remove(&subject),
            };
        }
        Ok(())
    }

    async fn read_presence(&self, node: &Node) -> Result<(), StoreError> {
        let living = self.store.other_nodes(node).await?;
        let versions = lock(&self.elsewhere).keep_only(living);
        for (name, version) in versions {
            let (changes, version) = self.store.presence_since(&name, version).await?;
            lock(&self.elsewhere).apply(&name, changes, version);
        }
        Ok(())
    }

    /// Letters that fail to go are not sent again: they may have arrived.
    async fn exchange_letters(&self, node: &Node) -> Result<(), StoreError> {
        for body in self.store.take_letters(node).await? {
            // During an upgrade, a newer node may write letters that this one cannot read.
            let letters: Vec<serde_json::Value> = serde_json::from_str(&body).unwrap_or_default();
            letters.into_iter().flat_map(serde_json::from_value).for_each(|letter| self.read(letter));
        }
        let unsent =
            self.outbox.as_ref().map(|outbox| std::mem::take(&mut *lock(outbox))).unwrap_or_default();
        if unsent.is_empty() { Ok(()) } else { self.store.send_letter(node, &encode(&unsent)).await }
    }
}
