//! The challenges of the whole site, of which every node keeps a copy, and what their two players are told.

use std::collections::HashMap;
use std::time::Duration;

use serde::Serialize;
use stackfeud_shared::protocol::{AllSettings, ErrorCode, Refusal, RoomCode};
use tokio::time::Instant;

use super::letter::{Challenge, Outcome, Reason};
use super::presence::Person;
use crate::limits::Network;
use crate::store::PlayerId;

const MAX_SENT: usize = 10;
const MAX_RECEIVED: usize = 30;

/// By id.
#[derive(Default)]
pub(super) struct Book(pub(super) HashMap<String, Entry>);

pub(super) struct Entry {
    pub(super) challenge: Challenge,
    pub(super) opened: Instant,
    /// What its room will count against. Only the challenge's own node knows it.
    pub(super) network: Option<Network>,
    /// An accepted one is kept for a moment, for a page that was between two sockets.
    pub(super) matched: Option<(RoomCode, Instant)>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum ChallengeMessage<'a> {
    Challenging {
        challenge: &'a str,
        to: &'a Person,
        settings: AllSettings,
        expires_ms: u128,
    },
    Challenged {
        challenge: &'a str,
        from: &'a Person,
        settings: AllSettings,
        expires_ms: u128,
    },
    /// `player` is the other one.
    ChallengeOver {
        challenge: &'a str,
        reason: Reason,
        player: &'a PlayerId,
    },
    Matched {
        code: &'a RoomCode,
        challenge: &'a str,
    },
}

impl Book {
    pub(super) fn open(&self) -> impl Iterator<Item = &Entry> {
        self.0.values().filter(|entry| entry.matched.is_none())
    }

    pub(super) fn get_open(&self, id: &str) -> Option<&Entry> {
        self.0.get(id).filter(|entry| entry.matched.is_none())
    }

    pub(super) fn check_room_for(&self, from: &PlayerId, to: &PlayerId) -> Result<(), Refusal> {
        let open = || self.open().map(|entry| &entry.challenge);
        if open().any(|challenge| challenge.involves(from) && challenge.involves(to)) {
            Err(ErrorCode::AlreadyChallenged.because("You two already have a challenge open."))
        } else if open().filter(|challenge| challenge.from.id == *from).count() >= MAX_SENT {
            Err(ErrorCode::TooManyPlayers.because(format!("You can have {MAX_SENT} challenges open.")))
        } else if open().filter(|challenge| challenge.to.id == *to).count() >= MAX_RECEIVED {
            Err(ErrorCode::TooManyPlayers.because("That player has too many challenges waiting."))
        } else {
            Ok(())
        }
    }
}

impl Challenge {
    pub(super) fn involves(&self, player: &PlayerId) -> bool {
        self.from.id == *player || self.to.id == *player
    }

    /// What `player` is told while it is open.
    pub(super) fn offer(&self, player: &PlayerId, left: Duration) -> ChallengeMessage<'_> {
        let Challenge { id: challenge, from, to, .. } = self;
        let (settings, expires_ms) = (self.settings, left.as_millis());
        if from.id == *player {
            ChallengeMessage::Challenging { challenge, to, settings, expires_ms }
        } else {
            ChallengeMessage::Challenged { challenge, from, settings, expires_ms }
        }
    }

    pub(super) fn ending<'a>(&'a self, player: &PlayerId, outcome: &'a Outcome) -> ChallengeMessage<'a> {
        let other = if self.from.id == *player { &self.to.id } else { &self.from.id };
        match *outcome {
            Outcome::Matched(ref code) => ChallengeMessage::Matched { code, challenge: &self.id },
            Outcome::Over(reason) => {
                ChallengeMessage::ChallengeOver { challenge: &self.id, reason, player: other }
            }
        }
    }
}
