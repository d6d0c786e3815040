//! Past a limit comes a refusal with a code, and others play on.

use futures_util::SinkExt;
use serde_json::json;
use tokio_tungstenite::tungstenite::protocol::frame::Frame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};
use tokio_tungstenite::tungstenite::{Error, Message};

use crate::harness::socket::Socket;
use crate::harness::{TestServer, eventually};

/// A server that believes `X-Forwarded-For`, so that a test can come from many addresses.
async fn server(flags: &[&str]) -> TestServer {
    TestServer::start(&[&["--trusted-proxies", "127.0.0.1"], flags].concat()).await
}

async fn open_from(server: &TestServer, host: u8) -> Socket {
    Socket::open_with(&server.ws_url(), &[("x-forwarded-for", &format!("192.0.2.{host}"))]).await.unwrap()
}

/// A guest from that address, or the code of the refusal.
async fn guest_from(server: &TestServer, host: u8) -> Result<Socket, String> {
    let mut socket = open_from(server, host).await;
    socket.send(json!({ "type": "hello", "protocol": 1 })).await;
    match socket.next().await.unwrap()["code"].as_str() {
        Some(code) => Err(code.to_owned()),
        None => Ok(socket),
    }
}

#[tokio::test]
async fn a_message_may_have_4_kib_and_no_more() {
    let server = server(&[]).await;
    let mut socket = Socket::guest(&server.ws_url(), "Ada").await;
    let ping = |bytes: usize| Message::text(format!("{:bytes$}", r#"{"type":"ping","at":1}"#));
    socket.stream.send(ping(4096)).await.unwrap();
    socket.expect("pong").await;
    socket.stream.send(ping(4097)).await.unwrap();
    assert_eq!(socket.closed().await.unwrap(), "message_too_large");
}

#[tokio::test]
async fn a_message_may_come_in_fragments_but_not_in_empty_ones_without_end() {
    let server = server(&[]).await;
    let mut socket = Socket::guest(&server.ws_url(), "Ada").await;
    let fragment =
        |kind, text: &str, last| Message::Frame(Frame::message(text.to_owned(), OpCode::Data(kind), last));
    socket.stream.send(fragment(Data::Text, r#"{"type":"ping","#, false)).await.unwrap();
    socket.stream.send(fragment(Data::Continue, r#""at":1}"#, true)).await.unwrap();
    socket.expect("pong").await;

    socket.stream.feed(fragment(Data::Text, "", false)).await.unwrap();
    for _ in 0..2000 {
        socket.stream.feed(fragment(Data::Continue, "", false)).await.unwrap();
    }
    socket.stream.flush().await.unwrap();
    assert_eq!(socket.closed().await.unwrap(), "message_too_large");
}

#[tokio::test]
async fn the_burst_after_a_stall_passes_and_a_flood_closes_only_its_own_socket() {
    let server = server(&[]).await;
    let (mut flooder, mut other) =
        (Socket::guest(&server.ws_url(), "Ada").await, Socket::guest(&server.ws_url(), "Bo").await);
    let flood = async {
        for at in 0..500 {
            flooder.send(json!({ "type": "ping", "at": at })).await;
        }
        flooder.expect_that("pong", |pong| pong["at"] == 499).await;
        for _ in 0..5000 {
            let _ = flooder.stream.feed(Message::text(r#"{"type":"ping","at":0}"#)).await;
        }
        let _ = flooder.stream.flush().await;
        flooder.closed().await
    };
    let (refusal, result) = tokio::join!(flood, other.play_solo("marathon"));
    assert_eq!((refusal.as_deref(), &result["saved"]), (Some("rate_limited"), &json!(true)));
}

#[tokio::test]
async fn a_socket_that_never_says_hello_is_closed() {
    let server = server(&["--hello-timeout", "1"]).await;
    assert_eq!(Socket::open(&server.ws_url()).await.closed().await.unwrap(), "hello_timeout");
}

#[tokio::test]
async fn connections_are_limited_by_address_and_in_all_and_a_closed_one_makes_room() {
    let server = server(&["--max-connections", "3", "--max-connections-per-address", "2"]).await;
    let mut open = vec![guest_from(&server, 1).await.unwrap(), guest_from(&server, 1).await.unwrap()];
    assert_eq!(guest_from(&server, 1).await.err().unwrap(), "too_many_connections");
    open.push(guest_from(&server, 2).await.unwrap());
    assert_eq!(guest_from(&server, 3).await.err().unwrap(), "server_full");
    open.remove(0);
    eventually("there is room again", async || guest_from(&server, 1).await.ok()).await;
}

#[tokio::test]
async fn rooms_are_limited_by_address_and_in_all_and_a_closed_one_makes_room() {
    let server = server(&["--max-rooms", "2", "--max-rooms-per-address", "1"]).await;
    let create = json!({ "type": "create_room", "mode": "versus" });
    let mut sockets = Vec::new();
    for (host, expected) in [(1, None), (1, Some("too_many_rooms")), (2, None), (3, Some("server_full"))] {
        let mut socket = guest_from(&server, host).await.unwrap();
        socket.send(create.clone()).await;
        let answer = socket.next().await.unwrap();
        assert_eq!(answer["code"].as_str().filter(|_| answer["type"] == "error"), expected);
        sockets.push(socket);
    }
    sockets[0].ask(json!({ "type": "leave_room" }), "left").await;
    eventually("there is room again", async || {
        sockets[1].send(create.clone()).await;
        sockets[1].next().await.filter(|answer| answer["type"] == "room")
    })
    .await;
}

#[tokio::test]
async fn new_guests_are_limited_by_address_and_in_all_but_known_players_are_not() {
    let server = server(&["--max-new-guests", "2", "--max-new-guests-per-address", "1"]).await;
    let known = guest_from(&server, 1).await.unwrap();
    assert_eq!(guest_from(&server, 1).await.err().unwrap(), "rate_limited");
    assert!(guest_from(&server, 2).await.is_ok());
    assert_eq!(guest_from(&server, 3).await.err().unwrap(), "rate_limited");
    open_from(&server, 1)
        .await
        .ask(json!({ "type": "hello", "protocol": 1, "token": known.token() }), "welcome")
        .await;
}

#[tokio::test]
async fn guessing_codes_locks_one_address_out_even_of_a_right_one() {
    let server = server(&["--message-rate", "10000"]).await;
    let (mut host, mut guesser) =
        (guest_from(&server, 1).await.unwrap(), guest_from(&server, 2).await.unwrap());
    let code = host.create("versus").await;
    for _ in 0..120 {
        assert_eq!(guesser.refusal(json!({ "type": "join_room", "code": "A2222222" })).await, "no_such_room");
    }
    assert_eq!(guesser.refusal(json!({ "type": "join_room", "code": code })).await, "rate_limited");
    guest_from(&server, 3).await.unwrap().join(&code).await;
}

#[tokio::test]
async fn one_player_can_search_and_rename_only_so_often() {
    let server = server(&["--message-rate", "10000"]).await;
    let mut socket = guest_from(&server, 1).await.unwrap();
    for (message, answer, allowed) in [
        (json!({ "type": "quick_match" }), "searching", 10),
        (json!({ "type": "rename", "name": "Ada" }), "renamed", 30),
    ] {
        for _ in 0..allowed {
            socket.ask(message.clone(), answer).await;
        }
        let refusal = socket.ask(message, "error").await;
        assert!(refusal["code"] == "rate_limited" && refusal["retry_after"].as_u64() > Some(0), "{refusal}");
    }
    let by_api = server
        .request("PUT", "/api/v1/me/name")
        .header("authorization", &format!("Bearer {}", socket.token()));
    by_api.body(r#"{"name":"Bo"}"#).send().await.assert_error(429, "rate_limited");
}

#[tokio::test]
async fn another_sites_page_cannot_open_a_socket() {
    let server = server(&[]).await;
    let foreign = Socket::open_with(&server.ws_url(), &[("origin", "https://elsewhere.test")]).await;
    assert!(matches!(foreign, Err(Error::Http(response)) if response.status() == 403));
    assert!(Socket::open_with(&server.ws_url(), &[("origin", &server.url(""))]).await.is_ok());
}

#[tokio::test]
async fn a_requests_headers_may_have_32_kib_and_no_more() {
    let server = server(&[]).await;
    for (bytes, status) in [(32_000, 200), (33_000, 431), (40_000, 431)] {
        let request = server.request("GET", "/healthz").header("x-padding", &"x".repeat(bytes));
        assert_eq!(request.send().await.status, status, "{bytes} bytes");
    }
}
