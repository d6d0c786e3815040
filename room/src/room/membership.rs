//! Arriving, leaving, dropping out and coming back.

use std::net::IpAddr;
use std::time::Duration;

use rand::distr::{Alphanumeric, SampleString};
use stackfeud_shared::protocol::{ENGINE, ErrorCode, Identity, MemberId, Refusal};

use super::{Room, cannot_predict};
use crate::audience::Viewer;
use crate::kind::{Admission, Stakes, StartSignal};
use crate::lobby::{Away, MAX_SEATS_PER_PLAYER, Member, Role};
use crate::matches::Match;
use crate::output::ConnectionId;

/// How long a dropped connection's place is kept, in a match too.
const FORFEIT_AFTER: Duration = Duration::from_secs(15);
/// The same if nobody else was there: someone who sends an invite from a phone has to leave the page.
const ALONE_IN_VERSUS: Duration = Duration::from_mins(5);
const ALONE_IN_SOLO: Duration = Duration::from_mins(1);
/// Two seats, a tab that watches and a projector.
const MAX_TABS_PER_PLAYER: usize = 4;

/// A connection that asks to come in.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Arrival {
    pub id: ConnectionId,
    pub identity: Identity,
    pub predicts: bool,
    /// What it predicts with.
    pub engine: u32,
    pub seat_token: Option<String>,
    pub watch: bool,
    /// A projector: it watches, is not listed, and is never the host.
    pub display: bool,
    /// Watch, if the player has a seat or waits for one on another connection.
    pub one_seat: bool,
    /// The same for everyone behind one address.
    pub network: Option<IpAddr>,
    /// They gave a named room's password, as it was at this revision of its charter.
    pub knows_password: Option<u32>,
    /// The seat token of a member at the same device. It serves as that password, and lets the two pause.
    pub beside: Option<String>,
}

impl Arrival {
    /// A plain client that takes a seat if it can.
    pub fn new(id: ConnectionId, identity: Identity) -> Arrival {
        Arrival {
            id,
            identity,
            predicts: false,
            engine: ENGINE,
            seat_token: None,
            watch: false,
            display: false,
            one_seat: false,
            network: None,
            knows_password: None,
            beside: None,
        }
    }
}

/// Whether this is a place that `player` has dropped out of.
fn is_left_by(member: &Member, player: &Identity) -> bool {
    let same = !member.is_built_in() && member.identity.id == player.id && member.identity.bot == player.bot;
    same && member.away.is_some()
}

impl Room {
    pub fn join(&mut self, arrival: Arrival, now: Duration) -> Result<(), Refusal> {
        if self.closed {
            return Err(ErrorCode::NoSuchRoom.because("That room has closed."));
        }
        self.check_password(&arrival)?;
        self.check_may_share(&arrival)?;
        let here = self.audience.viewers.remove(&arrival.id).map(|viewer| viewer.member);
        let token = arrival.seat_token.as_deref();
        let members = || self.lobby.members().iter();
        let by_token = members().find(|member| {
            // A script may come back as a new guest. Nobody else may act for an account, whose sessions can end
            // while its player is away.
            let is_bound = member.signed_out || member.identity.claimed;
            Some(member.seat_token.as_str()) == token
                && (!is_bound || member.identity.id == arrival.identity.id)
        });
        // A closed tab loses its seat token, so a running board is also matched by player id.
        let abandoned = members().find(|member| {
            !(arrival.watch || arrival.display)
                && is_left_by(member, &arrival.identity)
                && self.is_playing(member.id)
        });
        let returning =
            here.or(by_token.or(abandoned).map(|member| member.id)).or_else(|| self.held_place(&arrival));
        let old_engine = arrival.predicts && arrival.engine < ENGINE;
        let board = returning.filter(|&id| old_engine && here.is_none() && self.is_playing(id));
        if board.and_then(|id| self.lobby.get(id)).is_some_and(|member| self.needs_new_engine(member)) {
            return Err(cannot_predict());
        }
        let member = match returning {
            Some(member) => {
                self.audience.dismiss(
                    member,
                    Some(ErrorCode::Replaced.because("Your place is now in use in another tab.")),
                );
                self.lobby.get_mut(member)?.away = None;
                member
            }
            None => self.admit(&arrival, now)?,
        };
        self.lobby.get_mut(member)?.old_engine = old_engine;
        self.repeat_chat(arrival.id, member);
        let viewer =
            Viewer { member, predicts: arrival.predicts, seat: None, focus: None, opens_after: None };
        self.audience.viewers.insert(arrival.id, viewer);
        // They may have a new name since they were last here.
        if arrival.identity.id.is_some() {
            self.update_identity(arrival.id, arrival.identity.clone());
        }
        self.note_device(&arrival, member);
        self.note_entry(&arrival, member, returning.is_none());
        self.welcome_back(&arrival, member, now);
        self.touch(now);
        self.greet(arrival.id, now);
        let missed_result = !arrival.display
            && self.dropped_out.take_if(|id| Some(&*id) == arrival.identity.id.as_ref()).is_some();
        match &mut self.playing {
            Some(playing) => playing.introduce(arrival.id, now, &mut self.audience),
            None if here.is_none() && (token.is_some() || missed_result) => {
                self.repeat_result(arrival.id, member);
            }
            None => {}
        }
        Ok(())
    }

    /// The connection's session has ended. From now on its seat token works only for the same player, so that the
    /// next person at a shared computer cannot play on in their name.
    pub fn end_session(&mut self, id: ConnectionId) {
        if let Some(viewer) = self.audience.viewers.get(&id)
            && let Ok(member) = self.lobby.get_mut(viewer.member)
        {
            member.signed_out = true;
        }
    }

    /// The connection is gone without a word. Its place is kept for a while, and its board falls on.
    pub fn disconnect(&mut self, id: ConnectionId, now: Duration) {
        let Some(viewer) = self.audience.viewers.remove(&id) else { return };
        self.call_off_if_not_begun(viewer.member, now);
        let others_wait =
            self.lobby.members().iter().any(|other| other.id != viewer.member && other.is_present());
        let alone = if self.kind.sides.has_opponents() { ALONE_IN_VERSUS } else { ALONE_IN_SOLO };
        // A named room's link works whether or not it is open.
        let patience = if others_wait || self.is_named() { FORFEIT_AFTER } else { alone };
        if let Ok(member) = self.lobby.get_mut(viewer.member) {
            (member.away, member.ready) =
                (Some(Away { since: now, place_kept_until: now + patience }), false);
        }
        self.roster.mark_stale();
    }

    /// The player has a new name or rating. A match under way keeps the old ones.
    pub fn update_identity(&mut self, id: ConnectionId, identity: Identity) {
        if let Some(viewer) = self.audience.viewers.get(&id)
            && let Ok(member) = self.lobby.get_mut(viewer.member)
            && member.identity.id == identity.id
        {
            let (member, bot) = (member.id, member.identity.bot);
            self.show_identity(member, Identity { bot, ..identity });
            self.roster.mark_stale();
        }
    }

    /// `reason` is for the member, unless they asked to go.
    pub(super) fn remove(&mut self, member: MemberId, reason: Option<Refusal>, now: Duration) {
        self.audience.dismiss(member, reason);
        self.forfeit(member, now);
        if let Some(leaver) = self.lobby.get(member).filter(|leaver| leaver.role != Role::Display)
            && let Some(player) = &leaver.identity.id
        {
            self.handicaps.set(player, Some(leaver.own_handicaps()).filter(|own| !own.is_even()));
        }
        self.lobby.remove(member);
        self.roster.mark_stale();
    }

    pub(super) fn forfeit(&mut self, member: MemberId, now: Duration) {
        self.call_off_if_not_begun(member, now);
        if let Some(playing) = &mut self.playing {
            playing.forfeit(member, now, &mut self.audience);
        }
    }

    pub(super) fn expire_absentees(&mut self, now: Duration) {
        for (_, id) in self.absentees().filter(|&(due, _)| due <= now).collect::<Vec<_>>() {
            if self.kind.stakes == Stakes::Ladder && self.is_playing(id) && self.dropped_out.is_none() {
                self.dropped_out = self.lobby.get(id).and_then(|member| member.identity.id.clone());
            }
            self.forfeit(id, now);
            if self
                .lobby
                .get(id)
                .and_then(|member| member.away)
                .is_some_and(|away| away.place_kept_until <= now)
            {
                self.remove(id, None, now);
            }
        }
    }

    pub(super) fn next_expiry(&self) -> Option<Duration> {
        self.absentees().map(|(due, _)| due).min()
    }

    /// When each absent member forfeits or, outside a match, loses their place. A pause stops both.
    fn absentees(&self) -> impl Iterator<Item = (Duration, MemberId)> {
        self.lobby.members().iter().filter_map(|member| {
            let away = member.away?;
            if !self.is_playing(member.id) {
                return Some((away.place_kept_until, member.id));
            }
            let paused = self.playing.as_ref().is_some_and(Match::is_paused);
            (!paused).then_some((away.since + FORFEIT_AFTER, member.id))
        })
    }

    pub(super) fn is_playing(&self, member: MemberId) -> bool {
        self.playing.as_ref().is_some_and(|playing| playing.seat_of(member).is_some())
    }

    /// A free seat, or a queue for one that newcomers join by themselves.
    pub(super) fn has_place_to_play(&self) -> bool {
        self.lobby.has_free_seat() || self.kind.settings().is_some_and(|settings| settings.basic.winner_stays)
    }

    pub(super) fn is_full(&self) -> bool {
        self.lobby.members().len() >= self.limits.max_room_size as usize
    }

    /// Whether every place is taken, or is kept for another who is to play here and has not come.
    fn is_full_for(&self, arrival: &Arrival) -> bool {
        let Admission::Players(players) = &self.kind.admission else { return self.is_full() };
        let is_awaited = |player: &&String| {
            let arrives = arrival.identity.id.as_ref() == Some(*player) && !arrival.display;
            !arrives && self.lobby.tabs_of(player).all(|tab| tab.role == Role::Display)
        };
        let bots = self.fixture.as_ref().map_or(0, |state| state.awaited_bots(&self.lobby));
        let kept = players.iter().filter(is_awaited).count() + bots;
        self.lobby.members().len() + kept >= self.limits.max_room_size as usize
    }

    fn admit(&mut self, arrival: &Arrival, now: Duration) -> Result<MemberId, Refusal> {
        let Some(player) = &arrival.identity.id else {
            return Err(ErrorCode::NotAllowed.because("The seat that was kept for this bot is gone."));
        };
        if self.barred.get(player).is_some() {
            return Err(ErrorCode::Kicked.because("The host has removed you from this room."));
        }
        // Someone who comes back without their token does not also keep the place that they left.
        let left_behind = |member: &&Member| {
            is_left_by(member, &arrival.identity)
                && (member.role == Role::Display) == arrival.display
                && !self.is_playing(member.id)
        };
        for ghost in
            self.lobby.members().iter().filter(left_behind).map(|member| member.id).collect::<Vec<_>>()
        {
            self.remove(ghost, None, now);
        }
        if self.is_full_for(arrival) {
            return Err(
                ErrorCode::RoomFull.because(format!("A room holds {} people.", self.limits.max_room_size))
            );
        }
        if self.lobby.tabs_of(player).count() >= MAX_TABS_PER_PLAYER {
            let why = format!("One player can be in a room {MAX_TABS_PER_PLAYER} times at once.");
            return Err(ErrorCode::TooManyConnections.because(why));
        }
        let other_tab = self.lobby.tabs_of(player).find(|tab| tab.role != Role::Display);
        let handicaps = other_tab.map(Member::own_handicaps).or(self.handicaps.get(player).copied());
        let role = if arrival.display { Role::Display } else { Role::Spectator };
        let token = self.new_token();
        let member = self.lobby.add(arrival.identity.clone(), token, role);
        self.lobby.get_mut(member)?.handicaps = handicaps.unwrap_or_default();
        self.show_identity(member, arrival.identity.clone());
        if self.fixture.is_some() {
            let keeps_other_seat = arrival.one_seat && self.lobby.other_seats_of(member).next().is_some();
            if !(arrival.display || arrival.watch || keeps_other_seat) {
                // Anyone but the two who are due watches.
                let _ = self.claim_fixture_seat(member);
            }
        } else if !arrival.display && self.sits_on_arrival(arrival, member) {
            self.lobby.sit(member);
            self.lobby.get_mut(member)?.ready = self.kind.start == StartSignal::AllArrived;
            self.note_network(arrival.network);
        }
        Ok(member)
    }

    fn sits_on_arrival(&self, arrival: &Arrival, member: MemberId) -> bool {
        let seats_held = self.lobby.other_seats_of(member).count();
        match &self.kind.admission {
            Admission::Anyone => {
                let most = if arrival.one_seat { 1 } else { MAX_SEATS_PER_PLAYER };
                !arrival.watch && seats_held < most && self.has_place_to_play()
            }
            Admission::Players(players) => {
                let admitted = arrival.identity.id.as_ref().is_some_and(|id| players.contains(id));
                let bot_on_ladder = arrival.identity.bot && self.kind.stakes == Stakes::Ladder;
                admitted && seats_held == 0 && !bot_on_ladder && !self.is_busy()
            }
        }
    }

    pub(super) fn new_token(&mut self) -> String {
        Alphanumeric.sample_string(&mut self.rng, 24)
    }
}
