//! Puts the parts together into a running server, and takes them apart in the right order.

use std::{io, net::SocketAddr, sync::Arc, time::Duration};

use anyhow::{Context, anyhow, ensure};
use tokio::{net::TcpListener, task::JoinSet};
use tokio_util::sync::CancellationToken;

use crate::{
    access::ServerPassword,
    config::Config,
    http::{self, Assets, Site},
    limits::Rates,
    monitoring,
    play::{Arena, Cluster},
    store::{Location, Recorder, Store},
    upkeep,
};

/// How long a stopping server waits for the database to take the last results.
const FLUSH_PATIENCE: Duration = Duration::from_secs(10);
/// Connections that the kernel holds for us; a restart brings every page back at once.
const ACCEPT_BACKLOG: u32 = 4096;

/// Serves until it is stopped or dropped.
pub struct Server {
    address: SocketAddr,
    metrics_address: Option<SocketAddr>,
    site: Site,
    cluster: Option<Arc<Cluster>>,
    tasks: JoinSet<()>,
}

impl Server {
    pub async fn start(config: Config) -> anyhow::Result<Self> {
        // Ports first: a server that cannot have its port should not create or upgrade a database.
        let listener = bind(config.listen, "--listen")?;
        let address = listener.local_addr()?;
        let mut metrics_address = None;
        if let Some(requested) = config.monitoring.metrics_listen {
            let listener = bind(requested, "--metrics-listen")?;
            metrics_address = Some(listener.local_addr()?);
            monitoring::serve_metrics(listener)?;
        }

        let location = config.storage.location();
        let store = Store::open(&location).await?;
        let cluster = match location {
            Location::Postgres(_) => Some(Cluster::join(store.clone(), config.node.clone()).await?),
            Location::Sqlite(_) => None,
        };
        let recorder = Recorder::new(store.clone());
        let rates = Arc::new(Rates::new(&config.limits, config.http_limits.api_rate));
        let password = ServerPassword::new(config.password.as_deref(), Arc::clone(&rates));
        let assets = Assets::new(&config.proxy.base_path, &config.server_name, password.is_set());

        let (node, build) = (config.node.clone(), assets.build().to_owned());
        let arena = Arena::new(
            store.clone(),
            recorder.clone(),
            password.clone(),
            (config.limits, Arc::clone(&rates)),
            node,
            cluster.clone(),
            build,
        )
        .context("cannot start the threads that read sockets")?;

        let mut tasks = JoinSet::new();
        match cluster.clone() {
            Some(cluster) => tasks.spawn(cluster.take_part(Arc::clone(&arena))),
            None => tasks.spawn(Arc::clone(&arena).pair_players()),
        };
        tasks.spawn(upkeep::heed_notices(store.clone(), Arc::clone(&arena)));
        tasks.spawn(upkeep::forget_the_departed(store.clone(), Arc::clone(&arena)));
        tasks.spawn(upkeep::sweep(store.clone(), config.replay_days));
        tasks.spawn(upkeep::catch_up(store.clone(), recorder.clone()));
        let stopping = CancellationToken::new();
        let site = Site {
            config: Arc::new(config),
            store,
            recorder,
            password,
            rates,
            assets: Arc::new(assets),
            arena,
            stopping,
        };
        tasks.spawn(http::serve(listener, site.clone()));
        Ok(Self { address, metrics_address, site, cluster, tasks })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    pub fn metrics_address(&self) -> Option<SocketAddr> {
        self.metrics_address
    }

    pub fn store(&self) -> &Store {
        &self.site.store
    }

    /// Starts no more games, and waits for the running ones to finish within the grace period. Connections are
    /// still accepted meanwhile, so that a player who drops can return.
    pub async fn drain(&self) {
        self.drain_within(Duration::from_secs(self.site.config.grace)).await;
    }

    /// As `drain`, with another grace period. It may shorten a drain that was begun and dropped.
    pub(crate) async fn drain_within(&self, grace: Duration) {
        self.site.stopping.cancel();
        self.site.arena.drain(grace).await;
    }

    /// Stops serving and saves what is left. Fails if results had to be given up.
    pub async fn stop(mut self) -> anyhow::Result<()> {
        self.tasks.shutdown().await;
        let unsaved = self.site.recorder.flush(FLUSH_PATIENCE).await;
        ensure!(
            unsaved == 0,
            "stopped with {unsaved} finished games unsaved, because the database kept failing"
        );
        if let Err(error) = self.site.store.save_waiting_guests().await {
            tracing::warn!(%error, "some guests were never saved; they will return as new players");
        }
        if let Some(cluster) = &self.cluster {
            cluster.leave().await;
        }
        self.site.store.close().await;
        Ok(())
    }
}

fn bind(address: SocketAddr, flag: &str) -> anyhow::Result<TcpListener> {
    let listen = || {
        let socket = if address.is_ipv4() {
            tokio::net::TcpSocket::new_v4()
        } else {
            tokio::net::TcpSocket::new_v6()
        }?;
        // On Windows the option would let two servers share a port.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        socket.listen(ACCEPT_BACKLOG)
    };
    listen().map_err(|error| {
        let remedy = match error.kind() {
            io::ErrorKind::AddrInUse => {
                "the port is already in use. Stop what is using it, or choose another"
            }
            io::ErrorKind::PermissionDenied => "this user may not open that port. Choose one above 1023",
            io::ErrorKind::AddrNotAvailable => {
                "this machine has no such address. Choose 0.0.0.0 or one of its own"
            }
            _ => return anyhow!("cannot listen on {address} ({flag}): {error}"),
        };
        anyhow!("cannot listen on {address}: {remedy} with {flag}")
    })
}
