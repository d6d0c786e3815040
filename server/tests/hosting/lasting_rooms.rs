//! Rooms that outlast their server's process, and named rooms.

use std::net::SocketAddr;

use serde_json::{Value, json};
use stackfeud::store::Location;
use tempfile::TempDir;

use crate::harness::{
    self, Process, Reply, Request, TestServer, eventually, postgres::Postgres, run, socket::Socket, stackfeud,
};

fn ws(server: SocketAddr) -> String {
    format!("ws://{server}/ws")
}

async fn account(server: SocketAddr, name: &str) -> Socket {
    let claim = json!({ "name": name, "password": "correct horse" });
    let reply = Request::new(server, "POST", "/api/v1/me/claim").body(claim).send().await;
    Socket::hello(&ws(server), json!({ "token": reply.json()["token"] })).await
}

/// The same player on a new connection, with no seat token.
async fn again(server: SocketAddr, player: &Socket) -> Socket {
    Socket::hello(&ws(server), json!({ "token": player.token() })).await
}

fn id(player: &Socket) -> Value {
    player.last("welcome")["player"]["id"].clone()
}

fn join(code: &Value) -> Value {
    json!({ "type": "join_room", "code": code })
}

fn found(name: &str) -> Value {
    json!({ "type": "create_room", "mode": "versus", "name": name, "previews": 2 })
}

async fn call(server: SocketAddr, caller: &Socket, method: &str, name: &str, body: Value) -> Reply {
    let request = Request::new(server, method, &format!("/api/v1/named-rooms/{name}"));
    request.token(&caller.token()).body(body).send().await
}

async fn play(winner: &mut Socket, loser: &mut Socket) {
    winner.ready().await;
    loser.ready().await;
    tokio::join!(winner.await_play(), loser.await_play());
    loser.top_out().await;
    tokio::join!(winner.expect("result"), loser.expect("result"));
}

/// Waits until so many rows of `kept_rooms` meet a condition.
async fn kept(location: &Location, condition: &str, rows: i64) {
    let table = format!("kept_rooms WHERE {condition}");
    eventually(condition, async || (harness::count(location, &table).await == rows).then_some(())).await;
}

#[tokio::test]
async fn a_room_outlasts_a_kill_and_a_sigterm_and_lapses_unvisited() {
    let data = TempDir::new().unwrap();
    let location = Location::in_folder(data.path());
    let mut server = Process::start(data.path(), &[]).await;
    let link = json!({ "type": "create_room", "mode": "versus", "key": "sixteen bytes: 1", "previews": 2 });
    let (mut ada, mut bo) =
        (Socket::guest(&ws(server.addr), "Ada").await, Socket::guest(&ws(server.addr), "Bo").await);
    let code = ada.ask(link.clone(), "room").await["code"].clone();
    bo.ask(join(&code), "room").await;
    play(&mut ada, &mut bo).await;
    let mut cy = Socket::guest(&ws(server.addr), "Cy").await;
    let member = cy.ask(join(&code), "room").await["you"].clone();
    ada.send(json!({ "type": "kick", "member": member })).await;
    cy.expect("left").await;
    let unvisited = json!(cy.create("versus").await);
    ada.ready().await;
    bo.ready().await;
    kept(&location, r#"memory LIKE '%"in_match":true%' OR memory LIKE '%"Cy"%'"#, 2).await;
    server.kill();
    server.wait().await;

    let mut server = Process::start(data.path(), &[]).await;
    assert_eq!(again(server.addr, &cy).await.refusal(join(&code)).await, "kicked");
    let (mut ada, mut bo) = (again(server.addr, &ada).await, again(server.addr, &bo).await);
    bo.ask(link, "room").await;
    let room = ada.ask(join(&code), "room").await;
    assert_eq!([&ada, &bo].map(|player| player.last("restored")["match_lost"] == true), [true; 2]);
    let first = &room["players"][0];
    assert_eq!([&first["name"], &first["host"], &first["wins"]], [&json!("Ada"), &json!(true), &json!(1)]);
    assert_eq!((&room["settings"]["previews"], &room["state"]), (&json!(2), &json!("lobby")));
    ada.ask(json!({ "type": "configure", "first_to": 5 }), "room").await;
    server.stop().await;

    kept(&location, "lapses_at IS NOT NULL", 1).await;
    harness::execute(&location, "UPDATE kept_rooms SET lapses_at = 1 WHERE lapses_at IS NOT NULL").await;
    let server = Process::start(data.path(), &[]).await;
    kept(&location, "1 = 1", 1).await;
    let mut bo = again(server.addr, &bo).await;
    assert_eq!(bo.refusal(join(&unvisited)).await, "no_such_room");
    assert_eq!(bo.ask(join(&code), "room").await["settings"]["first_to"], 5);
    assert_eq!(bo.last("restored")["match_lost"], false);
}

#[tokio::test]
async fn a_room_is_made_while_it_cannot_be_written_down_and_is_forgotten_when_it_closes() {
    let server = TestServer::start(&[]).await;
    harness::execute(&server.location, "ALTER TABLE kept_rooms RENAME TO away").await;
    let mut ada = Socket::guest(&server.ws_url(), "Ada").await;
    let code = ada.create("versus").await;
    Socket::guest(&server.ws_url(), "Bo").await.join(&code).await;
    harness::execute(&server.location, "ALTER TABLE away RENAME TO kept_rooms").await;
    kept(&server.location, r#"memory LIKE '%"Bo"%'"#, 1).await;

    ada.send(json!({ "type": "kick", "member": 2 })).await;
    ada.ask(json!({ "type": "leave_room" }), "left").await;
    kept(&server.location, "1 = 1", 0).await;
    assert_eq!(ada.refusal(join(&json!(code))).await, "no_such_room");
}

#[tokio::test]
async fn a_named_room_keeps_its_settings_and_table_while_empty_and_goes_with_its_owner() {
    let data = TempDir::new().unwrap();
    let location = Location::in_folder(data.path());
    let mut server = Process::start(data.path(), &[]).await;
    let (mut ada, mut bo) = (account(server.addr, "Ada").await, Socket::guest(&ws(server.addr), "Bo").await);
    assert_eq!(bo.refusal(found("friday")).await, "room_needs_account");
    let code = ada.ask(found("Friday"), "room").await["code"].clone();
    assert_eq!(bo.ask(join(&code), "room").await["name"], "Friday");
    play(&mut bo, &mut ada).await;
    ada.send(json!({ "type": "configure", "first_to": 3 })).await;
    for player in [&mut ada, &mut bo] {
        player.ask(json!({ "type": "leave_room" }), "left").await;
    }
    kept(&location, "1 = 1", 0).await;
    server.stop().await;

    let server = Process::start(data.path(), &[]).await;
    let room = server.get("/api/v1/named-rooms/FRIDAY").await.json();
    let wins = json!([{ "player": id(&bo), "name": "Bo", "claimed": false, "bot": false, "wins": 1 }]);
    assert_eq!(
        [&room["code"], &room["table"], &room["month"], &room["tonight"]],
        [&code, &wins, &wins, &wins]
    );
    let mut bo = again(server.addr, &bo).await;
    let room = bo.ask(json!({ "type": "join_room", "code": "", "name": "friday" }), "room").await;
    assert_eq!([&room["settings"]["first_to"], &room["settings"]["previews"]], [3, 2]);
    assert_eq!(room["players"][0]["host"], false);

    let (_, left) = tokio::join!(run(data.path(), &["admin", "ban", "Ada"]), bo.expect("left"));
    assert_eq!(left["reason"]["code"], "no_such_room");
    server.get("/api/v1/named-rooms/friday").await.assert_error(404, "no_such_room");
    assert_eq!(bo.refusal(join(&code)).await, "no_such_room");
    run(data.path(), &["admin", "unban", "Ada"]).await.succeeded();
    assert_eq!(server.get("/api/v1/named-rooms/friday").await.json()["table"], wins);

    let deletion = Request::new(server.addr, "DELETE", "/api/v1/me").token(&ada.token());
    assert_eq!(deletion.body(json!({ "password": "correct horse" })).send().await.status, 204);
    assert_eq!(harness::count(&location, "room_wins").await, 0);
    account(server.addr, "Cy").await.ask(found("friday"), "room").await;
    run(data.path(), &["admin", "remove-room", "friday"]).await.succeeded();
    run(data.path(), &["admin", "remove-room", "friday"]).await.failed_with(&["no room"]);
}

#[tokio::test]
async fn names_are_checked_as_players_names_and_an_account_owns_five() {
    let server = TestServer::start(&[]).await;
    let ada = account(server.addr, "Ada").await;
    let post = async |body: Value| {
        server.request("POST", "/api/v1/named-rooms").token(&ada.token()).body(body).send().await
    };
    for name in ["", "\u{200b}", "a\u{202e}b", "a/b", "ａ／ｂ", "..", "50%", &"x".repeat(21)] {
        post(json!({ "name": name })).await.assert_error(400, "bad_name");
    }
    for bad in [
        json!({ "password": "short" }),
        json!({ "description": "x".repeat(201) }),
        json!({ "settings": { "seats": 1 } }),
    ] {
        let mut body = bad;
        body["name"] = json!("fine");
        post(body).await.assert_error(400, "bad_settings");
    }
    assert_eq!(post(json!({ "name": "Friday Club" })).await.json()["owned"], true);
    for twin in ["friday club", "ＦＲＩＤＡＹＣＬＵＢ", "Friday\u{200b}Club"] {
        post(json!({ "name": twin })).await.assert_error(409, "room_name_taken");
    }
    for name in ["금요일", "b", "c", "d"] {
        assert_eq!(post(json!({ "name": name })).await.status, 200);
    }
    post(json!({ "name": "sixth" })).await.assert_error(409, "too_many_named_rooms");
    assert_eq!(server.get("/api/v1/named-rooms/%EA%B8%88%EC%9A%94%EC%9D%BC").await.json()["name"], "금요일");
    let own = server.request("GET", "/api/v1/me/rooms").token(&ada.token()).send().await.json();
    assert_eq!(own["rooms"].as_array().unwrap().len(), 5);
}

#[tokio::test]
async fn only_its_owner_edits_a_room_and_its_password_is_hashed_and_hard_to_guess() {
    let server = TestServer::start(&[]).await;
    let mut ada = account(server.addr, "Ada").await;
    let mut bo = Socket::guest(&server.ws_url(), "Bo").await;
    let unnamed = json!({ "type": "create_room", "mode": "versus", "password": "open sesame" });
    assert_eq!(ada.refusal(unnamed).await, "bad_settings");
    let code = ada.ask(found("friday"), "room").await["code"].clone();
    for method in ["PUT", "DELETE"] {
        call(server.addr, &bo, method, "friday", json!({})).await.assert_error(403, "not_allowed");
    }
    let edit = json!({ "description": "From eight", "password": "open sesame" });
    let room = call(server.addr, &ada, "PUT", "friday", edit).await.json();
    assert_eq!((&room["description"], &room["locked"]), (&json!("From eight"), &json!(true)));
    assert_eq!(
        harness::count(&server.location, "named_rooms WHERE password_hash LIKE '$argon2id$%'").await,
        1
    );

    let with = |password| json!({ "type": "join_room", "code": code, "password": password });
    assert_eq!(bo.refusal(join(&code)).await, "room_password");
    assert_eq!(
        bo.refusal(json!({ "type": "join_room", "code": code, "display": true })).await,
        "room_password"
    );
    bo.ask(with("open sesame"), "room").await;
    ada.ask(json!({ "type": "leave_room" }), "left").await;
    let room = call(server.addr, &ada, "PUT", "friday", json!({ "hosts": [id(&bo)] })).await.json();
    assert_eq!((&room["hosts"][0]["name"], &room["locked"]), (&json!("Bo"), &json!(true)));
    bo.expect_that("room", |room| room["players"][0]["name"] == "Bo" && room["players"][0]["host"] == true)
        .await;

    let guess = async || Socket::guest(&server.ws_url(), "Cy").await.refusal(with("a guess")).await;
    let answers = bo.meanwhile(futures_util::future::join_all((0..31).map(|_| guess()))).await;
    assert_eq!(answers.iter().filter(|code| *code == "room_password").count(), 30);
    assert!(answers.contains(&"rate_limited".to_owned()));

    assert_eq!(call(server.addr, &ada, "DELETE", "friday", json!({})).await.status, 204);
    assert_eq!(bo.expect("left").await["reason"]["code"], "no_such_room");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn another_node_takes_over_the_rooms_of_a_dead_one_and_keeps_them_when_it_returns() {
    let postgres = Postgres::start().await;
    let location = postgres.location();
    let node =
        async |name| Process::spawn(stackfeud().args(["--database", &postgres.url, "--node", name])).await;
    let (mut a, b) = tokio::join!(node("a"), node("b"));
    let (mut ada, mut bo) = (account(a.addr, "Ada").await, Socket::guest(&ws(a.addr), "Bo").await);
    let named = ada.ask(found("friday"), "room").await["code"].clone();
    bo.ask(join(&named), "room").await;
    play(&mut ada, &mut bo).await;
    assert_eq!(b.get("/api/v1/named-rooms/friday").await.json()["code"], named);
    let edit = json!({ "description": "Edited on B", "hosts": [id(&bo)], "lift_kicks": true });
    assert_eq!(call(b.addr, &ada, "PUT", "friday", edit).await.json()["hosts"][0]["name"], "Bo");
    ada.expect_that("room", |room| room["revision"] == 1).await;
    bo.ask(json!({ "type": "leave_room" }), "left").await;
    let plain = json!(bo.create("versus").await);
    kept(&location, r#"memory LIKE '%"Bo"%' AND memory NOT LIKE '%"Ada"%'"#, 1).await;
    assert_eq!(again(b.addr, &bo).await.refusal(join(&plain)).await, "wrong_node");

    a.kill();
    a.wait().await;
    harness::execute(&location, "UPDATE nodes SET seen_at = 0 WHERE name = 'A'").await;
    let on_b = |code: &Value| json!(format!("B{}", &code.as_str().unwrap()[1..]));
    let room = b.get("/api/v1/named-rooms/friday").await.json();
    assert_eq!((&room["code"], &room["tonight"][0]["wins"]), (&on_b(&named), &json!(1)));
    let (mut ada, mut bo) = (again(b.addr, &ada).await, again(b.addr, &bo).await);
    assert_eq!(ada.ask(join(&room["code"]), "room").await["players"][0]["wins"], 1);
    assert_eq!(bo.ask(join(&plain), "room").await["code"], on_b(&plain));

    let a = bo.meanwhile(node("a")).await;
    let mut cy = Socket::guest(&ws(a.addr), "Cy").await;
    for code in [&named, &plain] {
        let refusal = cy.ask(join(code), "error").await;
        assert_eq!((&refusal["code"], &refusal["room"]), (&json!("wrong_node"), &on_b(code)));
    }
    let own = Request::new(a.addr, "GET", "/api/v1/me/rooms").token(&ada.token()).send().await.json();
    assert_eq!(own["rooms"][0]["description"], "Edited on B");

    // As if A had taken B for dead. B finds out with its next write, and sends its people after the room.
    harness::execute(&location, "UPDATE kept_rooms SET node = 'A'").await;
    let left = bo.ask(json!({ "type": "configure", "first_to": 2 }), "left").await;
    assert_eq!(left["reason"]["code"], "wrong_node");
    assert_eq!(cy.ask(join(&plain), "room").await["code"], plain);
}
