//! Single values that all servers of a site share: its secret, its time zone, and the row that shows whether writing works.

use std::time::{Duration, Instant};

use jiff::tz::TimeZone;
use rand::RngExt;
use sqlx::AnyConnection;

use super::Database;
use crate::store::Calendar;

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

    /// Writes only a change, for the same reason.
    pub(in crate::store) async fn save_calendar(&self, calendar: &Calendar) -> sqlx::Result<()> {
        let stored = stored_calendar(&mut *self.reader().acquire().await?).await?;
        if stored.zone_name() != calendar.zone_name() {
            sqlx::query(
                "INSERT INTO site_values (name, value) VALUES ('time_zone', $1)
                 ON CONFLICT (name) DO UPDATE SET value = $1",
            )
            .bind(calendar.zone_name().as_bytes().to_vec())
            .execute(self.writer())
            .await?;
        }
        Ok(())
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

/// That of the server which started last.
pub(in crate::store) async fn stored_calendar(conn: &mut AnyConnection) -> sqlx::Result<Calendar> {
    let name: Option<Vec<u8>> = sqlx::query_scalar("SELECT value FROM site_values WHERE name = 'time_zone'")
        .fetch_optional(conn)
        .await?;
    let zone = name.and_then(|name| TimeZone::get(str::from_utf8(&name).ok()?).ok());
    Ok(Calendar(zone.unwrap_or(TimeZone::UTC)))
}
