//! The seed of each day's daily game.

use sha2::{Digest, Sha256};

use crate::store::{
    Day, Store, StoreError,
    db::{observed, unreadable},
};

impl Store {
    /// The seed of a day's daily game. It follows from the site's secret, so every node has the same one even
    /// while the database cannot be written.
    pub async fn daily_seed(&self, day: Day) -> Result<[u8; 32], StoreError> {
        observed("daily_seed", async {
            let stored = || sqlx::query_scalar("SELECT seed FROM daily_seeds WHERE day = $1").bind(day.0);
            let seed: Vec<u8> = match stored().fetch_optional(self.db.reader()).await? {
                Some(seed) => seed,
                None => {
                    let secret = self.db.site_secret().await?;
                    let seed =
                        Sha256::digest([&secret, &b"daily"[..], &day.0.to_be_bytes()].concat()).to_vec();
                    // Stored for nodes of release 1, which draw a random seed for a day that has none.
                    let insert = "INSERT INTO daily_seeds (day, seed) VALUES ($1, $2) ON CONFLICT DO NOTHING";
                    match sqlx::query(insert).bind(day.0).bind(&seed).execute(self.db.writer()).await {
                        Ok(_) => stored().fetch_one(self.db.reader()).await?,
                        Err(_) => seed,
                    }
                }
            };
            Ok(seed.try_into().map_err(|_| unreadable("a daily seed is not 32 bytes"))?)
        })
        .await
    }
}
