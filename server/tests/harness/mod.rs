//! Real servers, databases and proxies on loopback, for the integration tests.

#![allow(dead_code, unused_imports, reason = "each test binary uses its own part")]

pub mod cup;
pub mod http;
pub mod postgres;
mod process;
pub mod proxy;
pub mod records;
pub mod socket;

use std::{net::SocketAddr, time::Duration};

use sqlx::{AnyConnection, AssertSqlSafe, Connection};
use stackfeud::{
    Server,
    config::Config,
    store::{Location, Store},
};
use tempfile::TempDir;

pub use http::{Reply, Request};
pub use process::{Finished, Process, run, stackfeud};

/// How long a test waits for something that should happen at once. Only a failing test waits it out.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// A server inside the test's process, with a database of its own.
pub struct TestServer {
    pub addr: SocketAddr,
    pub location: Location,
    pub server: Server,
    data: TempDir,
}

impl TestServer {
    pub async fn start(flags: &[&str]) -> Self {
        let data = TempDir::new().unwrap();
        let defaults = ["--listen", "127.0.0.1:0", "--data", data.path().to_str().unwrap()];
        let config = Config::from_flags(&[&defaults, flags].concat()).unwrap();
        let location = config.storage.location();
        let server = Server::start(config).await.unwrap();
        Self { addr: server.address(), location, server, data }
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.addr)
    }

    pub fn ws_url(&self) -> String {
        format!("ws://{}/ws", self.addr)
    }

    pub fn data(&self) -> &std::path::Path {
        self.data.path()
    }

    pub fn store(&self) -> &Store {
        self.server.store()
    }

    pub fn request(&self, method: &str, path: &str) -> Request {
        Request::new(self.addr, method, path)
    }

    pub async fn get(&self, path: &str) -> Reply {
        self.request("GET", path).send().await
    }

    /// Until `mend_store`, saving a game fails half-way through its transaction. Players can still connect.
    pub async fn break_store(&self) {
        break_store(&self.location).await;
    }

    pub async fn mend_store(&self) {
        mend_store(&self.location).await;
    }

    pub async fn stop(self) {
        self.server.drain().await;
        self.server.stop().await.unwrap();
    }
}

pub async fn break_store(location: &Location) {
    execute(location, "ALTER TABLE replays RENAME TO replays_away").await;
}

pub async fn mend_store(location: &Location) {
    execute(location, "ALTER TABLE replays_away RENAME TO replays").await;
}

/// Changes a database behind its server's back.
pub async fn execute(location: &Location, sql: &str) {
    let mut conn = connect(location).await;
    sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut conn).await.unwrap();
    conn.close().await.unwrap();
}

/// The number of rows in a table.
pub async fn count(location: &Location, table: &str) -> i64 {
    let mut conn = connect(location).await;
    let query = sqlx::query_scalar(AssertSqlSafe(format!("SELECT COUNT(*) FROM {table}")));
    let rows = query.fetch_one(&mut conn).await.unwrap();
    conn.close().await.unwrap();
    rows
}

pub async fn connect(location: &Location) -> AnyConnection {
    sqlx::any::install_default_drivers();
    let url = match location {
        Location::Sqlite(path) => format!("sqlite:{}?mode=rwc", path.display()),
        Location::Postgres(url) => url.clone(),
    };
    AnyConnection::connect(&url).await.unwrap()
}

/// Asks again and again until `check` gives something.
pub async fn eventually<T>(what: &str, mut check: impl AsyncFnMut() -> Option<T>) -> T {
    let deadline = tokio::time::Instant::now() + PATIENCE;
    loop {
        if let Some(found) = check().await {
            return found;
        }
        assert!(tokio::time::Instant::now() < deadline, "gave up waiting until {what}");
        tokio::time::sleep(Duration::from_millis(25)).await;
    }
}

/// For a program that cannot be given port 0.
pub fn free_port() -> u16 {
    std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}
