//! Pages of the high-score tables and the ladder.

use serde::Serialize;
use sqlx::{AnyConnection, AssertSqlSafe, Row, any::AnyRow};
use stackfeud_shared::{Course, Mode};

use super::{
    ratings,
    standings::{self, TableName},
};
use crate::store::{Day, GameId, Period, PlayerId, Store, StoreError, db::observed};

#[derive(Clone, Copy, Debug)]
pub struct Page {
    pub offset: u32,
    pub limit: u32,
}

#[derive(Debug, PartialEq)]
pub struct Table<R> {
    /// Players on all its pages.
    pub total: u32,
    pub rows: Vec<R>,
    /// The viewer's row, on this page or not.
    pub you: Option<R>,
}

#[derive(Clone, Debug, PartialEq, Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ScoreRow {
    pub rank: u32,
    pub player: PlayerId,
    pub name: String,
    pub claimed: bool,
    pub score: i64,
    pub lines: i64,
    pub ms: i64,
    pub finished_at: i64,
    pub replay: GameId,
}

#[derive(Clone, Debug, PartialEq, Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LadderRow {
    pub rank: u32,
    pub player: PlayerId,
    pub name: String,
    pub claimed: bool,
    pub rating: i32,
    pub provisional: bool,
    pub games: u32,
    pub wins: u32,
}

/// What a table shows beside each rank.
pub(in crate::store) trait TableRow: Sized {
    const COLUMNS: &str;
    /// Joined to the standings `s`. `CROSS JOIN` keeps SQLite from starting anywhere else.
    const JOINS: &str;
    fn from_row(rank: u32, row: &AnyRow) -> sqlx::Result<Self>;
}

impl TableRow for ScoreRow {
    const COLUMNS: &str = "p.id, p.name, p.password_hash, r.score, r.lines, r.ms, r.finished_at, r.game_id";
    const JOINS: &str = "CROSS JOIN players p CROSS JOIN results r
        WHERE p.id = s.player_id AND r.game_id = s.game_id AND r.player_id = s.player_id";

    fn from_row(rank: u32, row: &AnyRow) -> sqlx::Result<Self> {
        Ok(Self {
            rank,
            player: PlayerId(row.try_get("id")?),
            name: row.try_get("name")?,
            claimed: row.try_get::<Option<String>, _>("password_hash")?.is_some(),
            score: row.try_get("score")?,
            lines: row.try_get("lines")?,
            ms: row.try_get("ms")?,
            finished_at: row.try_get("finished_at")?,
            replay: GameId(row.try_get("game_id")?),
        })
    }
}

impl TableRow for LadderRow {
    const COLUMNS: &str = "p.*";
    const JOINS: &str = "CROSS JOIN players p WHERE p.id = s.player_id";

    fn from_row(rank: u32, row: &AnyRow) -> sqlx::Result<Self> {
        Ok(Self {
            rank,
            player: PlayerId(row.try_get("id")?),
            name: row.try_get("name")?,
            claimed: row.try_get::<Option<String>, _>("password_hash")?.is_some(),
            rating: ratings::shown(row.try_get("rating")?),
            provisional: ratings::is_provisional(row.try_get("deviation")?),
            games: row.try_get::<i64, _>("rated_games")? as u32,
            wins: row.try_get::<i64, _>("rated_wins")? as u32,
        })
    }
}

impl Store {
    /// A mode's table for all time, or for the week or day that includes `day`.
    pub async fn top_scores(
        &self,
        mode: Mode,
        period: Period,
        day: Day,
        page: Page,
        viewer: Option<&PlayerId>,
    ) -> Result<Table<ScoreRow>, StoreError> {
        self.top_scores_of(mode.into(), period, day, page, viewer).await
    }

    /// As `top_scores`, for any of the mode's goals.
    pub(crate) async fn top_scores_of(
        &self,
        course: Course,
        period: Period,
        day: Day,
        page: Page,
        viewer: Option<&PlayerId>,
    ) -> Result<Table<ScoreRow>, StoreError> {
        observed("top_scores", self.table(TableName::scores(course, period, day), page, viewer)).await
    }

    pub async fn ladder(
        &self,
        page: Page,
        viewer: Option<&PlayerId>,
    ) -> Result<Table<LadderRow>, StoreError> {
        observed("ladder", self.table(TableName::ladder(), page, viewer)).await
    }

    async fn table<R: TableRow>(
        &self,
        table: TableName,
        page: Page,
        viewer: Option<&PlayerId>,
    ) -> Result<Table<R>, StoreError> {
        let mut tx = self.db.snapshot().await?;
        let total = standings::size(&mut tx, &table).await?;
        let rows = page_of(&mut tx, &table, page).await?;
        let you = match viewer {
            Some(viewer) => row_of(&mut tx, &table, viewer).await?,
            None => None,
        };
        tx.commit().await?;
        Ok(Table { total, rows, you })
    }
}

async fn page_of<R: TableRow>(
    conn: &mut AnyConnection,
    table: &TableName,
    page: Page,
) -> sqlx::Result<Vec<R>> {
    let Some((bucket, skip)) = standings::seek(conn, table, page.offset).await? else {
        return Ok(Vec::new());
    };
    // The innermost query skips rows in the index alone; only the rows that are shown are looked up.
    let sql = format!(
        "SELECT {} FROM
            (SELECT player_id FROM standings WHERE chart = $1 AND bucket >= $2
             ORDER BY bucket, sort_key, achieved_at, player_id LIMIT $3 OFFSET $4) AS shown
         CROSS JOIN standings s {} AND s.player_id = shown.player_id AND s.chart = $1
         ORDER BY s.sort_key, s.achieved_at, s.player_id",
        R::COLUMNS,
        R::JOINS
    );
    let rows = sqlx::query(AssertSqlSafe(sql))
        .bind(&table.0)
        .bind(bucket)
        .bind(i64::from(page.limit))
        .bind(skip)
        .fetch_all(conn)
        .await?;
    rows.iter().zip(1..).map(|(row, nth)| R::from_row(page.offset + nth, row)).collect()
}

pub(in crate::store) async fn row_of<R: TableRow>(
    conn: &mut AnyConnection,
    table: &TableName,
    player: &PlayerId,
) -> sqlx::Result<Option<R>> {
    let Some(rank) = standings::rank(conn, table, player).await? else { return Ok(None) };
    let sql =
        format!("SELECT {} FROM standings s {} AND s.player_id = $1 AND s.chart = $2", R::COLUMNS, R::JOINS);
    let row = sqlx::query(AssertSqlSafe(sql)).bind(player.as_str()).bind(&table.0).fetch_one(conn).await?;
    R::from_row(rank, &row).map(Some)
}
