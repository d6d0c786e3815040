//! The two ways that a player ends: deleted, or a guest merged into an account.

use skillratings::glicko2::Glicko2Rating;
use sqlx::AnyConnection;

use super::{NoticeKind, notices, social, stand_ins};
use crate::store::{
    GameId, PlayerId, Store, StoreError,
    db::observed,
    rankings::{rebuild_standings, standings},
    replays,
};

/// Replays rewritten in one transaction. A player may be in thousands, and games must be saved in between.
const REPLAYS_AT_ONCE: usize = 20;

enum Deletion {
    /// Opponents' replays still name the player at these seats.
    Named(Vec<(String, i64)>),
    Done {
        restraints_moved: bool,
    },
}

impl Store {
    /// Removes a player and the games that no other player was in. Their opponents keep their own results, and
    /// the replays, without this player's name.
    pub async fn delete_player(&self, id: &PlayerId) -> Result<(), StoreError> {
        self.delete(id, false).await.map(drop)
    }

    /// As `delete_player`, at the player's own wish, which may leave a stand-in. Returns whether a mute or a locked
    /// name has passed to that.
    pub(crate) async fn delete_oneself(&self, id: &PlayerId) -> Result<bool, StoreError> {
        self.delete(id, true).await
    }

    async fn delete(&self, id: &PlayerId, own_wish: bool) -> Result<bool, StoreError> {
        self.save_waiting_guests().await?;
        // Round again for a game that was recorded, or a replay that was rewritten, meanwhile.
        loop {
            let seats = match observed("delete_player", self.delete_unless_named(id, own_wish)).await? {
                Deletion::Named(seats) => seats,
                Deletion::Done { restraints_moved } => return Ok(restraints_moved),
            };
            for batch in seats.chunks(REPLAYS_AT_ONCE) {
                observed("remove_name", self.remove_name(batch)).await?;
            }
        }
    }

    async fn delete_unless_named(&self, id: &PlayerId, own_wish: bool) -> Result<Deletion, StoreError> {
        let mut tx = self.db.write().await?;
        let player = self.lock_player(&mut tx, id).await?;
        let seats: Vec<(String, i64)> = sqlx::query_as(
            "SELECT game_id, seat FROM results own WHERE player_id = $1 AND name IS NOT NULL
                AND EXISTS (SELECT 1 FROM results WHERE game_id = own.game_id AND player_id <> $1)
                AND EXISTS (SELECT 1 FROM replays WHERE game_id = own.game_id)",
        )
        .bind(id.as_str())
        .fetch_all(&mut *tx)
        .await?;
        let deletion = if seats.is_empty() {
            let restraints_moved = own_wish && stand_ins::leave(&mut tx, &player).await?;
            withdraw_from_tables(&mut tx, id).await?;
            for statement in [
                "DELETE FROM games WHERE id IN (SELECT game_id FROM results WHERE player_id = $1)
                    AND NOT EXISTS (SELECT 1 FROM results WHERE game_id = games.id AND player_id <> $1)",
                "UPDATE results SET player_id = NULL, name = NULL WHERE player_id = $1",
                "UPDATE moderation_log SET undo = NULL, detail = CASE action WHEN 'rename' THEN '{}' ELSE detail END
                 WHERE player_id = $1",
                "DELETE FROM players WHERE id = $1",
            ] {
                sqlx::query(statement).bind(id.as_str()).execute(&mut *tx).await?;
            }
            notices::post(&mut tx, id, NoticeKind::SignedOut).await?;
            Deletion::Done { restraints_moved }
        } else {
            Deletion::Named(seats)
        };
        tx.commit().await?;
        Ok(deletion)
    }

    /// Takes the name at each seat out of its game's replay, and then out of its result, which marks it as done.
    async fn remove_name(&self, seats: &[(String, i64)]) -> Result<(), StoreError> {
        let mut rewrites = Vec::new();
        for (game, seat) in seats {
            let game = GameId(game.clone());
            if let replays::StoredReplay::Gzip(old) = self.replay(&game).await? {
                let new = replays::without_names(old.clone(), vec![*seat as usize]).await;
                rewrites.push((game, *seat, old, new));
            }
        }
        let mut tx = self.db.write().await?;
        // In one order, so that two opponents who leave at once cannot deadlock.
        rewrites.sort_by(|first, second| first.0.cmp(&second.0));
        for (game, seat, old, new) in rewrites {
            let rewrite = match new {
                Some(new) => {
                    sqlx::query("UPDATE replays SET gzip = $1 WHERE game_id = $2 AND gzip = $3").bind(new)
                }
                None => sqlx::query("DELETE FROM replays WHERE game_id = $1 AND gzip = $2"),
            };
            if rewrite.bind(game.as_str()).bind(old).execute(&mut *tx).await?.rows_affected() == 1 {
                let done = sqlx::query("UPDATE results SET name = NULL WHERE game_id = $1 AND seat = $2");
                done.bind(game.as_str()).bind(seat).execute(&mut *tx).await?;
            }
        }
        Ok(tx.commit().await?)
    }

    /// Gives a guest's games to an account, and deletes the guest. The guest's rating goes along only if the
    /// account has none. In a game that both played, the guest's seat becomes a deleted player's.
    #[doc(hidden)]
    pub async fn merge_guest(&self, guest: &PlayerId, account: &PlayerId) -> Result<(), StoreError> {
        self.save_waiting_guests().await?;
        observed("merge_guest", async {
            let mut tx = self.db.write().await?;
            // In the order in which recording a game locks them.
            self.db.lock(&mut tx, guest.min(account).as_str()).await?;
            let (from, to) = (self.lock_player(&mut tx, guest).await?, self.lock_player(&mut tx, account).await?);
            if from.claimed {
                return Err(StoreError::AlreadyClaimed);
            } else if !to.claimed {
                return Err(StoreError::NotClaimed);
            }
            let rating = if to.rated_games == 0 {
                "UPDATE players SET (rating, deviation, volatility, rated_games, rated_wins, rated_at) =
                    (SELECT rating, deviation, volatility, rated_games, rated_wins, rated_at FROM players WHERE id = $1)
                 WHERE id = $2"
            } else {
                // They are steps of another rating, and would garble the account's history.
                "UPDATE results SET rating_before = NULL, rating_after = NULL WHERE player_id = $1 AND player_id <> $2"
            };
            withdraw_from_tables(&mut tx, guest).await?;
            for statement in [
                rating,
                // Signing in sheds neither a report nor a mute.
                "UPDATE reports SET player_id = $2 WHERE player_id = $1",
                "UPDATE report_lines SET player_id = $2 WHERE player_id = $1",
                "UPDATE chat_log SET player_id = $2 WHERE player_id = $1",
                "INSERT INTO restraints SELECT $2, muted_until, 0 FROM restraints WHERE player_id = $1
                 ON CONFLICT (player_id) DO UPDATE SET muted_until = excluded.muted_until
                    WHERE excluded.muted_until > restraints.muted_until",
                "UPDATE results SET player_id = $2 WHERE player_id = $1
                    AND game_id NOT IN (SELECT game_id FROM results WHERE player_id = $2)",
                "INSERT INTO room_wins SELECT room_id, $2, game_id, won_at, evening FROM room_wins
                 WHERE player_id = $1 ON CONFLICT DO NOTHING",
                "INSERT INTO room_hosts SELECT room_id, $2 FROM room_hosts WHERE player_id = $1 ON CONFLICT DO NOTHING",
                "INSERT INTO emblems SELECT $2, emblem FROM emblems WHERE player_id = $1 ON CONFLICT DO NOTHING",
                "UPDATE tournament_entrants SET player_id = $2 WHERE player_id = $1
                    AND tournament_id NOT IN (SELECT tournament_id FROM tournament_entrants WHERE player_id = $2)",
                "UPDATE tournament_organisers SET player_id = $2 WHERE player_id = $1
                    AND tournament_id NOT IN (SELECT tournament_id FROM tournament_organisers WHERE player_id = $2)",
                "UPDATE players SET played_at = (SELECT MAX(finished_at) FROM results WHERE player_id IN ($1, $2))
                 WHERE id = $2",
            ] {
                sqlx::query(statement).bind(guest.as_str()).bind(account.as_str()).execute(&mut *tx).await?;
            }
            social::hand_over(&mut tx, guest, account).await?;
            // The guest lives on until the deletion below, and could be merged into another account meanwhile.
            reset_rating(&mut tx, guest).await?;
            rebuild_standings(&mut tx, account, to.banned).await?;
            notices::post(&mut tx, account, NoticeKind::Changed).await?;
            Ok(tx.commit().await?)
        })
        .await?;
        self.delete_player(guest).await
    }
}

async fn reset_rating(tx: &mut AnyConnection, id: &PlayerId) -> sqlx::Result<()> {
    let fresh = Glicko2Rating::new();
    sqlx::query(
        "UPDATE players SET rating = $1, deviation = $2, volatility = $3, rated_games = 0, rated_wins = 0, rated_at = NULL
         WHERE id = $4",
    )
    .bind(fresh.rating)
    .bind(fresh.deviation)
    .bind(fresh.volatility)
    .bind(id.as_str())
    .execute(tx)
    .await
    .map(drop)
}

async fn withdraw_from_tables(tx: &mut AnyConnection, id: &PlayerId) -> sqlx::Result<()> {
    let mut changes = standings::Changes::default();
    changes.withdraw(tx, id).await?;
    changes.finish(tx).await
}
