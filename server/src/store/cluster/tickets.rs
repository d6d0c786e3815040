//! The quick match queue that a site's nodes share. A node posts and withdraws its own players' tickets;
//! any node may pair them.

use std::{collections::HashMap, time::Duration};

use sqlx::AssertSqlSafe;
use stackfeud_shared::protocol::RoomCode;

use super::Node;
use crate::store::{
    PlayerId, Store, StoreError,
    db::{Dialect, observed, unreadable},
    ids::random_id,
};

/// The longest-waiting tickets that one round of pairing looks at.
const ROUND_SIZE: i64 = 1000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TicketId(String);

impl TicketId {
    pub fn random() -> Self {
        Self(random_id())
    }
}

#[derive(Clone, Debug)]
pub struct Seeker {
    pub ticket: TicketId,
    pub player: PlayerId,
    pub rating: i32,
    pub waited: Duration,
}

impl Store {
    /// Withdraws some tickets and posts others; a player's new ticket replaces their old one, on any node.
    /// Returns all of the node's tickets, each with its room once it has been paired.
    pub async fn exchange_tickets(
        &self,
        node: &Node,
        withdrawn: &[TicketId],
        posted: &[Seeker],
    ) -> Result<HashMap<TicketId, Option<RoomCode>>, StoreError> {
        observed("tickets", async {
            let mut tx = self.db.write().await?;
            for ticket in withdrawn {
                sqlx::query("DELETE FROM tickets WHERE id = $1").bind(&ticket.0).execute(&mut *tx).await?;
            }
            for seeker in posted {
                // Posting the same ticket again, after a commit whose answer was lost, must not unpair it.
                sqlx::query(AssertSqlSafe(format!(
                    "INSERT INTO tickets (player_id, id, node, rating, entered_at) VALUES ($1, $2, $3, $4, {} - $5)
                     ON CONFLICT (player_id) DO UPDATE
                        SET id = $2, node = $3, rating = $4, entered_at = excluded.entered_at, room = NULL
                        WHERE tickets.id <> $2",
                    self.db.clock()
                )))
                .bind(seeker.player.as_str())
                .bind(&seeker.ticket.0)
                .bind(node.name.as_str())
                .bind(i64::from(seeker.rating))
                .bind(seeker.waited.as_millis() as i64)
                .execute(&mut *tx)
                .await?;
            }
            let rows: Vec<(String, Option<String>)> = sqlx::query_as("SELECT id, room FROM tickets WHERE node = $1")
                .bind(node.name.as_str())
                .fetch_all(&mut *tx)
                .await?;
            tx.commit().await?;
            let read = |(id, room): (String, Option<String>)| {
                Ok((TicketId(id), room.map(|code| code.parse()).transpose().map_err(unreadable)?))
            };
            rows.into_iter().map(read).collect()
        })
        .await
    }

    /// Shows `pair` the waiting players of all living nodes, and records the room that it gives each pair of
    /// indices. No other node sees those tickets meanwhile, so nobody is paired twice.
    pub async fn pair_tickets(
        &self,
        pair: impl FnOnce(&[Seeker]) -> Vec<([usize; 2], RoomCode)>,
    ) -> Result<(), StoreError> {
        let exclusively = match self.db.dialect {
            Dialect::Postgres => "FOR UPDATE OF tickets SKIP LOCKED",
            Dialect::Sqlite => "",
        };
        observed("pair", async {
            let mut tx = self.db.write().await?;
            let rows: Vec<(String, String, i64, i64)> = sqlx::query_as(AssertSqlSafe(format!(
                "SELECT id, player_id, rating, {} - entered_at FROM tickets JOIN nodes ON name = node
                 WHERE room IS NULL AND {} ORDER BY entered_at LIMIT $1 {exclusively}",
                self.db.clock(),
                self.is_alive()
            )))
            .bind(ROUND_SIZE)
            .fetch_all(&mut *tx)
            .await?;
            let seeker = |(ticket, player, rating, waited): (String, String, i64, i64)| Seeker {
                ticket: TicketId(ticket),
                player: PlayerId(player),
                rating: rating as i32,
                waited: Duration::from_millis(waited.max(0) as u64),
            };
            let seekers: Vec<_> = rows.into_iter().map(seeker).collect();

            let pairs = pair(&seekers);
            if pairs.is_empty() {
                // Committing the locks alone would wait for the disk.
                return Ok(tx.rollback().await?);
            }
            for ([first, second], room) in pairs {
                sqlx::query("UPDATE tickets SET room = $1 WHERE id IN ($2, $3)")
                    .bind(room.as_str())
                    .bind(&seekers[first].ticket.0)
                    .bind(&seekers[second].ticket.0)
                    .execute(&mut *tx)
                    .await?;
            }
            Ok(tx.commit().await?)
        })
        .await
    }
}
