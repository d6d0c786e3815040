//! `--webhook`: tells a chat program of new records and of tournaments' results.

mod delivery;
mod news;

use std::sync::mpsc::{SyncSender, sync_channel};

pub(crate) use self::news::News;
use crate::config::Config;

/// Posts that can wait while the other end is slow or away. Further news is dropped.
const WAITING: usize = 64;

/// Does nothing on a server without a webhook.
#[derive(Clone, Default)]
pub(crate) struct Webhook {
    waiting: Option<SyncSender<String>>,
    public_url: Option<String>,
}

impl Webhook {
    /// Posts go out on a thread of their own, which ends after the last handle is dropped.
    pub(crate) fn start(config: &Config) -> std::io::Result<Self> {
        let mut webhook = Self { waiting: None, public_url: config.integration.public_url.clone() };
        if let Some(address) = config.integration.webhook.clone() {
            let (waiting, posts) = sync_channel(WAITING);
            std::thread::Builder::new()
                .name("webhook".into())
                .spawn(move || delivery::run(&address, &posts))?;
            webhook.waiting = Some(waiting);
        }
        Ok(webhook)
    }

    /// Never waits.
    pub(crate) fn post(&self, news: &News) {
        let Some(waiting) = &self.waiting else { return };
        if waiting.try_send(news.to_json(self.public_url.as_deref()).to_string()).is_err() {
            delivery::count("dropped");
        }
    }
}
