//! What can go wrong in the store.

use std::{io, path::PathBuf};

/// A failed operation on an open store.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("someone has claimed that name")]
    NameTaken,
    #[error("this player already has an account")]
    AlreadyClaimed,
    #[error("this player is a guest, and has no password")]
    NotClaimed,
    #[error("there is no such player")]
    NoSuchPlayer,
    #[error("there is no such game")]
    NoSuchGame,
    #[error("the database failed: {0}")]
    Database(sqlx::Error),
}

// Not `#[from]`: sqlx already repeats its causes in its message, and a chain would print them three times.
impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        Self::Database(error)
    }
}

/// Why a database cannot be opened, copied or restored. Each message ends with the remedy.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error(
        "cannot write to {path} as user {user}: {cause}. Give that user the folder \
         (chown -R {user} {path}), or choose another with --data"
    )]
    Unwritable { path: PathBuf, user: String, cause: io::Error },
    #[error("another stackfeud server is using {0}. Stop it, or give this one its own --data")]
    InUse(PathBuf),
    #[error("there is no database at {0}. Pass the --data or --database that the server uses")]
    Missing(String),
    #[error(
        "{location} is damaged or is not a stackfeud database ({cause}). It was left untouched; \
         `stackfeud restore FILE` puts a backup in its place"
    )]
    Corrupt { location: String, cause: String },
    #[error(
        "{location} was written by a newer release (schema {found}; this release knows up to {known}). \
         It was left untouched; upgrade stackfeud, or restore a backup made before the upgrade"
    )]
    TooNew { location: String, found: i64, known: i64 },
    #[error("{0} is from an older release. Start this release's server on it once, to upgrade it")]
    TooOld(String),
    #[error("{0} already holds players or games. Copy into an empty database")]
    NotEmpty(String),
    #[error("cannot use {location}: {cause}")]
    Failed { location: String, cause: String },
}

impl OpenError {
    pub(super) fn failed(location: impl ToString, cause: impl ToString) -> Self {
        Self::Failed { location: location.to_string(), cause: cause.to_string() }
    }
}
