//! A script on a real WebSocket, speaking plain JSON.

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async};

use super::PATIENCE;

pub struct Socket {
    pub stream: WebSocketStream<MaybeTlsStream<TcpStream>>,
    /// Every message so far, those that `expect` passed over too.
    pub heard: Vec<Value>,
}

impl Socket {
    pub async fn open(url: &str) -> Socket {
        Socket::open_with(url, &[]).await.unwrap()
    }

    pub async fn open_with(url: &str, headers: &[(&'static str, &str)]) -> Result<Socket, Error> {
        let mut request = url.into_client_request()?;
        for (name, value) in headers {
            request.headers_mut().insert(*name, value.parse().unwrap());
        }
        Ok(Socket { stream: connect_async(request).await?.0, heard: Vec::new() })
    }

    /// A new guest who has been welcomed.
    pub async fn guest(url: &str, name: &str) -> Socket {
        Socket::hello(url, json!({ "name": name })).await
    }

    /// Says hello with these `fields`, and has been welcomed.
    pub async fn hello(url: &str, mut fields: Value) -> Socket {
        let mut socket = Socket::open(url).await;
        (fields["type"], fields["protocol"]) = (json!("hello"), json!(1));
        socket.ask(fields, "welcome").await;
        socket
    }

    pub fn token(&self) -> String {
        self.last("welcome")["token"].as_str().unwrap().to_owned()
    }

    pub fn id(&self) -> String {
        self.last("welcome")["player"]["id"].as_str().unwrap().to_owned()
    }

    /// The latest message of a type.
    #[track_caller]
    pub fn last(&self, kind: &str) -> &Value {
        self.all(kind).last().unwrap_or_else(|| panic!("no {kind} so far"))
    }

    pub fn all(&self, kind: &str) -> impl Iterator<Item = &Value> {
        let kind = kind.to_owned();
        self.heard.iter().filter(move |message| message["type"] == kind)
    }

    pub async fn send(&mut self, message: Value) {
        self.stream.send(Message::text(message.to_string())).await.unwrap();
    }

    /// `None` once the socket has closed.
    pub async fn next(&mut self) -> Option<Value> {
        let text = async {
            loop {
                if let Message::Text(text) = self.stream.next().await?.ok()? {
                    return Some(text);
                }
            }
        };
        let text = tokio::time::timeout(PATIENCE, text).await.expect("the server says something")?;
        self.heard.push(serde_json::from_str(&text).unwrap());
        self.heard.last().cloned()
    }

    /// Reads on to the next message of a type. An error on the way fails the test.
    pub async fn expect(&mut self, kind: &str) -> Value {
        self.expect_that(kind, |_| true).await
    }

    pub async fn expect_that(&mut self, kind: &str, wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let Some(message) = self.next().await else {
                panic!("closed before {kind}, after {:?}", self.heard.last())
            };
            if message["type"] == kind && wanted(&message) {
                return message;
            }
            assert_ne!(message["type"], "error", "while waiting for {kind}: {message}");
        }
    }

    pub async fn ask(&mut self, message: Value, answer: &str) -> Value {
        self.send(message).await;
        self.expect(answer).await
    }

    /// Sends a message, and gives the code of the error that it gets.
    pub async fn refusal(&mut self, message: Value) -> String {
        self.ask(message, "error").await["code"].as_str().unwrap().to_owned()
    }

    /// Reads until the socket closes, and gives the code of the last error, if there was one.
    pub async fn closed(&mut self) -> Option<String> {
        while self.next().await.is_some() {}
        self.all("error").last().map(|error| error["code"].as_str().unwrap().to_owned())
    }

    /// Goes on answering pings while something else is awaited.
    pub async fn meanwhile<T>(&mut self, work: impl Future<Output = T>) -> T {
        tokio::select! {
            done = work => done,
            reason = self.closed() => panic!("the socket closed: {reason:?}"),
        }
    }

    /// Gives the room's code.
    pub async fn create(&mut self, mode: &str) -> String {
        let room = self.ask(json!({ "type": "create_room", "mode": mode }), "room").await;
        room["code"].as_str().unwrap().to_owned()
    }

    pub async fn join(&mut self, code: &str) -> Value {
        self.ask(json!({ "type": "join_room", "code": code }), "room").await
    }

    /// Reads all that the server has sent so far.
    pub async fn catch_up(&mut self) {
        self.ask(json!({ "type": "ping", "at": 0 }), "pong").await;
    }

    /// Until both have heard of the challenge. Gives its id.
    pub async fn challenge(&mut self, other: &mut Socket) -> Value {
        let sent = self.ask(json!({ "type": "challenge", "player": other.id() }), "challenging").await;
        other.expect_that("challenged", |heard| heard["challenge"] == sent["challenge"]).await;
        sent["challenge"].clone()
    }

    pub async fn answer(&mut self, challenge: &Value, accept: bool) {
        self.send(json!({ "type": "answer_challenge", "challenge": challenge, "accept": accept })).await;
    }

    pub async fn ready(&mut self) {
        self.send(json!({ "type": "ready" })).await;
    }

    /// Reads on until the next countdown has ended.
    pub async fn await_play(&mut self) {
        self.expect("start").await;
        self.expect_that("diff", |diff| diff["tick"] != 0).await;
    }

    pub async fn keys(&mut self, keys: &[&str]) {
        self.send(json!({ "type": "keys", "keys": keys })).await;
    }

    /// Piles pieces up in the middle until the board ends, which takes a quarter of a second.
    pub async fn top_out(&mut self) {
        self.keys(&["sonic_drop", "hard_drop"].repeat(40)).await;
    }

    /// Plays a solo game to its end, and gives the result.
    pub async fn play_solo(&mut self, mode: &str) -> Value {
        self.create(mode).await;
        self.ready().await;
        self.await_play().await;
        self.top_out().await;
        self.expect("result").await
    }
}

/// Two guests whose match has just begun. Each must be read at least every few seconds, or it answers no pings.
pub async fn duel(url: &str) -> (Socket, Socket) {
    let (mut host, mut guest) = (Socket::guest(url, "Ada").await, Socket::guest(url, "Bo").await);
    guest.join(&host.create("versus").await).await;
    host.ready().await;
    guest.ready().await;
    tokio::join!(host.await_play(), guest.await_play());
    (host, guest)
}
