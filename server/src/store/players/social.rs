//! Whom a player follows and blocks, how they show themselves, and finding players by name.

use std::collections::{BTreeSet, HashMap};

use serde::{Deserialize, Serialize};
use sqlx::{AnyConnection, AssertSqlSafe, Row};

use super::profiles::{MEETINGS, OUTCOMES};
use super::{HeadToHead, Player, find_player};
use crate::store::{PlayerId, Store, StoreError, db::observed};

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Social {
    pub(crate) appear_offline: bool,
    pub(crate) solo_watchable: bool,
    pub(crate) follows: BTreeSet<PlayerId>,
    pub(crate) blocks: BTreeSet<PlayerId>,
}

/// The options to change.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct OptionsChange {
    appear_offline: Option<bool>,
    solo_watchable: Option<bool>,
}

/// One player has at most one of these to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Follow,
    Block,
}

impl Relation {
    /// How many of it one player may have.
    pub(crate) fn most(self) -> i64 {
        match self {
            Relation::Follow => 200,
            Relation::Block => 1000,
        }
    }

    fn as_str(self) -> &'static str {
        match self {
            Relation::Follow => "follow",
            Relation::Block => "block",
        }
    }
}

impl Store {
    /// Also gives whether they are a passing guest.
    pub(crate) async fn social(&self, id: &PlayerId) -> Result<(Social, bool), StoreError> {
        let rows = sqlx::query_as(
            "SELECT kind, other_id FROM relations WHERE player_id = $1
             UNION ALL SELECT 'appear_offline', '' FROM player_options WHERE player_id = $1 AND appear_offline = 1
             UNION ALL SELECT 'solo_watchable', '' FROM player_options WHERE player_id = $1 AND solo_watchable = 1
             UNION ALL SELECT 'passing', '' FROM player_options WHERE player_id = $1 AND passing = 1",
        );
        let rows: Vec<(String, String)> =
            observed("social", async { Ok(rows.bind(id.as_str()).fetch_all(self.db.reader()).await?) })
                .await?;
        let has = |wanted| rows.iter().any(|(kind, _)| kind == wanted);
        let others = |relation: Relation| {
            let related = rows.iter().filter(|(kind, _)| kind == relation.as_str());
            related.map(|(_, other)| PlayerId(other.clone())).collect()
        };
        let social = Social {
            appear_offline: has("appear_offline"),
            solo_watchable: has("solo_watchable"),
            follows: others(Relation::Follow),
            blocks: others(Relation::Block),
        };
        Ok((social, has("passing")))
    }

    pub(crate) async fn change_options(
        &self,
        id: &PlayerId,
        change: OptionsChange,
    ) -> Result<(), StoreError> {
        self.save_waiting_guests().await?;
        observed("options", async {
            let mut tx = self.db.write().await?;
            self.lock_player(&mut tx, id).await?;
            add_options(&mut tx, id, false).await?;
            let options =
                [("appear_offline", change.appear_offline), ("solo_watchable", change.solo_watchable)];
            for (column, on) in options.into_iter().filter_map(|(column, on)| Some((column, on?))) {
                let sql =
                    format!("UPDATE player_options SET {column} = $2, passing = 0 WHERE player_id = $1");
                sqlx::query(AssertSqlSafe(sql))
                    .bind(id.as_str())
                    .bind(i64::from(on))
                    .execute(&mut *tx)
                    .await?;
            }
            Ok(tx.commit().await?)
        })
        .await
    }

    /// Begins or ends a relation. Returns false, and changes nothing, if the player has the most that they may.
    pub(crate) async fn relate(
        &self,
        id: &PlayerId,
        other: &PlayerId,
        relation: Relation,
        holds: bool,
    ) -> Result<bool, StoreError> {
        self.save_waiting_guests().await?;
        observed("relate", async {
            let mut tx = self.db.write().await?;
            self.db.lock(&mut tx, id.as_str()).await?;
            let statement = if holds {
                find_player(&mut tx, other).await?;
                let others = sqlx::query_scalar(
                    "SELECT COUNT(*) FROM relations WHERE player_id = $1 AND other_id <> $2 AND kind = $3",
                );
                let others = others.bind(id.as_str()).bind(other.as_str()).bind(relation.as_str());
                let others: i64 = others.fetch_one(&mut *tx).await?;
                if others >= relation.most() {
                    return Ok(false);
                }
                "INSERT INTO relations (player_id, other_id, kind) VALUES ($1, $2, $3)
                 ON CONFLICT (player_id, other_id) DO UPDATE SET kind = $3"
            } else {
                "DELETE FROM relations WHERE player_id = $1 AND other_id = $2 AND kind = $3"
            };
            let change =
                sqlx::query(statement).bind(id.as_str()).bind(other.as_str()).bind(relation.as_str());
            change.execute(&mut *tx).await?;
            keep(&mut tx, id).await?;
            tx.commit().await?;
            Ok(true)
        })
        .await
    }

    /// A passing guest has done something, and is kept as long as any other.
    pub(crate) async fn keep_guest(&self, id: &PlayerId) -> Result<(), StoreError> {
        observed("options", async { Ok(keep(&mut *self.db.writer().acquire().await?, id).await?) }).await
    }

    /// By name.
    pub(crate) async fn related(&self, id: &PlayerId, relation: Relation) -> Result<Vec<Player>, StoreError> {
        let rows = sqlx::query(
            "SELECT p.* FROM relations r JOIN players p ON p.id = r.other_id
             WHERE r.player_id = $1 AND r.kind = $2 ORDER BY p.folded_name, p.id",
        );
        observed("related", async {
            let rows = rows.bind(id.as_str()).bind(relation.as_str()).fetch_all(self.db.reader()).await?;
            Ok(rows.iter().map(Player::from_row).collect::<Result<_, _>>()?)
        })
        .await
    }

    /// The player's record against each of those whom they follow and have met, counted as on a profile.
    pub(crate) async fn records_against_followed(
        &self,
        id: &PlayerId,
    ) -> Result<HashMap<PlayerId, HeadToHead>, StoreError> {
        let rows = sqlx::query(AssertSqlSafe(format!(
            "SELECT {OUTCOMES}, them.player_id {MEETINGS}
               AND them.player_id IN (SELECT other_id FROM relations WHERE player_id = $1 AND kind = 'follow')
             GROUP BY them.player_id"
        )));
        observed("records", async {
            let mut records = HashMap::new();
            for row in rows.bind(id.as_str()).fetch_all(self.db.reader()).await? {
                let record =
                    HeadToHead { wins: row.try_get(0)?, losses: row.try_get(1)?, draws: row.try_get(2)? };
                records.insert(PlayerId(row.try_get(3)?), record);
            }
            Ok(records)
        })
        .await
    }

    /// Players whose folded name begins with `prefix`: accounts first, and then guests who did more than look around.
    pub(crate) async fn find_players(&self, prefix: &str, most: usize) -> Result<Vec<Player>, StoreError> {
        observed("find_players", async {
            let mut players = Vec::new();
            for kind in [
                "password_hash IS NOT NULL",
                "password_hash IS NULL
                 AND NOT EXISTS (SELECT 1 FROM player_options WHERE player_id = players.id AND passing = 1)",
            ] {
                let rows = sqlx::query(AssertSqlSafe(format!(
                    "SELECT * FROM players WHERE folded_name >= $1 AND folded_name < $2 AND banned = 0 AND {kind}
                     ORDER BY folded_name LIMIT $3"
                )))
                .bind(prefix)
                .bind(format!("{prefix}{}", char::MAX))
                .bind((most - players.len()) as i64);
                for row in rows.fetch_all(self.db.reader()).await? {
                    players.push(Player::from_row(&row)?);
                }
            }
            Ok(players)
        })
        .await
    }
}

pub(super) async fn keep(conn: &mut AnyConnection, id: &PlayerId) -> sqlx::Result<()> {
    let update = sqlx::query("UPDATE player_options SET passing = 0 WHERE player_id = $1 AND passing = 1");
    update.bind(id.as_str()).execute(conn).await.map(drop)
}

/// Gives the player a row of options, unless they have one.
pub(super) async fn add_options(tx: &mut AnyConnection, id: &PlayerId, passing: bool) -> sqlx::Result<()> {
    let insert = sqlx::query("INSERT INTO player_options VALUES ($1, 0, 0, $2) ON CONFLICT DO NOTHING");
    insert.bind(id.as_str()).bind(i64::from(passing)).execute(tx).await.map(drop)
}

/// Gives an account a guest's relations, both ways, so that signing in does not shake off a block. Where both
/// have one with a player, a block wins.
pub(super) async fn hand_over(
    tx: &mut AnyConnection,
    guest: &PlayerId,
    account: &PlayerId,
) -> sqlx::Result<()> {
    for rows in [
        "SELECT $2, other_id, kind FROM relations WHERE player_id = $1 AND other_id <> $2",
        "SELECT player_id, $2, kind FROM relations WHERE other_id = $1 AND player_id <> $2",
    ] {
        let insert = sqlx::query(AssertSqlSafe(format!(
            "INSERT INTO relations (player_id, other_id, kind) {rows}
             ON CONFLICT (player_id, other_id) DO UPDATE SET kind = 'block' WHERE excluded.kind = 'block'"
        )));
        insert.bind(guest.as_str()).bind(account.as_str()).execute(&mut *tx).await?;
    }
    Ok(())
}
