//! A [`Player`] on a real socket, with the real clock.

use std::pin::Pin;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use serde::Serialize;
use serde_json::Value;
use stackfeud_shared::Mode;
use stackfeud_shared::protocol::{
    self, ClientMessage, ErrorCode, Hello, Refusal, RoomCode, RoomView, ServerMessage,
};
use tokio::net::TcpStream;
use tokio::time::{Instant, Sleep, sleep_until, timeout};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{self, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use super::Address;
use crate::Player;
use crate::moves::Placement;
use crate::terminal::printable;

/// How long the server may take to accept a connection, to take a message, or to say anything at all.
const PATIENCE: Duration = Duration::from_secs(15);
const MAX_MESSAGE_BYTES: usize = 1 << 20;

#[derive(Debug, thiserror::Error)]
pub enum LinkError {
    #[error("cannot connect to {url}: {reason}")]
    Connect { url: String, reason: String },
    #[error("the server said: {}", printable(&.0.message))]
    Refused(Refusal),
    #[error("the server closed the connection")]
    Closed,
    #[error("the server has not answered for {} s", PATIENCE.as_secs())]
    Silent,
    #[error("the connection broke: {0}")]
    Broken(String),
    #[error("the server sent a message that this release cannot read: {0}")]
    Unreadable(String),
}

/// Messages and their bytes, WebSocket framing included, since the link opened.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Traffic {
    pub(crate) messages_up: u64,
    pub(crate) messages_down: u64,
    pub(crate) bytes_up: u64,
    pub(crate) bytes_down: u64,
}

pub(crate) struct Link {
    pub(crate) player: Player,
    pub(crate) traffic: Traffic,
    /// When the last ping was sent.
    pub(crate) pinged: Option<Instant>,
    /// Of its guest.
    pub(super) token: String,
    /// The room's code, if the server has said that it is on another node.
    pub(super) moved_to: Option<RoomCode>,
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    opened: Instant,
    heard: Instant,
    alarm: Pin<Box<Sleep>>,
}

impl Link {
    /// Connects as a labelled bot, and waits for the welcome.
    pub(crate) async fn open(
        address: &Address,
        room: Option<&RoomCode>,
        name: Option<String>,
        password: Option<String>,
        player: Player,
    ) -> Result<Link, LinkError> {
        Link::open_as(address, room, name, password, None, player).await
    }

    /// As `open`, for the guest whose `token` this is.
    pub(super) async fn open_as(
        address: &Address,
        room: Option<&RoomCode>,
        name: Option<String>,
        password: Option<String>,
        token: Option<String>,
        player: Player,
    ) -> Result<Link, LinkError> {
        let url = address.socket(room);
        // The default is 128 KiB, zeroed on every read, which thousands of links cannot afford.
        let config =
            WebSocketConfig::default().read_buffer_size(1024).max_message_size(Some(MAX_MESSAGE_BYTES));
        let socket = match timeout(PATIENCE, connect_async_with_config(&url, Some(config), true)).await {
            Ok(Ok((socket, _))) => socket,
            Ok(Err(error)) => return Err(LinkError::Connect { url, reason: explain(error) }),
            Err(_) => return Err(LinkError::Connect { url, reason: "no answer".into() }),
        };
        let opened = Instant::now();
        let alarm = Box::pin(sleep_until(opened));
        let mut link = Link {
            player,
            traffic: Traffic::default(),
            pinged: None,
            token: String::new(),
            moved_to: None,
            socket,
            opened,
            heard: opened,
            alarm,
        };
        let hello = Hello { protocol: protocol::VERSION, name, password, bot: true, predict: true, token };
        let welcome =
            |reply| if let ServerMessage::Welcome { token, .. } = reply { Some(token) } else { None };
        link.token = link
            .request(
                with_fields(&ClientMessage::Hello(hello), serde_json::json!({ "engine": protocol::ENGINE })),
                welcome,
            )
            .await?;
        Ok(link)
    }

    /// Sends `create_room` or `join_room`, and waits to be in it. Where no seat is free, it queues for one.
    pub(crate) async fn enter(&mut self, request: ClientMessage) -> Result<RoomView, LinkError> {
        self.enter_with(&request, serde_json::json!({})).await
    }

    /// As `enter`, with `further` fields that [`ClientMessage`] lacks.
    pub(super) async fn enter_with(
        &mut self,
        request: &ClientMessage,
        further: Value,
    ) -> Result<RoomView, LinkError> {
        let watches = matches!(request, ClientMessage::JoinRoom { watch: true, .. });
        let request = with_fields(request, further);
        let room = self
            .request(request, |reply| if let ServerMessage::Room(room) = reply { Some(room) } else { None })
            .await?;
        if !watches
            && room.mode == Mode::Versus
            && room.players.iter().all(|player| player.member != room.you)
        {
            self.send(ClientMessage::Sit.encode()).await?;
        }
        Ok(room)
    }

    /// Sends all that the player has to say.
    pub(crate) async fn flush(&mut self) -> Result<(), LinkError> {
        while let Some(text) = self.player.poll_outgoing() {
            self.send(text).await?;
        }
        Ok(())
    }

    /// Gives the player the next message, or its next turn to press a key. Nothing is lost if this is cancelled.
    pub(crate) async fn next(&mut self) -> Result<Option<ServerMessage>, LinkError> {
        let wake = self.opened + Duration::from_secs_f64(self.player.wake_at().max(0.0) / 1000.0);
        if wake != self.alarm.deadline() {
            self.alarm.as_mut().reset(wake);
        }
        let frame = tokio::select! {
            biased;
            frame = self.socket.next() => frame.ok_or(LinkError::Closed)?.map_err(broken)?,
            () = &mut self.alarm => {
                self.player.advance(self.now());
                return if self.heard.elapsed() < PATIENCE { Ok(None) } else { Err(LinkError::Silent) };
            }
        };
        self.heard = Instant::now();
        self.traffic.bytes_down += framed(frame.len());
        match frame {
            Message::Text(text) => {
                self.traffic.messages_down += 1;
                let message = self.player.receive(&text, self.now());
                if matches!(&message, Ok(Some(ServerMessage::Error(refusal))) if refusal.code == ErrorCode::WrongNode)
                {
                    let error: Value = serde_json::from_str(&text).unwrap_or_default();
                    self.moved_to = error["room"].as_str().and_then(|code| code.parse().ok());
                }
                message.map_err(|error| LinkError::Unreadable(error.to_string()))
            }
            Message::Close(_) => Err(LinkError::Closed),
            _ => Ok(None),
        }
    }

    pub(crate) fn advise(&mut self, question: u64, advice: Vec<Placement>) {
        self.player.advise(question, advice, self.now());
    }

    /// Gives up the seat at once, so that the room does not keep it for a return.
    pub(crate) async fn leave(mut self) {
        let goodbye = async {
            self.send(ClientMessage::LeaveRoom.encode()).await.ok()?;
            self.socket.close(None).await.ok()?;
            // Closing with unread data would reset the connection, and the server might miss the message.
            while self.socket.next().await?.is_ok() {}
            Some(())
        };
        let _ = timeout(Duration::from_secs(2), goodbye).await;
    }

    async fn request<T>(
        &mut self,
        request: String,
        answers: impl Fn(ServerMessage) -> Option<T>,
    ) -> Result<T, LinkError> {
        self.send(request).await?;
        let reply = async {
            loop {
                match self.next().await? {
                    Some(ServerMessage::Error(refusal)) => return Err(LinkError::Refused(refusal)),
                    other => match other.and_then(&answers) {
                        Some(answer) => return Ok(answer),
                        None => continue,
                    },
                }
            }
        };
        timeout(PATIENCE, reply).await.map_err(|_| LinkError::Silent)?
    }

    async fn send(&mut self, text: String) -> Result<(), LinkError> {
        if text.starts_with(r#"{"type":"ping""#) {
            self.pinged = Some(Instant::now());
        }
        self.traffic.messages_up += 1;
        // A client's frames also carry a mask.
        self.traffic.bytes_up += framed(text.len()) + 4;
        timeout(PATIENCE, self.socket.send(Message::text(text)))
            .await
            .map_err(|_| LinkError::Silent)?
            .map_err(broken)
    }

    fn now(&self) -> f64 {
        self.opened.elapsed().as_secs_f64() * 1000.0
    }
}

/// The message's text, with `further` fields that [`ClientMessage`] lacks.
fn with_fields(request: &ClientMessage, further: Value) -> String {
    #[derive(Serialize)]
    struct Both<'a> {
        #[serde(flatten)]
        request: &'a ClientMessage,
        #[serde(flatten)]
        further: Value,
    }
    serde_json::to_string(&Both { request, further }).unwrap_or_default()
}

fn framed(payload: usize) -> u64 {
    let header = match payload {
        0..126 => 2,
        126..65_536 => 4,
        _ => 10,
    };
    header + payload as u64
}

fn broken(error: tungstenite::Error) -> LinkError {
    match error {
        tungstenite::Error::Protocol(tungstenite::error::ProtocolError::ResetWithoutClosingHandshake) => {
            LinkError::Closed
        }
        other => LinkError::Broken(explain(other)),
    }
}

fn explain(error: tungstenite::Error) -> String {
    match error {
        tungstenite::Error::Io(error) => error.to_string(),
        tungstenite::Error::Http(response) if matches!(response.status().as_u16(), 200..=399 | 404) => {
            format!("it answered {}; is this the address of the game's home page?", response.status())
        }
        tungstenite::Error::Http(response) => {
            let body = String::from_utf8_lossy(response.body().as_deref().unwrap_or_default());
            format!("it answered {} {}", response.status(), printable(&body))
        }
        other => other.to_string(),
    }
}
