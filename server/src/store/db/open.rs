//! Finding, checking, locking and upgrading a database. Nothing is written until every check has passed.

use std::{
    fs::{self, File, OpenOptions, TryLockError},
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use sqlx::{ConnectOptions, Connection};

use super::{
    Database, Dialect, Location,
    connections::{self, OPERATION_TIMEOUT, SqliteAccess, within},
    pooler,
    schema::{self, Contents},
};
use crate::store::{Calendar, OpenError, Store};

const SQLITE_IOERR_SHMSIZE: &str = "4874";
pub(super) const NO_ROOM: &str =
    "the disk is too full for the 32 KiB file that SQLite keeps beside it. Free some space";

impl Store {
    /// Opens a database for a server, creating or upgrading it as needed.
    pub async fn open(location: &Location) -> Result<Self, OpenError> {
        let store = Self::open_at(location, schema::LATEST).await?;
        let secret = within(OPERATION_TIMEOUT, store.db.create_site_secret()).await;
        secret.map_err(|cause| OpenError::failed(location, cause))?;
        Ok(store)
    }

    /// Upgrades no further than the schema `wanted`.
    pub(super) async fn open_at(location: &Location, wanted: i64) -> Result<Self, OpenError> {
        let failed = |cause| OpenError::failed(location, cause);
        let (db, version) = match location {
            Location::Sqlite(path) => {
                let lock = claim_file(path)?;
                let version = examine(location, Depth::EveryPage).await?;
                // This look needs the shared-memory file, and says so plainly if there is no room for it.
                examine(location, Depth::Schema).await?;
                (Database::sqlite(path, Some(lock)).map_err(failed)?, version)
            }
            Location::Postgres(url) => {
                let version = examine(location, Depth::Schema).await?;
                (Database::postgres(url).map_err(failed)?, version)
            }
        };
        let store = Self::over(db);
        if let Location::Sqlite(path) = location
            && version != 0
            && version != wanted
        {
            let copy = with_suffix(path, &format!(".schema-{version}.bak"));
            store.backup(&copy, version).await?;
            tracing::info!(copy = %copy.display(), "copied the database before upgrading it");
        }
        // sqlx holds a PostgreSQL advisory lock meanwhile, so nodes may start together.
        let mut conn = store.db.writer().acquire().await.map_err(failed)?;
        schema::migrator(store.db.dialect)
            .run_direct(Some(wanted), &mut *conn, false)
            .await
            .map_err(|cause| OpenError::failed(location, cause))?;
        Ok(store)
    }

    /// Opens an existing, current database beside a server that may be running.
    pub async fn attach(location: &Location) -> Result<Self, OpenError> {
        match examine(location, Depth::Schema).await? {
            0 => Err(OpenError::Missing(location.to_string())),
            schema::LATEST => Self::connect(location),
            _ => Err(OpenError::TooOld(location.to_string())),
        }
    }

    pub(super) fn connect(location: &Location) -> Result<Self, OpenError> {
        let db = match location {
            Location::Sqlite(path) => Database::sqlite(path, None),
            Location::Postgres(url) => Database::postgres(url),
        };
        Ok(Self::over(db.map_err(|cause| OpenError::failed(location, cause))?))
    }

    fn over(db: Database) -> Self {
        Self {
            db: Arc::new(db),
            unsaved_guests: Arc::default(),
            recent_tokens: Arc::default(),
            tournaments: Arc::default(),
            calendar: Calendar(jiff::tz::TimeZone::UTC),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Depth {
    Schema,
    /// Only for a SQLite file that no server is writing to.
    EveryPage,
}

/// The schema version, or 0 where there is no database yet. Reads only.
pub(super) async fn examine(location: &Location, depth: Depth) -> Result<i64, OpenError> {
    let corrupt = |cause: String| OpenError::Corrupt { location: location.to_string(), cause };
    let failed = |cause: sqlx::Error| OpenError::failed(location, cause);
    let (options, dialect) = match location {
        Location::Sqlite(path) => {
            if !path.try_exists().map_err(|cause| OpenError::failed(location, cause))? {
                return Ok(0);
            }
            let unused = depth == Depth::EveryPage && !has_log(path);
            let access = if unused { SqliteAccess::Immutable } else { SqliteAccess::Read };
            (connections::sqlite_options(path, access).map_err(failed)?, Dialect::Sqlite)
        }
        Location::Postgres(url) => {
            let options = connections::postgres_options(url).map_err(failed)?;
            if pooler::shares_sessions(&options).await.map_err(failed)? {
                return Err(OpenError::failed(location, pooler::REFUSAL));
            }
            (options, Dialect::Postgres)
        }
    };
    let look = async {
        let mut conn = options.connect().await?;
        let contents = schema::inspect(&mut conn, dialect).await?;
        let verdict = match depth {
            Depth::Schema => "ok".to_owned(),
            Depth::EveryPage => sqlx::query_scalar("PRAGMA quick_check(1)").fetch_one(&mut conn).await?,
        };
        conn.close().await?;
        Ok::<_, sqlx::Error>((contents, verdict))
    };
    let found = match dialect {
        Dialect::Sqlite => look.await,
        Dialect::Postgres => within(OPERATION_TIMEOUT, look).await,
    };
    match found {
        Err(sqlx::Error::Database(error)) if dialect == Dialect::Sqlite && is_damage(&*error) => {
            Err(corrupt(error.message().to_owned()))
        }
        Err(sqlx::Error::Database(error)) if error.code().as_deref() == Some(SQLITE_IOERR_SHMSIZE) => {
            Err(OpenError::failed(location, NO_ROOM))
        }
        Err(error) => Err(OpenError::failed(location, error)),
        Ok((_, verdict)) if verdict != "ok" => Err(corrupt(verdict.replace('\n', " "))),
        Ok((Contents::Foreign, _)) => Err(corrupt("it holds another program's tables".into())),
        Ok((Contents::Nothing, _)) => Ok(0),
        Ok((Contents::Version(found), _)) if found > schema::LATEST => {
            Err(OpenError::TooNew { location: location.to_string(), found, known: schema::LATEST })
        }
        Ok((Contents::Version(found), _)) => Ok(found),
    }
}

/// Whether some of the SQLite database at `path` is in its write-ahead log.
pub(super) fn has_log(path: &Path) -> bool {
    fs::metadata(with_suffix(path, "-wal")).is_ok_and(|log| log.len() > 0)
}

fn is_damage(error: &dyn sqlx::error::DatabaseError) -> bool {
    const SQLITE_CORRUPT: u32 = 11;
    const SQLITE_NOTADB: u32 = 26;
    let code = error.code().and_then(|code| code.parse::<u32>().ok());
    matches!(code.map(|extended| extended & 0xff), Some(SQLITE_CORRUPT | SQLITE_NOTADB))
}

/// Makes sure that this process may write the SQLite file at `path` and that no server is using it.
/// The claim lasts until the returned file is closed, however the process ends.
pub(super) fn claim_file(path: &Path) -> Result<File, OpenError> {
    let path = std::path::absolute(path).map_err(|cause| OpenError::failed(path.display(), cause))?;
    let folder = path.parent().unwrap_or(&path);
    let unwritable = |cause| OpenError::Unwritable { path: folder.to_owned(), user: current_user(), cause };
    let open = |path: &Path, create| OpenOptions::new().write(true).create(create).truncate(false).open(path);

    create_private_folder(folder).map_err(unwritable)?;
    let lock = open(&with_suffix(&path, ".lock"), true).map_err(unwritable)?;
    match lock.try_lock() {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => return Err(OpenError::InUse(path.clone())),
        Err(TryLockError::Error(cause)) => return Err(OpenError::failed(path.display(), cause)),
    }
    // SQLite needs to create files beside the database, which an old lock file does not prove.
    let probe = with_suffix(&path, ".probe");
    open(&probe, true).and_then(|_| fs::remove_file(&probe)).map_err(unwritable)?;
    if path.exists() {
        open(&path, false).map_err(unwritable)?;
    }
    Ok(lock)
}

fn create_private_folder(folder: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// As `chown` takes it: a name, or a number where the system has no names, as in a container.
fn current_user() -> String {
    #[cfg(unix)]
    if let Ok(process) = fs::metadata("/proc/self") {
        let uid = std::os::unix::fs::MetadataExt::uid(&process).to_string();
        let users = fs::read_to_string("/etc/passwd").unwrap_or_default();
        let entry = users.lines().find(|line| line.split(':').nth(2) == Some(&uid));
        return entry.and_then(|line| line.split(':').next()).map_or(uid, str::to_owned);
    }
    std::env::var("USER").or_else(|_| std::env::var("USERNAME")).unwrap_or_else(|_| "$USER".into())
}

pub(super) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
