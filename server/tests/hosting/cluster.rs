//! Two server processes on one PostgreSQL, behind Caddy with the sample in `deploy/`.

use futures_util::future::join_all;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::{
    self, Finished, Process, eventually,
    postgres::{Postgres, give_away},
    proxy::Proxy,
    run,
    socket::{Socket, duel},
    stackfeud,
};

struct Site {
    proxy: Proxy,
    a: Process,
    b: Process,
    postgres: Postgres,
}

async fn node(url: &str, name: &str) -> Process {
    Process::spawn(stackfeud().args(["--database", url, "--node", name, "--trusted-proxies", "127.0.0.1"]))
        .await
}

impl Site {
    async fn start() -> Self {
        let postgres = Postgres::start().await;
        let (a, b) = tokio::join!(node(&postgres.url, "a"), node(&postgres.url, "b"));
        let proxy =
            Proxy::caddy("cluster.Caddyfile", "SITE", &[("NODE_A", a.addr), ("NODE_B", b.addr)]).await;
        Self { proxy, a, b, postgres }
    }

    /// Where a page that knows its room connects.
    fn room_url(&self, code: &str) -> String {
        self.proxy.ws_url(&format!("/ws?room={code}"))
    }

    /// Leads through the proxy to a chosen node, as the balancer might.
    fn node_url(&self, name: &str) -> String {
        self.room_url(&format!("{name}2222222"))
    }
}

async fn listed(node: &Process) -> Vec<Value> {
    node.get("/api/v1/rooms").await.json()["rooms"]
        .as_array()
        .unwrap()
        .iter()
        .map(|room| room["code"].clone())
        .collect()
}

#[tokio::test]
#[ignore = "needs PostgreSQL and Caddy"]
async fn an_invite_the_room_list_and_the_table_span_the_nodes() {
    let site = Site::start().await;
    let mut ada = Socket::guest(&site.node_url("b"), "Ada").await;
    let room = ada.ask(json!({ "type": "create_room", "mode": "versus", "public": true }), "room").await;
    let code = room["code"].as_str().unwrap();
    assert!(code.starts_with('B'));
    ada.meanwhile(eventually("A lists B's room", async || (listed(&site.a).await == [code]).then_some(())))
        .await;

    let mut astray = Socket::guest(&site.node_url("a"), "Bo").await;
    assert_eq!(astray.refusal(json!({ "type": "join_room", "code": code })).await, "wrong_node");
    let mut bo =
        Socket::hello(&site.room_url(&code.to_lowercase()), json!({ "token": astray.token() })).await;
    assert_eq!(bo.join(code).await["players"][1]["name"], "Bo");

    let play = async |node, name| Socket::guest(&site.node_url(node), name).await.play_solo("marathon").await;
    tokio::join!(play("a", "On A"), play("b", "On B"));
    let table = site.a.get("/api/v1/scores?mode=marathon").await.json();
    assert_eq!(table["total"], 2);
    assert_eq!(table, site.b.get("/api/v1/scores?mode=marathon").await.json());
}

#[tokio::test]
#[ignore = "needs PostgreSQL and Caddy"]
async fn a_keyed_link_leads_to_one_room_from_both_nodes_until_that_closes() {
    let site = Site::start().await;
    let link = json!({ "type": "create_room", "mode": "versus", "key": "sixteen bytes: 1" });
    let open = async |node| {
        let mut socket = Socket::guest(&site.node_url(node), "Guest").await;
        socket.send(link.clone()).await;
        (socket.next().await.unwrap(), socket)
    };
    let (first, second) = tokio::join!(open("a"), open("b"));
    let ((room, mut host), (matched, _), other) =
        if first.0["type"] == "room" { (first, second, "b") } else { (second, first, "a") };
    assert_eq!(matched, json!({ "type": "matched", "code": room["code"] }));

    host.ask(json!({ "type": "leave_room" }), "left").await;
    eventually("the key is free", async || {
        (harness::count(&site.postgres.location(), "meetings").await == 0).then_some(())
    })
    .await;
    assert_eq!(open(other).await.0["type"], "room");
}

#[tokio::test]
#[ignore = "needs PostgreSQL and Caddy"]
async fn quick_match_pairs_across_nodes_and_nobody_twice() {
    let site = Site::start().await;
    // An odd number on each node, so that at least one pair must cross.
    let seek = async |number: usize| {
        let mut socket = Socket::guest(&site.node_url(["a", "b"][number % 2]), &format!("P{number}")).await;
        socket.ask(json!({ "type": "quick_match" }), "searching").await;
        let code = socket.expect("matched").await["code"].as_str().unwrap().to_owned();
        let mut seat = Socket::hello(&site.room_url(&code), json!({ "token": socket.token() })).await;
        seat.join(&code).await;
        socket.meanwhile(seat.await_play()).await;
        assert_eq!(socket.all("matched").count(), 1);
        // Leaving is a loss.
        if seat.last("room")["players"][0]["name"] == format!("P{number}") {
            seat.ask(json!({ "type": "leave_room" }), "left").await;
        } else {
            assert_eq!(seat.expect("result").await["saved"], true);
        }
        code
    };
    let mut rooms = join_all((0..10).map(seek)).await;
    rooms.sort();
    assert_eq!(rooms.chunk_by(|a, b| a == b).map(<[_]>::len).collect::<Vec<_>>(), [2; 5]);

    let ladder = site.proxy.get("/api/v1/ladder").await.json();
    let ratings: Vec<_> =
        ladder["players"].as_array().unwrap().iter().map(|row| row["rating"].clone()).collect();
    assert_eq!(ratings, [[1662; 5], [1338; 5]].concat());
    assert_eq!(harness::count(&site.postgres.location(), "tickets").await, 0);
}

#[tokio::test]
#[ignore = "needs PostgreSQL and Caddy"]
async fn a_killed_node_loses_only_its_running_games() {
    let mut site = Site::start().await;
    let mut seeker = Socket::guest(&site.node_url("a"), "Seeker").await;
    let room = seeker.ask(json!({ "type": "create_room", "mode": "versus", "public": true }), "room").await;
    seeker.ask(json!({ "type": "quick_match" }), "searching").await;
    let code = room["code"].as_str().unwrap();
    let (a, b) = (site.node_url("a"), site.node_url("b"));
    let listed_on_b =
        eventually("B lists A's room", async || (listed(&site.b).await == [code]).then_some(()));
    let (_doomed, (mut ada, mut bo), ()) =
        seeker.meanwhile(async { tokio::join!(duel(&a), duel(&b), listed_on_b) }).await;

    site.a.kill();
    bo.top_out().await;
    assert_eq!(ada.expect("result").await["saved"], true);
    eventually("A's room leaves the list", async || listed(&site.b).await.is_empty().then_some(())).await;

    let mut returned = Socket::hello(&site.room_url(code), json!({ "token": seeker.token() })).await;
    assert_eq!(returned.join(code).await["code"], format!("B{}", &code[1..]));
    assert!(returned.create("sprint").await.starts_with('B'));
    assert_eq!(harness::count(&site.postgres.location(), "games").await, 1);

    node(&site.postgres.url, "a").await;
    assert_eq!(harness::count(&site.postgres.location(), "tickets").await, 0);
}

#[tokio::test]
#[ignore = "needs PostgreSQL and Caddy"]
async fn a_draining_node_finishes_its_match_while_newcomers_go_elsewhere() {
    let mut site = Site::start().await;
    let (mut ada, mut bo) = duel(&site.node_url("a")).await;
    site.a.terminate();
    ada.expect("draining").await;
    let newcomers = async {
        let all_ready = async || {
            join_all((0..8).map(|_| site.proxy.get("/readyz"))).await.iter().all(|r| r.status == 200)
        };
        eventually("the proxy passes A by", async || all_ready().await.then_some(())).await;
        let mut spectator = Socket::guest(&site.node_url("a"), "Cy").await;
        spectator.expect("draining").await;
    };
    ada.meanwhile(bo.meanwhile(newcomers)).await;

    bo.top_out().await;
    assert_eq!(ada.expect("result").await["saved"], true);
    assert!(site.a.wait().await.success());
    assert_eq!(harness::count(&site.postgres.location(), "nodes").await, 1);
}

#[tokio::test]
#[ignore = "needs PostgreSQL and Caddy"]
async fn a_match_outlives_the_database_and_is_saved_once() {
    let mut site = Site::start().await;
    let (mut ada, bo) = duel(&site.node_url("b")).await;
    site.postgres.halt();

    // Even a player who drops now gets back in.
    let (token, room) = (bo.token(), bo.last("room").clone());
    drop(bo);
    let url = site.room_url(room["code"].as_str().unwrap());
    let mut bo = ada.meanwhile(Socket::hello(&url, json!({ "token": token }))).await;
    bo.ask(json!({ "type": "join_room", "code": room["code"], "seat_token": room["seat_token"] }), "start")
        .await;
    bo.top_out().await;
    assert_eq!(tokio::join!(ada.expect("result"), bo.expect("result")).0["saved"], false);
    assert_eq!(site.b.get("/healthz").await.json()["status"], "store_failing");

    let saved = tokio::join!(site.postgres.resume(), ada.expect("saved")).1;
    assert_eq!(saved["standings"][0]["name"], "Ada");
    assert_eq!(harness::count(&site.postgres.location(), "results").await, 2);
    assert_eq!(
        site.a.get(&format!("/api/v1/replays/{}", saved["replay"].as_str().unwrap())).await.status,
        200
    );
    site.b.logged("back in the directory").await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn one_command_moves_a_sqlite_server_into_postgres() {
    let (data, postgres) = (TempDir::new().unwrap(), Postgres::start().await);
    let mut old = Process::start(data.path(), &[]).await;
    let mut ada = Socket::guest(&old.ws_url(), "Ada").await;
    let replay = format!("/api/v1/replays/{}", ada.play_solo("marathon").await["replay"].as_str().unwrap());
    let public = async |server: &Process| {
        (server.get("/api/v1/scores?mode=marathon").await.json(), server.get(&replay).await.body)
    };
    let before = public(&old).await;

    run(data.path(), &["transfer", &postgres.url]).await.failed_with(&["another stackfeud server"]);
    old.stop().await;
    run(data.path(), &["transfer", &postgres.url]).await.succeeded();
    run(data.path(), &["transfer", &postgres.url]).await.failed_with(&["already holds"]);

    let new = node(&postgres.url, "a").await;
    assert_eq!(public(&new).await, before);
    let returned = Socket::hello(&new.ws_url(), json!({ "token": ada.token() })).await;
    assert_eq!(returned.last("welcome")["player"], ada.last("welcome")["player"]);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn two_nodes_cannot_share_a_name() {
    let (data, postgres) = (TempDir::new().unwrap(), Postgres::start().await);
    let _first = node(&postgres.url, "a").await;
    run(data.path(), &["--database", &postgres.url]).await.failed_with(&["already node A", "--node"]);
}

#[tokio::test]
#[ignore = "needs PostgreSQL and OpenSSL"]
async fn postgres_is_reached_over_verified_tls() {
    let mut postgres = Postgres::create();
    let file = |name| postgres.folder().join(name);
    let mut openssl = tokio::process::Command::new("openssl");
    openssl.args(
        "req -x509 -newkey rsa:2048 -nodes -keyout server.key -out server.crt -subj /CN=localhost".split(' '),
    );
    openssl.args([
        "-addext",
        "subjectAltName=DNS:localhost",
        "-addext",
        "basicConstraints=critical,CA:FALSE",
    ]);
    Finished::of(openssl.current_dir(postgres.folder())).await.succeeded();
    give_away(&file("server.key"));
    std::fs::write(file("postgresql.auto.conf"), "ssl = on").unwrap();
    std::fs::write(file("pg_hba.conf"), "hostssl all all 127.0.0.1/32 trust").unwrap();
    let certificate = file("server.crt");
    postgres.resume().await;

    let url = format!("{}?sslmode=verify-full", postgres.url.replace("127.0.0.1", "localhost"));
    run(postgres.folder(), &["--database", &url]).await.failed_with(&["certificate"]);
    let server = node(&format!("{url}&sslrootcert={}", certificate.display()), "a").await;
    assert_eq!(server.get("/healthz").await.status, 200);
}
