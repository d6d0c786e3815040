//! Single values that all servers of a site share: its secret, and the row that shows whether writing works.

use std::time::{Duration, Instant};

use rand::RngExt;

use super::Database;

/// Anyone may ask for the server's health, and must not be able to keep the disk busy that way.
const WRITE_CHECK_LASTS: Duration = Duration::from_secs(2);

impl Database {
    /// Writes only if there is no secret yet, so that a server can start on a full disk.
    pub(super) async fn create_site_secret(&self) -> sqlx::Result<()> {
        match self.site_secret().await {
            Err(sqlx::Error::RowNotFound) => {
                let secret: [u8; 32] = rand::rng().random();
                sqlx::query(
                    "INSERT INTO site_values (name, value) VALUES ('secret', $1) ON CONFLICT DO NOTHING",
                )
                .bind(secret.to_vec())
                .execute(self.writer())
                .await
                .map(drop)
            }
            found => found.map(drop),
        }
    }

    /// Random bytes that never leave the site's servers and backups.
    pub(in crate::store) async fn site_secret(&self) -> sqlx::Result<Vec<u8>> {
        sqlx::query_scalar("SELECT value FROM site_values WHERE name = 'secret'")
            .fetch_one(self.reader())
            .await
    }

    /// Fails on a full disk or a read-only replica, where reading still works.
    pub(in crate::store) async fn check_writing(&self) -> sqlx::Result<()> {
        let mut succeeded = self.write_checked_at.lock().await;
        if succeeded.is_none_or(|at| at.elapsed() >= WRITE_CHECK_LASTS) {
            // A new value each time: SQLite skips a write that changes nothing.
            let value: [u8; 8] = rand::rng().random();
            sqlx::query(
                "INSERT INTO site_values (name, value) VALUES ('write_check', $1)
                 ON CONFLICT (name) DO UPDATE SET value = $1",
            )
            .bind(value.to_vec())
            .execute(self.writer())
            .await?;
            *succeeded = Some(Instant::now());
        }
        Ok(())
    }
}
