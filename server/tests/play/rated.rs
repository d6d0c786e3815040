//! Ratings are earned.

use serde_json::{Value, json};

use crate::harness::socket::Socket;
use crate::harness::{TestServer, count, eventually};

async fn guest_from(server: &TestServer, address: &str) -> Socket {
    let mut socket = Socket::open_with(&server.ws_url(), &[("x-forwarded-for", address)]).await.unwrap();
    socket.ask(json!({ "type": "hello", "protocol": 1 }), "welcome").await;
    socket
}

/// Until both are in the room, and its countdown has begun.
async fn pair(mut sockets: [&mut Socket; 2]) {
    for socket in &mut sockets {
        socket.ask(json!({ "type": "quick_match" }), "searching").await;
    }
    for socket in sockets {
        let matched = socket.expect("matched").await;
        assert_eq!(socket.join(matched["code"].as_str().unwrap()).await["settings"]["strict_lag"], true);
    }
}

#[tokio::test]
async fn leaving_a_second_countdown_earns_a_wait_that_a_new_socket_does_not_escape() {
    let server = TestServer::start(&[]).await;
    let (mut ada, mut dodger) =
        (Socket::guest(&server.ws_url(), "Ada").await, Socket::guest(&server.ws_url(), "Bo").await);
    for dodges in 1..=2 {
        pair([&mut ada, &mut dodger]).await;
        dodger.ask(json!({ "type": "leave_room" }), "left").await;
        assert_eq!(ada.expect("left").await["reason"]["code"], "match_cancelled");
        eventually("the dodge is stored", async || {
            (count(&server.location, "dodges").await == dodges).then_some(())
        })
        .await;
    }

    let mut again = Socket::hello(&server.ws_url(), json!({ "token": dodger.token() })).await;
    let refusal = again.ask(json!({ "type": "quick_match" }), "error").await;
    assert_eq!(refusal["code"], "search_suspended");
    assert!((1..=30).contains(&refusal["retry_after"].as_u64().unwrap()));
    ada.ask(json!({ "type": "quick_match" }), "searching").await;
}

#[tokio::test]
async fn a_guest_from_ones_own_address_who_leaves_without_a_move_gives_no_rating() {
    let server = TestServer::start(&["--trusted-proxies", "127.0.0.1"]).await;
    let (mut ada, mut puppet) =
        (guest_from(&server, "192.0.2.1").await, guest_from(&server, "192.0.2.1").await);
    pair([&mut ada, &mut puppet]).await;
    tokio::join!(ada.await_play(), puppet.await_play());
    puppet.send(json!({ "type": "leave_room" })).await;

    let result = ada.expect("result").await;
    assert_eq!([&result["saved"], &result["standings"][0]["rating_change"]], [&json!(true), &Value::Null]);
    assert_eq!(server.get("/api/v1/ladder").await.json()["total"], 0);
}
