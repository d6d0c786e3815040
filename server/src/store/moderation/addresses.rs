//! Where players come from, known only by a keyed hash, and the bans that keep an address out.

use serde::Serialize;

use crate::store::{PlayerId, Store, StoreError, db::observed, now_ms};

/// What a moderator may know of a player's address.
#[derive(Debug, Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct AddressFacts {
    /// The other players who last came from it.
    pub(crate) shared_with: u32,
    /// Until when this player's ban keeps new players from it out.
    pub(crate) banned_until: Option<i64>,
}

impl Store {
    /// Keys the hashes of addresses.
    pub(crate) async fn address_key(&self) -> Result<Vec<u8>, StoreError> {
        observed("address_key", async { Ok(self.db.site_secret().await?) }).await
    }

    /// Passes over players who do not exist. Give them in order, so that two nodes cannot deadlock.
    pub(crate) async fn note_addresses(&self, hashes: &[(PlayerId, String)]) -> Result<(), StoreError> {
        observed("note_addresses", async {
            let mut tx = self.db.write().await?;
            for (player, hash) in hashes {
                sqlx::query(
                    "INSERT INTO addresses SELECT id, $2, $3 FROM players WHERE id = $1
                     ON CONFLICT (player_id) DO UPDATE SET address_hash = $2, seen_at = $3",
                )
                .bind(player.as_str())
                .bind(hash)
                .bind(now_ms())
                .execute(&mut *tx)
                .await?;
            }
            Ok(tx.commit().await?)
        })
        .await
    }

    /// `None` for a player who has not been here lately, and whose address is under no ban.
    pub(crate) async fn address_of(&self, player: &PlayerId) -> Result<Option<AddressFacts>, StoreError> {
        let facts = sqlx::query_as(
            "SELECT (SELECT COUNT(*) FROM addresses
                     WHERE address_hash = COALESCE(a.address_hash, b.address_hash) AND player_id <> p.id), b.ends_at
             FROM players p LEFT JOIN addresses a ON a.player_id = p.id
                LEFT JOIN address_bans b ON b.player_id = p.id AND b.ends_at > $2
             WHERE p.id = $1 AND COALESCE(a.address_hash, b.address_hash) IS NOT NULL",
        );
        let facts = facts.bind(player.as_str()).bind(now_ms()).fetch_optional(self.db.reader());
        let facts: Option<(i64, Option<i64>)> = observed("address_of", async { Ok(facts.await?) }).await?;
        Ok(facts.map(|(others, banned_until)| AddressFacts { shared_with: others as u32, banned_until }))
    }

    /// Keeps new players from this player's address out until `ends_at`, if the address is known. `None` lifts that.
    pub(crate) async fn ban_address_of(
        &self,
        player: &PlayerId,
        ends_at: Option<i64>,
    ) -> Result<(), StoreError> {
        let change = match ends_at {
            None => sqlx::query("DELETE FROM address_bans WHERE player_id = $1").bind(player.as_str()),
            Some(ends_at) => sqlx::query(
                "INSERT INTO address_bans SELECT player_id, address_hash, $2 FROM addresses WHERE player_id = $1
                 ON CONFLICT (player_id) DO UPDATE SET address_hash = excluded.address_hash, ends_at = $2",
            )
            .bind(player.as_str())
            .bind(ends_at),
        };
        observed("ban_address", async { Ok(change.execute(self.db.writer()).await.map(drop)?) }).await
    }
}
