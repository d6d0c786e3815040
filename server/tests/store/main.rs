//! One suite for both databases. The PostgreSQL half is ignored by plain `cargo test`.

#[path = "../harness/mod.rs"]
mod harness;

use std::ops::Deref;

use harness::postgres::Postgres;
use stackfeud::store::{Day, Location, Page, Period, Store};
use stackfeud_shared::Mode;
use tempfile::TempDir;

/// Turns each `async fn(&Db)` into two tests.
macro_rules! on_both_databases {
    ($($test:ident),* $(,)?) => {
        mod sqlite {
            $(#[tokio::test]
            async fn $test() {
                super::$test(&crate::Db::sqlite().await).await;
            })*
        }
        mod postgres {
            $(#[tokio::test]
            #[ignore = "needs PostgreSQL"]
            async fn $test() {
                super::$test(&crate::Db::postgres().await).await;
            })*
        }
    };
}

mod accounts;
mod copies;
mod games;
mod nodes;
mod recorder;
mod retention;
mod tables;

const FIRST_PAGE: Page = Page { offset: 0, limit: 100 };

struct Db {
    store: Store,
    location: Location,
    folder: TempDir,
    _postgres: Option<Postgres>,
}

impl Db {
    async fn sqlite() -> Self {
        let folder = TempDir::new().unwrap();
        let location = Location::in_folder(folder.path());
        Self { store: Store::open(&location).await.unwrap(), location, folder, _postgres: None }
    }

    async fn postgres() -> Self {
        let postgres = Postgres::start().await;
        let (location, folder) = (postgres.location(), TempDir::new().unwrap());
        Self { store: Store::open(&location).await.unwrap(), location, folder, _postgres: Some(postgres) }
    }

    /// The marathon table, as `name score` from the top.
    async fn table(&self, period: Period) -> Vec<String> {
        let table = self.top_scores(Mode::Marathon, period, Day::today(), FIRST_PAGE, None).await.unwrap();
        assert_eq!(table.total as usize, table.rows.len());
        table.rows.iter().map(|row| format!("{} {}", row.name, row.score)).collect()
    }
}

impl Deref for Db {
    type Target = Store;

    fn deref(&self) -> &Store {
        &self.store
    }
}
