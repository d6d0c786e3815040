//! Recording a finished game: its results, replay, table entries and rating changes commit together, once.

mod daily;
mod dodges;
mod recorder;

use std::collections::{BTreeMap, BTreeSet};

use sqlx::AnyConnection;
use stackfeud_shared::{Course, Mode, protocol::RatingChange};

pub use self::recorder::{Progress, Recorder};
use super::{
    Day, GameId, MatchResult, Period, PlayerId, Store, StoreError,
    db::observed,
    players::Player,
    rankings::{
        ratings,
        standings::{self, Changes, Entry, TableName},
    },
    replays,
};

#[derive(Clone, Debug)]
pub struct GameRecord {
    pub id: GameId,
    pub mode: Mode,
    /// Milliseconds since 1970.
    pub finished_at: i64,
    /// For a daily game, the day whose seed it used.
    pub daily: Option<Day>,
    /// Honoured only between two sides of one player each, neither of them a bot.
    pub rated: bool,
    /// The replay file's JSON.
    pub replay: String,
    /// In seat order.
    pub players: Vec<PlayerResult>,
}

#[derive(Clone, Debug)]
pub struct PlayerResult {
    /// `None` for a built-in bot.
    pub player: Option<PlayerId>,
    pub name: String,
    pub bot: bool,
    /// From 1; equal places are a draw.
    pub place: u32,
    pub score: u32,
    pub lines: u32,
    pub ms: u32,
    /// Whether the result may enter the mode's tables. Those of bots and banned players never do.
    pub ranked: bool,
}

/// What a recorded game meant for one of its players.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// The player's rank, by their best game, in the mode's all-time table (for a daily game, the day's).
    pub rank: Option<u32>,
    /// Whether this game became that best.
    pub personal_best: bool,
    pub rating: Option<RatingChange>,
}

/// What is stored of a game beside its `GameRecord`.
pub(crate) struct Particulars {
    /// The record's mode, with the goal.
    pub(crate) course: Course,
    /// By seat. Seats with the same number played together; a seat past the end played for itself.
    pub(crate) sides: Vec<u8>,
    /// By seat, or empty.
    pub(crate) pieces: Vec<u32>,
    /// What the game means for a tournament.
    pub(crate) match_result: Option<MatchResult>,
}

impl Particulars {
    fn plain(record: &GameRecord) -> Particulars {
        Particulars { course: record.mode.into(), sides: Vec::new(), pieces: Vec::new(), match_result: None }
    }
}

impl GameRecord {
    fn main_period(&self) -> Period {
        if self.daily.is_some() { Period::Today } else { Period::All }
    }
}

impl Store {
    /// Records a game in which each seat played for itself. Returns an outcome for each seat. Recording the same
    /// game id again changes nothing.
    pub async fn record_game(&self, record: &GameRecord) -> Result<Vec<Outcome>, StoreError> {
        self.record_game_with_sides(record, &[]).await
    }

    /// As `record_game`. `sides` is by seat, and seats with the same number played together; a seat past its end
    /// played for itself.
    #[doc(hidden)]
    pub async fn record_game_with_sides(
        &self,
        record: &GameRecord,
        sides: &[u8],
    ) -> Result<Vec<Outcome>, StoreError> {
        let json = record.replay.clone();
        let particulars = Particulars { sides: sides.to_vec(), ..Particulars::plain(record) };
        self.record_compressed(record, &particulars, &replays::compress(|| json).await).await
    }

    /// As `record_game_with_sides`, with the replay already compressed. A tournament advances in the same transaction.
    async fn record_compressed(
        &self,
        record: &GameRecord,
        particulars: &Particulars,
        gzip: &[u8],
    ) -> Result<Vec<Outcome>, StoreError> {
        self.save_waiting_guests().await?;
        observed("record_game", async {
            let day = record.daily.unwrap_or(self.calendar.day_of(record.finished_at));
            let mut tx = self.db.write().await?;
            let players = self.lock_players(&mut tx, record).await?;
            let sides = &particulars.sides;
            let rivals = rivals(record, &players).filter(|_| side_of(0, sides) != side_of(1, sides));
            let inserted = sqlx::query(
                "INSERT INTO games (id, mode, finished_at, day, rated) VALUES ($1, $2, $3, $4, $5)
                 ON CONFLICT DO NOTHING",
            )
            .bind(record.id.as_str())
            .bind(particulars.course.to_string())
            .bind(record.finished_at)
            .bind(day.0)
            .bind(i64::from(rivals.is_some()))
            .execute(&mut *tx)
            .await?;
            if inserted.rows_affected() == 1 {
                insert_replay(&mut tx, record, &players, gzip).await?;
                insert_results(&mut tx, record, day, particulars, &players, rivals).await?;
                if let Some(result) = &particulars.match_result {
                    self.record_match(&mut tx, result).await?;
                }
            }
            let outcomes = outcomes(&mut tx, record, day, particulars.course).await?;
            tx.commit().await?;
            Ok(outcomes)
        })
        .await
    }

    /// The record's players who still exist, locked in one order so that two games cannot deadlock.
    async fn lock_players(&self, tx: &mut AnyConnection, record: &GameRecord) -> Result<Players, StoreError> {
        let ids: BTreeSet<_> = record.players.iter().filter_map(|result| result.player.clone()).collect();
        let mut players = Players::new();
        for id in ids {
            match self.lock_player(tx, &id).await {
                Ok(player) => drop(players.insert(id, player)),
                Err(StoreError::NoSuchPlayer) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(players)
    }
}

type Players = BTreeMap<PlayerId, Player>;
type Rivals<'a> = [(&'a PlayerId, u32); 2];

fn side_of(seat: usize, sides: &[u8]) -> i64 {
    let first_unused = sides.iter().max().map_or(0, |&highest| i64::from(highest) + 1);
    sides.get(seat).map_or(first_unused + seat as i64, |&side| side.into())
}

/// The two players of a game that is to be rated, with their places.
fn rivals<'a>(record: &'a GameRecord, players: &Players) -> Option<Rivals<'a>> {
    let [first, second] = record.players.as_slice() else { return None };
    let human = |result: &'a PlayerResult| {
        let id = result.player.as_ref()?;
        (!result.bot && !players.get(id)?.bot).then_some((id, result.place))
    };
    (record.rated && first.player != second.player).then_some([human(first)?, human(second)?])
}

/// Without the names of players who were deleted in mid-game.
async fn insert_replay(
    tx: &mut AnyConnection,
    record: &GameRecord,
    players: &Players,
    gzip: &[u8],
) -> sqlx::Result<()> {
    let is_deleted =
        |seat: &usize| record.players[*seat].player.as_ref().is_some_and(|id| !players.contains_key(id));
    let deleted: Vec<usize> = (0..record.players.len()).filter(is_deleted).collect();
    if deleted.is_empty() {
        replays::insert(tx, &record.id, record.finished_at, gzip).await?;
    } else if !players.is_empty()
        && let Some(gzip) = replays::without_names(gzip.to_vec(), deleted).await
    {
        replays::insert(tx, &record.id, record.finished_at, &gzip).await?;
    }
    Ok(())
}

async fn insert_results(
    tx: &mut AnyConnection,
    record: &GameRecord,
    day: Day,
    particulars: &Particulars,
    players: &Players,
    rivals: Option<Rivals<'_>>,
) -> sqlx::Result<()> {
    let mut changes = Changes::default();
    let mut rating_changes = None;
    if let Some(rivals) = rivals {
        rating_changes = Some(ratings::rate(tx, rivals, record.finished_at).await?);
        for (id, _) in rivals {
            ratings::enter_ladder(tx, &mut changes, id).await?;
        }
    }
    for (seat, result) in record.players.iter().enumerate() {
        let player = result.player.as_ref().and_then(|id| players.get(id));
        let deleted = result.player.is_some() && player.is_none();
        let contender = player.filter(|player| result.ranked && !result.bot && !player.bot && !player.banned);
        let ranking = contender.zip(record.mode.ranking());
        let mut personal_best = false;
        if let Some((player, ranking)) = ranking {
            let entry = Entry::of_game(
                &record.id,
                record.finished_at,
                ranking,
                result.score.into(),
                result.ms.into(),
            );
            for period in Period::ALL {
                let table = TableName::scores(particulars.course, period, day);
                let improved = changes.improve(tx, table, &player.id, &entry).await?;
                personal_best |= improved && period == record.main_period();
            }
        }
        let rating = rating_changes.map(|changes| changes[seat]);
        sqlx::query(
            "INSERT INTO results (game_id, seat, player_id, name, bot, place, score, lines, ms, ranked,
                                  personal_best, rating_before, rating_after, finished_at, side, pieces)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16)",
        )
        .bind(record.id.as_str())
        .bind(seat as i64)
        .bind(player.map(|player| player.id.to_string()))
        .bind((!deleted).then(|| result.name.clone()))
        .bind(i64::from(result.bot))
        .bind(i64::from(result.place))
        .bind(i64::from(result.score))
        .bind(i64::from(result.lines))
        .bind(i64::from(result.ms))
        .bind(i64::from(ranking.is_some()))
        .bind(i64::from(personal_best))
        .bind(rating.map(|rating| i64::from(rating.0)))
        .bind(rating.map(|rating| i64::from(rating.1)))
        .bind(record.finished_at)
        .bind(side_of(seat, &particulars.sides))
        .bind(particulars.pieces.get(seat).map(|&pieces| i64::from(pieces)))
        .execute(&mut *tx)
        .await?;
    }
    sqlx::query(
        "UPDATE players SET played_at = $1 WHERE id IN (SELECT player_id FROM results WHERE game_id = $2)",
    )
    .bind(record.finished_at)
    .bind(record.id.as_str())
    .execute(&mut *tx)
    .await?;
    changes.finish(tx).await
}

/// Read back from the stored rows, so that a retry after a lost commit reports what the first try did.
async fn outcomes(
    tx: &mut AnyConnection,
    record: &GameRecord,
    day: Day,
    course: Course,
) -> sqlx::Result<Vec<Outcome>> {
    type Stored = (Option<String>, i64, i64, Option<i64>, Option<i64>, Option<f64>);
    let rows: Vec<Stored> = sqlx::query_as(
        "SELECT player_id, ranked, personal_best, rating_before, rating_after, deviation
         FROM results LEFT JOIN players ON id = player_id WHERE game_id = $1 ORDER BY seat",
    )
    .bind(record.id.as_str())
    .fetch_all(&mut *tx)
    .await?;
    let table = TableName::scores(course, record.main_period(), day);
    let mut outcomes = Vec::new();
    for (player, ranked, personal_best, before, after, deviation) in rows {
        let rank = match player {
            Some(player) if ranked != 0 => standings::rank(tx, &table, &PlayerId(player)).await?,
            _ => None,
        };
        let rating = before.zip(after).map(|(before, after)| RatingChange {
            before: before as i32,
            after: after as i32,
            provisional: deviation.is_none_or(ratings::is_provisional),
        });
        outcomes.push(Outcome { rank, personal_best: personal_best != 0, rating });
    }
    Ok(outcomes)
}
