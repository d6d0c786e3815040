//! A PostgreSQL server of the test's own. Tests that need one are `#[ignore]`d; `scripts/test` runs them.

use std::{
    fs,
    net::SocketAddr,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};

use sqlx::{AnyConnection, Connection};
use stackfeud::store::Location;
use tempfile::TempDir;

use super::{eventually, free_port, process::signal};

pub struct Postgres {
    pub url: String,
    port: u16,
    folder: TempDir,
    server: Option<Child>,
}

impl Postgres {
    pub async fn start() -> Self {
        let mut postgres = Self::create();
        postgres.resume().await;
        postgres
    }

    /// A cluster that is not running yet.
    pub fn create() -> Self {
        let (folder, port) = (TempDir::new().unwrap(), free_port());
        give_away(folder.path());
        let url = format!("postgres://stackfeud@127.0.0.1:{port}/postgres");
        let postgres = Self { url, port, folder, server: None };
        let options = ["--no-sync", "--auth=trust", "--username=stackfeud", "--encoding=UTF8", "--no-locale"];
        let init = postgres.command("initdb").args(options).output().expect("PostgreSQL is installed");
        assert!(init.status.success(), "{}", String::from_utf8_lossy(&init.stderr));
        postgres
    }

    pub fn location(&self) -> Location {
        self.url.parse().unwrap()
    }

    pub fn address(&self) -> SocketAddr {
        SocketAddr::from(([127, 0, 0, 1], self.port))
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub async fn resume(&mut self) {
        let options = ["-p", &self.port.to_string(), "-h", "127.0.0.1", "-k", "", "-c", "fsync=off"];
        self.server = Some(self.command("postgres").args(options).stderr(Stdio::null()).spawn().unwrap());
        sqlx::any::install_default_drivers();
        eventually("PostgreSQL answers", async || AnyConnection::connect(&self.url).await.ok()).await;
    }

    /// Stops at once, as in a crash.
    pub fn halt(&mut self) {
        if let Some(mut server) = self.server.take() {
            signal(server.id(), "QUIT");
            server.wait().unwrap();
        }
    }

    fn command(&self, program: &str) -> Command {
        // Debian keeps these programs off the PATH.
        let versions = fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
        let installed =
            versions.map(|version| version.path().join("bin").join(program)).filter(|path| path.exists());
        let mut command = Command::new(installed.max().unwrap_or_else(|| PathBuf::from(program)));
        command.current_dir(self.folder()).env("PGDATA", self.folder());
        shed_root(&mut command);
        command
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.halt();
    }
}

const NOBODY: u32 = 65534;

/// Makes a command run as `nobody` if the tests run as root, whom PostgreSQL and file permissions both exempt.
pub fn shed_root(command: &mut Command) {
    #[cfg(unix)]
    if is_root() {
        use std::os::unix::process::CommandExt;
        command.uid(NOBODY).gid(NOBODY);
    }
}

/// Hands a file to the user that `shed_root` runs as.
pub fn give_away(path: &Path) {
    #[cfg(unix)]
    if is_root() {
        std::os::unix::fs::chown(path, Some(NOBODY), Some(NOBODY)).unwrap();
    }
}

#[cfg(unix)]
fn is_root() -> bool {
    std::os::unix::fs::MetadataExt::uid(&tempfile::tempfile().unwrap().metadata().unwrap()) == 0
}
