//! Getting a bot into its room: the first time, and again after its connection broke or the server restarted.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use serde_json::json;
use stackfeud_shared::protocol::{ClientMessage, ErrorCode, RoomCode, RoomView};
use tokio::time::{Instant, sleep};

use super::address::Address;
use super::link::{Link, LinkError};
use crate::{Manner, Player};

/// As long as a server keeps its rooms after a restart.
const KEEP_TRYING: Duration = Duration::from_mins(10);
const FIRST_RETRY: Duration = Duration::from_millis(250);
const LAST_RETRY: Duration = Duration::from_secs(4);

pub(super) struct Entry {
    pub(super) address: Address,
    pub(super) name: String,
    pub(super) password: Option<String>,
    pub(super) manner: Manner,
    /// What it asks for the first time.
    pub(super) first: ClientMessage,
    /// Of its guest, once it has one.
    pub(super) token: Option<String>,
}

impl Entry {
    pub(super) async fn enter(&mut self) -> Result<(Link, RoomView), LinkError> {
        self.ask(self.first.clone()).await
    }

    /// Takes its place in `room` again. If that was its own and is gone, it opens another.
    pub(super) async fn reenter(&mut self, room: &RoomView) -> Result<(Link, RoomView), LinkError> {
        let (code, seat_token) = (room.code.to_string(), Some(room.seat_token.clone()));
        let request = ClientMessage::JoinRoom { code, seat_token, watch: false };
        let is_own =
            matches!(self.first, ClientMessage::CreateRoom { .. }) && self.address.room_name().is_none();
        let (deadline, mut wait) = (Instant::now() + KEEP_TRYING, FIRST_RETRY);
        loop {
            sleep(wait).await;
            wait = LAST_RETRY.min(wait * 2);
            match self.ask(request.clone()).await {
                Err(error) if may_pass(&error) && Instant::now() < deadline => {}
                Err(LinkError::Refused(gone)) if is_own && gone.code == ErrorCode::NoSuchRoom => {
                    return self.enter().await;
                }
                outcome => return outcome,
            }
        }
    }

    /// Follows the room once, if it is on another node than the one asked.
    async fn ask(&mut self, mut request: ClientMessage) -> Result<(Link, RoomView), LinkError> {
        if let (ClientMessage::CreateRoom { .. }, Some(_)) = (&request, self.address.room_name()) {
            request = ClientMessage::JoinRoom { code: String::new(), seat_token: None, watch: false };
        }
        let mut link = self.connect(&request).await?;
        let mut entered = link.enter_with(&request, self.further_fields(&request)).await;
        if let (Some(moved), ClientMessage::JoinRoom { code, .. }) = (link.moved_to.take(), &mut request) {
            *code = moved.to_string();
            link = self.connect(&request).await?;
            entered = link.enter_with(&request, self.further_fields(&request)).await;
        }
        Ok((link, entered?))
    }

    async fn connect(&mut self, request: &ClientMessage) -> Result<Link, LinkError> {
        let room: Option<RoomCode> =
            if let ClientMessage::JoinRoom { code, .. } = request { code.parse().ok() } else { None };
        let player = Player::new(self.manner, RandomState::new().hash_one(&self.name));
        let (name, password) = (Some(self.name.clone()), self.password.clone());
        let link =
            Link::open_as(&self.address, room.as_ref(), name, password, self.token.clone(), player).await?;
        self.token = Some(link.token.clone());
        Ok(link)
    }

    fn further_fields(&self, request: &ClientMessage) -> serde_json::Value {
        match request {
            ClientMessage::JoinRoom { .. } => {
                json!({ "name": self.address.room_name(), "password": self.address.room_password() })
            }
            _ => json!({}),
        }
    }
}

/// Whether trying again later could work.
pub(super) fn may_pass(error: &LinkError) -> bool {
    use ErrorCode::{RateLimited, ServerFull, ShuttingDown, StoreUnavailable, WrongNode};
    match error {
        LinkError::Connect { .. } | LinkError::Closed | LinkError::Silent | LinkError::Broken(_) => true,
        LinkError::Refused(refusal) => {
            matches!(refusal.code, ShuttingDown | WrongNode | StoreUnavailable | RateLimited | ServerFull)
        }
        LinkError::Unreadable(_) => false,
    }
}
