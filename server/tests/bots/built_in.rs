//! The server's own bots.

use serde_json::{Value, json};

use crate::harness::socket::Socket;
use crate::harness::{TestServer, eventually};
use crate::{host, lose_after};

fn add_bot(level: u8) -> Value {
    json!({ "type": "add_bot", "level": level })
}

#[tokio::test]
async fn a_bot_is_labelled_wins_unrated_and_is_ready_for_a_rematch() {
    let server = TestServer::start(&[]).await;
    let (mut ada, _) = host(&server, 2).await;
    let start = ada.ask(add_bot(5), "start").await;
    assert_eq!(start["seats"][1]["bot"], true);

    let winner = lose_after(&mut ada, "pieces", 5).await;
    assert_eq!((&winner["name"], &winner["bot"]), (&json!("Bot 5"), &json!(true)));
    assert!(winner.get("rating_change").is_none() && winner.get("id").is_none(), "{winner}");
    let replay = format!("/api/v1/replays/{}", ada.last("result")["replay"].as_str().unwrap());
    assert_eq!(server.get(&replay).await.json()["players"][1]["bot"], true);
    ada.ask(json!({ "type": "ready" }), "start").await;
}

#[tokio::test]
async fn a_bot_plays_a_classic_preset() {
    let server = TestServer::start(&[]).await;
    let mut ada = Socket::guest(&server.ws_url(), "Ada").await;
    ada.ask(json!({ "type": "create_room", "mode": "versus", "preset": "pivot" }), "room").await;
    ada.send(add_bot(5)).await;
    ada.ready().await;
    assert_eq!(lose_after(&mut ada, "lines", 1).await["name"], "Bot 5");
}

#[tokio::test]
async fn bots_are_limited_in_all_and_by_address_and_go_when_their_room_closes() {
    tokio::join!(one_at_a_time("--max-bots"), one_at_a_time("--max-bots-per-address"));
}

async fn one_at_a_time(limit: &str) {
    let server = TestServer::start(&[limit, "1"]).await;
    let (mut ada, _) = host(&server, 2).await;
    assert_eq!(ada.refusal(add_bot(6)).await, "bad_settings");
    ada.ask(add_bot(1), "start").await;

    let (mut second, _) = host(&server, 2).await;
    assert_eq!(second.refusal(add_bot(1)).await, "server_full");
    ada.ask(json!({ "type": "leave_room" }), "left").await;
    eventually("the first bot has gone", async || {
        second.send(add_bot(1)).await;
        loop {
            match second.next().await.unwrap()["type"].as_str() {
                Some("start") => return Some(()),
                Some("error") => return None,
                _ => {}
            }
        }
    })
    .await;
}
