//! `stackfeud bot --tbp`, with the small engine beside this file.

use serde_json::{Value, json};

use crate::harness::{Finished, TestServer, socket::Socket};
use crate::{host, lose_after, visit};

async fn seat_engine(server: &TestServer, code: &str, fault: &str) -> Finished {
    let engine = format!("node '{}/tests/bots/engine.mjs' {fault}", env!("CARGO_MANIFEST_DIR"));
    visit(server, "bot", &["--room", code, "--pps", "4", "--matches", "1", "--tbp", &engine]).await
}

#[tokio::test]
#[ignore = "needs Node.js"]
async fn an_engine_clears_lines_keeps_its_search_and_is_told_to_quit() {
    let server = TestServer::start(&[]).await;
    let (mut ada, code) = host(&server, 2).await;
    let (bridge, winner) = tokio::join!(seat_engine(&server, &code, ""), lose_after(&mut ada, "lines", 8));
    assert_eq!((&winner["name"], &winner["bot"]), (&json!("Small engine"), &json!(true)));
    assert!(bridge.success, "{bridge:#?}");
    let counts: Vec<u32> = bridge.stderr.split(' ').filter_map(|word| word.parse().ok()).collect();
    assert!(matches!(counts[..], [starts, plays] if plays > 2 * starts), "{bridge:#?}");
}

#[tokio::test]
#[ignore = "needs Node.js"]
async fn an_engine_without_a_move_forfeits_the_round_and_plays_the_next() {
    let server = TestServer::start(&[]).await;
    let mut ada = Socket::guest(&server.ws_url(), "Ada").await;
    let create = json!({ "type": "create_room", "mode": "versus", "first_to": 2 });
    let code = ada.ask(create, "room").await["code"].as_str().unwrap().to_owned();
    ada.ready().await;
    let play = async {
        assert_eq!(ada.expect("out").await["seat"], 1);
        ada.await_play().await;
        let cleared = |board: &Value| board["seat"] == 1 && board["lines"].as_u64() > Some(0);
        ada.expect_that("diff", |diff| diff["boards"].as_array().unwrap().iter().any(cleared)).await;
        ada.send(json!({ "type": "leave_room" })).await;
    };
    let (bridge, ()) = tokio::join!(seat_engine(&server, &code, "forfeit"), play);
    assert!(bridge.succeeded().contains("forfeits the round"));
}

#[tokio::test]
#[ignore = "needs Node.js"]
async fn an_engine_is_told_when_the_pieces_come_from_no_bag() {
    let server = TestServer::start(&[]).await;
    let mut ada = Socket::guest(&server.ws_url(), "Ada").await;
    let room = ada.ask(json!({ "type": "create_room", "mode": "versus", "preset": "classic" }), "room").await;
    ada.ready().await;
    let (bridge, _) =
        tokio::join!(seat_engine(&server, room["code"].as_str().unwrap(), ""), ada.expect("result"));
    bridge.failed_with(&["unsupported_rules"]);
}

/// The engine fails in a room of three, and the other two finish the match.
async fn goes_on_without(fault: &str, words: &[&str]) {
    let server = TestServer::start(&[]).await;
    let (mut ada, code) = host(&server, 3).await;
    ada.send(json!({ "type": "unready" })).await;
    ada.send(json!({ "type": "add_bot", "level": 2 })).await;
    ada.expect_that("room", |room| room["players"][1]["ready"] == true).await;
    let others = async {
        ada.expect_that("room", |room| room["players"][2]["ready"] == true).await;
        ada.ready().await;
        let out = ada.expect("out").await;
        assert_eq!((&out["seat"], &out["ending"]), (&json!(2), &json!("forfeit")));
        lose_after(&mut ada, "pieces", 1).await
    };
    let (bridge, winner) = tokio::join!(seat_engine(&server, &code, fault), others);
    bridge.failed_with(words);
    assert_eq!(winner["name"], "Bot 2");
}

#[tokio::test]
#[ignore = "needs Node.js"]
async fn the_match_goes_on_without_an_engine_that_dies() {
    goes_on_without("die", &["the engine stopped", "exit status: 3"]).await;
}

#[tokio::test]
#[ignore = "needs Node.js"]
async fn the_match_goes_on_without_an_engine_that_hangs() {
    goes_on_without("hang", &["the engine sent no move within 5 s"]).await;
}

#[tokio::test]
#[ignore = "needs Node.js"]
async fn the_match_goes_on_without_an_engine_that_suggests_the_impossible() {
    goes_on_without("float", &["impossible move", "it floats"]).await;
}

#[tokio::test]
#[ignore = "needs Node.js"]
async fn the_match_goes_on_without_an_engine_that_babbles() {
    goes_on_without("babble", &["not Tetris Bot Protocol", "several"]).await;
}

#[tokio::test]
#[ignore = "needs Node.js"]
async fn an_engine_that_cannot_start_is_reported_before_any_room_is_tried() {
    let server = TestServer::start(&[]).await;
    seat_engine(&server, "A2345678", "refuse").await.failed_with(&["unsupported_rules"]);
    for (command, cause) in [("./no-such-engine", "No such file"), ("", "empty"), ("'open", "quote")] {
        visit(&server, "bot", &["--tbp", command]).await.failed_with(&["cannot start the engine", cause]);
    }
}
