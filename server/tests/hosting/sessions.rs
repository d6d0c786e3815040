//! What a change over HTTP, or by the host, does to the sockets that a player has open.

use serde_json::{Value, json};

use crate::harness::{
    Reply, TestServer,
    postgres::Postgres,
    records::name,
    run,
    socket::{Socket, duel},
};

const PASSWORD: &str = "correct horse";

async fn call(server: &TestServer, route: &str, token: &str, body: Value) -> Reply {
    let (method, path) = route.split_once(' ').unwrap();
    server.request(method, &format!("/api/v1/{path}")).token(token).body(body).send().await
}

/// Changes are made through `api`, and the sockets are on `node`.
async fn every_way_of_ending_a_session_closes_its_sockets_only(api: &TestServer, node: &TestServer) {
    let credentials = json!({ "name": "Owner", "password": PASSWORD, "new_password": PASSWORD });
    let connect =
        async |reply: Reply| Socket::hello(&node.ws_url(), json!({ "token": reply.json()["token"] })).await;
    let sign_in = async || connect(call(api, "POST sessions", "", credentials.clone()).await).await;
    let end = async |route, socket: &mut Socket| {
        let reply = call(api, route, &socket.token(), credentials.clone()).await;
        assert_eq!(socket.closed().await.as_deref(), Some("signed_out"), "{route}");
        reply
    };

    let mut guest = Socket::guest(&node.ws_url(), "Guest").await;
    let mut oldest = connect(end("POST me/claim", &mut guest).await).await;
    end("DELETE sessions/current", &mut sign_in().await).await;
    oldest.ask(json!({ "type": "ping", "at": 1 }), "pong").await;

    let account = api.store().credentials_by_name(&name("Owner")).await.unwrap().unwrap();
    for _ in 0..19 {
        api.store().sign_in(&account).await.unwrap();
    }
    let mut newest = sign_in().await;
    assert_eq!(oldest.closed().await.as_deref(), Some("signed_out"));

    let mut renewed = connect(end("PUT me/password", &mut newest).await).await;
    end("DELETE sessions", &mut renewed).await;
    end("DELETE me", &mut sign_in().await).await;
}

#[tokio::test]
async fn ended_sessions_lose_their_sockets() {
    let server = TestServer::start(&[]).await;
    every_way_of_ending_a_session_closes_its_sockets_only(&server, &server).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn ended_sessions_lose_their_sockets_on_another_node() {
    let postgres = Postgres::start().await;
    let a = TestServer::start(&["--database", &postgres.url, "--node", "a"]).await;
    let b = TestServer::start(&["--database", &postgres.url, "--node", "b"]).await;
    every_way_of_ending_a_session_closes_its_sockets_only(&a, &b).await;
}

#[tokio::test]
async fn a_guests_old_socket_cannot_rename_the_account_and_its_seat_waits_for_the_new_token() {
    let server = TestServer::start(&[]).await;
    let mut old = Socket::guest(&server.ws_url(), "Guest").await;
    let code = old.create("versus").await;
    let claim = json!({ "name": "Owner", "password": PASSWORD });
    let token = call(&server, "POST me/claim", &old.token(), claim).await.json()["token"].clone();
    assert_eq!(old.refusal(json!({ "type": "rename", "name": "Thief" })).await, "signed_out");
    old.closed().await;

    let mut new = Socket::hello(&server.ws_url(), json!({ "token": token })).await;
    let back = json!({ "type": "join_room", "code": code, "seat_token": old.last("room")["seat_token"] });
    let room = new.ask(back, "room").await;
    assert_eq!((&room["you"], &room["players"][0]["name"]), (&old.last("room")["you"], &json!("Owner")));
}

#[tokio::test]
async fn a_name_that_the_host_took_away_cannot_be_had_back_by_any_way() {
    let server = TestServer::start(&[]).await;
    let mut socket = Socket::guest(&server.ws_url(), "Rude Words").await;
    let token = socket.token();
    let player = server.store().authenticate(&token).await.unwrap().unwrap();
    server.store().rename_by_host(&player.id, &name("Player 1")).await.unwrap();

    assert_eq!(socket.refusal(json!({ "type": "rename", "name": "rude words" })).await, "name_barred");
    for route in ["PUT me/name", "POST me/claim"] {
        let body = json!({ "name": "Rude Words", "password": PASSWORD });
        call(&server, route, &token, body).await.assert_error(403, "name_barred");
    }
    let again = Socket::hello(&server.ws_url(), json!({ "token": token, "name": "Rude Words" })).await;
    assert_eq!(again.last("welcome")["player"]["name"], "Player 1");
}

#[tokio::test]
async fn the_socket_and_the_api_share_one_count_of_renames() {
    let server = TestServer::start(&[]).await;
    let mut socket = Socket::guest(&server.ws_url(), "Ada").await;
    for _ in 0..30 {
        assert_eq!(call(&server, "PUT me/name", &socket.token(), json!({ "name": "Ada" })).await.status, 200);
    }
    assert_eq!(socket.refusal(json!({ "type": "rename", "name": "Bo" })).await, "rate_limited");
}

#[tokio::test]
async fn a_replay_outlives_a_deleted_player_without_their_name_and_verifies() {
    let server = TestServer::start(&[]).await;
    let (mut winner, mut loser) = duel(&server.ws_url()).await;
    loser.top_out().await;
    let id = winner.expect("result").await["replay"].as_str().unwrap().to_owned();
    assert_eq!(call(&server, "DELETE me", &loser.token(), json!({})).await.status, 204);

    let replay = server.get(&format!("/api/v1/replays/{id}")).await;
    let names = [0, 1].map(|seat| replay.json()["players"][seat]["name"].clone());
    assert_eq!(names, [winner.last("welcome")["player"]["name"].clone(), json!("")]);
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("replay.json");
    std::fs::write(&file, &replay.body).unwrap();
    let verified = run(folder.path(), &["verify", file.to_str().unwrap()]).await;
    assert!(verified.success, "{}", verified.stderr);
}
