//! `stackfeud backup` and `stackfeud restore`. Both can use a pipe, for a container that has no shell.

use std::{
    fs::{self, File},
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail, ensure};
use clap::Args;

use crate::{
    config::Storage,
    store::{Location, OpenError, Store},
};

const PIPE: &str = "-";

#[derive(Args)]
pub(super) struct Backup {
    /// The SQLite file to write, or - for standard output
    file: PathBuf,

    /// Replace FILE if it exists
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    storage: Storage,
}

impl Backup {
    pub(super) async fn run(self) -> anyhow::Result<()> {
        let location = self.storage.location();
        if self.file == Path::new(PIPE) {
            ensure!(!io::stdout().is_terminal(), "a backup is not for a terminal; redirect it to a file");
            let spool = spooled_backup(&location).await?;
            io::copy(&mut File::open(&spool.0)?, &mut io::stdout().lock())
                .context("cannot write the backup")?;
            return Ok(());
        }
        let file = self.file.display();
        if let Ok(existing) = self.file.canonicalize() {
            ensure!(!existing.is_dir(), "{file} is a folder; give the name of a file");
            let live = matches!(&location, Location::Sqlite(path) if path.canonicalize().is_ok_and(|db| db == existing));
            ensure!(!live, "{file} is the database itself; give another name");
            ensure!(self.force, "{file} already exists; give another name, or replace it with --force");
        }
        Store::backup_of(&location, &self.file).await?;
        println!("Wrote {file} ({} KiB).", fs::metadata(&self.file)?.len() / 1024);
        Ok(())
    }
}

#[derive(Args)]
pub(super) struct Restore {
    /// A file written by `stackfeud backup`, or - for standard input
    file: PathBuf,

    #[command(flatten)]
    storage: Storage,
}

impl Restore {
    pub(super) async fn run(self) -> anyhow::Result<()> {
        let location = self.storage.location();
        let Location::Sqlite(path) = &location else {
            bail!(
                "to restore into PostgreSQL, use `stackfeud transfer --database sqlite:FILE URL` with an empty database"
            );
        };
        let kept = if self.file == Path::new(PIPE) {
            let spool = Spool::inside(&spool_folders(&location)[0]);
            let mut file =
                File::create(&spool.0).with_context(|| format!("cannot write {}", spool.0.display()))?;
            io::copy(&mut io::stdin().lock(), &mut file).context("cannot read the backup")?;
            Store::restore(&spool.0, path).await?
        } else {
            Store::restore(&self.file, path).await?
        };
        println!("Restored {location}.");
        if let Some(kept) = kept {
            println!("The database that was there is now {}.", kept.display());
        }
        Ok(())
    }
}

/// SQLite writes a copy only to a file. A full disk is when a backup matters most, so it tries each place in turn.
async fn spooled_backup(location: &Location) -> anyhow::Result<Spool> {
    let mut failures = String::new();
    for folder in spool_folders(location) {
        let spool = Spool::inside(&folder);
        match Store::backup_of(location, &spool.0).await {
            Ok(()) => return Ok(spool),
            Err(OpenError::Failed { location, cause })
                if location.starts_with(&*spool.0.to_string_lossy()) =>
            {
                failures += &format!("\n  {}: {cause}", folder.display());
            }
            Err(error) => return Err(error.into()),
        }
    }
    bail!(
        "there is no room to prepare the backup. Set TMPDIR to a folder that has some. These were tried:{failures}"
    )
}

/// The data folder comes first, since it is made for files of this size and a container may have no other.
/// Linux's `/dev/shm` is memory.
fn spool_folders(location: &Location) -> Vec<PathBuf> {
    let data = match location {
        Location::Sqlite(path) => path.parent().filter(|folder| folder.is_dir()).map(Path::to_owned),
        Location::Postgres(_) => None,
    };
    let memory = cfg!(target_os = "linux").then(|| PathBuf::from("/dev/shm"));
    let mut folders: Vec<_> = [data, Some(std::env::temp_dir()), memory].into_iter().flatten().collect();
    folders.dedup();
    folders
}

/// A file that is removed after use.
struct Spool(PathBuf);

impl Spool {
    fn inside(folder: &Path) -> Self {
        Self(folder.join(format!("stackfeud-{:016x}.spool", rand::random::<u64>())))
    }
}

impl Drop for Spool {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
    }
}
