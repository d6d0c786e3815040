//! What a host can do to players and their scores.

use std::collections::BTreeMap;

use sqlx::AnyConnection;
use stackfeud_shared::{Mode, PlayerName};

use super::{
    Day, GameId, NoticeKind, Period, Player, PlayerId, Store, StoreError,
    database::observed,
    notices, ratings,
    standings::{Changes, Chart, Entry},
};

const MAX_NAMESAKES: i64 = 50;

impl Store {
    /// The players of that name in any letter case: the account first, then guests by their last game.
    pub async fn players_named(&self, name: &PlayerName) -> Result<Vec<Player>, StoreError> {
        observed("players_named", async {
            let rows = sqlx::query(
                "SELECT * FROM players WHERE folded_name = $1
                 ORDER BY password_hash IS NULL, COALESCE(played_at, 0) DESC LIMIT $2",
            )
            .bind(name.folded())
            .bind(MAX_NAMESAKES)
            .fetch_all(self.db.reader())
            .await?;
            Ok(rows.iter().map(Player::from_row).collect::<Result<_, _>>()?)
        })
        .await
    }

    /// Takes a game off every table; its players' next best games take its place. Returns those players.
    pub async fn remove_score(&self, game: &GameId) -> Result<Vec<Player>, StoreError> {
        observed("remove_score", async {
            let mut tx = self.db.write().await?;
            let seats: Vec<(Option<String>, i64)> =
                sqlx::query_as("SELECT player_id, ranked FROM results WHERE game_id = $1 ORDER BY player_id")
                    .bind(game.as_str())
                    .fetch_all(&mut *tx)
                    .await?;
            if seats.is_empty() {
                return Err(StoreError::NoSuchGame);
            }
            let mut players = Vec::new();
            for (id, ranked) in seats {
                if let Some(id) = id.filter(|_| ranked != 0) {
                    players.push(self.lock_player(&mut tx, &PlayerId(id)).await?);
                }
            }
            sqlx::query("UPDATE results SET ranked = 0 WHERE game_id = $1")
                .bind(game.as_str())
                .execute(&mut *tx)
                .await?;
            for player in &players {
                rebuild_standings(&mut tx, player).await?;
            }
            tx.commit().await?;
            Ok(players)
        })
        .await
    }

    /// A banned player cannot connect and is on no table. Lifting the ban brings their entries back.
    pub async fn set_banned(&self, id: &PlayerId, banned: bool) -> Result<Player, StoreError> {
        observed("set_banned", async {
            let mut tx = self.db.write().await?;
            let player = Player { banned, ..self.lock_player(&mut tx, id).await? };
            sqlx::query("UPDATE players SET banned = $1 WHERE id = $2")
                .bind(i64::from(banned))
                .bind(id.as_str())
                .execute(&mut *tx)
                .await?;
            rebuild_standings(&mut tx, &player).await?;
            if banned {
                notices::post(&mut tx, id, NoticeKind::Banned).await?;
            }
            tx.commit().await?;
            Ok(player)
        })
        .await
    }
}

/// Derives a locked player's places on the present charts afresh from their results.
async fn rebuild_standings(tx: &mut AnyConnection, player: &Player) -> sqlx::Result<()> {
    let mut changes = Changes::default();
    changes.withdraw(tx, &player.id).await?;
    if !player.banned {
        for (chart, entry) in best_entries(tx, &player.id).await? {
            changes.replace(tx, chart, &player.id, &entry).await?;
        }
        ratings::enter_ladder(tx, &mut changes, &player.id).await?;
    }
    changes.finish(tx).await
}

async fn best_entries(tx: &mut AnyConnection, player: &PlayerId) -> sqlx::Result<BTreeMap<Chart, Entry>> {
    let oldest_first: Vec<(String, String, i64, i64, i64, i64)> = sqlx::query_as(
        "SELECT g.id, g.mode, g.day, g.finished_at, r.score, r.ms FROM results r JOIN games g ON g.id = r.game_id
         WHERE r.player_id = $1 AND r.ranked = 1 ORDER BY r.finished_at",
    )
    .bind(player.as_str())
    .fetch_all(tx)
    .await?;
    let today = Day::today();
    let mut best = BTreeMap::<Chart, Entry>::new();
    for (game, mode, day, finished_at, score, ms) in oldest_first {
        let Ok(mode) = mode.parse::<Mode>() else { continue };
        let Some(ranking) = mode.ranking() else { continue };
        let entry = Entry::of_game(&GameId(game), finished_at, ranking, score, ms);
        for period in Period::ALL {
            let chart = Chart::scores(mode, period, Day(day));
            let present = chart == Chart::scores(mode, period, today);
            if present && best.get(&chart).is_none_or(|held| entry.key < held.key) {
                best.insert(chart, entry.clone());
            }
        }
    }
    Ok(best)
}
