//! What may stand between a node and PostgreSQL: a network that falls silent, and PgBouncer.

use std::{
    fs,
    net::SocketAddr,
    process::Stdio,
    sync::{Arc, Mutex},
    time::Duration,
};

use futures_util::future::join_all;
use stackfeud::store::{Location, Progress, Recorder, Store};
use tempfile::TempDir;
use tokio::{
    io::copy_bidirectional,
    net::{TcpListener, TcpStream},
    process::{Child, Command},
    task::JoinSet,
};
use tokio_util::sync::CancellationToken;

use crate::harness::{
    self, Process, eventually, free_port,
    postgres::{Postgres, give_away, shed_root},
    records::{guest, solo},
    run,
};

/// What docs/scaling.md promises.
const RECOVERY: Duration = Duration::from_secs(30);

/// Relays TCP to PostgreSQL until it is told to fall silent.
struct Relay {
    location: Location,
    silence: Arc<Mutex<CancellationToken>>,
    _task: JoinSet<()>,
}

impl Relay {
    async fn to(postgres: &Postgres) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let location = url_at(listener.local_addr().unwrap()).parse().unwrap();
        let (upstream, silence) = (postgres.address(), Arc::<Mutex<CancellationToken>>::default());
        let (mut task, current) = (JoinSet::new(), Arc::clone(&silence));
        task.spawn(async move {
            let mut connections = JoinSet::new();
            while let Ok((mut node, _)) = listener.accept().await {
                let silence = current.lock().unwrap().clone();
                let mut database = TcpStream::connect(upstream).await.unwrap();
                connections.spawn(async move {
                    if silence
                        .run_until_cancelled(copy_bidirectional(&mut node, &mut database))
                        .await
                        .is_none()
                    {
                        // Both ends stay open, and hear nothing more.
                        std::future::pending::<()>().await;
                    }
                });
            }
        });
        Self { location, silence, _task: task }
    }

    fn fall_silent(&self) {
        self.silence.lock().unwrap().cancel();
    }

    /// New connections work again. The old ones stay silent.
    fn fail_over(&self) {
        std::mem::take(&mut *self.silence.lock().unwrap()).cancel();
    }
}

fn url_at(address: SocketAddr) -> String {
    format!("postgres://stackfeud@{address}/postgres")
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn results_are_saved_once_after_a_failover_that_strands_every_connection_in_mid_transaction() {
    let postgres = Postgres::start().await;
    let (relay, direct) = (Relay::to(&postgres).await, postgres.location());
    let store = Store::open(&relay.location).await.unwrap();
    let players = join_all((0..8).map(|_| guest(&store, "Ada"))).await;

    // While this lock is held, each save stops half-way, with its connection and its player's lock.
    let mut blocker = harness::connect(&direct).await;
    sqlx::raw_sql("BEGIN; LOCK TABLE replays").execute(&mut blocker).await.unwrap();
    let recorder = Recorder::new(store.clone());
    let saves: Vec<_> = players.iter().map(|(player, _)| recorder.submit(solo(player, 100))).collect();
    let waiting = async || harness::count(&direct, "pg_locks WHERE NOT granted").await;
    eventually("all connections wait", async || (waiting().await == 8).then_some(())).await;
    relay.fail_over();
    drop(blocker);

    let saved = join_all(saves.into_iter().map(async |mut progress| {
        assert_eq!(progress.recv().await, Some(Progress::Delayed));
        assert!(matches!(progress.recv().await, Some(Progress::Saved(_))));
    }));
    tokio::time::timeout(RECOVERY, saved).await.expect("the pool recovers");
    assert_eq!(harness::count(&direct, "results").await, 8);

    // Now the connections are idle.
    relay.fail_over();
    let healthy = eventually("it is healthy", async || store.is_healthy().await.then_some(()));
    tokio::time::timeout(RECOVERY, healthy).await.expect("the pool recovers");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_silent_database_holds_up_neither_a_start_nor_a_stop() {
    let postgres = Postgres::start().await;
    let relay = Relay::to(&postgres).await;
    let store = Store::open(&relay.location).await.unwrap();
    relay.fall_silent();
    let all = async { tokio::join!(Store::open(&relay.location), store.is_healthy(), store.close()) };
    let (started, healthy, ()) = tokio::time::timeout(RECOVERY, all).await.expect("every wait ends");
    assert!(started.err().unwrap().to_string().contains("no answer") && !healthy);
}

async fn pgbouncer(postgres: &Postgres, folder: &TempDir, settings: &str) -> (Child, String) {
    let (port, upstream) = (free_port(), postgres.address().port());
    let file = format!(
        "[databases]\npostgres = host=127.0.0.1 port={upstream} user=stackfeud\n[pgbouncer]\nlisten_addr = 127.0.0.1\n\
         listen_port = {port}\nunix_socket_dir =\nauth_type = any\nignore_startup_parameters = extra_float_digits\n\
         {settings}\n"
    );
    fs::write(folder.path().join("pgbouncer.ini"), file).unwrap();
    give_away(folder.path());
    let mut command = Command::new("pgbouncer");
    command.arg("pgbouncer.ini").current_dir(folder).stderr(Stdio::null()).kill_on_drop(true);
    shed_root(command.as_std_mut());
    let child = command.spawn().expect("PgBouncer is installed");
    let address = SocketAddr::from(([127, 0, 0, 1], port));
    eventually("PgBouncer answers", async || TcpStream::connect(address).await.ok()).await;
    (child, url_at(address))
}

#[tokio::test]
#[ignore = "needs PostgreSQL and PgBouncer"]
async fn pgbouncer_is_refused_in_transaction_mode_and_works_in_session_mode() {
    let (postgres, folder) = (Postgres::start().await, TempDir::new().unwrap());
    for settings in [
        "pool_mode = transaction",
        "pool_mode = transaction\nserver_round_robin = 1",
        "pool_mode = statement",
    ] {
        let (_pooler, url) = pgbouncer(&postgres, &folder, settings).await;
        // As on a pooler that has served others, several sessions are open and idle.
        let location = url.parse().unwrap();
        join_all((0..4).map(|_| harness::execute(&location, "SELECT pg_sleep(0.1)"))).await;
        run(folder.path(), &["--database", &url]).await.failed_with(&["transaction", "pool_mode = session"]);
    }
    assert_eq!(harness::count(&postgres.location(), "pg_tables WHERE schemaname = 'public'").await, 0);

    let (_pooler, url) = pgbouncer(&postgres, &folder, "pool_mode = session").await;
    let server = Process::start(folder.path(), &["--database", &url]).await;
    let mut ada = harness::socket::Socket::guest(&server.ws_url(), "Ada").await;
    assert_eq!(ada.play_solo("marathon").await["saved"], true);
}
