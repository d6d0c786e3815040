//! However frames fall into packets, none is lost or reordered.

use futures_util::{SinkExt, StreamExt};
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::CloseFrame;
use tokio_tungstenite::tungstenite::protocol::frame::Frame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{CloseCode, Data, OpCode};

use crate::harness::socket::{Socket, duel};
use crate::harness::{PATIENCE, TestServer};

#[tokio::test]
async fn messages_for_the_room_and_for_the_connection_are_answered_in_the_order_they_came() {
    let server = TestServer::start(&[]).await;
    let mut socket = Socket::guest(&server.ws_url(), "Ada").await;
    socket.create("versus").await;
    socket.heard.clear();
    for at in 0..10 {
        for message in
            [json!({ "type": "rename", "name": format!("Ada {at}") }), json!({ "type": "ping", "at": at })]
        {
            socket.stream.feed(Message::text(message.to_string())).await.unwrap();
        }
    }
    socket.stream.flush().await.unwrap();
    socket.expect_that("pong", |pong| pong["at"] == 9).await;
    let answers =
        socket.heard.iter().filter_map(|message| message["type"].as_str().filter(|&kind| kind != "room"));
    assert_eq!(answers.collect::<Vec<_>>(), ["renamed", "pong"].repeat(10));
}

#[tokio::test]
async fn a_goodbye_that_comes_with_the_end_of_the_stream_is_heard() {
    let server = TestServer::start(&[]).await;
    let (mut ada, mut bo) = duel(&server.ws_url()).await;
    bo.send(json!({ "type": "leave_room" })).await;
    bo.stream.get_mut().shutdown().await.unwrap();
    ada.expect("result").await;
    assert!(ada.all("room").all(|room| room["players"][1]["connected"] != false));
    bo.closed().await;
}

#[tokio::test]
async fn a_close_frame_and_a_ping_frame_are_answered() {
    let server = TestServer::start(&[]).await;
    let mut socket = Socket::guest(&server.ws_url(), "Ada").await;
    let goodbye = Message::Close(Some(CloseFrame { code: CloseCode::Away, reason: "".into() }));
    for (frame, answer) in
        [(Message::Ping("hi".into()), Message::Pong("hi".into())), (goodbye.clone(), goodbye)]
    {
        socket.stream.send(frame).await.unwrap();
        while socket.stream.next().await.unwrap().unwrap() != answer {}
    }
}

#[tokio::test]
async fn a_hello_in_the_same_packet_as_the_handshake_is_welcomed() {
    let server = TestServer::start(&[]).await;
    let handshake = "GET /ws HTTP/1.1\r\nHost: localhost\r\nConnection: keep-alive, Upgrade\r\nUpgrade: websocket\r\n\
        Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";
    let hello = br#"{"type":"hello","protocol":1}"#;
    // A final text frame, masked with zeros.
    let header = [0x81, 0x80 | hello.len() as u8, 0, 0, 0, 0];
    let mut stream = TcpStream::connect(server.addr).await.unwrap();
    stream.write_all(&[handshake.as_bytes(), &header, hello].concat()).await.unwrap();

    let mut heard = Vec::new();
    while !String::from_utf8_lossy(&heard).contains(r#"{"type":"welcome""#) {
        assert_ne!(tokio::time::timeout(PATIENCE, stream.read_buf(&mut heard)).await.unwrap().unwrap(), 0);
    }
}

#[tokio::test]
async fn a_burst_in_one_packet_is_read_to_its_end_without_another_to_announce_it() {
    let server = TestServer::start(&[]).await;
    let mut socket = Socket::guest(&server.ws_url(), "Ada").await;
    socket.create("versus").await;
    for at in 0..300 {
        socket.stream.feed(Message::text(json!({ "type": "ping", "at": at }).to_string())).await.unwrap();
    }
    socket.stream.flush().await.unwrap();
    socket.expect_that("pong", |pong| pong["at"] == 299).await;
    assert!(socket.all("pong").map(|pong| pong["at"].as_u64().unwrap()).eq(0..300));
}

#[tokio::test]
async fn a_frame_that_cannot_be_read_gets_the_close_code_for_its_fault() {
    let server = TestServer::start(&[]).await;
    for (kind, bytes, code) in [
        (Data::Text, vec![0xff, 0xfe], CloseCode::Invalid),
        (Data::Continue, b"{}".to_vec(), CloseCode::Protocol),
        (Data::Text, vec![b' '; 5000], CloseCode::Size),
    ] {
        let mut socket = Socket::guest(&server.ws_url(), "Ada").await;
        socket.stream.send(Message::Frame(Frame::message(bytes, OpCode::Data(kind), true))).await.unwrap();
        socket.expect("error").await;
        let goodbye = socket.stream.next().await.unwrap().unwrap();
        assert_eq!(goodbye, Message::Close(Some(CloseFrame { code, reason: "".into() })));
    }
}

#[tokio::test]
async fn a_room_that_has_been_left_for_another_is_not_heard() {
    let server = TestServer::start(&[]).await;
    let (mut ada, mut bo) = duel(&server.ws_url()).await;
    let code = bo.create("versus").await;
    bo.heard.clear();
    ada.expect("result").await;
    bo.ask(json!({ "type": "chat", "text": "anyone?" }), "chat").await;
    assert!(
        bo.heard.iter().all(|message| message["type"] == "chat" || message["code"] == code),
        "{:?}",
        bo.heard
    );
}

/// The server's clock is the test's, and jumps whenever both are waiting.
#[tokio::test]
async fn a_silent_socket_gets_two_pings_and_is_dropped_when_the_third_is_due() {
    let server = TestServer::start(&[]).await;
    let mut socket = Socket::guest(&server.ws_url(), "Ada").await;
    socket.ask(json!({ "type": "ping", "at": 1 }), "pong").await;
    tokio::time::pause();
    // Read beneath the WebSocket, so that the pings go unanswered.
    let mut frames = Vec::new();
    socket.stream.get_mut().read_to_end(&mut frames).await.unwrap();
    assert_eq!(frames, [0x89, 0, 0x89, 0]);
}
