//! Reports by players, and the games that the server itself has marked.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use sqlx::{AssertSqlSafe, Row, any::AnyRow};

use super::{NamedPlayer, chat::SpokenLine};
use crate::store::{
    GameId, PlayerId, Store, StoreError,
    db::{observed, unreadable},
    ids::random_id,
    now_ms,
};

const PAGE: i64 = 50;
/// A program that plays all night should not bury everyone else.
const MAX_OPEN_MARKS: i64 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ReportAbout"))]
#[schemars(rename = "ReportAbout")]
pub(crate) enum About {
    Name,
    Chat,
    Score,
    Other,
}

impl About {
    const ALL: [Self; 4] = [Self::Name, Self::Chat, Self::Score, Self::Other];

    fn as_str(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Chat => "chat",
            Self::Score => "score",
            Self::Other => "other",
        }
    }
}

pub(crate) struct NewReport {
    pub(crate) about: About,
    pub(crate) player: PlayerId,
    pub(crate) reporter: Option<PlayerId>,
    pub(crate) reason: String,
    pub(crate) game: Option<GameId>,
    pub(crate) line: Option<u32>,
    /// Given when the server itself marks a game.
    pub(crate) evidence: Option<Value>,
}

#[derive(Debug, Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Report {
    id: String,
    at: i64,
    about: About,
    player: PlayerId,
    /// When the report was made.
    name: String,
    name_now: String,
    banned: bool,
    /// Null for a game that the server has marked, and once the reporter is deleted.
    reporter: Option<NamedPlayer>,
    reason: String,
    game: Option<ReportedGame>,
    /// The `id` of the line in `chat` that was reported.
    line: Option<i64>,
    /// The server's own copy, oldest first.
    chat: Vec<SpokenLine>,
    #[cfg_attr(test, ts(type = "Array<Evidence> | null"))]
    evidence: Option<Value>,
    resolved: bool,
}

#[derive(Debug, Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ReportedGame {
    replay: String,
    mode: String,
    score: i64,
    lines: i64,
    ms: i64,
    /// It counts for the tables.
    ranked: bool,
}

#[derive(Deserialize, schemars::JsonSchema)]
pub(crate) struct ReportFilter {
    #[serde(default)]
    resolved: bool,
    /// An `at`.
    before: Option<i64>,
}

impl Report {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        let about: String = row.try_get("about")?;
        let game = match row.try_get::<Option<i64>, _>("score")? {
            None => None,
            Some(score) => Some(ReportedGame {
                replay: row.try_get("game_id")?,
                mode: row.try_get("mode")?,
                score,
                lines: row.try_get("lines")?,
                ms: row.try_get("ms")?,
                ranked: row.try_get::<i64, _>("ranked")? != 0,
            }),
        };
        let evidence = row.try_get::<Option<String>, _>("evidence")?;
        Ok(Self {
            id: row.try_get("id")?,
            at: row.try_get("filed_at")?,
            about: About::ALL.into_iter().find(|known| known.as_str() == about).unwrap_or(About::Other),
            player: PlayerId(row.try_get("player_id")?),
            name: row.try_get("name")?,
            name_now: row.try_get("name_now")?,
            banned: row.try_get::<i64, _>("banned")? != 0,
            reporter: NamedPlayer::in_row(row, "reporter")?,
            reason: row.try_get("reason")?,
            game,
            line: row.try_get("line")?,
            chat: Vec::new(),
            evidence: evidence.as_deref().map(serde_json::from_str).transpose().map_err(unreadable)?,
            resolved: row.try_get::<i64, _>("resolved")? != 0,
        })
    }
}

impl Store {
    /// Returns its id, or `None` for a mark on a player who has enough of them open.
    pub(crate) async fn file_report(&self, report: &NewReport) -> Result<Option<String>, StoreError> {
        self.save_waiting_guests().await?;
        observed("file_report", async {
            let (id, mut tx) = (random_id(), self.db.write().await?);
            let player = self.lock_player(&mut tx, &report.player).await?;
            if let Some(game) = &report.game {
                let played = sqlx::query("SELECT seat FROM results WHERE game_id = $1 AND player_id = $2");
                let played = played.bind(game.as_str()).bind(player.id.as_str());
                played.fetch_optional(&mut *tx).await?.ok_or(StoreError::NoSuchGame)?;
            }
            let marks = sqlx::query_scalar(
                "SELECT COUNT(*) FROM reports WHERE player_id = $1 AND evidence IS NOT NULL AND resolved = 0",
            );
            let marks: i64 = marks.bind(player.id.as_str()).fetch_one(&mut *tx).await?;
            if report.evidence.is_some() && marks >= MAX_OPEN_MARKS {
                return Ok(None);
            }
            sqlx::query(
                "INSERT INTO reports VALUES ($1, $2, $3, $4, $5, (SELECT id FROM players WHERE id = $6), $7, $8, $9, $10, 0)",
            )
            .bind(id.clone())
            .bind(now_ms())
            .bind(report.about.as_str())
            .bind(player.id.as_str())
            .bind(player.name.as_str())
            .bind(report.reporter.as_ref().map_or("", PlayerId::as_str))
            .bind(report.reason.as_str())
            .bind(report.game.as_ref().map(GameId::to_string))
            .bind(report.line.map(i64::from))
            .bind(report.evidence.as_ref().map(Value::to_string))
            .execute(&mut *tx)
            .await?;
            tx.commit().await?;
            Ok(Some(id))
        })
        .await
    }

    /// A page of the games that the server has `marked`, or else of players' reports. Newest first.
    pub(crate) async fn reports(
        &self,
        marked: bool,
        filter: &ReportFilter,
    ) -> Result<Vec<Report>, StoreError> {
        let kind = if marked { "NOT NULL" } else { "NULL" };
        let page = sqlx::query(AssertSqlSafe(format!(
            "SELECT r.*, p.name AS name_now, p.banned, q.name AS reporter_name, g.mode, s.score, s.lines, s.ms, s.ranked
             FROM reports r JOIN players p ON p.id = r.player_id LEFT JOIN players q ON q.id = r.reporter_id
                LEFT JOIN games g ON g.id = r.game_id
                LEFT JOIN results s ON s.game_id = r.game_id
                    AND s.seat = (SELECT MIN(seat) FROM results WHERE game_id = r.game_id AND player_id = r.player_id)
             WHERE r.resolved = $1 AND r.filed_at < $2 AND r.evidence IS {kind} ORDER BY r.filed_at DESC LIMIT {PAGE}"
        )));
        let page = page.bind(i64::from(filter.resolved)).bind(filter.before.unwrap_or(i64::MAX));
        observed("reports", async {
            let rows = page.fetch_all(self.db.reader()).await?;
            let mut reports = rows.iter().map(Report::from_row).collect::<Result<Vec<_>, _>>()?;
            for report in reports.iter_mut().filter(|_| !marked) {
                let lines = sqlx::query("SELECT * FROM report_lines WHERE report_id = $1 ORDER BY said_at");
                let lines = lines.bind(report.id.clone()).fetch_all(self.db.reader()).await?;
                report.chat = lines.iter().map(SpokenLine::from_row).collect::<Result<_, _>>()?;
            }
            Ok(reports)
        })
        .await
    }

    /// Players' reports, and marked games.
    pub(crate) async fn count_open_reports(&self) -> Result<(i64, i64), StoreError> {
        let count = sqlx::query_as(
            "SELECT COUNT(*) - COUNT(evidence), COUNT(evidence) FROM reports WHERE resolved = 0",
        );
        observed("reports", async { Ok(count.fetch_one(self.db.reader()).await?) }).await
    }

    /// Whom a report is about.
    pub(crate) async fn reported_player(&self, report: &str) -> Result<Option<PlayerId>, StoreError> {
        let player = sqlx::query_scalar("SELECT player_id FROM reports WHERE id = $1").bind(report);
        observed("reports", async { Ok(player.fetch_optional(self.db.reader()).await?.map(PlayerId)) }).await
    }

    pub(crate) async fn resolve_report(&self, report: &str, resolved: bool) -> Result<(), StoreError> {
        let update = sqlx::query("UPDATE reports SET resolved = $1 WHERE id = $2");
        let update = update.bind(i64::from(resolved)).bind(report).execute(self.db.writer());
        observed("resolve_report", async { Ok(update.await.map(drop)?) }).await
    }
}
