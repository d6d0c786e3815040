//! Looking on at a game without entering its room.

use serde_json::{Value, json};

use crate::harness::socket::Socket;
use crate::harness::{TestServer, eventually};

async fn live_games(server: &TestServer, count: usize) -> Value {
    eventually("the list of games is right", async || {
        let games = server.get("/api/v1/online").await.json()["games"].take();
        (games.as_array().unwrap().len() == count).then_some(games)
    })
    .await
}

/// The room's messages within the batches so far.
fn seen(onlooker: &Socket) -> Vec<&Value> {
    let batches = onlooker.all("live").flat_map(|batch| batch["messages"].as_array().unwrap());
    batches.map(|timed| &timed[1]).collect()
}

#[tokio::test]
async fn a_quick_match_is_watched_to_its_result_without_a_place_its_chat_or_its_code() {
    let server = TestServer::start(&["--max-room-size", "2"]).await;
    let url = server.ws_url();
    let (mut ada, mut bo) = (Socket::guest(&url, "Ada").await, Socket::guest(&url, "Bo").await);
    for player in [&mut ada, &mut bo] {
        player.ask(json!({ "type": "quick_match" }), "searching").await;
    }
    let code = ada.expect("matched").await["code"].as_str().unwrap().to_owned();
    ada.join(&code).await;
    bo.join(&code).await;
    let game = live_games(&server, 1).await[0].take();
    assert_eq!(
        [&game["rated"], &game["room"], &game["players"][0]["name"]],
        [&json!(true), &Value::Null, &json!("Ada")]
    );

    let (mut early, mut late) = (Socket::guest(&url, "Cy").await, Socket::guest(&url, "Di").await);
    assert_eq!(early.refusal(json!({ "type": "join_room", "code": game["id"] })).await, "no_such_room");
    let watch = json!({ "type": "watch", "game": game["id"] });
    early.ask(watch.clone(), "live").await;
    assert!(seen(&early).iter().all(|message| message["type"] == "start"), "no piece shows in the countdown");
    tokio::join!(ada.await_play(), bo.await_play(), early.expect("live"));
    ada.send(json!({ "type": "chat", "text": "a secret" })).await;
    ada.keys(&["hard_drop"]).await;
    bo.expect_that("diff", |diff| diff.to_string().contains(r#""pieces":1"#)).await;
    late.ask(watch.clone(), "live").await;
    assert_eq!(seen(&late)[1]["boards"][0]["pieces"], 1);
    let who = ada.ask(json!({ "type": "who" }), "online").await;
    assert_eq!(who["players"][0]["doing"], "watching");

    bo.send(json!({ "type": "leave_room" })).await;
    for onlooker in [&mut early, &mut late] {
        onlooker.expect("watch_over").await;
        assert_eq!(seen(onlooker).last().unwrap()["standings"][0]["name"], "Ada");
        let heard = json!(onlooker.heard).to_string();
        assert!(!heard.contains(&code) && !heard.contains("a secret") && !heard.contains("seat_token"));
    }
    assert_eq!(early.refusal(watch).await, "not_watchable");
    assert_eq!(ada.last("room")["watching"], 0);
}

#[tokio::test]
async fn a_solo_game_is_watched_only_while_its_player_allows_it() {
    let server = TestServer::start(&[]).await;
    let (mut ada, mut fan) =
        (Socket::guest(&server.ws_url(), "Ada").await, Socket::guest(&server.ws_url(), "Fan").await);
    let code = ada.create("marathon").await;
    ada.ready().await;
    ada.expect("start").await;
    assert_eq!(server.get("/api/v1/online").await.json()["games"], json!([]));

    let allow = |allowed| json!({ "type": "set_presence", "solo_watchable": allowed });
    ada.ask(allow(true), "social").await;
    let game = live_games(&server, 1).await[0]["id"].take();
    let online = server.get("/api/v1/online").await;
    assert!(online.json()["players"][1]["game"] == game && !online.text().contains(&code));
    fan.ask(json!({ "type": "watch", "game": game }), "live").await;
    assert_eq!(seen(&fan)[0]["mode"], "marathon");

    ada.ask(allow(false), "social").await;
    fan.expect("watch_over").await;
    assert_eq!(fan.refusal(json!({ "type": "watch", "game": game })).await, "not_watchable");
    live_games(&server, 0).await;
}

#[tokio::test]
async fn a_public_match_is_listed_with_its_room_unless_a_player_appears_offline() {
    let server = TestServer::start(&[]).await;
    let (mut ada, mut bo) =
        (Socket::guest(&server.ws_url(), "Ada").await, Socket::guest(&server.ws_url(), "Bo").await);
    let room = ada.ask(json!({ "type": "create_room", "mode": "versus", "public": true }), "room").await;
    bo.join(room["code"].as_str().unwrap()).await;
    ada.ready().await;
    bo.ready().await;
    assert_eq!(live_games(&server, 1).await[0]["room"], room["code"]);
    bo.ask(json!({ "type": "set_presence", "appear_offline": true }), "social").await;
    live_games(&server, 0).await;
    assert!(!server.get("/api/v1/online").await.text().contains(&bo.id()));
}

#[tokio::test]
async fn an_onlooker_gets_the_result_of_a_team_match() {
    let server = TestServer::start(&[]).await;
    let guest = async |name| Socket::guest(&server.ws_url(), name).await;
    let (mut ada, mut bo, mut fan) = (guest("Ada").await, guest("Bo").await, guest("Fan").await);
    let create = json!({ "type": "create_room", "mode": "versus", "public": true, "seats": 4, "teams": 2 });
    let room = ada.ask(create, "room").await;
    bo.join(room["code"].as_str().unwrap()).await;
    ada.ready().await;
    bo.ready().await;
    let game = live_games(&server, 1).await[0]["id"].take();
    fan.ask(json!({ "type": "watch", "game": game }), "live").await;
    tokio::join!(ada.await_play(), bo.await_play(), fan.expect("live"));
    bo.send(json!({ "type": "leave_room" })).await;
    let batch = fan.expect_that("live", |batch| batch.to_string().contains("standings")).await;
    assert!(batch.to_string().contains(r#""team":1"#), "{batch}");
}
