//! Sockets that go silent, and a store that fails.

use serde_json::json;

use crate::harness::socket::{Socket, duel};
use crate::harness::{TestServer, count};

#[tokio::test]
async fn a_result_that_cannot_be_saved_still_shows_and_the_retry_writes_one_row() {
    let server = TestServer::start(&[]).await;
    let mut ada = Socket::guest(&server.ws_url(), "Ada").await;
    server.break_store().await;
    let result = ada.play_solo("marathon").await;
    assert!(result["saved"] == false && result["standings"][0]["score"].as_u64() > Some(0));

    server.mend_store().await;
    let saved = ada.expect("saved").await;
    assert_eq!([&saved["replay"], &saved["standings"][0]["rank"]], [&result["replay"], &json!(1)]);
    assert_eq!(count(&server.location, "games").await, 1);
}

#[tokio::test]
async fn a_socket_that_stops_reading_is_dropped_and_its_token_takes_the_seat_back() {
    let server = TestServer::start(&[]).await;
    let (mut ada, bo) = duel(&server.ws_url()).await;
    ada.expect_that("room", |room| room["players"][1]["connected"] == false).await;

    let mut back = Socket::hello(&server.ws_url(), json!({ "token": bo.token() })).await;
    let room = bo.last("room");
    let start = back
        .ask(json!({ "type": "join_room", "code": room["code"], "seat_token": room["seat_token"] }), "start")
        .await;
    assert!(start["seat"] == 1 && start["countdown_ms"] == 0 && start["tick"].as_u64() > Some(0));
    back.top_out().await;
    assert_eq!(ada.expect("result").await["standings"][0]["name"], "Ada");
}

#[tokio::test]
async fn no_route_knows_a_game_while_it_runs() {
    let server = TestServer::start(&[]).await;
    let (ada, _bo) = duel(&server.ws_url()).await;
    let (code, player) =
        (ada.last("room")["code"].as_str().unwrap(), ada.last("welcome")["player"]["id"].as_str().unwrap());
    for id in [code, &code.to_lowercase(), player] {
        assert_eq!(server.get(&format!("/api/v1/replays/{id}")).await.status, 404);
    }
    assert_eq!((count(&server.location, "games").await, count(&server.location, "replays").await), (0, 0));
}
