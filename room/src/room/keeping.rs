//! Writing a room down, opening it again from that, and giving those who come back what was theirs.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Duration;

use stackfeud_shared::protocol::{MemberId, RoomCode};

use super::membership::Arrival;
use super::{Room, RoomLimits};
use crate::kind::{Admission, RoomKind};
use crate::lobby::{Away, Member, Role};
use crate::memory::{Memory, Place};
use crate::message::{Message, Restored};

/// How long seats are held in a restored room, from its first visit. An open page is back within a few seconds.
const SEATS_HELD: Duration = Duration::from_secs(30);
/// Members written down. Spectators who have won nothing are the first to be left out.
const MAX_PLACES: usize = 200;

#[derive(Default)]
pub(super) struct Keeping {
    /// As last handed out.
    memory: Option<Arc<Memory>>,
    /// Of the people who were here before the restart, and have not come back.
    awaited: Vec<Place>,
    awaited_until: Duration,
    /// Built-in bots with their levels. They are sent for when the first person comes.
    bots: Vec<(MemberId, u8)>,
    /// The server has stopped a match, which counts for nobody.
    pub(super) cut_short: bool,
}

impl Room {
    /// A versus room as it was remembered, with everyone in it away. Wins, and the host's role, are given back to
    /// whoever returns by `awaited_until`. The time starts at zero.
    pub fn restore(
        code: RoomCode,
        memory: Memory,
        awaited_until: Duration,
        limits: RoomLimits,
        seed: [u8; 32],
    ) -> Room {
        let mut room = Room::new(code, RoomKind::versus(memory.settings), limits, seed, Duration::ZERO);
        (room.barred, room.muted, room.handicaps) = (memory.barred, memory.muted, memory.handicaps);
        (room.door.admitted, room.door.revision) = (memory.admitted, memory.revision);
        memory.places.iter().for_each(|place| room.hold_place(place));
        room.lobby.number_after(memory.newest);
        let (bots, awaited): (Vec<_>, _) =
            memory.places.into_iter().partition(|place| place.bot_level.is_some());
        let bots = bots.iter().filter_map(|bot| Some((bot.member, bot.bot_level?))).collect();
        room.keeping = Keeping { awaited, awaited_until, bots, ..Keeping::default() };
        room
    }

    /// What to write down, if that has changed. Only a room whose seats are open to anyone is kept: no solo game,
    /// and no match that was arranged.
    pub fn poll_memory(&mut self, now: Duration) -> Option<Arc<Memory>> {
        if !self.roster.take_change() || self.kind.admission != Admission::Anyone {
            return None;
        }
        let memory = Memory {
            settings: self.kind.settings()?,
            places: self.places(now),
            newest: self.lobby.newest(),
            barred: self.barred.clone(),
            muted: self.muted.clone(),
            handicaps: self.handicaps.clone(),
            admitted: self.door.admitted.clone(),
            revision: self.door.revision,
        };
        let is_news = self.keeping.memory.as_deref() != Some(&memory);
        is_news.then(|| Arc::clone(self.keeping.memory.insert(Arc::new(memory))))
    }

    /// The place that is held for someone who comes back without its seat token.
    pub(super) fn held_place(&self, arrival: &Arrival) -> Option<MemberId> {
        let mut places = self.keeping.awaited.iter().filter(|place| is_of(place, arrival) && !arrival.watch);
        places.find(|place| self.lobby.get(place.member).is_some()).map(|place| place.member)
    }

    /// Follows every arrival, before its first `room` message.
    pub(super) fn welcome_back(&mut self, arrival: &Arrival, member: MemberId, now: Duration) {
        for (bot, level) in std::mem::take(&mut self.keeping.bots) {
            // Only a level that this release lacks is refused, and its seat then falls free by itself.
            let _ = self.replace_bot(bot, level, now);
        }
        let (awaited, in_time) = (&self.keeping.awaited, now < self.keeping.awaited_until);
        let was_given_up = |place: &Place| is_of(place, arrival) && self.lobby.get(place.member).is_none();
        let held = awaited.iter().position(|place| place.member == member);
        let match_lost = match held.or_else(|| awaited.iter().position(was_given_up).filter(|_| in_time)) {
            Some(index) => {
                let place = self.keeping.awaited.remove(index);
                if held.is_none() {
                    self.give_back(member, &place);
                }
                place.in_match
            }
            // A projector, or a spectator who was not written down, may still show a match.
            None if in_time && self.is_stale(arrival.seat_token.as_deref(), member) => false,
            None => return,
        };
        self.audience.send(arrival.id, Message::Restored(Restored { match_lost }));
    }

    fn is_stale(&self, seat_token: Option<&str>, member: MemberId) -> bool {
        seat_token.zip(self.lobby.get(member)).is_some_and(|(token, member)| member.seat_token != token)
    }

    fn hold_place(&mut self, place: &Place) {
        let Some(role) = place.role else { return };
        self.lobby.number_after(MemberId(place.member.0.saturating_sub(1)));
        let id = self.lobby.add(place.identity.clone(), place.seat_token.clone(), Role::Spectator);
        self.show_identity(id, place.identity.clone());
        if role != Role::Spectator {
            self.lobby.sit(id);
        }
        self.give_back(id, place);
        let Ok(member) = self.lobby.get_mut(id) else { return };
        member.away = Some(Away { since: Duration::ZERO, place_kept_until: SEATS_HELD });
        (member.signed_out, member.bot_level) = (place.signed_out, place.bot_level);
        (member.team, member.handicaps, member.suggested_for) =
            (place.team, place.handicaps, place.suggested_for);
    }

    fn give_back(&mut self, id: MemberId, place: &Place) {
        if let Ok(member) = self.lobby.get_mut(id) {
            (member.wins, member.streak) = (place.wins, place.streak);
        }
        if place.host && !self.is_hosted_by_its_owner() {
            // Refused if the owner of a named room no longer lets them host it.
            let _ = self.lobby.make_host(id);
        }
    }

    fn places(&self, now: Duration) -> Vec<Place> {
        let Keeping { awaited, awaited_until, cut_short, .. } = &self.keeping;
        let owed =
            awaited.iter().filter(|place| now < *awaited_until && self.lobby.get(place.member).is_none());
        let owed: Vec<_> = owed.map(|place| Place { role: None, ..place.clone() }).collect();
        // A stand-in is not written down as the host.
        let host = self.lobby.host().filter(|_| owed.iter().all(|place| !place.host)).map(|host| host.id);
        let place = |member: &Member| Place {
            member: member.id,
            identity: member.withheld.as_ref().unwrap_or(&member.identity).clone(),
            seat_token: member.seat_token.clone(),
            signed_out: member.signed_out,
            role: Some(member.role),
            host: host == Some(member.id),
            wins: member.wins,
            streak: member.streak,
            team: member.team,
            handicaps: member.handicaps,
            suggested_for: member.suggested_for,
            bot_level: member.bot_level,
            in_match: self.playing.is_some()
                || *cut_short
                || awaited.iter().any(|place| place.member == member.id && place.in_match),
        };
        let mut watchers: Vec<_> =
            self.lobby.members().iter().filter(|member| member.role == Role::Spectator).collect();
        watchers.sort_by_key(|member| (host != Some(member.id), Reverse(member.wins)));
        let seated = self.lobby.players().chain(self.lobby.queue()).take(MAX_PLACES - 1);
        seated.chain(watchers).map(place).chain(owed).take(MAX_PLACES).collect()
    }
}

fn is_of(place: &Place, arrival: &Arrival) -> bool {
    let player = &arrival.identity;
    !arrival.display && place.identity.id == player.id && place.identity.bot == player.bot
}
