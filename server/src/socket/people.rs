//! A connection's part in the site beyond its room: challenges, following and blocking, who is online, and looking on.

use std::sync::Arc;

use axum::extract::ws::Utf8Bytes;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use stackfeud_room::{ConnectionId, OpenGame};
use stackfeud_shared::protocol::{AllSettings, AllSettingsChange, ErrorCode, Refusal, RoomCode};

use super::services::SocketServices;
use crate::limits::Network;
use crate::people::{Client, MAX_LISTED, OnlineList, encode, no_such_player, social_message};
use crate::refusals::Refused;
use crate::rooms::{Feed, not_watchable};
use crate::store::{OptionsChange, Player, PlayerId, Relation};

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum PeopleRequest {
    Challenge {
        player: String,
        /// Read apart, so that a refusal names its field.
        #[serde(skip)]
        settings: AllSettingsChange,
    },
    AnswerChallenge {
        challenge: String,
        accept: bool,
    },
    WithdrawChallenge {
        challenge: String,
    },
    Follow {
        player: String,
        followed: bool,
    },
    Block {
        player: String,
        blocked: bool,
    },
    SetPresence(OptionsChange),
    Who {
        limit: Option<usize>,
    },
    Watch {
        game: String,
        /// Nobody has asked to see it: it plays on the home page.
        #[serde(default)]
        glance: bool,
    },
    Unwatch,
    #[serde(other)]
    Other,
}

impl PeopleRequest {
    /// `None` if the text is no message of these types.
    pub(super) fn decode(text: &str) -> Option<Result<PeopleRequest, Refusal>> {
        let message: Value = serde_json::from_str(text).ok()?;
        message.get("type")?.as_str()?;
        Some(match serde_json::from_value(message) {
            Ok(PeopleRequest::Other) => return None,
            Ok(PeopleRequest::Challenge { player, .. }) => {
                AllSettingsChange::decode(text).map(|settings| PeopleRequest::Challenge { player, settings })
            }
            Ok(request) => Ok(request),
            Err(error) => Err(ErrorCode::BadMessage.because(format!("Cannot read that message: {error}"))),
        })
    }

    /// For an error's `about`, by which a client tells it from its room's.
    pub(super) fn subject(&self) -> &'static str {
        match self {
            Self::Challenge { .. } | Self::AnswerChallenge { .. } | Self::WithdrawChallenge { .. } => {
                "challenge"
            }
            Self::Watch { .. } | Self::Unwatch => "watch",
            Self::Follow { .. }
            | Self::Block { .. }
            | Self::SetPresence(_)
            | Self::Who { .. }
            | Self::Other => "social",
        }
    }
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Reply<'a> {
    Online(OnlineList<'a>),
    Searching { online: usize, searching: usize },
    Watching { game: &'a RoomCode, rated: bool, settings: Option<AllSettings> },
    WatchOver { game: &'a RoomCode },
}

pub(super) struct Visitor {
    services: Arc<SocketServices>,
    connection: ConnectionId,
    player: PlayerId,
    pub(super) client: Client,
    watching: Option<Box<Watching>>,
}

struct Watching {
    id: RoomCode,
    game: OpenGame,
    feed: Feed,
}

impl Visitor {
    pub(super) fn new(
        services: Arc<SocketServices>,
        connection: ConnectionId,
        player: PlayerId,
        client: Client,
    ) -> Visitor {
        Visitor { services, connection, player, client, watching: None }
    }

    /// What follows `welcome`.
    pub(super) fn catch_up(&self) -> Vec<String> {
        if self.client == Client::Unlisted {
            return Vec::new();
        }
        let is_page = self.client == Client::Page;
        let social = self.services.online.social(&self.player).filter(|_| is_page);
        let challenges = self.services.people.challenges_of(&self.player, is_page);
        let calls = self.services.calls.of(&self.player);
        social.map(|social| social_message(&social)).into_iter().chain(challenges).chain(calls).collect()
    }

    /// Gives the reply, if there is one for this socket alone.
    pub(super) async fn answer(
        &mut self,
        request: PeopleRequest,
        player: &Player,
        network: Network,
    ) -> Result<Option<String>, Refused> {
        let people = &self.services.people;
        let other = |id: &str| PlayerId::parse(id).ok_or_else(no_such_player);
        let social = match request {
            PeopleRequest::Challenge { .. } if self.client == Client::Unlisted => {
                return Err(ErrorCode::NotAllowed.because("An unlisted connection cannot challenge.").into());
            }
            PeopleRequest::Challenge { player: to, settings } => {
                self.services.policy.check_not_muted(&player.id)?;
                let settings = AllSettings::default().changed(settings)?;
                return people.challenge(player, network, other(&to)?, settings).map(|()| None);
            }
            PeopleRequest::AnswerChallenge { challenge, accept } => {
                return Ok(people.answer_challenge(&player.id, challenge, accept).map(|()| None)?);
            }
            PeopleRequest::WithdrawChallenge { challenge } => {
                return Ok(people.withdraw_challenge(&player.id, challenge).map(|()| None)?);
            }
            PeopleRequest::Follow { player: id, followed } => {
                people.relate(&player.id, &other(&id)?, Relation::Follow, followed).await?
            }
            PeopleRequest::Block { player: id, blocked } => {
                people.relate(&player.id, &other(&id)?, Relation::Block, blocked).await?
            }
            PeopleRequest::SetPresence(change) => people.change_options(&player.id, change).await?,
            PeopleRequest::Who { limit } => return Ok(Some(self.who_is_online(limit.unwrap_or(MAX_LISTED)))),
            PeopleRequest::Watch { game, glance } => return Ok(Some(self.watch(&game, glance).await?)),
            PeopleRequest::Unwatch | PeopleRequest::Other => {
                self.stop_watching();
                return Ok(None);
            }
        };
        Ok(Some(social_message(&social)))
    }

    /// The answer to `quick_match`. The counts take in the searcher, who may be too new or hidden to be listed.
    pub(super) fn searching(&self) -> String {
        let census = self.services.people.census();
        let OnlineList { count, searching, .. } = census.list(&Default::default(), 0);
        encode(&Reply::Searching { online: count.max(1), searching: searching.max(1) })
    }

    /// The next message about the game that is being watched. Cancelling this loses nothing.
    pub(super) async fn next_sight(&mut self) -> Utf8Bytes {
        let Some(watching) = &mut self.watching else { return std::future::pending().await };
        match watching.feed.recv().await {
            Some(text) if self.services.online.allows_watching(&watching.game) != Some(false) => text,
            _ => {
                let text = encode(&Reply::WatchOver { game: &watching.id });
                self.stop_watching();
                text.into()
            }
        }
    }

    /// A message of the room without the lines of those whom the player has blocked, or `None` if nothing is left.
    /// The room encodes each message once for all, so the few that need it are read again here.
    pub(super) fn without_blocked(&self, text: Utf8Bytes) -> Option<Utf8Bytes> {
        let social = text.starts_with(r#"{"type":"chat"#).then(|| self.services.online.social(&self.player));
        let Some(social) = social.flatten().filter(|social| !social.blocks.is_empty()) else {
            return Some(text);
        };
        let is_heard = |line: &Value| {
            line["player"].as_str().and_then(PlayerId::parse).is_none_or(|id| !social.blocks.contains(&id))
        };
        let mut message: Value = serde_json::from_str(&text).unwrap_or(json!({}));
        match message.get_mut("lines").and_then(Value::as_array_mut) {
            Some(lines) => lines.retain(is_heard),
            None => return is_heard(&message).then_some(text),
        }
        Some(message.to_string().into())
    }

    fn who_is_online(&self, limit: usize) -> String {
        let social = self.services.online.social(&self.player).unwrap_or_default();
        encode(&Reply::Online(self.services.people.census().list(&social.follows, limit)))
    }

    /// Whom a player has blocked plays no part here: a refusal would tell them of it.
    async fn watch(&mut self, id: &str, glance: bool) -> Result<String, Refusal> {
        self.stop_watching();
        let id: RoomCode = id.parse().map_err(|_| not_watchable())?;
        let (room, game) = self.services.rooms.find_game(&id)?;
        if self.services.online.allows_watching(&game) != Some(true) {
            return Err(not_watchable());
        }
        let feed = room.look_on(glance).await?;
        self.services.online.set_looking_on(self.connection, &self.player, !glance);
        let reply = encode(&Reply::Watching { game: &id, rated: game.rated, settings: game.settings });
        self.watching = Some(Box::new(Watching { id, game, feed }));
        Ok(reply)
    }

    fn stop_watching(&mut self) {
        if self.watching.take().is_some() {
            self.services.online.set_looking_on(self.connection, &self.player, false);
        }
    }
}
