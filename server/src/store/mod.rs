//! Everything that outlives the process. SQL appears only in this module, and each statement runs on both
//! SQLite and PostgreSQL.

mod accounts;
mod calendar;
mod copy;
mod database;
mod error;
mod games;
mod ids;
mod meetings;
mod moderation;
mod nodes;
mod notices;
mod open;
mod outage;
mod players;
mod profiles;
mod ratings;
mod recorder;
mod replays;
mod retention;
#[cfg(test)]
mod scale;
mod schema;
mod standings;
mod tables;
mod tickets;

use std::sync::Arc;

pub use accounts::Credentials;
pub use calendar::{Day, Period, now_ms};
pub use error::{OpenError, StoreError};
pub use games::{GameRecord, Outcome, PlayerResult};
pub use ids::{GameId, PlayerId, Token};
pub use nodes::{NODE_TIMEOUT, Node};
pub use notices::{Notice, NoticeKind, NoticeReader};
pub use open::Location;
pub use players::Player;
pub use profiles::{Best, HeadToHead, PastGame, PastResult, Profile, RatingPoint};
pub use recorder::{Progress, Recorder};
pub use replays::StoredReplay;
pub use retention::Swept;
pub use tables::{LadderRow, Page, ScoreRow, Table};
pub use tickets::{Seeker, TicketId};

/// A handle to the database. Clones share their connections.
#[derive(Clone)]
pub struct Store {
    db: Arc<database::Database>,
    unsaved_guests: Arc<outage::UnsavedGuests>,
    recent_tokens: Arc<outage::RecentTokens>,
}

impl Store {
    /// Whether the database answers, and holds every guest who was let in.
    pub async fn is_healthy(&self) -> bool {
        let probe = async {
            sqlx::query("SELECT id FROM players LIMIT 1").fetch_optional(self.db.reader()).await?;
            Ok(())
        };
        database::observed("health", probe).await.is_ok() && self.unsaved_guests.is_empty()
    }

    /// Closes every connection, which folds SQLite's write-ahead log into its main file.
    pub async fn close(&self) {
        self.db.close().await;
    }
}
