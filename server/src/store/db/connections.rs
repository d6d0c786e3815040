//! Connections, and the few places where SQLite and PostgreSQL differ.

use std::{
    fs::File,
    io,
    path::Path,
    time::{Duration, Instant},
};

use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use sqlx::{
    Any, AnyConnection, AnyPool, ConnectOptions, Connection,
    any::{AnyConnectOptions, AnyPoolOptions},
};
use tokio::sync::Mutex;

use crate::store::StoreError;

/// How long an operation may take before it counts as failed.
pub(super) const OPERATION_TIMEOUT: Duration = Duration::from_secs(10);
const POSTGRES_CONNECT_TIMEOUT: Duration = Duration::from_secs(3);
/// A connection that takes longer to answer a ping is replaced.
const POSTGRES_PING_TIMEOUT: Duration = Duration::from_millis(1500);
const POSTGRES_CONNECTIONS: u32 = 8;
const SQLITE_READERS: u32 = 4;

pub(in crate::store) type Transaction = sqlx::Transaction<'static, Any>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::store) enum Dialect {
    Sqlite,
    Postgres,
}

pub(in crate::store) struct Database {
    pub(in crate::store) dialect: Dialect,
    readers: AnyPool,
    /// SQLite has one writer at a time; queueing for one connection is fairer than its busy loop.
    writers: AnyPool,
    /// When `check_writing` last succeeded.
    pub(super) write_checked_at: Mutex<Option<Instant>>,
    /// Keeps a second server off a SQLite file, for as long as it is open.
    _lock: Option<File>,
}

impl Database {
    pub(super) fn sqlite(path: &Path, lock: Option<File>) -> sqlx::Result<Self> {
        let options = sqlite_options(path, SqliteAccess::Write)?;
        let pool = |size, setup: &'static str| {
            AnyPoolOptions::new()
                .max_connections(size)
                .idle_timeout(None)
                .max_lifetime(None)
                .after_connect(move |conn, _| {
                    Box::pin(async move { sqlx::raw_sql(setup).execute(conn).await.map(drop) })
                })
                // A full disk makes SQLite roll back by itself, and sqlx then believes for ever that the
                // connection is in a transaction.
                .before_acquire(|conn, _| Box::pin(async move { Ok(!conn.is_in_transaction()) }))
                .connect_lazy_with(options.clone())
        };
        Ok(Self {
            dialect: Dialect::Sqlite,
            readers: pool(SQLITE_READERS, "PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON"),
            writers: pool(
                1,
                // Without `fullfsync`, macOS leaves a commit in the drive's cache.
                "PRAGMA fullfsync = ON; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; \
                 PRAGMA foreign_keys = ON; PRAGMA journal_size_limit = 67108864",
            ),
            write_checked_at: Mutex::default(),
            _lock: lock,
        })
    }

    pub(super) fn postgres(url: &str) -> sqlx::Result<Self> {
        let pool = AnyPoolOptions::new()
            .max_connections(POSTGRES_CONNECTIONS)
            .acquire_timeout(POSTGRES_CONNECT_TIMEOUT)
            // sqlx pings at both moments with no limit of its own. After a failover that only drops packets, every
            // connection would keep its place in the pool until the kernel gave up on it, many minutes later.
            .test_before_acquire(false)
            .before_acquire(|conn, _| Box::pin(answers_ping(conn)))
            .after_release(|conn, _| Box::pin(answers_ping(conn)))
            .after_connect(|conn, _| {
                // A node that vanishes in mid-transaction must not hold its row locks for long.
                let setup =
                    "SET idle_in_transaction_session_timeout = '15s'; SET client_min_messages = warning";
                Box::pin(async move { sqlx::raw_sql(setup).execute(conn).await.map(drop) })
            })
            .connect_lazy_with(postgres_options(url)?);
        Ok(Self {
            dialect: Dialect::Postgres,
            readers: pool.clone(),
            writers: pool,
            write_checked_at: Mutex::default(),
            _lock: None,
        })
    }

    pub(in crate::store) fn reader(&self) -> &AnyPool {
        &self.readers
    }

    pub(in crate::store) fn writer(&self) -> &AnyPool {
        &self.writers
    }

    /// Begins a transaction that will write.
    pub(in crate::store) async fn write(&self) -> sqlx::Result<Transaction> {
        match self.dialect {
            // A deferred transaction fails at once, without waiting, if another process wrote since it read.
            Dialect::Sqlite => self.writers.begin_with("BEGIN IMMEDIATE").await,
            Dialect::Postgres => self.writers.begin().await,
        }
    }

    /// Begins a transaction whose reads all see the same moment.
    pub(in crate::store) async fn snapshot(&self) -> sqlx::Result<Transaction> {
        match self.dialect {
            Dialect::Sqlite => self.readers.begin().await,
            Dialect::Postgres => {
                self.readers.begin_with("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY").await
            }
        }
    }

    /// Makes other writers that lock `key` wait until this transaction ends. On SQLite they all wait anyway.
    pub(in crate::store) async fn lock(&self, tx: &mut AnyConnection, key: &str) -> sqlx::Result<()> {
        if self.dialect == Dialect::Postgres {
            sqlx::query("SELECT 1 FROM pg_advisory_xact_lock(hashtextextended($1, 0))")
                .bind(key)
                .execute(tx)
                .await?;
        }
        Ok(())
    }

    /// SQL for the database's own time in milliseconds, which all nodes agree on.
    pub(in crate::store) fn clock(&self) -> &'static str {
        match self.dialect {
            Dialect::Sqlite => "CAST(unixepoch('subsec') * 1000 AS BIGINT)",
            Dialect::Postgres => "CAST(extract(epoch FROM statement_timestamp()) * 1000 AS BIGINT)",
        }
    }

    pub(in crate::store) async fn close(&self) {
        let both = async {
            self.readers.close().await;
            self.writers.close().await;
        };
        match self.dialect {
            // Folding a long log into the main file takes as long as it takes.
            Dialect::Sqlite => both.await,
            Dialect::Postgres => drop(tokio::time::timeout(POSTGRES_CONNECT_TIMEOUT, both).await),
        }
    }
}

async fn answers_ping(conn: &mut AnyConnection) -> sqlx::Result<bool> {
    within(POSTGRES_PING_TIMEOUT, conn.ping()).await.map(|()| true)
}

#[derive(Clone, Copy)]
pub(super) enum SqliteAccess {
    /// Creates the file if it is missing.
    Write,
    Read,
    /// For a file that nobody writes. Unlike `Read`, it leaves no files beside the database.
    Immutable,
}

pub(super) fn sqlite_options(path: &Path, access: SqliteAccess) -> sqlx::Result<AnyConnectOptions> {
    sqlx::any::install_default_drivers();
    Ok(sqlite_url(&std::path::absolute(path)?, access)
        .parse::<AnyConnectOptions>()?
        .disable_statement_logging())
}

/// The `Any` driver takes only a URL. sqlx's own `to_url_lossy` takes the `C:` of a Windows path for a host, and panics.
fn sqlite_url(path: &Path, access: SqliteAccess) -> String {
    let query = match access {
        SqliteAccess::Write => "mode=rwc",
        SqliteAccess::Read => "mode=ro",
        SqliteAccess::Immutable => "mode=ro&immutable=true",
    };
    format!("sqlite:{}?{query}", percent_encode(path.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC))
}

pub(super) fn postgres_options(url: &str) -> sqlx::Result<AnyConnectOptions> {
    sqlx::any::install_default_drivers();
    Ok(url.parse::<AnyConnectOptions>()?.disable_statement_logging())
}

/// Runs one store operation under a time limit, and records its latency and any failure.
pub(in crate::store) fn observed<T>(
    operation: &'static str,
    work: impl Future<Output = Result<T, StoreError>>,
) -> impl Future<Output = Result<T, StoreError>> {
    // Boxed, so that a long-lived task which may call the store does not keep memory reserved for the call.
    Box::pin(async move {
        let started = Instant::now();
        let result = within(OPERATION_TIMEOUT, work).await;
        metrics::histogram!("stackfeud_store_seconds", "operation" => operation).record(started.elapsed());
        if matches!(result, Err(StoreError::Database(_))) {
            metrics::counter!("stackfeud_store_errors_total", "operation" => operation).increment(1);
        }
        result
    })
}

/// Fails `work` if the database has not finished it within `limit`.
pub(super) async fn within<T, E: From<sqlx::Error>>(
    limit: Duration,
    work: impl Future<Output = Result<T, E>>,
) -> Result<T, E> {
    tokio::time::timeout(limit, work).await.unwrap_or_else(|_| {
        let silence = io::Error::new(io::ErrorKind::TimedOut, format!("no answer within {limit:?}"));
        Err(sqlx::Error::Io(silence).into())
    })
}

/// For a stored value that this release cannot read.
pub(in crate::store) fn unreadable(error: impl ToString) -> sqlx::Error {
    sqlx::Error::Decode(error.to_string().into())
}

#[cfg(test)]
mod tests {
    use sqlx::sqlite::SqliteConnectOptions;

    use super::*;

    #[test]
    fn a_path_of_any_system_reaches_sqlite_as_it_was_written() {
        for path in [
            r"C:\Users\Ada Lovelace\data\stackfeud.db",
            r"\\server\share\stackfeud.db",
            r"\\?\D:\데이터\stackfeud.db",
            "/srv/100%25 #1?mode=ro/../stackfeud.db",
        ] {
            let any: AnyConnectOptions =
                sqlite_url(Path::new(path), SqliteAccess::Immutable).parse().unwrap();
            assert_eq!(SqliteConnectOptions::try_from(&any).unwrap().get_filename().to_str(), Some(path));
        }
    }

    #[tokio::test]
    async fn sqlite_waits_for_the_drive_on_every_system() {
        let folder = tempfile::tempdir().unwrap();
        let db = Database::sqlite(&folder.path().join("test.db"), None).unwrap();
        for (pragma, expected) in [("PRAGMA synchronous", 2), ("PRAGMA fullfsync", 1)] {
            let found: i64 = sqlx::query_scalar(pragma).fetch_one(db.writer()).await.unwrap();
            assert_eq!(found, expected, "{pragma}");
        }
    }
}
