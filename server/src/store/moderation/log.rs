//! The log of what moderators have done.

use serde::Serialize;
use serde_json::Value;
use sqlx::{AssertSqlSafe, Row, any::AnyRow};

use super::NamedPlayer;
use crate::store::{
    PlayerId, Store, StoreError,
    db::{observed, unreadable},
    ids::random_id,
    now_ms,
};

const PAGE: i64 = 50;

pub(crate) struct NewLogEntry<'a> {
    /// `None` for the command line.
    pub(crate) moderator: Option<&'a PlayerId>,
    pub(crate) action: &'a str,
    pub(crate) player: Option<&'a PlayerId>,
    pub(crate) detail: &'a Value,
    pub(crate) reason: &'a str,
    pub(crate) is_undo: bool,
    /// Earlier entries on the same subject can no longer be undone.
    pub(crate) subject: &'a str,
    pub(crate) undo: Option<String>,
}

#[derive(Debug, Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct LogEntry {
    id: String,
    at: i64,
    command_line: bool,
    /// Null for the command line, and once the account is deleted.
    moderator: Option<NamedPlayer>,
    action: String,
    player: Option<NamedPlayer>,
    #[cfg_attr(test, ts(type = "Record<string, any>"))]
    detail: Value,
    reason: String,
    is_undo: bool,
    can_undo: bool,
}

impl LogEntry {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        Ok(Self {
            id: row.try_get("id")?,
            at: row.try_get("done_at")?,
            command_line: row.try_get::<i64, _>("command_line")? != 0,
            moderator: NamedPlayer::in_row(row, "moderator")?,
            action: row.try_get("action")?,
            player: NamedPlayer::in_row(row, "player")?,
            detail: serde_json::from_str(&row.try_get::<String, _>("detail")?).map_err(unreadable)?,
            reason: row.try_get("reason")?,
            is_undo: row.try_get::<i64, _>("is_undo")? != 0,
            can_undo: row.try_get::<Option<String>, _>("undo")?.is_some(),
        })
    }
}

impl Store {
    /// Returns the entry's id.
    pub(crate) async fn log_action(&self, entry: NewLogEntry<'_>) -> Result<String, StoreError> {
        observed("log_action", async {
            let (id, mut tx) = (random_id(), self.db.write().await?);
            // Times are unique, so that they give the order and can mark where a page ends.
            self.db.lock(&mut tx, "the moderation log").await?;
            let latest = sqlx::query_scalar("SELECT COALESCE(MAX(done_at), 0) FROM moderation_log");
            let latest: i64 = latest.fetch_one(&mut *tx).await?;
            let outdate = sqlx::query("UPDATE moderation_log SET undo = NULL WHERE subject = $1");
            outdate.bind(entry.subject).execute(&mut *tx).await?;
            sqlx::query(
                "INSERT INTO moderation_log VALUES ($1, $2, $3, (SELECT id FROM players WHERE id = $4), $5,
                    (SELECT id FROM players WHERE id = $6), $7, $8, $9, $10, $11)",
            )
            .bind(id.clone())
            .bind(now_ms().max(latest + 1))
            .bind(i64::from(entry.moderator.is_none()))
            .bind(entry.moderator.map_or("", PlayerId::as_str))
            .bind(entry.action)
            .bind(entry.player.map_or("", PlayerId::as_str))
            .bind(entry.detail.to_string())
            .bind(entry.reason)
            .bind(i64::from(entry.is_undo))
            .bind(entry.subject)
            .bind(entry.undo)
            .execute(&mut *tx)
            .await?;
            tx.commit().await?;
            Ok(id)
        })
        .await
    }

    /// A page of it, newest first.
    pub(crate) async fn moderation_log(
        &self,
        player: Option<&PlayerId>,
        before: Option<i64>,
    ) -> Result<Vec<LogEntry>, StoreError> {
        let by_player = if player.is_some() { "player_id = $1" } else { "$1 = ''" };
        let page = sqlx::query(AssertSqlSafe(format!(
            "SELECT l.*, m.name AS moderator_name, p.name AS player_name FROM moderation_log l
                LEFT JOIN players m ON m.id = moderator_id LEFT JOIN players p ON p.id = player_id
             WHERE {by_player} AND done_at < $2 ORDER BY done_at DESC LIMIT {PAGE}"
        )));
        let page = page.bind(player.map_or("", PlayerId::as_str)).bind(before.unwrap_or(i64::MAX));
        observed("moderation_log", async {
            let rows = page.fetch_all(self.db.reader()).await?;
            Ok(rows.iter().map(LogEntry::from_row).collect::<Result<_, _>>()?)
        })
        .await
    }

    /// What would undo an entry, if anything still can.
    pub(crate) async fn undo_of(&self, entry: &str) -> Result<Option<String>, StoreError> {
        let undo = sqlx::query_scalar("SELECT undo FROM moderation_log WHERE id = $1 AND undo IS NOT NULL");
        observed("undo_of", async { Ok(undo.bind(entry).fetch_optional(self.db.reader()).await?) }).await
    }
}
