//! Finding a room: by code, in the public list, and by quick match.

use serde_json::json;

use crate::harness::socket::Socket;
use crate::harness::{TestServer, eventually};

#[tokio::test]
async fn a_code_works_in_any_letter_case_and_a_wrong_one_loses_nothing() {
    let server = TestServer::start(&[]).await;
    let (mut ada, mut bo) =
        (Socket::guest(&server.ws_url(), "Ada").await, Socket::guest(&server.ws_url(), "Bo").await);
    let code = ada.create("versus").await;
    assert_eq!(bo.join(&format!(" {} ", code.to_lowercase())).await["code"], code);
    for wrong in ["A2222222", "", "../etc", "가나다라마바사아"] {
        assert_eq!(bo.refusal(json!({ "type": "join_room", "code": wrong })).await, "no_such_room");
    }
    bo.ask(json!({ "type": "rename", "name": "Bea" }), "renamed").await;
    ada.expect_that("room", |room| room["players"][1]["name"] == "Bea").await;

    bo.create("marathon").await;
    ada.expect_that("room", |room| room["players"].as_array().unwrap().len() == 1).await;
}

#[tokio::test]
async fn only_public_rooms_are_listed_and_only_while_someone_is_there() {
    let server = TestServer::start(&[]).await;
    let (mut ada, mut bo) =
        (Socket::guest(&server.ws_url(), "Ada").await, Socket::guest(&server.ws_url(), "Bo").await);
    bo.create("versus").await;
    let room =
        ada.ask(json!({ "type": "create_room", "mode": "versus", "public": true, "seats": 8 }), "room").await;
    let listed = async || server.get("/api/v1/rooms").await.json()["rooms"].as_array().unwrap().clone();
    let rooms =
        eventually("the room is listed", async || Some(listed().await).filter(|rooms| !rooms.is_empty()))
            .await;
    assert_eq!(
        (rooms.len(), &rooms[0]["code"], &rooms[0]["host"], &rooms[0]["seats"]),
        (1, &room["code"], &json!("Ada"), &json!(8))
    );

    drop(ada);
    eventually("the room is gone from the list", async || listed().await.is_empty().then_some(())).await;
}

#[tokio::test]
async fn quick_match_pairs_two_people_and_leaving_it_changes_both_ratings() {
    let server = TestServer::start(&[]).await;
    let url = server.ws_url();
    let mut bot = Socket::hello(&url, json!({ "bot": true })).await;
    assert_eq!(bot.refusal(json!({ "type": "quick_match" })).await, "not_allowed");

    let mut old_tab = Socket::guest(&url, "Ada").await;
    let mut ada = Socket::hello(&url, json!({ "token": old_tab.token() })).await;
    old_tab.ask(json!({ "type": "quick_match" }), "searching").await;
    ada.ask(json!({ "type": "quick_match" }), "searching").await;
    assert_eq!(old_tab.expect("error").await["code"], "replaced");

    let mut bo = Socket::guest(&url, "Bo").await;
    bo.ask(json!({ "type": "quick_match" }), "searching").await;
    for socket in [&mut ada, &mut bo] {
        let matched = socket.expect("matched").await;
        let room = socket.join(matched["code"].as_str().unwrap()).await;
        assert_eq!([&room["rated"], &room["settings"]["first_to"]], [&json!(true), &json!(3)]);
    }
    tokio::join!(ada.await_play(), bo.await_play());
    bo.ask(json!({ "type": "leave_room" }), "left").await;

    let result = ada.expect("result").await;
    let after = |place: usize| result["standings"][place]["rating_change"]["after"].as_i64().unwrap();
    assert!(result["standings"][0]["name"] == "Ada" && after(0) > 1500 && after(1) < 1500, "{result}");
    assert_eq!(bo.expect("renamed").await["player"]["rating"], after(1));
}

#[tokio::test]
async fn a_host_chooses_the_strict_lag_allowance_and_the_others_are_asked_again() {
    let server = TestServer::start(&[]).await;
    let (mut ada, mut bo) =
        (Socket::guest(&server.ws_url(), "Ada").await, Socket::guest(&server.ws_url(), "Bo").await);
    let room = ada.ask(json!({ "type": "create_room", "mode": "versus", "strict_lag": true }), "room").await;
    assert_eq!(bo.join(room["code"].as_str().unwrap()).await["settings"]["strict_lag"], true);
    bo.ready().await;
    ada.expect_that("room", |room| room["players"][1]["ready"] == true).await;

    let refusal = ada.ask(json!({ "type": "configure", "strict_lag": "yes" }), "error").await;
    assert!(refusal["message"].as_str().unwrap().contains("strict_lag"), "{refusal}");
    let room = ada.ask(json!({ "type": "configure", "strict_lag": false }), "room").await;
    assert_eq!([&room["settings"]["strict_lag"], &room["players"][1]["ready"]], [false, false]);
}
