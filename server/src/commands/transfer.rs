//! `stackfeud transfer`: moves a server's data to another database.

use clap::Args;

use crate::{
    config::Storage,
    store::{Location, Store},
};

#[derive(Args)]
pub(super) struct Transfer {
    /// The empty database to fill: postgres://USER:PASSWORD@HOST/NAME or sqlite:PATH
    #[arg(value_name = "URL")]
    target: Location,

    #[command(flatten)]
    source: Storage,
}

impl Transfer {
    pub(super) async fn run(self) -> anyhow::Result<()> {
        let source = self.source.location();
        // Attaching proves that it exists. Opening it takes a SQLite file's lock, so that no server can
        // finish a game there after the copy.
        match Store::attach(&source).await {
            Ok(store) => store.close().await,
            Err(crate::store::OpenError::TooOld(_)) => {}
            Err(error) => return Err(error.into()),
        }
        let store = Store::open(&source).await?;
        let copied = store.copy_to(&self.target).await;
        store.close().await;
        for (table, rows) in copied? {
            println!("{rows:>10}  {table}");
        }
        println!("Copied {source} to {}. Start the server with --database to use it.", self.target);
        Ok(())
    }
}
