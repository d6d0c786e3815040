//! The `room` message, and the room's entry in the public list.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use stackfeud_shared::protocol::{MemberId, RoomListing, RoomState, RoomView};

use super::Room;
use crate::kind::Stakes;
use crate::lobby::{Member, Role};
use crate::marks::Mark;
use crate::message::{Message, OwnRoster, Roster};
use crate::output::{ConnectionId, Output};

/// A small room hears of each change at once. A larger one at most once a second, since the message grows with it.
const SMALL_ROOM: usize = 16;
const LARGE_ROOM_INTERVAL: Duration = Duration::from_secs(1);
const LISTED_WATCHERS: usize = 30;

/// What has been sent of the roster, and when the next may be.
#[derive(Default)]
pub(super) struct RosterState {
    stale: bool,
    /// As `stale`, but since the room was last written down.
    changed: bool,
    /// As last sent, it had a person in it and nobody away.
    complete: bool,
    /// The earliest time for the next message to everyone. Absent until the first.
    next: Option<Duration>,
    listing: Option<RoomListing>,
}

impl RosterState {
    pub(super) fn mark_stale(&mut self) {
        (self.stale, self.changed) = (true, true);
    }

    pub(super) fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }

    pub(super) fn due(&self) -> Option<Duration> {
        self.stale.then_some(self.next.unwrap_or_default())
    }

    pub(super) fn is_settled(&self) -> bool {
        self.complete && !self.stale
    }

    pub(super) fn was_ever_sent(&self) -> bool {
        self.next.is_some()
    }
}

impl Room {
    pub(super) fn publish_roster_if_due(&mut self, now: Duration) {
        if self.roster.due().is_some_and(|due| due <= now) {
            self.publish_roster(now);
        }
    }

    pub(super) fn publish_roster(&mut self, now: Duration) {
        let everyone: Vec<_> = self.audience.viewers.keys().copied().collect();
        self.send_roster(&everyone, now);
        (self.roster.stale, self.roster.changed) = (false, true);
        let members = self.lobby.members();
        self.roster.complete =
            members.iter().any(Member::is_present) && members.iter().all(|member| member.away.is_none());
        self.roster.next = Some(if everyone.len() > SMALL_ROOM { now + LARGE_ROOM_INTERVAL } else { now });
        let listing = self.listing();
        if listing != self.roster.listing {
            self.roster.listing.clone_from(&listing);
            self.audience.outputs.push_back(Output::List(listing));
        }
    }

    /// A newcomer never waits for the roster.
    pub(super) fn greet(&mut self, id: ConnectionId, now: Duration) {
        if self.roster.next.is_none_or(|next| next <= now) {
            self.publish_roster(now);
        } else {
            self.send_roster(&[id], now);
        }
    }

    fn send_roster(&mut self, receivers: &[ConnectionId], now: Duration) {
        let bench_ms = self.hold_up.map(|hold_up| hold_up.ends().saturating_sub(now).as_millis() as u32);
        let mark = |member: &Member| Mark { team: self.lobby.team_of(member), handicaps: member.handicaps };
        let shared = Arc::new(Roster {
            view: self.view(),
            settings: self.kind.settings(),
            goal: self.kind.course().goal(),
            bench_ms,
            tournament: self.fixture.as_ref().map(|state| state.label()),
            naming: self.naming(),
            suggested_handicaps: self.lobby.suggestions(),
            marks: self.lobby.members().iter().map(|member| (member.id, mark(member))).collect(),
            encoded: OnceLock::new(),
        });
        for id in receivers {
            let Some(member) = self.audience.viewers.get(id).and_then(|viewer| self.lobby.get(viewer.member))
            else {
                continue;
            };
            let own = OwnRoster {
                shared: Arc::clone(&shared),
                you: member.id,
                seat_token: member.seat_token.clone(),
            };
            self.audience.send(*id, Message::Roster(own));
        }
    }

    fn view(&self) -> RoomView {
        let describe = |member: &Member| {
            let member = self.lobby.describe(member);
            stackfeud_shared::protocol::Member { host: member.host && self.kind.has_host(), ..member }
        };
        let spectators = self.lobby.members().iter().filter(|member| member.role == Role::Spectator);
        RoomView {
            code: self.code.clone(),
            mode: self.kind.mode(),
            state: self.state(),
            rated: self.kind.stakes == Stakes::Ladder,
            settings: None,
            players: self.lobby.players().map(describe).collect(),
            queue: self.lobby.queue().into_iter().take(LISTED_WATCHERS).map(describe).collect(),
            spectators: spectators.take(LISTED_WATCHERS).map(describe).collect(),
            watching: self.watching(),
            you: MemberId::default(),
            seat_token: String::new(),
        }
    }

    fn listing(&self) -> Option<RoomListing> {
        let settings =
            self.kind.settings().map(|settings| settings.basic).filter(|settings| settings.public)?;
        if self.has_password() || !self.lobby.members().iter().any(Member::is_present) {
            return None;
        }
        let address = self.naming().map(|naming| format!("room/{}", naming.name));
        Some(RoomListing {
            code: self.code.clone(),
            host: address.or_else(|| self.lobby.host().map(|host| host.identity.name.clone()))?,
            state: self.state(),
            preset: settings.preset,
            players: self.lobby.players().count() as u8,
            seats: settings.seats,
            watching: self.watching(),
            winner_stays: settings.winner_stays,
        })
    }

    fn state(&self) -> RoomState {
        if self.is_busy() { RoomState::Playing } else { RoomState::Lobby }
    }

    fn watching(&self) -> u32 {
        let watches = |member: &&Member| matches!(member.role, Role::Queued { .. } | Role::Spectator);
        self.lobby.members().iter().filter(watches).count() as u32
    }
}
