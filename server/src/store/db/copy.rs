//! Whole-database copies: backups, restores, and the move between SQLite and PostgreSQL.

use std::{
    fs::{self, File},
    io,
    path::Path,
    time::Duration,
};

use futures_util::TryStreamExt;
use sqlx::{AnyConnection, AssertSqlSafe, Row, any::AnyRow};

use super::{
    Dialect, Location,
    connections::within,
    open::{Depth, NO_ROOM, claim_file, examine, has_log, with_suffix},
    schema,
};
use crate::store::{OpenError, Store, now_ms};

#[derive(Clone, Copy)]
enum Kind {
    Text,
    Integer,
    Float,
    Bytes,
}
use Kind::{Bytes, Float, Integer, Text};

/// Every table of lasting data, each after those it refers to, with the schema that added it and the type of each
/// column. An older schema lacks only columns at the end.
#[rustfmt::skip]
const TABLES: &[(&str, i64, &[Kind])] = &[
    ("players", 1, &[Text, Text, Text, Text, Integer, Integer, Float, Float, Float, Integer, Integer, Integer, Integer, Integer, Integer]),
    ("barred_names", 3, &[Text, Text]),
    ("named_rooms", 5, &[Text, Text, Text, Text, Text, Text, Integer, Integer, Integer, Text, Text, Integer]),
    ("room_hosts", 5, &[Text, Text]),
    ("room_wins", 5, &[Text, Text, Text, Integer, Integer]),
    ("player_options", 4, &[Text, Integer, Integer, Integer]),
    ("relations", 4, &[Text, Text, Text]),
    ("emblems", 10, &[Text, Integer]),
    ("sessions", 1, &[Text, Text, Integer]),
    ("games", 1, &[Text, Text, Integer, Integer, Integer]),
    ("results", 1, &[Text, Integer, Text, Text, Integer, Integer, Integer, Integer, Integer, Integer, Integer, Integer, Integer, Integer, Integer, Integer]),
    ("replays", 1, &[Text, Integer, Bytes]),
    ("standings", 1, &[Text, Text, Integer, Integer, Integer, Text]),
    ("bucket_sizes", 1, &[Text, Integer, Integer]),
    ("daily_seeds", 1, &[Integer, Bytes]),
    ("moderators", 7, &[Text, Integer]),
    ("site_settings", 7, &[Text, Text]),
    ("restraints", 7, &[Text, Integer, Integer]),
    ("addresses", 7, &[Text, Text, Integer]),
    ("address_bans", 7, &[Text, Text, Integer]),
    ("invitations", 7, &[Text, Text, Integer, Integer, Integer]),
    ("reports", 7, &[Text, Integer, Text, Text, Text, Text, Text, Text, Integer, Text, Integer]),
    ("report_lines", 7, &[Text, Text, Integer, Text, Text, Text, Integer, Integer]),
    ("chat_log", 7, &[Integer, Text, Integer, Text, Text, Text, Integer, Integer]),
    ("moderation_log", 7, &[Text, Integer, Integer, Text, Text, Text, Text, Text, Integer, Text, Text]),
    ("account_settings", 9, &[Text, Text]),
    ("progress", 9, &[Text, Text, Text, Text, Integer, Integer]),
    ("site_values", 3, &[Text, Bytes]),
    ("tournaments", 6, &[Text, Integer, Text, Text, Text, Integer, Integer, Integer, Integer, Integer, Integer, Integer, Text, Integer, Text, Text, Integer, Integer]),
    ("tournament_changes", 6, &[Text, Integer, Integer, Text]),
    ("tournament_entrants", 6, &[Text, Integer, Text, Integer, Integer, Integer]),
    ("tournament_organisers", 6, &[Text, Text, Integer]),
    ("tournament_games", 6, &[Text]),
    ("weekly_tournaments", 6, &[Text, Text, Integer, Integer]),
    ("proxy_users", 8, &[Text, Text]),
];
const ROWS_PER_INSERT: usize = 200;
/// A copy may take any time, but each of its statements only this long.
const STEP_TIMEOUT: Duration = Duration::from_secs(120);

impl Store {
    /// Writes a consistent SQLite copy of the database at `location`, which may be in use and may be from an
    /// older release.
    pub async fn backup_of(location: &Location, file: &Path) -> Result<(), OpenError> {
        let version = match (examine(location, Depth::Schema).await, location) {
            (Ok(0), _) => return Err(OpenError::Missing(location.to_string())),
            (Err(OpenError::Failed { cause, .. }), Location::Sqlite(path)) if cause == NO_ROOM => {
                return copy_unused_file(path, file).await;
            }
            (version, _) => version?,
        };
        let store = Self::connect(location)?;
        let result = store.backup(file, version).await;
        store.close().await;
        result
    }

    /// `file` is replaced only once the copy is whole and on disk. `version` is this database's schema, which the
    /// copy keeps, so that the release which wrote it can restore it.
    pub(super) async fn backup(&self, file: &Path, version: i64) -> Result<(), OpenError> {
        let failed = |cause: &dyn std::error::Error| OpenError::failed(file.display(), cause);
        let partial = with_suffix(file, &format!(".{}.partial", std::process::id()));
        let result = async {
            create_private_file(&partial).map_err(|cause| failed(&cause))?;
            match self.db.dialect {
                Dialect::Sqlite => {
                    let target = std::path::absolute(&partial).map_err(|cause| failed(&cause))?;
                    let copy = sqlx::query("VACUUM INTO $1").bind(target.to_string_lossy().into_owned());
                    copy.execute(self.db.reader()).await.map_err(|cause| failed(&cause))?;
                }
                Dialect::Postgres => {
                    drop(Box::pin(self.copy_at(&Location::Sqlite(partial.clone()), version)).await?)
                }
            }
            publish(&partial, file).map_err(|cause| failed(&cause))
        }
        .await;
        for suffix in ["", ".lock", "-journal", "-wal", "-shm"] {
            let _ = fs::remove_file(with_suffix(&partial, suffix));
        }
        result
    }

    /// Makes `backup` the SQLite database at `path`, which no server may be using. A database that was there
    /// is kept; returns its new name.
    pub async fn restore(backup: &Path, path: &Path) -> Result<Option<std::path::PathBuf>, OpenError> {
        let source = Location::Sqlite(backup.to_owned());
        if examine(&source, Depth::EveryPage).await? == 0 {
            return Err(OpenError::failed(source, "there is no backup there"));
        }
        if has_log(backup) {
            return Err(OpenError::failed(source, "it is a live database; copy it with `stackfeud backup`"));
        }
        let _claim = claim_file(path)?;
        let replace = || {
            let partial = with_suffix(path, ".partial");
            io::copy(&mut File::open(backup)?, &mut create_private_file(&partial)?)?;
            let kept = path.exists().then(|| with_suffix(path, &format!(".replaced-{}", now_ms())));
            // The old write-ahead log goes with the old file: replayed into the new one, it would ruin it.
            for suffix in ["-wal", "-shm", ""] {
                match (with_suffix(path, suffix), &kept) {
                    (old, Some(kept)) if old.exists() => fs::rename(old, with_suffix(kept, suffix))?,
                    (old, None) if old.exists() => fs::remove_file(old)?,
                    _ => {}
                }
            }
            publish(&partial, path).map(|()| kept)
        };
        replace().map_err(|cause: io::Error| OpenError::failed(path.display(), cause))
    }

    /// Copies everything into the empty database at `target`, in one transaction. Returns the rows copied
    /// for each table.
    pub async fn copy_to(&self, target: &Location) -> Result<Vec<(&'static str, u64)>, OpenError> {
        self.copy_at(target, schema::LATEST).await
    }

    async fn copy_at(&self, target: &Location, version: i64) -> Result<Vec<(&'static str, u64)>, OpenError> {
        let to = Self::open_at(target, version).await?;
        let copy = async {
            let (mut source, mut tx) = (self.db.snapshot().await?, to.db.write().await?);
            let in_use = sqlx::query("SELECT id FROM players UNION ALL SELECT id FROM games LIMIT 1");
            if in_use.fetch_optional(&mut *tx).await?.is_some() {
                return Ok(None);
            }
            let mut counts = Vec::new();
            for &(table, _, columns) in TABLES.iter().filter(|(_, since, _)| *since <= version) {
                // A server that nobody has played on has still drawn its secret, and perhaps a daily seed.
                sqlx::raw_sql(AssertSqlSafe(format!("DELETE FROM {table}"))).execute(&mut *tx).await?;
                counts.push((table, copy_table(&mut source, &mut tx, table, columns).await?));
            }
            within(STEP_TIMEOUT, sqlx::raw_sql("ANALYZE").execute(&mut *tx)).await?;
            within(STEP_TIMEOUT, tx.commit()).await.map(|()| Some(counts))
        };
        let result: sqlx::Result<_> = copy.await;
        to.close().await;
        result
            .map_err(|cause| OpenError::failed(target, cause))?
            .ok_or(OpenError::NotEmpty(target.to_string()))
    }
}

/// SQLite cannot begin to use a database on a full disk. But then nothing is using it, so its file is the backup.
async fn copy_unused_file(path: &Path, file: &Path) -> Result<(), OpenError> {
    let _claim = claim_file(path)?;
    if has_log(path) {
        return Err(OpenError::failed(path.display(), NO_ROOM));
    }
    examine(&Location::Sqlite(path.to_owned()), Depth::EveryPage).await?;
    let partial = with_suffix(file, &format!(".{}.partial", std::process::id()));
    let copy = || {
        io::copy(&mut File::open(path)?, &mut create_private_file(&partial)?)?;
        publish(&partial, file)
    };
    let copied = copy().map_err(|cause| OpenError::failed(file.display(), cause));
    let _ = fs::remove_file(&partial);
    copied
}

async fn copy_table(
    source: &mut AnyConnection,
    target: &mut AnyConnection,
    table: &str,
    columns: &[Kind],
) -> sqlx::Result<u64> {
    let mut rows = sqlx::query(AssertSqlSafe(format!("SELECT * FROM {table}"))).fetch(source);
    let (mut batch, mut copied) = (Vec::new(), 0);
    while let Some(row) = within(STEP_TIMEOUT, rows.try_next()).await? {
        batch.push(row);
        if batch.len() == ROWS_PER_INSERT {
            copied += insert(target, table, columns, std::mem::take(&mut batch)).await?;
        }
    }
    Ok(copied + insert(target, table, columns, batch).await?)
}

async fn insert(
    target: &mut AnyConnection,
    table: &str,
    columns: &[Kind],
    rows: Vec<AnyRow>,
) -> sqlx::Result<u64> {
    let Some(first) = rows.first() else { return Ok(0) };
    let unknown = || sqlx::Error::Protocol(format!("table {table} has columns that the copy does not know"));
    let columns = columns.get(..first.len()).ok_or_else(unknown)?;
    let tuple = |row: usize| {
        let numbers = (1..=columns.len()).map(|column| format!("${}", row * columns.len() + column));
        format!("({})", numbers.collect::<Vec<_>>().join(","))
    };
    let tuples = (0..rows.len()).map(tuple).collect::<Vec<_>>().join(",");
    let mut query = sqlx::query(AssertSqlSafe(format!("INSERT INTO {table} VALUES {tuples}")));
    for row in &rows {
        for (index, kind) in columns.iter().enumerate() {
            query = match kind {
                Text => query.bind(row.try_get::<Option<String>, _>(index)?),
                Integer => query.bind(row.try_get::<Option<i64>, _>(index)?),
                Float => query.bind(row.try_get::<f64, _>(index)?),
                Bytes => query.bind(row.try_get::<Vec<u8>, _>(index)?),
            };
        }
    }
    Ok(within(STEP_TIMEOUT, query.execute(target)).await?.rows_affected())
}

/// A copy holds password hashes, so only its owner may read it.
fn create_private_file(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(true).open(path)
}

fn publish(partial: &Path, file: &Path) -> io::Result<()> {
    File::options().write(true).open(partial)?.sync_all()?;
    fs::rename(partial, file)
}
