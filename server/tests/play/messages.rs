//! What a script is told when it says something wrong.

use futures_util::SinkExt;
use serde_json::json;
use tokio_tungstenite::tungstenite::Message;

use crate::harness::TestServer;
use crate::harness::socket::Socket;

#[tokio::test]
async fn an_unreadable_message_names_its_fault_and_the_connection_stays_open() {
    let server = TestServer::start(&[]).await;
    let mut socket = Socket::guest(&server.ws_url(), "Ada").await;
    for (message, cause) in [
        (Message::text("hello"), "JSON object"),
        (Message::text(r#"["ready"]"#), "JSON object"),
        (Message::text("{"), "EOF"),
        (Message::text("{}"), "`type`"),
        (Message::text(r#"{"type":"set_score","score":9}"#), "set_score"),
        (Message::text(r#"{"type":"keys","keys":["jump"]}"#), "jump"),
        (Message::text(r#"{"type":"create_room","mode":"chess"}"#), "marathon"),
        (Message::text(r#"{"type":"create_room","mode":"versus","previews":500}"#), "previews"),
        (Message::text(r#"{"type":"input","epoch":0,"through":1,"log":"1?"}"#), "character 1"),
        (Message::binary(vec![1, 2]), "text frames"),
    ] {
        socket.stream.send(message).await.unwrap();
        let error = socket.expect("error").await;
        assert!(
            error["code"] == "bad_message" && error["message"].as_str().unwrap().contains(cause),
            "{error}"
        );
    }
    let room = socket
        .ask(json!({ "type": "create_room", "mode": "versus", "from_a_later_release": 1 }), "room")
        .await;
    assert_eq!([&room["players"][0]["name"], &room["players"][0]["host"]], [&json!("Ada"), &json!(true)]);
}

#[tokio::test]
async fn hello_comes_first_and_a_bad_name_can_be_mended() {
    let server = TestServer::start(&[]).await;
    let mut socket = Socket::open(&server.ws_url()).await;
    assert_eq!(socket.refusal(json!({ "type": "ready" })).await, "hello_first");
    for name in ["", "  ", "a\u{202e}b", "a\nb", &"x".repeat(21)] {
        assert_eq!(socket.refusal(json!({ "type": "hello", "protocol": 1, "name": name })).await, "bad_name");
    }
    let welcome =
        socket.ask(json!({ "type": "hello", "protocol": 1, "name": " <b>Ada</b> " }), "welcome").await;
    assert_eq!(welcome["player"]["name"], "<b>Ada</b>");
    assert_eq!(socket.refusal(json!({ "type": "ready" })).await, "not_in_room");

    let mut outdated = Socket::open(&server.ws_url()).await;
    outdated.send(json!({ "type": "hello", "protocol": 2 })).await;
    assert_eq!(outdated.closed().await.unwrap(), "unsupported_protocol");
}

#[tokio::test]
async fn a_token_brings_the_same_player_back_and_a_stale_one_makes_a_new_guest() {
    let server = TestServer::start(&[]).await;
    let first = Socket::hello(&server.ws_url(), json!({})).await;
    let again = Socket::hello(&server.ws_url(), json!({ "token": first.token() })).await;
    assert_eq!(first.last("welcome"), again.last("welcome"));
    assert!(first.last("welcome")["player"]["name"].as_str().unwrap().contains(' '));

    let stale = Socket::hello(&server.ws_url(), json!({ "token": "no-such-token" })).await;
    assert!(stale.token() != "no-such-token" && stale.token() != first.token());
}

/// The manual's drawing and formula are all that a script has to go by.
#[test]
fn the_manual_draws_each_piece_as_the_engine_has_it() {
    use stackfeud_shared::{Kind, Orientation, Piece};

    let drawing = include_str!("../../../docs/protocol.md").split("### Pieces").nth(1).unwrap();
    let lines = Vec::from_iter(drawing.split("```").nth(1).unwrap().lines().skip(1));
    for kind in Kind::ALL {
        let left = lines[0].find(kind.letter()).unwrap();
        let side = lines[1][left..].split(' ').next().unwrap().len();
        let places = (0..side).flat_map(|x| (0..side).map(move |y| (x, y)));
        let drawn = places.filter(|(x, y)| lines[side - y].as_bytes()[left + x] == b'#');
        let mut cells = Vec::from_iter(drawn.map(|(x, y)| (x as i8, y as i8)));
        for orientation in Orientation::ALL {
            let mut engine = Piece { kind, orientation, x: 0, y: 0 }.cells();
            engine.sort_unstable();
            cells.sort_unstable();
            assert_eq!(cells, engine, "{kind:?} {orientation:?}");
            cells = cells.iter().map(|&(x, y)| (y, side as i8 - 1 - x)).collect();
        }
    }
}
