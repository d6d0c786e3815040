//! Puts the parts together into a running server, and takes them apart in the right order.

use std::{io, net::SocketAddr, sync::Arc, time::Duration};

use anyhow::{anyhow, ensure};
use tokio::{
    net::TcpListener,
    task::JoinSet,
    time::{Instant, timeout},
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use crate::{
    access::ServerPassword,
    cluster::Cluster,
    config::Config,
    http::{self, Assets, Site},
    limits::{Quota, Rates},
    moderation::Moderation,
    monitoring,
    people::{ConnectionNotice, Online, People, QuickMatch},
    policy::Policy,
    rooms::{KEPT_FOR, Results, Rooms},
    socket::SocketServices,
    store::{Location, Node, Recorder, Store},
    tournaments::{Calls, Feeds, Tournaments},
    upkeep,
    webhook::Webhook,
};

/// How long a stopping server waits for the database to take the last results.
const FLUSH_PATIENCE: Duration = Duration::from_secs(10);
/// How long it waits for its sockets to say goodbye.
const CLOSE_PATIENCE: Duration = Duration::from_secs(1);
/// Connections that the kernel holds for us; a restart brings every page back at once.
const ACCEPT_BACKLOG: u32 = 4096;

/// Serves until it is stopped or dropped.
pub struct Server {
    address: SocketAddr,
    metrics_address: Option<SocketAddr>,
    grace: Duration,
    stopping: CancellationToken,
    store: Store,
    recorder: Recorder,
    rooms: Arc<Rooms>,
    online: Arc<Online>,
    quick_match: Arc<QuickMatch>,
    moderation: Arc<Moderation>,
    open_sockets: TaskTracker,
    cluster: Option<Arc<Cluster>>,
    tasks: JoinSet<()>,
}

impl Server {
    pub async fn start(config: Config) -> anyhow::Result<Self> {
        ensure!(
            config.integration.auth_header.is_none()
                || config.proxy.trusted_proxies.iter().all(|network| network.prefix_len() > 0),
            "--trusted-proxies trusts every address, so with --auth-header anyone could sign in as anyone. \
             Name your proxy's address"
        );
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
        let store = Store::open(&location).await?.in_time_zone(config.integration.time_zone.clone()).await;
        let cluster = match location {
            Location::Postgres(_) => Some(Cluster::join(store.clone(), config.node.clone()).await?),
            Location::Sqlite(_) => None,
        };
        let recorder = Recorder::new(store.clone());
        let rates = Arc::new(Rates::new(&config.limits, config.http_limits.api_rate));
        let password = ServerPassword::new(config.password.as_deref(), Arc::clone(&rates));
        let assets = Assets::new(&config, password.is_set());
        let webhook = Webhook::start(&config)?;

        let online = Arc::new(Online::default());
        let results = Results::new(store.clone(), recorder.clone(), webhook.clone(), {
            let online = Arc::clone(&online);
            move |player| online.refresh(player)
        });
        let (limits, node) = (config.limits, config.node.clone());
        let rooms =
            Arc::new(Rooms::new(&limits, Arc::clone(&rates), store.clone(), results, node, cluster.clone()));
        rooms.resume(KEPT_FOR).await?;
        let quick_match = Arc::new(QuickMatch::new(
            store.clone(),
            Arc::clone(&rates),
            Arc::clone(&online),
            Arc::clone(&rooms),
            config.quick_match_rules,
        ));
        let challenge_time = Duration::from_secs(limits.challenge_seconds.into());
        let people = Arc::new(People::new(
            Arc::clone(&quick_match),
            config.node.clone(),
            cluster.is_some(),
            challenge_time,
        ));
        let calls = Arc::new(Calls::new(Arc::clone(&people)));
        let this_process =
            cluster.as_ref().map_or_else(|| Node::new(config.node.clone()), |cluster| cluster.node().clone());
        let tournaments = Arc::new(Tournaments::new(
            store.clone(),
            Arc::clone(&rooms),
            Arc::clone(&people),
            Arc::clone(&calls),
            webhook,
            &this_process,
        ));
        let policy = Arc::new(Policy::load(store.clone(), config.policies.clone()).await?);
        let node = cluster.as_ref().map(|cluster| cluster.node().name.as_str().to_owned());
        let moderation = Arc::new(
            Moderation::new(
                store.clone(),
                Arc::clone(&policy),
                Arc::clone(&rooms),
                Arc::clone(&online),
                node,
            )
            .await?,
        );
        let open_sockets = TaskTracker::new();
        let sockets = Arc::new(SocketServices {
            limits,
            rates: Arc::clone(&rates),
            quota: Quota::new(
                limits.max_connections,
                limits.max_connections_per_address,
                metrics::gauge!("stackfeud_connections"),
            ),
            password: password.clone(),
            build: assets.build().to_owned(),
            store: store.clone(),
            online: Arc::clone(&online),
            rooms: Arc::clone(&rooms),
            quick_match: Arc::clone(&quick_match),
            people: Arc::clone(&people),
            calls,
            policy: Arc::clone(&policy),
            open: open_sockets.clone(),
        });

        let mut tasks = JoinSet::new();
        if let Some(cluster) = &cluster {
            tasks.spawn(Arc::clone(&rooms).publish(Arc::clone(cluster)));
            tasks.spawn(Arc::clone(&quick_match).pair_across_nodes(cluster.node().clone()));
            tasks.spawn(Arc::clone(&people).exchange_with_other_nodes(cluster.node().clone()));
        } else {
            tasks.spawn(Arc::clone(&quick_match).pair_here());
        }
        tasks.spawn(Arc::clone(&rooms).keep(KEPT_FOR));
        tasks.spawn(Arc::clone(&people).keep_up());
        tasks.spawn(Arc::clone(&people).refresh_social());
        tasks.spawn(Arc::clone(&tournaments).supervise());
        tasks.spawn(Arc::clone(&moderation).follow());
        tasks.spawn(upkeep::apply_notices(store.clone(), Arc::clone(&online)));
        tasks.spawn(upkeep::expire_cached_tokens(store.clone(), Arc::clone(&online)));
        tasks.spawn(upkeep::sweep(store.clone(), Arc::clone(&online), config.replay_days));
        tasks.spawn(upkeep::save_waiting_guests(store.clone(), recorder.clone()));
        let (grace, stopping) = (Duration::from_secs(config.grace), CancellationToken::new());
        let site = Site {
            config: Arc::new(config),
            store: store.clone(),
            recorder: recorder.clone(),
            password,
            rates,
            assets: Arc::new(assets),
            rooms: Arc::clone(&rooms),
            people,
            policy,
            moderation: Arc::clone(&moderation),
            sockets,
            tournaments,
            feeds: Arc::new(Feeds::new(store.clone())),
            stopping: stopping.clone(),
        };
        tasks.spawn(http::serve(listener, site));
        Ok(Self {
            address,
            metrics_address,
            grace,
            stopping,
            store,
            recorder,
            rooms,
            online,
            quick_match,
            moderation,
            open_sockets,
            cluster,
            tasks,
        })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    pub fn metrics_address(&self) -> Option<SocketAddr> {
        self.metrics_address
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    /// Starts no more games, and waits for the running ones to finish within the grace period. Connections are
    /// still accepted meanwhile, so that a player who drops can return.
    pub async fn drain(&self) {
        self.drain_within(self.grace).await;
    }

    /// As `drain`, with another grace period. It may shorten a drain that was begun and dropped.
    pub(crate) async fn drain_within(&self, grace: Duration) {
        self.stopping.cancel();
        let Self { rooms, online, quick_match, open_sockets, .. } = self;
        let deadline = Instant::now() + grace;
        rooms.close_by(deadline);
        online.notify_all(&ConnectionNotice::Draining);
        quick_match.end_all_searches();
        rooms.finish_games(deadline).await;
        online.notify_all(&ConnectionNotice::Closing);
        open_sockets.close();
        let _ = timeout(CLOSE_PATIENCE, open_sockets.wait()).await;
    }

    /// Stops serving and saves what is left. Fails if results had to be given up.
    pub async fn stop(mut self) -> anyhow::Result<()> {
        self.tasks.shutdown().await;
        let (unsaved, rooms_kept) =
            tokio::join!(self.recorder.flush(FLUSH_PATIENCE), self.rooms.write_down());
        if let Err(error) = rooms_kept {
            tracing::warn!(%error, "the latest changes to rooms were not written down");
        }
        ensure!(
            unsaved == 0,
            "stopped with {unsaved} finished games unsaved, because the database kept failing"
        );
        if let Err(error) = self.store.save_waiting_guests().await {
            tracing::warn!(%error, "some guests were never saved; they will return as new players");
        }
        // The last half second of addresses and of the chat log is not worth a long wait.
        let _ = timeout(CLOSE_PATIENCE, self.moderation.write()).await;
        if let Some(cluster) = &self.cluster {
            cluster.leave().await;
        }
        self.store.close().await;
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
