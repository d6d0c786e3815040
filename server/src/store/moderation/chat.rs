//! The only chat that is stored: the lines attached to a report, and the log if the host has turned it on.

use serde::{Deserialize, Serialize};
use sqlx::{
    Any, AssertSqlSafe, Row,
    any::{AnyArguments, AnyRow},
    query::Query,
};

use crate::store::{PlayerId, Store, StoreError, calendar::MS_PER_DAY, db::observed, now_ms};

const PAGE: i64 = 100;
const EXPIRED_AT_ONCE: i64 = 2000;
/// The values of a line, which `bind_line` gives. The line of a player who has been deleted is passed over.
const LINE: &str = "SELECT $1, $2, $3, id, $5, $6, $7, $8 FROM players WHERE id = $4 ON CONFLICT DO NOTHING";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SpokenLine {
    /// Its code.
    pub(crate) room: String,
    /// The `id` of its `chat` message.
    pub(crate) id: u32,
    pub(crate) player: PlayerId,
    /// At the time.
    pub(crate) name: String,
    pub(crate) text: String,
    pub(crate) to_team: bool,
    /// Microseconds since 1970. No two lines of one server have the same.
    pub(crate) at_micros: i64,
}

impl SpokenLine {
    pub(super) fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        Ok(Self {
            room: row.try_get("room")?,
            id: row.try_get::<i64, _>("line")? as u32,
            player: PlayerId(row.try_get("player_id")?),
            name: row.try_get("name")?,
            text: row.try_get("said")?,
            to_team: row.try_get::<i64, _>("to_team")? != 0,
            at_micros: row.try_get("said_at")?,
        })
    }
}

/// Which lines of the log to read.
#[derive(Deserialize, schemars::JsonSchema)]
pub(crate) struct ChatFilter {
    player: Option<PlayerId>,
    room: Option<stackfeud_shared::protocol::RoomCode>,
    /// An `at_micros`.
    before: Option<i64>,
}

impl Store {
    pub(crate) async fn attach_lines(&self, report: &str, lines: &[SpokenLine]) -> Result<(), StoreError> {
        observed("attach_lines", async {
            let mut tx = self.db.write().await?;
            let exists = sqlx::query("SELECT id FROM reports WHERE id = $1").bind(report);
            if exists.fetch_optional(&mut *tx).await?.is_some() {
                for line in lines {
                    let insert = sqlx::query(AssertSqlSafe(format!("INSERT INTO report_lines {LINE}")));
                    bind_line(insert.bind(report), line).execute(&mut *tx).await?;
                }
            }
            Ok(tx.commit().await?)
        })
        .await
    }

    pub(crate) async fn has_lines(&self, report: &str) -> Result<bool, StoreError> {
        let any = sqlx::query("SELECT line FROM report_lines WHERE report_id = $1 LIMIT 1").bind(report);
        observed("has_lines", async { Ok(any.fetch_optional(self.db.reader()).await?.is_some()) }).await
    }

    /// Each line comes with the days for which it is kept.
    pub(crate) async fn log_chat(&self, lines: &[(SpokenLine, u32)]) -> Result<(), StoreError> {
        observed("log_chat", async {
            let mut tx = self.db.write().await?;
            for (line, days) in lines {
                let ends_at = line.at_micros / 1000 + i64::from(*days) * MS_PER_DAY;
                let insert = sqlx::query(AssertSqlSafe(format!("INSERT INTO chat_log {LINE}")));
                bind_line(insert.bind(ends_at), line).execute(&mut *tx).await?;
            }
            Ok(tx.commit().await?)
        })
        .await
    }

    /// Newest first.
    pub(crate) async fn chat_log(&self, filter: &ChatFilter) -> Result<Vec<SpokenLine>, StoreError> {
        let (player, room) = (filter.player.as_ref().map(PlayerId::as_str), filter.room.as_ref());
        // Spelt out for each case, so that the index on it is used.
        let by_player = if player.is_some() { "player_id = $1" } else { "$1 = ''" };
        let by_room = if room.is_some() { "room = $2" } else { "$2 = ''" };
        let page = sqlx::query(AssertSqlSafe(format!(
            "SELECT * FROM chat_log WHERE {by_player} AND {by_room} AND said_at < $3 AND ends_at > $4
             ORDER BY said_at DESC LIMIT {PAGE}"
        )))
        .bind(player.unwrap_or_default())
        .bind(room.map_or("", |room| room.as_str()))
        .bind(filter.before.unwrap_or(i64::MAX))
        .bind(now_ms());
        observed("chat_log", async {
            let rows = page.fetch_all(self.db.reader()).await?;
            Ok(rows.iter().map(SpokenLine::from_row).collect::<Result<_, _>>()?)
        })
        .await
    }

    /// No line outlives `days`. None is kept for longer than its speaker was told.
    pub(crate) async fn shorten_chat_log(&self, days: u32) -> Result<(), StoreError> {
        let shorten = sqlx::query(
            "UPDATE chat_log SET ends_at = said_at / 1000 + $1 WHERE ends_at > said_at / 1000 + $1",
        );
        let shorten = shorten.bind(i64::from(days) * MS_PER_DAY).execute(self.db.writer());
        observed("shorten_chat_log", async { Ok(shorten.await?) }).await?;
        self.expire_chat_log(now_ms()).await
    }

    pub(super) async fn expire_chat_log(&self, now: i64) -> Result<(), StoreError> {
        let batch = || async {
            let delete = sqlx::query(
                "DELETE FROM chat_log WHERE (said_at, room, line) IN
                    (SELECT said_at, room, line FROM chat_log WHERE ends_at <= $1 LIMIT $2)",
            );
            Ok(delete.bind(now).bind(EXPIRED_AT_ONCE).execute(self.db.writer()).await?.rows_affected())
        };
        while observed("sweep", batch()).await? > 0 {}
        Ok(())
    }
}

fn bind_line<'q>(query: Query<'q, Any, AnyArguments>, line: &SpokenLine) -> Query<'q, Any, AnyArguments> {
    query
        .bind(line.room.clone())
        .bind(i64::from(line.id))
        .bind(line.player.to_string())
        .bind(line.name.clone())
        .bind(line.text.clone())
        .bind(i64::from(line.to_team))
        .bind(line.at_micros)
}
