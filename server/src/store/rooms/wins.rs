//! A named room's tables of wins. They go by evenings and not by days, so that no midnight divides a club's night.

use serde::Serialize;
use sqlx::{AnyConnection, Row, any::AnyRow};

use super::id::RoomId;
use crate::store::{GameId, PlayerId, Store, StoreError, calendar::MS_PER_DAY, db::observed};

/// An evening ends once nobody has won for this long, and after a day at the latest.
const LONGEST_BREAK_MS: i64 = MS_PER_DAY / 4;
const MAX_ROWS: i64 = 50;

#[derive(Debug, Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct RoomPerson {
    pub(crate) player: PlayerId,
    name: String,
    claimed: bool,
    bot: bool,
}

#[derive(Debug, Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct RoomWinner {
    #[serde(flatten)]
    person: RoomPerson,
    wins: u32,
}

/// Each has the most wins first, and of equals whoever got there first.
#[derive(Debug, Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct RoomTables {
    tonight: Vec<RoomWinner>,
    month: Vec<RoomWinner>,
    /// Of all time.
    table: Vec<RoomWinner>,
}

impl RoomPerson {
    fn from_row(row: &AnyRow) -> sqlx::Result<RoomPerson> {
        Ok(RoomPerson {
            player: PlayerId(row.try_get("id")?),
            name: row.try_get("name")?,
            claimed: row.try_get::<Option<String>, _>("password_hash")?.is_some(),
            bot: row.try_get::<i64, _>("bot")? != 0,
        })
    }
}

impl Store {
    /// Recording a game again changes nothing, and neither does a room or a player that is gone.
    pub(crate) async fn record_room_wins(
        &self,
        room: &RoomId,
        game: &GameId,
        winners: &[PlayerId],
        at: i64,
    ) -> Result<(), StoreError> {
        observed("record_room_wins", async {
            let mut tx = self.db.write().await?;
            let evening = evening_at(&mut tx, room, at).await?.unwrap_or(at);
            for winner in winners {
                let insert = sqlx::query(
                    "INSERT INTO room_wins SELECT r.id, p.id, $3, $4, $5 FROM named_rooms r, players p
                     WHERE r.id = $1 AND p.id = $2 ON CONFLICT DO NOTHING",
                );
                let insert = insert.bind(room.as_str()).bind(winner.as_str()).bind(game.as_str());
                insert.bind(at).bind(evening).execute(&mut *tx).await?;
            }
            Ok(tx.commit().await?)
        })
        .await
    }

    /// An evening belongs whole to the month in which it began.
    pub(crate) async fn room_tables(&self, room: &RoomId, now: i64) -> Result<RoomTables, StoreError> {
        observed("room_tables", async {
            let conn = &mut *self.db.reader().acquire().await?;
            let evening = evening_at(conn, room, now).await?;
            let month = self.calendar.start_of_month(evening.unwrap_or(now)).unwrap_or(0);
            Ok(RoomTables {
                tonight: winners_since(conn, room, evening.unwrap_or(i64::MAX)).await?,
                month: winners_since(conn, room, month).await?,
                table: winners_since(conn, room, 0).await?,
            })
        })
        .await
    }

    /// The room's owner and its hosts, by name.
    pub(crate) async fn room_people(&self, room: &RoomId) -> Result<Vec<RoomPerson>, StoreError> {
        let people = sqlx::query(
            "SELECT id, name, password_hash, bot FROM players WHERE id IN
                (SELECT owner_id FROM named_rooms WHERE id = $1 UNION SELECT player_id FROM room_hosts WHERE room_id = $1)
             ORDER BY folded_name",
        );
        observed("named_room", async {
            let rows = people.bind(room.as_str()).fetch_all(self.db.reader()).await?;
            Ok(rows.iter().map(RoomPerson::from_row).collect::<Result<_, _>>()?)
        })
        .await
    }
}

/// When the evening began, if one is under way.
async fn evening_at(conn: &mut AnyConnection, room: &RoomId, now: i64) -> sqlx::Result<Option<i64>> {
    let latest = sqlx::query_as(
        "SELECT evening, won_at FROM room_wins WHERE room_id = $1 ORDER BY evening DESC, won_at DESC LIMIT 1",
    );
    let latest: Option<(i64, i64)> = latest.bind(room.as_str()).fetch_optional(conn).await?;
    let goes_on =
        |&(began, last_win): &(i64, i64)| now - last_win < LONGEST_BREAK_MS && now - began < MS_PER_DAY;
    Ok(latest.filter(goes_on).map(|(began, _)| began))
}

async fn winners_since(conn: &mut AnyConnection, room: &RoomId, since: i64) -> sqlx::Result<Vec<RoomWinner>> {
    let rows = sqlx::query(
        "SELECT id, name, password_hash, bot, wins FROM players JOIN
            (SELECT player_id, COUNT(*) AS wins, MAX(won_at) AS latest FROM room_wins
             WHERE room_id = $1 AND evening >= $2 GROUP BY player_id) tally ON player_id = id
         WHERE banned = 0 ORDER BY wins DESC, latest, id LIMIT $3",
    );
    let rows = rows.bind(room.as_str()).bind(since).bind(MAX_ROWS).fetch_all(conn).await?;
    let winner = |row: &AnyRow| {
        Ok(RoomWinner { person: RoomPerson::from_row(row)?, wins: row.try_get::<i64, _>("wins")? as u32 })
    };
    rows.iter().map(winner).collect()
}

#[cfg(test)]
mod tests {
    use stackfeud_shared::PlayerName;

    use super::*;
    use crate::store::{Founding, Location, NewRoom};

    #[tokio::test]
    async fn an_evening_runs_past_midnight_and_the_month_and_ends_with_a_long_break_or_a_day() {
        let data = tempfile::tempdir().unwrap();
        let store = Store::open(&Location::in_folder(data.path())).await.unwrap();
        let name = PlayerName::new("Ada").unwrap();
        let ada = store.claim(None, &name, "hash").await.unwrap().0.id;
        let (description, memory, node) = Default::default();
        let room = NewRoom { name, owner: ada.clone(), description, password_hash: None, node, memory };
        let Ok(Founding::Made(room)) = store.found_room(&room).await else { panic!("no room") };

        // Hours from midnight before 1 March 2024.
        let time = |hours: i64| 1_709_251_200_000 + hours * 3_600_000;
        let win = async |hours| {
            let game = GameId::random();
            for _ in 0..2 {
                store.record_room_wins(&room, &game, std::slice::from_ref(&ada), time(hours)).await.unwrap();
            }
        };
        let wins = async |hours| {
            let tables = store.room_tables(&room, time(hours)).await.unwrap();
            [tables.tonight, tables.month, tables.table].map(|rows| rows.first().map_or(0, |row| row.wins))
        };
        for hours in [-24 * 30, -24 * 7, -2, 1] {
            win(hours).await;
        }
        assert_eq!(wins(6).await, [2, 3, 4]);
        assert_eq!(wins(7).await, [0, 0, 4]);
        for hours in [10, 15, 20, 25, 30, 35] {
            win(hours).await;
        }
        assert_eq!(wins(36).await, [1, 6, 10]);
    }
}
