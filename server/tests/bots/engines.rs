//! `stackfeud bot --tbp`, with the small engine beside this file.

use serde_json::json;

use crate::harness::{Finished, TestServer};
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
