//! Who is in a room, and in which role: seats, the queue for them, the host, handicaps and streaks.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use stackfeud_shared::Handicaps;
use stackfeud_shared::protocol::{self, ErrorCode, Identity, MemberId, Refusal, Targeting};
use stackfeud_shared::standings::MAX_TEAMS;

use crate::rate::Bucket;

/// Players by team.
pub(crate) type TeamSizes = [usize; MAX_TEAMS as usize];

/// Seats and places in the queue together: two people can share a computer.
pub(crate) const MAX_SEATS_PER_PLAYER: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Role {
    Player,
    /// The lowest ticket gets the next free seat.
    Queued {
        ticket: u64,
    },
    Spectator,
    /// A projector. It sees what a spectator sees, but is not one of the people in the room.
    Display,
}

/// A member's connection has dropped.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Away {
    pub(crate) since: Duration,
    pub(crate) place_kept_until: Duration,
}

/// How a round or a match ended for one member.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placing {
    pub(crate) member: MemberId,
    pub(crate) place: u8,
    /// Their side came first, alone and against opponents.
    pub(crate) won: bool,
}

pub(crate) struct Member {
    pub(crate) id: MemberId,
    pub(crate) identity: Identity,
    pub(crate) seat_token: String,
    /// The first member at the device that they play on: mostly they themselves.
    pub(crate) device: MemberId,
    /// A session that held this place has ended.
    pub(crate) signed_out: bool,
    pub(crate) role: Role,
    pub(crate) ready: bool,
    pub(crate) away: Option<Away>,
    /// It means something only to a player in a room with teams.
    pub(crate) team: u8,
    pub(crate) handicaps: Handicaps,
    /// If the handicaps were the room's suggestion: the member's team then, and the size of each.
    pub(crate) suggested_for: Option<(u8, TeamSizes)>,
    /// Their client predicts, but with engine 1.
    pub(crate) old_engine: bool,
    pub(crate) targeting: Targeting,
    /// While they are muted, who they now are. The room goes on seeing `identity`.
    pub(crate) withheld: Option<Identity>,
    pub(crate) chat: Bucket,
    /// Of a built-in bot.
    pub(crate) bot_level: Option<u8>,
    pub(crate) wins: u32,
    pub(crate) streak: u32,
}

impl Member {
    pub(crate) fn is_built_in(&self) -> bool {
        self.identity.id.is_none()
    }

    /// Those that a host or the rounds gave them. A suggestion for their team is not theirs to keep.
    pub(crate) fn own_handicaps(&self) -> Handicaps {
        if self.suggested_for.is_some() { Handicaps::default() } else { self.handicaps }
    }

    pub(crate) fn is_muted(&self) -> bool {
        self.withheld.is_some()
    }

    /// Connected, and neither a display nor one of the server's own bots.
    pub(crate) fn is_present(&self) -> bool {
        self.away.is_none() && self.can_host()
    }

    fn can_host(&self) -> bool {
        !self.is_built_in() && self.role != Role::Display
    }
}

pub(crate) struct Lobby {
    /// In order of arrival.
    members: Vec<Member>,
    seats: usize,
    /// How many there are, or 0.
    pub(crate) teams: u8,
    host: Option<MemberId>,
    /// The ids of the only players who may be the host, in a named room.
    hosts: Option<Vec<String>>,
    arrivals: u32,
    tickets: u64,
}

impl Lobby {
    pub(crate) fn new(seats: u8) -> Lobby {
        Lobby {
            members: Vec::new(),
            seats: seats.into(),
            teams: 0,
            host: None,
            hosts: None,
            arrivals: 0,
            tickets: 0,
        }
    }

    pub(crate) fn members(&self) -> &[Member] {
        &self.members
    }

    pub(crate) fn members_mut(&mut self) -> &mut [Member] {
        &mut self.members
    }

    pub(crate) fn players(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.role == Role::Player)
    }

    /// Next first.
    pub(crate) fn queue(&self) -> Vec<&Member> {
        let mut queue: Vec<_> = (self.members.iter())
            .filter_map(|member| match member.role {
                Role::Queued { ticket } => Some((ticket, member)),
                _ => None,
            })
            .collect();
        queue.sort_unstable_by_key(|&(ticket, _)| ticket);
        queue.into_iter().map(|(_, member)| member).collect()
    }

    pub(crate) fn has_free_seat(&self) -> bool {
        self.players().count() < self.seats
    }

    pub(crate) fn host(&self) -> Option<&Member> {
        self.get(self.host?)
    }

    pub(crate) fn get(&self, id: MemberId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    pub(crate) fn get_mut(&mut self, id: MemberId) -> Result<&mut Member, Refusal> {
        let member = self.members.iter_mut().find(|member| member.id == id);
        member.ok_or_else(|| ErrorCode::NoSuchMember.because("That member is not in this room."))
    }

    /// The members who are this player, one for each of their connections.
    pub(crate) fn tabs_of(&self, player: &str) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(move |member| member.identity.id.as_deref() == Some(player))
    }

    /// The same player's other members who have a seat or wait for one.
    pub(crate) fn other_seats_of(&self, id: MemberId) -> impl Iterator<Item = &Member> {
        let player = self.get(id).and_then(|member| member.identity.id.as_deref());
        (player.into_iter().flat_map(|player| self.tabs_of(player)))
            .filter(move |tab| tab.id != id && matches!(tab.role, Role::Player | Role::Queued { .. }))
    }

    /// Members are numbered in order of arrival.
    pub(crate) fn newest(&self) -> MemberId {
        MemberId(self.arrivals)
    }

    /// The next member gets the number after this one.
    pub(crate) fn number_after(&mut self, newest: MemberId) {
        self.arrivals = newest.0;
    }

    /// Also for the player's tabs that only watch, which could else take the seat without them.
    pub(crate) fn set_handicaps(&mut self, id: MemberId, handicaps: Handicaps) -> Result<(), Refusal> {
        let player = self.get_mut(id)?.identity.id.clone();
        let watches =
            |tab: &Member| player.is_some() && tab.identity.id == player && tab.role == Role::Spectator;
        (self.members.iter_mut())
            .filter(|tab| tab.id == id || watches(tab))
            .for_each(|tab| (tab.handicaps, tab.suggested_for) = (handicaps, None));
        Ok(())
    }

    /// `role` is one without a seat.
    pub(crate) fn add(&mut self, identity: Identity, seat_token: String, role: Role) -> MemberId {
        self.arrivals += 1;
        self.members.push(Member {
            id: MemberId(self.arrivals),
            identity,
            seat_token,
            device: MemberId(self.arrivals),
            signed_out: false,
            role,
            ready: false,
            away: None,
            team: 0,
            handicaps: Handicaps::default(),
            suggested_for: None,
            old_engine: false,
            targeting: Targeting::default(),
            withheld: None,
            chat: Bucket::default(),
            bot_level: None,
            wins: 0,
            streak: 0,
        });
        self.appoint_host();
        MemberId(self.arrivals)
    }

    pub(crate) fn remove(&mut self, id: MemberId) {
        self.members.retain(|member| member.id != id);
        self.appoint_host();
        self.fill_seats();
    }

    pub(crate) fn make_host(&mut self, id: MemberId) -> Result<(), Refusal> {
        if !self.get_mut(id)?.can_host() {
            return Err(
                ErrorCode::NotAllowed.because("Neither a built-in bot nor a display can be the host.")
            );
        }
        if !self.get(id).is_some_and(|member| self.is_let_host(member)) {
            return Err(ErrorCode::NotAllowed.because("Only those whom its owner chose can host this room."));
        }
        self.host = Some(id);
        Ok(())
    }

    /// From now on the room has no host while none of these players is in it.
    pub(crate) fn limit_hosts(&mut self, players: Vec<String>) {
        self.hosts = Some(players);
        self.host = self.host().filter(|host| self.is_let_host(host)).map(|host| host.id);
        self.appoint_host();
    }

    fn is_let_host(&self, member: &Member) -> bool {
        self.hosts
            .as_ref()
            .is_none_or(|hosts| member.identity.id.as_ref().is_some_and(|id| hosts.contains(id)))
    }

    /// Seats a spectator, or puts them in the queue.
    pub(crate) fn sit(&mut self, id: MemberId) {
        if self.get(id).is_some_and(|member| member.role == Role::Spectator) {
            self.send_to_back_of_queue(id);
            self.fill_seats();
        }
    }

    pub(crate) fn stand(&mut self, id: MemberId) {
        self.set_role(id, Role::Spectator);
        self.fill_seats();
    }

    /// With fewer seats than players, the latest arrivals wait in the queue.
    pub(crate) fn set_seats(&mut self, seats: u8) {
        self.seats = seats.into();
        let surplus: Vec<_> = self.players().skip(self.seats).map(|player| player.id).collect();
        surplus.into_iter().for_each(|id| self.send_to_back_of_queue(id));
        self.fill_seats();
    }

    /// The `host` has changed the terms, so the other people have to ready up anew.
    pub(crate) fn clear_ready(&mut self, host: MemberId) {
        let people = self.members.iter_mut().filter(|member| member.id != host && !member.identity.bot);
        people.for_each(|member| member.ready = false);
    }

    /// Seats that fall free stay free until the next [`set_seats`](Self::set_seats).
    pub(crate) fn hold_seats(&mut self) {
        self.seats = 0;
    }

    /// Counts a match. With `winner_stays`, the losers give their seats to whoever is waiting.
    pub(crate) fn record_match(&mut self, places: &[Placing], winner_stays: bool) {
        if !places.iter().any(|placing| placing.won) {
            return;
        }
        for &Placing { member: id, won, .. } in places {
            let Ok(member) = self.get_mut(id) else { continue };
            member.wins += u32::from(won);
            member.streak = if won { member.streak + 1 } else { 0 };
            if winner_stays && !won && member.role == Role::Player {
                self.send_to_back_of_queue(id);
            }
        }
        self.fill_seats();
    }

    /// Makes the next round harder for this one's winner, and easier for whoever came last.
    pub(crate) fn adjust_handicaps(&mut self, places: &[Placing]) {
        if !places.iter().any(|placing| placing.won) {
            return;
        }
        let last = places.iter().map(|placing| placing.place).max();
        for &Placing { member: id, place, won } in places {
            let Ok(member) = self.get_mut(id) else { continue };
            let next = match won {
                true => member.handicaps.after_win(),
                false if Some(place) == last => member.handicaps.after_loss(),
                false => continue,
            };
            member.handicaps = if member.old_engine { Handicaps::of_attack(next.attack) } else { next };
        }
    }

    pub(crate) fn describe(&self, member: &Member) -> protocol::Member {
        protocol::Member {
            member: member.id,
            identity: member.identity.clone(),
            host: self.host == Some(member.id),
            ready: member.ready,
            connected: member.away.is_none(),
            handicap: member.handicaps.attack,
            wins: member.wins,
            streak: member.streak,
            muted: member.is_muted(),
        }
    }

    fn set_role(&mut self, id: MemberId, role: Role) {
        let team = self.smallest_team();
        if let Ok(member) = self.get_mut(id) {
            (member.role, member.ready, member.team) = (role, false, team);
        }
    }

    fn send_to_back_of_queue(&mut self, id: MemberId) {
        self.tickets += 1;
        self.set_role(id, Role::Queued { ticket: self.tickets });
    }

    fn fill_seats(&mut self) {
        let free = self.seats.saturating_sub(self.players().count());
        let next: Vec<_> = self.queue().into_iter().take(free).map(|member| member.id).collect();
        next.into_iter().for_each(|id| self.set_role(id, Role::Player));
    }

    /// A room without its host gets the longest-standing member, people before programs.
    fn appoint_host(&mut self) {
        if self.host().is_none() {
            let candidates =
                self.members.iter().filter(|member| member.can_host() && self.is_let_host(member));
            let best = candidates.min_by_key(|member| (member.away.is_some(), member.identity.bot));
            self.host = best.map(|member| member.id);
        }
    }
}
