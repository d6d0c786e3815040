//! Everything that outlives the process. SQL appears only in this module, and each statement runs on both
//! SQLite and PostgreSQL.
//!
//! Each subject imports only those after it: `retention`, `moderation`, `games`, `tournaments`, `rooms`, `players`, `rankings`, `replays`, `cluster`, `db`.

mod calendar;
mod cluster;
mod db;
mod error;
mod games;
mod ids;
mod moderation;
mod players;
mod rankings;
mod replays;
mod retention;
mod rooms;
mod tournaments;

use std::sync::Arc;

use jiff::tz::TimeZone;

pub(crate) use calendar::Calendar;
pub use calendar::{Day, Period, now_ms};
pub(crate) use cluster::PresenceChange;
pub use cluster::{NODE_TIMEOUT, Node, Seeker, TicketId};
pub use db::Location;
pub use error::{OpenError, StoreError};
pub(crate) use games::Particulars;
pub use games::{GameRecord, Outcome, PlayerResult, Progress, Recorder};
pub use ids::{GameId, PlayerId, Token};
pub(crate) use ids::{TournamentId, random_id};
pub(crate) use moderation::{
    About, AddressFacts, ChatFilter, Gatherings, Invitation, LogEntry, NamedPlayer, NewLogEntry, NewReport,
    OrderReader, Purpose, Report, ReportFilter, Restraint, SpokenLine, StoredTerms,
};
pub use players::{
    Best, Credentials, HeadToHead, Notice, NoticeKind, NoticeReader, PastGame, PastResult, Player, Profile,
    RatingPoint,
};
pub(crate) use players::{
    Bookmark, GameDetails, GoalBest, MAX_COLLECTIONS, Merged, ProgressChanges, ProgressEntry, Streak,
};
pub(crate) use players::{OptionsChange, Relation, SessionId, SessionWatch, Social};
pub(crate) use rankings::Comparison;
pub use rankings::{LadderRow, Page, ScoreRow, Table};
pub use replays::StoredReplay;
pub use retention::Swept;
pub(crate) use rooms::{
    Fate, Founding, MAX_ROOMS_OWNED, NamedRoom, NewRoom, RoomEdit, RoomId, RoomPerson, RoomTables, RoomWrite,
};
pub(crate) use tournaments::{
    AwakeTournament, Competitor, Draft, LiveMatch, LiveState, MatchResult, Organiser, SeasonRow,
    StoredTournament, TournamentError, TournamentPlacing, TournamentSummary, WeeklySchedule,
};

/// A handle to the database. Clones share their connections.
#[derive(Clone)]
pub struct Store {
    db: Arc<db::Database>,
    unsaved_guests: Arc<players::UnsavedGuests>,
    recent_tokens: Arc<players::RecentTokens>,
    tournaments: Arc<tournaments::TournamentCache>,
    calendar: Calendar,
}

impl Store {
    /// A handle whose days begin in `zone`. The zone is stored too, for `stackfeud admin`.
    pub(crate) async fn in_time_zone(self, zone: TimeZone) -> Self {
        let calendar = Calendar(zone);
        if let Err(error) = self.db.save_calendar(&calendar).await {
            tracing::warn!(%error, "could not store the time zone; `stackfeud admin` goes by the earlier one");
        }
        Self { calendar, ..self }
    }

    pub(crate) fn calendar(&self) -> &Calendar {
        &self.calendar
    }

    /// Whether the database can be read and written, and holds every guest who was let in.
    pub async fn is_healthy(&self) -> bool {
        let probe = async {
            sqlx::query("SELECT id FROM players LIMIT 1").fetch_optional(self.db.reader()).await?;
            Ok(self.db.check_writing().await?)
        };
        db::observed("health", probe).await.is_ok() && self.unsaved_guests.is_empty()
    }

    /// Closes every connection, which folds SQLite's write-ahead log into its main file.
    pub async fn close(&self) {
        self.db.close().await;
    }
}
