//! What the rest of the site may know of a room: who is busy in it, and a game that onlookers may see.
//!
//! Onlookers are not members. They take no place, hear no chat and never learn the room's code. To the room they
//! are all one connection.

use std::collections::HashSet;
use std::time::Duration;

use stackfeud_shared::Mode;
use stackfeud_shared::protocol::{AllSettings, Identity, MemberId, ServerMessage};

use super::Room;
use crate::audience::Viewer;
use crate::kind::Stakes;
use crate::lobby::Role;
use crate::message::Message;
use crate::output::ConnectionId;

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Activity {
    /// Those with a board in the match under way.
    pub playing: Vec<ConnectionId>,
    /// Members without a seat.
    pub watching: Vec<ConnectionId>,
    /// The match under way, unless the room is private.
    pub game: Option<OpenGame>,
}

/// A solo game, a rated match or a public room's. Whether its players allow onlookers is not the room's to know.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OpenGame {
    pub mode: Mode,
    pub rated: bool,
    /// A solo game has none.
    pub settings: Option<AllSettings>,
    /// The room's code is no secret.
    pub public: bool,
    pub players: Vec<Identity>,
}

impl Room {
    /// It changes only with a `room` message.
    pub fn activity(&self) -> Activity {
        let members = self.lobby.members().iter();
        let unseated: HashSet<_> = members
            .filter(|member| matches!(member.role, Role::Spectator | Role::Queued { .. }))
            .map(|member| member.id.0)
            .collect();
        let mut activity = Activity::default();
        for (&id, viewer) in &self.audience.viewers {
            if unseated.contains(&viewer.member.0) {
                activity.watching.push(id);
            } else if self.is_playing(viewer.member) {
                activity.playing.push(id);
            }
        }
        activity.game = self.playing.as_ref().filter(|_| self.takes_onlookers()).map(|playing| OpenGame {
            mode: self.kind.mode(),
            rated: self.kind.stakes == Stakes::Ladder,
            settings: self.kind.settings(),
            public: self.is_public(),
            players: playing.identities().cloned().collect(),
        });
        activity
    }

    /// A rated match's room stops taking them with its result, since it is a private one from then on.
    pub fn takes_onlookers(&self) -> bool {
        !self.closed
            && (self.is_public() || self.kind.stakes == Stakes::Ladder || !self.kind.sides.has_opponents())
    }

    /// Sends `id` the round as it stands, and from then on what a spectator gets. Call it again for newcomers.
    /// Pass on only the messages that [are for onlookers](Message::is_for_onlookers).
    pub fn show_to_onlookers(&mut self, id: ConnectionId, now: Duration) {
        // No member has this number.
        let member = MemberId::default();
        let viewer = Viewer { member, predicts: false, seat: None, focus: None, opens_after: None };
        self.audience.viewers.insert(id, viewer);
        if let Some(playing) = &mut self.playing {
            playing.introduce(id, now, &mut self.audience);
        }
    }

    pub fn hide_from_onlookers(&mut self, id: ConnectionId) {
        self.audience.viewers.remove(&id);
    }

    fn is_public(&self) -> bool {
        self.kind.settings().is_some_and(|settings| settings.basic.public) && !self.has_password()
    }
}

impl Message {
    /// Whether it is about the game alone, and says nothing of the room around it.
    pub fn is_for_onlookers(&self) -> bool {
        matches!(self, Message::Start(_) | Message::Diff(_) | Message::Marked(..))
            || matches!(
                self,
                Message::Protocol(
                    ServerMessage::Out(_)
                        | ServerMessage::Paused
                        | ServerMessage::Resumed(_)
                        | ServerMessage::RoundOver(_)
                        | ServerMessage::Result(_)
                        | ServerMessage::Saved(_)
                )
            )
    }
}
