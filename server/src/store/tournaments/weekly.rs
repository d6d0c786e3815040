//! A named room's weekly tournament, and its seasons. The next one is made when the time of the last has come.

use jiff::{Timestamp, civil::Time, tz::TimeZone};
use serde::{Deserialize, Serialize};
use sqlx::AnyConnection;
use stackfeud_tournament::{Plan, Refusal};

use super::changing::{Draft, count_organised, insert_tournament};
use super::error::TournamentError;
use super::lists::TournamentSummary;
use crate::store::{
    NamedRoom, PlayerId, RoomId, Store, StoreError, TournamentId,
    db::{observed, unreadable},
    rooms::make_hosts_organisers,
};

/// Of one room: last week's, this week's and the next.
const MAX_UNFINISHED: i64 = 3;
const MAX_SEASON_ROWS: i64 = 500;
/// Two years' worth.
const MAX_WEEKS_LISTED: u32 = 104;

#[derive(Clone, Serialize, Deserialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct WeeklySchedule {
    /// Monday is 1.
    weekday: i8,
    /// As "19:30".
    time: String,
    /// As "Asia/Seoul".
    zone: String,
    next_at: i64,
    plan: Plan,
}

#[derive(Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SeasonRow {
    player: PlayerId,
    name: String,
    /// Equal points go to more wins, and then share a place.
    place: usize,
    points: i64,
    /// Tournaments played, and won.
    played: i64,
    wins: i64,
}

impl WeeklySchedule {
    pub(crate) fn new(
        weekday: i8,
        time: String,
        zone: String,
        mut plan: Plan,
        now: i64,
    ) -> Result<Self, Refusal> {
        plan.starts_at = None;
        WeeklySchedule { weekday, time, zone, next_at: 0, plan }.after(now)
    }

    /// With the first time after `now`. A time that the clocks skip comes as much later, and one that they repeat comes
    /// the first time.
    fn after(self, now: i64) -> Result<Self, Refusal> {
        let bad = |why: &str| Refusal::BadPlan(why.to_owned());
        let zone =
            TimeZone::get(&self.zone).map_err(|_| bad("zone: not a time zone's name, such as Asia/Seoul"))?;
        let time =
            Time::strptime("%H:%M", &self.time).map_err(|_| bad("time: hours and minutes, such as 19:30"))?;
        let today = Timestamp::from_millisecond(now).ok().map(|now| zone.to_datetime(now).date());
        let days = std::iter::successors(today, |day| day.tomorrow().ok()).take(8);
        let times = (days.filter(|day| day.weekday().to_monday_one_offset() == self.weekday))
            .filter_map(|day| zone.to_timestamp(day.to_datetime(time)).ok());
        let next_at = times.map(Timestamp::as_millisecond).find(|&at| at > now);
        Ok(WeeklySchedule {
            next_at: next_at.ok_or_else(|| bad("weekday: 1 for Monday to 7 for Sunday"))?,
            ..self
        })
    }

    fn next_plan(&self) -> Plan {
        let mut plan = self.plan.clone();
        plan.starts_at = Some(self.next_at);
        plan
    }
}

impl Store {
    /// The schedule if it is on, and the number of the latest season.
    pub(crate) async fn weekly(&self, room: &RoomId) -> Result<(Option<WeeklySchedule>, i64), StoreError> {
        observed("weekly", async { Ok(read(&mut *self.db.reader().acquire().await?, room).await?) }).await
    }

    /// Makes next week's tournament, moves it with its entrants, or deletes it if `schedule` is `None`. Returns whether
    /// it made one. It makes none for an owner who organises the `most` others: a deleted room's become such.
    pub(crate) async fn set_weekly(
        &self,
        room: &NamedRoom,
        schedule: Option<WeeklySchedule>,
        most: u32,
    ) -> Result<bool, TournamentError> {
        let set = async {
            let mut tx = self.db.write().await?;
            self.db.lock(&mut tx, room.id.as_str()).await?;
            let open = sqlx::query_scalar(
                "SELECT id FROM tournaments WHERE room_id = $1 AND state = 'open' ORDER BY created_at DESC",
            );
            let open: Option<String> = open.bind(room.id.as_str()).fetch_optional(&mut *tx).await?;
            write(&mut tx, &room.id, schedule.as_ref()).await?;
            let plan = schedule.as_ref().map(WeeklySchedule::next_plan);
            let is_new = open.is_none() && plan.is_some();
            if let Some(open) = open {
                let replan = |draft: &mut Draft| {
                    draft.delete = plan.is_none() && draft.tournament.started_at().is_none();
                    Ok(plan.map_or(Ok(()), |plan| draft.tournament.set_plan(plan))?)
                };
                if let Err(refusal) = self.change_within(&mut tx, &TournamentId(open), replan).await? {
                    return Ok(Err(refusal));
                }
            } else if let Some(plan) = plan {
                if count_organised(&mut tx, &room.owner).await? >= most {
                    return Ok(Err(TournamentError::TooMany("organise", most)));
                } else if !insert_week(&mut tx, room, plan).await? {
                    return Ok(Err(TournamentError::TooManyInRoom(MAX_UNFINISHED)));
                }
            }
            tx.commit().await?;
            Ok(Ok(is_new))
        };
        observed("set_weekly", set).await?
    }

    /// Makes the next tournament of each schedule whose time has come. A banned owner's room gets none, and nor does
    /// one with too many unfinished.
    pub(crate) async fn renew_weeklies(&self, now: i64) -> Result<(), StoreError> {
        let due = sqlx::query_scalar("SELECT room_id FROM weekly_tournaments WHERE next_at <= $1").bind(now);
        let due: Vec<String> =
            observed("weekly", async { Ok(due.fetch_all(self.db.reader()).await?) }).await?;
        for id in due.into_iter().map(RoomId) {
            let room = self.named_rooms_by_id(std::slice::from_ref(&id)).await?.pop();
            let renew = async {
                let mut tx = self.db.write().await?;
                self.db.lock(&mut tx, id.as_str()).await?;
                // Another node may have been first.
                if let Some(schedule) = read(&mut tx, &id).await?.0.filter(|schedule| schedule.next_at <= now)
                {
                    let schedule = schedule.after(now).ok();
                    write(&mut tx, &id, schedule.as_ref()).await?;
                    if let Some((room, schedule)) = room.as_ref().zip(schedule) {
                        insert_week(&mut tx, room, schedule.next_plan()).await?;
                    }
                }
                Ok(tx.commit().await?)
            };
            observed("renew_weekly", renew).await?;
        }
        Ok(())
    }

    /// Tournaments that have not started go into the new season. A season without a result is not left behind.
    pub(crate) async fn begin_season(&self, room: &RoomId) -> Result<(), StoreError> {
        observed("begin_season", async {
            let mut tx = self.db.write().await?;
            self.db.lock(&mut tx, room.as_str()).await?;
            for statement in [
                "UPDATE weekly_tournaments SET season = season + 1 WHERE room_id = $1 AND EXISTS (SELECT 1 FROM tournaments t
                    WHERE t.room_id = $1 AND t.season = weekly_tournaments.season AND started_at IS NOT NULL)",
                "UPDATE tournaments SET season = (SELECT season FROM weekly_tournaments WHERE room_id = $1)
                 WHERE room_id = $1 AND state = 'open'",
            ] {
                sqlx::query(statement).bind(room.as_str()).execute(&mut *tx).await?;
            }
            Ok(tx.commit().await?)
        })
        .await
    }

    /// The newest first.
    pub(crate) async fn season_tournaments(
        &self,
        room: &RoomId,
        season: i64,
    ) -> Result<Vec<TournamentSummary>, StoreError> {
        let condition =
            format!("room_id = $1 AND season = {season} ORDER BY t.created_at DESC LIMIT {MAX_WEEKS_LISTED}");
        self.tournaments_where(&condition, Some(room.as_str())).await
    }

    pub(crate) async fn season_table(
        &self,
        room: &RoomId,
        season: i64,
    ) -> Result<Vec<SeasonRow>, StoreError> {
        let query = sqlx::query_as(
            "SELECT p.id, p.name,
                    CAST(SUM(CASE WHEN place = 1 THEN 10 WHEN place = 2 THEN 7 WHEN place = 3 THEN 5
                                  WHEN place = 4 THEN 4 WHEN place <= 8 THEN 2 ELSE 1 END) AS BIGINT) AS points,
                    COUNT(*), COUNT(CASE WHEN place = 1 THEN 1 END) AS wins
             FROM tournaments t JOIN tournament_entrants ON tournament_id = t.id JOIN players p ON p.id = player_id
             WHERE room_id = $1 AND season = $2 AND place IS NOT NULL AND banned = 0
             GROUP BY p.id, p.name ORDER BY points DESC, wins DESC, p.name, p.id LIMIT $3",
        );
        let query = query.bind(room.as_str()).bind(season).bind(MAX_SEASON_ROWS);
        let rows: Vec<(String, String, i64, i64, i64)> =
            observed("season_table", async { Ok(query.fetch_all(self.db.reader()).await?) }).await?;
        let mut table: Vec<SeasonRow> = Vec::new();
        for (player, name, points, played, wins) in rows {
            let equal = table.last().filter(|above| (above.points, above.wins) == (points, wins));
            let place = equal.map_or(table.len() + 1, |above| above.place);
            table.push(SeasonRow { player: PlayerId(player), name, place, points, played, wins });
        }
        Ok(table)
    }
}

async fn read(conn: &mut AnyConnection, room: &RoomId) -> sqlx::Result<(Option<WeeklySchedule>, i64)> {
    let query = sqlx::query_as("SELECT schedule, season FROM weekly_tournaments WHERE room_id = $1");
    let row: Option<(String, i64)> = query.bind(room.as_str()).fetch_optional(conn).await?;
    row.map_or(Ok((None, 1)), |(json, season)| Ok((serde_json::from_str(&json).map_err(unreadable)?, season)))
}

async fn write(tx: &mut AnyConnection, room: &RoomId, schedule: Option<&WeeklySchedule>) -> sqlx::Result<()> {
    sqlx::query(
        "INSERT INTO weekly_tournaments VALUES ($1, $2, $3, 1)
         ON CONFLICT (room_id) DO UPDATE SET schedule = $2, next_at = $3",
    )
    .bind(room.as_str())
    .bind(serde_json::to_string(&schedule).map_err(unreadable)?)
    .bind(schedule.map(|schedule| schedule.next_at))
    .execute(tx)
    .await
    .map(drop)
}

/// The room's owner and hosts organise it. Returns false, and makes none, if the room has too many unfinished.
async fn insert_week(tx: &mut AnyConnection, room: &NamedRoom, plan: Plan) -> sqlx::Result<bool> {
    let unfinished =
        sqlx::query_scalar("SELECT COUNT(*) FROM tournaments WHERE room_id = $1 AND finished_at IS NULL");
    let unfinished: i64 = unfinished.bind(room.id.as_str()).fetch_one(&mut *tx).await?;
    if unfinished >= MAX_UNFINISHED {
        return Ok(false);
    }
    let id = insert_tournament(tx, plan, &room.owner).await?;
    sqlx::query(
        "UPDATE tournaments SET room_id = $2, season = (SELECT season FROM weekly_tournaments WHERE room_id = $2)
         WHERE id = $1",
    )
    .bind(id.as_str())
    .bind(room.id.as_str())
    .execute(&mut *tx)
    .await?;
    make_hosts_organisers(tx, &room.id).await.map(|()| true)
}

#[cfg(test)]
mod tests {
    use stackfeud_tournament::Format;

    use super::*;

    fn next(weekday: i8, time: &str, zone: &str, now: &str) -> Result<String, Refusal> {
        let (plan, now) =
            (Plan::new("Cup", Format::Single), now.parse::<Timestamp>().unwrap().as_millisecond());
        let schedule = WeeklySchedule::new(weekday, time.into(), zone.into(), plan, now)?;
        Ok(Timestamp::from_millisecond(schedule.next_at).unwrap().to_string())
    }

    #[test]
    fn a_week_keeps_its_local_time_when_the_clocks_change() {
        for (weekday, time, zone, now, expected) in [
            (5, "19:30", "Europe/Berlin", "2026-03-27T18:29:59Z", "2026-03-27T18:30:00Z"),
            (5, "19:30", "Europe/Berlin", "2026-03-27T18:30:00Z", "2026-04-03T17:30:00Z"),
            (7, "02:30", "Europe/Berlin", "2026-03-28T00:00:00Z", "2026-03-29T01:30:00Z"),
            (7, "02:30", "Europe/Berlin", "2026-10-25T00:30:00Z", "2026-11-01T01:30:00Z"),
            (1, "08:00", "Asia/Seoul", "2026-03-29T22:00:00Z", "2026-03-29T23:00:00Z"),
        ] {
            assert_eq!(next(weekday, time, zone, now).unwrap(), expected);
        }
    }

    #[test]
    fn a_schedule_that_makes_no_sense_names_its_field() {
        for (field, weekday, time, zone) in [
            ("weekday", 0, "19:30", "UTC"),
            ("time", 1, "24:00", "UTC"),
            ("zone", 1, "19:30", "Mars/Olympus"),
        ] {
            assert!(
                next(weekday, time, zone, "2026-01-01T00:00:00Z").unwrap_err().to_string().starts_with(field)
            );
        }
    }
}
