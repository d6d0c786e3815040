//! Where a database is: a SQLite file or a PostgreSQL URL.

use std::{
    fmt,
    path::{Path, PathBuf},
    str::FromStr,
};

use super::connections;

const FILE_NAME: &str = "stackfeud.db";

/// Where a database is. `Display` and `Debug` leave out a PostgreSQL password.
#[derive(Clone, PartialEq, Eq)]
pub enum Location {
    Sqlite(PathBuf),
    Postgres(String),
}

impl Location {
    /// The SQLite database of a data folder.
    pub fn in_folder(folder: &Path) -> Self {
        Self::Sqlite(folder.join(FILE_NAME))
    }
}

impl FromStr for Location {
    type Err = String;

    fn from_str(url: &str) -> Result<Self, String> {
        if let Some(rest) = url.strip_prefix("sqlite:") {
            let path = rest.strip_prefix("//").unwrap_or(rest).split('?').next().unwrap_or_default();
            return match path {
                "" | ":memory:" => Err("a SQLite URL needs the path of a file".into()),
                path => Ok(Self::Sqlite(path.into())),
            };
        }
        if !url.starts_with("postgres://") && !url.starts_with("postgresql://") {
            return Err("expected postgres://USER:PASSWORD@HOST/DATABASE or sqlite:PATH".into());
        }
        connections::postgres_options(url).map_err(|error| error.to_string())?;
        Ok(Self::Postgres(url.to_owned()))
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sqlite(path) => path.display().fmt(f),
            Self::Postgres(url) => {
                let address = url.split_once("://").map_or("", |(_, rest)| rest);
                let address = address.split('?').next().unwrap_or_default();
                write!(f, "postgres://{}", address.rsplit('@').next().unwrap_or_default())
            }
        }
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_location_never_shows_its_password() {
        for url in ["postgres://ada:s3cret@db:5432/game", "postgresql://db:5432/game?password=s3cret"] {
            let location: Location = url.parse().unwrap();
            assert_eq!(format!("{location} {location:?}"), "postgres://db:5432/game postgres://db:5432/game");
        }
    }
}
