//! What happens to people in mid-play: a stop, a full disk, a ban, a sign-out.

use serde_json::json;
use stackfeud::store::Location;
use tempfile::TempDir;

use crate::harness::{
    self, Process, Request, TestServer, eventually, run,
    socket::{Socket, duel},
};

#[tokio::test]
async fn sigterm_lets_a_match_finish_saves_it_and_exits_with_zero() {
    let data = TempDir::new().unwrap();
    let mut server = Process::start(data.path(), &[]).await;
    let (mut ada, mut bo) = duel(&server.ws_url()).await;
    server.terminate();
    tokio::join!(ada.expect("draining"), bo.expect("draining"));

    let mut latecomer = Socket::guest(&server.ws_url(), "Cy").await;
    assert_eq!(latecomer.refusal(json!({ "type": "create_room", "mode": "sprint" })).await, "shutting_down");
    assert_eq!(server.get("/healthz").await.json()["status"], "stopping");
    assert_eq!(server.get("/readyz").await.status, 503);

    bo.top_out().await;
    let result = ada.expect("result").await;
    assert_eq!((&result["saved"], &result["standings"][0]["name"]), (&json!(true), &json!("Ada")));
    assert_eq!(ada.closed().await.as_deref(), Some("shutting_down"));
    assert!(server.wait().await.success(), "{}", server.log());

    let server = Process::start(data.path(), &[]).await;
    assert_eq!(
        server.get(&format!("/api/v1/replays/{}", result["replay"].as_str().unwrap())).await.status,
        200
    );
}

#[tokio::test]
async fn a_game_that_outlasts_the_grace_is_ended_and_its_score_kept() {
    for (grace, signals) in [("0", 1), ("3600", 2)] {
        let data = TempDir::new().unwrap();
        let mut server = Process::start(data.path(), &["--grace", grace]).await;
        let mut ada = Socket::guest(&server.ws_url(), "Ada").await;
        ada.create("marathon").await;
        ada.ready().await;
        ada.await_play().await;
        ada.keys(&["hard_drop"]).await;
        ada.expect_that("diff", |diff| diff["boards"][0]["score"].as_u64() > Some(0)).await;
        server.terminate();
        if signals == 2 {
            ada.expect("draining").await;
            server.terminate();
        }
        assert_eq!(ada.closed().await.as_deref(), Some("shutting_down"));
        assert!(server.wait().await.success(), "{}", server.log());

        let table = Process::start(data.path(), &[]).await.get("/api/v1/scores?mode=marathon").await.json();
        assert_eq!(table["scores"][0]["score"], ada.last("result")["standings"][0]["score"], "grace {grace}");
    }
}

/// A limit on the size of the server's files makes its writes fail as those to a full disk do.
#[cfg(target_os = "linux")]
#[tokio::test]
async fn with_a_full_disk_play_goes_on_and_the_host_is_told() {
    use tokio::process::Command;

    let data = TempDir::new().unwrap();
    let mut command = Command::new("sh");
    command
        .args(["-c", r#"trap '' XFSZ; exec "$0" --data "$1""#, env!("CARGO_BIN_EXE_stackfeud")])
        .arg(data.path());
    let server = Process::spawn(&mut command).await;
    let limit = |bytes| {
        rlimit::prlimit(server.id() as i32, rlimit::Resource::FSIZE, Some((bytes, rlimit::INFINITY)), None)
            .unwrap();
    };
    limit(std::fs::metadata(data.path().join("stackfeud.db-wal")).unwrap().len());

    let mut ada = Socket::guest(&server.ws_url(), "Ada").await;
    assert_eq!(ada.play_solo("marathon").await["saved"], false);
    server.logged("cannot save a result").await;
    let health = server.get("/healthz").await;
    assert_eq!((health.status, health.json()), (503, json!({ "status": "store_failing", "unsaved": 1 })));

    limit(rlimit::INFINITY);
    ada.expect("saved").await;
    assert_eq!(server.get("/api/v1/scores?mode=marathon").await.json()["scores"][0]["name"], "Ada");
    assert_eq!(harness::count(&Location::in_folder(data.path()), "results").await, 1);
    assert_eq!(server.get("/healthz").await.status, 200);
}

#[tokio::test]
async fn a_rename_and_a_ban_reach_a_player_who_is_connected() {
    let data = TempDir::new().unwrap();
    let server = Process::start(data.path(), &[]).await;
    let mut rude = Socket::guest(&server.ws_url(), "Rude").await;
    rude.create("versus").await;

    let renamed = rude.expect_that("room", |room| room["players"][0]["name"] == "Polite");
    tokio::join!(run(data.path(), &["admin", "rename", "Rude", "Polite"]), renamed).0.succeeded();
    let (ban, reason) = tokio::join!(run(data.path(), &["admin", "ban", "Polite"]), rude.closed());
    assert_eq!((ban.success, reason.as_deref()), (true, Some("banned")));
    let hello = json!({ "type": "hello", "protocol": 1, "token": rude.token() });
    assert_eq!(Socket::open(&server.ws_url()).await.refusal(hello.clone()).await, "banned");

    run(data.path(), &["admin", "unban", "Polite"]).await.succeeded();
    assert_eq!(Socket::open(&server.ws_url()).await.ask(hello, "welcome").await["player"]["name"], "Polite");
}

#[tokio::test]
async fn a_new_password_closes_older_sockets_and_not_the_new_one() {
    let server = TestServer::start(&[]).await;
    let mut namesake = Socket::guest(&server.ws_url(), "ada").await;
    let claim =
        server.request("POST", "/api/v1/me/claim").body(json!({ "name": "Ada", "password": "password 1" }));
    let old = claim.send().await.json()["token"].take();
    assert!(namesake.expect("renamed").await["player"]["name"].as_str().unwrap().starts_with("ada "));

    let mut elsewhere = Socket::hello(&server.ws_url(), json!({ "token": old })).await;
    let change = server.request("PUT", "/api/v1/me/password").token(old.as_str().unwrap());
    let new =
        change.body(json!({ "password": "password 1", "new_password": "password 2" })).send().await.json();
    let mut here = Socket::hello(&server.ws_url(), json!({ "token": new["token"] })).await;
    assert_eq!(elsewhere.closed().await.as_deref(), Some("signed_out"));
    here.ask(json!({ "type": "ping", "at": 1 }), "pong").await;
}

#[tokio::test]
async fn the_password_and_the_origin_guard_the_socket_too() {
    let server = TestServer::start(&["--password", "sesame"]).await;
    let wrong = json!({ "type": "hello", "protocol": 1, "password": "guess" });
    assert_eq!(Socket::open(&server.ws_url()).await.refusal(wrong).await, "bad_password");
    Socket::hello(&server.ws_url(), json!({ "password": "sesame" })).await;
    let foreign = Socket::open_with(&server.ws_url(), &[("origin", "https://other.test")]).await;
    assert!(foreign.err().unwrap().to_string().contains("403"));
    server.get("/ws").await.assert_error(400, "bad_request");
}

#[tokio::test]
async fn one_keyed_link_leads_everyone_to_one_room() {
    let server = TestServer::start(&[]).await;
    let link = |key: &str| json!({ "type": "create_room", "mode": "versus", "first_to": 5, "key": key });
    let open = async |key| {
        let mut socket = Socket::guest(&server.ws_url(), "Guest").await;
        (socket.ask(link(key), "room").await, socket)
    };
    let ((first, _held), (second, mut socket)) =
        (open("sixteen bytes: 1").await, open("sixteen bytes: 1").await);
    assert_eq!((&second["code"], second["players"].as_array().unwrap().len()), (&first["code"], 2));
    assert_ne!(open("sixteen bytes: 2").await.0["code"], first["code"]);
    assert_eq!(socket.refusal(link("guessable")).await, "bad_settings");
}

#[tokio::test]
async fn metrics_are_on_their_own_port_and_follow_play() {
    let data = TempDir::new().unwrap();
    let server = Process::start(data.path(), &["--metrics-listen", "127.0.0.1:0"]).await;
    let line = server.logged("metrics are at").await;
    let address = line.split('/').find_map(|part| part.parse().ok()).unwrap();
    let mut ada = Socket::guest(&server.ws_url(), "Ada").await;
    ada.refusal(json!({ "type": "join_room", "code": "nonesuch" })).await;
    ada.play_solo("marathon").await;

    let expected = [
        "stackfeud_connections 1",
        "stackfeud_rooms 1",
        "stackfeud_tick_lateness_seconds_bucket{le=\"0.005\"}",
        "stackfeud_corrections_total 0",
        "stackfeud_refusals_total{code=\"no_such_room\"} 1",
        "stackfeud_store_seconds_count{operation=\"record_game\"} 1",
        "stackfeud_store_errors_total{operation=\"record_game\"} 0",
    ];
    let metrics = eventually("the metrics are up", async || {
        Request::new(address, "GET", "/metrics").try_send().await.ok()
    });
    let metrics = metrics.await.text();
    assert!(expected.iter().all(|line| metrics.contains(line)), "{metrics}");
    for name in metrics.lines().filter_map(|line| line.strip_prefix("# TYPE ")?.split(' ').next()) {
        assert!(metrics.contains(&format!("# HELP {name} ")), "{name} has no HELP line");
    }
    assert_eq!(server.get("/metrics").await.status, 404);
    assert!(!server.log().contains(&ada.token()));
}
