//! Connections, and the few places where SQLite and PostgreSQL differ.

use std::{
    fs::File,
    path::Path,
    time::{Duration, Instant},
};

use sqlx::{
    Any, AnyConnection, AnyPool, ConnectOptions, Connection,
    any::{AnyConnectOptions, AnyPoolOptions},
    sqlite::SqliteConnectOptions,
};

use crate::store::StoreError;

/// How long an operation may take before it counts as failed.
const OPERATION_TIMEOUT: Duration = Duration::from_secs(10);
const POSTGRES_CONNECT_TIMEOUT: Duration = Duration::from_secs(3);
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
    /// Keeps a second server off a SQLite file, for as long as it is open.
    _lock: Option<File>,
}

impl Database {
    pub(super) fn sqlite(path: &Path, lock: Option<File>) -> sqlx::Result<Self> {
        let options = sqlite_options(SqliteConnectOptions::new().create_if_missing(true), path)?;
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
            readers: pool(SQLITE_READERS, "PRAGMA foreign_keys = ON"),
            writers: pool(
                1,
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; \
                 PRAGMA journal_size_limit = 67108864",
            ),
            _lock: lock,
        })
    }

    pub(super) fn postgres(url: &str) -> sqlx::Result<Self> {
        let pool = AnyPoolOptions::new()
            .max_connections(POSTGRES_CONNECTIONS)
            .acquire_timeout(POSTGRES_CONNECT_TIMEOUT)
            .after_connect(|conn, _| {
                // A node that vanishes in mid-transaction must not hold its row locks for long.
                let setup =
                    "SET idle_in_transaction_session_timeout = '30s'; SET client_min_messages = warning";
                Box::pin(async move { sqlx::raw_sql(setup).execute(conn).await.map(drop) })
            })
            .connect_lazy_with(postgres_options(url)?);
        Ok(Self { dialect: Dialect::Postgres, readers: pool.clone(), writers: pool, _lock: None })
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
        self.readers.close().await;
        self.writers.close().await;
    }
}

pub(super) fn sqlite_options(base: SqliteConnectOptions, path: &Path) -> sqlx::Result<AnyConnectOptions> {
    sqlx::any::install_default_drivers();
    // sqlx passes the path on as a URL, and decodes a `%` that it did not encode.
    let path = std::path::absolute(path)?.to_string_lossy().replace('%', "%25");
    Ok(AnyConnectOptions::from_url(&base.filename(path).to_url_lossy())?.disable_statement_logging())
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
        let result = tokio::time::timeout(OPERATION_TIMEOUT, work)
            .await
            .unwrap_or_else(|_| Err(sqlx::Error::Io(std::io::ErrorKind::TimedOut.into()).into()));
        metrics::histogram!("stackfeud_store_seconds", "operation" => operation).record(started.elapsed());
        if matches!(result, Err(StoreError::Database(_))) {
            metrics::counter!("stackfeud_store_errors_total", "operation" => operation).increment(1);
        }
        result
    })
}

/// For a stored value that this release cannot read.
pub(in crate::store) fn unreadable(error: impl ToString) -> sqlx::Error {
    sqlx::Error::Decode(error.to_string().into())
}
