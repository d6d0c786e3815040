//! What makes a room a named one: its owner and hosts, its password, and the wins that go into its table.

use stackfeud_shared::protocol::{ErrorCode, MemberId, Refusal, Standing};

use super::membership::Arrival;
use super::{Room, not_allowed};
use crate::finished::Finished;
use crate::message::Naming;
use crate::player_list::PlayerList;

/// What a named room's owner has laid down. Players are given by their ids.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Charter {
    pub name: String,
    pub owner: String,
    /// Who may be the host, besides the owner.
    pub hosts: Vec<String>,
    /// Counts the owner's edits.
    pub revision: u32,
    /// The revision that set the password, if there is one.
    pub locked_in: Option<u32>,
    /// The revision that last lifted the kicks.
    pub pardoned_in: u32,
}

#[derive(Default)]
pub(super) struct Door {
    charter: Option<Charter>,
    /// Those who need not give the password again.
    pub(super) admitted: PlayerList<()>,
    /// Of the latest charter that has been acted on.
    pub(super) revision: u32,
}

impl Charter {
    fn in_charge(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.owner).chain(&self.hosts)
    }
}

impl Room {
    /// Makes this a named room, or brings its charter up to date. A new password spares those who are in the room.
    pub fn set_charter(&mut self, charter: Charter) {
        let known = self.door.revision;
        if self.door.charter.as_ref().is_some_and(|old| *old == charter || charter.revision < known) {
            return;
        }
        if charter.locked_in.is_some_and(|revision| revision > known) {
            self.door.admitted = PlayerList::default();
            for player in self.lobby.members().iter().filter_map(|member| member.identity.id.as_ref()) {
                self.door.admitted.set(player, Some(()));
            }
        }
        if charter.pardoned_in > known {
            self.barred = PlayerList::default();
        }
        charter.in_charge().for_each(|player| self.barred.set(player, None));
        self.lobby.limit_hosts(charter.in_charge().cloned().collect());
        (self.door.revision, self.door.charter) = (charter.revision, Some(charter));
        if self.roster.was_ever_sent() {
            self.roster.mark_stale();
        }
    }

    /// The ids of those whose win goes into a named room's table. A win over built-in bots alone does not.
    pub fn table_winners(&self, finished: &Finished) -> Vec<String> {
        let (first, others): (Vec<_>, Vec<_>) =
            finished.result.standings.iter().partition(|standing| standing.place == 1);
        let side = |standing: &&Standing| finished.sides.by_seat().get(standing.seat.index());
        let is_draw = first.iter().any(|standing| side(standing) != first.first().and_then(side));
        let winners: Vec<_> = first.iter().filter_map(|standing| standing.identity.id.clone()).collect();
        let beat_someone = others
            .iter()
            .filter_map(|loser| loser.identity.id.as_ref())
            .any(|loser| !winners.contains(loser));
        let counts = self.is_named() && !self.keeping.cut_short && !is_draw && beat_someone;
        if counts { winners } else { Vec::new() }
    }

    pub(super) fn naming(&self) -> Option<Naming> {
        let charter = self.door.charter.as_ref()?;
        let hosts = charter.in_charge().cloned().collect();
        Some(Naming { name: charter.name.clone(), hosts, revision: charter.revision })
    }

    pub(super) fn is_named(&self) -> bool {
        self.door.charter.is_some()
    }

    pub(super) fn has_password(&self) -> bool {
        self.door.charter.as_ref().is_some_and(|charter| charter.locked_in.is_some())
    }

    /// Holds for seats, spectators and projectors alike. A built-in bot comes only to a seat that was kept for it.
    pub(super) fn check_password(&self, arrival: &Arrival) -> Result<(), Refusal> {
        let Some((charter, player)) = self.door.charter.as_ref().zip(arrival.identity.id.as_ref()) else {
            return Ok(());
        };
        let is_brought_along = |token: &String| {
            self.lobby.members().iter().any(|member| member.is_present() && member.seat_token == *token)
        };
        let may_enter = arrival.knows_password >= charter.locked_in
            || self.door.admitted.get(player).is_some()
            || charter.in_charge().any(|id| id == player)
            || arrival.beside.as_ref().is_some_and(is_brought_along);
        if may_enter {
            Ok(())
        } else {
            Err(ErrorCode::RoomPassword.because("This room needs its password, as `password` in join_room."))
        }
    }

    /// Follows every arrival. The owner takes the room over when they come in anew.
    pub(super) fn note_entry(&mut self, arrival: &Arrival, member: MemberId, is_new: bool) {
        let Some((charter, player)) = self.door.charter.as_ref().zip(arrival.identity.id.as_ref()) else {
            return;
        };
        if self.has_password() && self.door.admitted.get(player).is_none() {
            self.door.admitted.set(player, Some(()));
        }
        if is_new && *player == charter.owner && !self.is_hosted_by_its_owner() {
            // Refused for their projector.
            let _ = self.lobby.make_host(member);
        }
    }

    pub(super) fn is_hosted_by_its_owner(&self) -> bool {
        let host = self.lobby.host().and_then(|host| host.identity.id.as_ref());
        self.door.charter.as_ref().is_some_and(|charter| host == Some(&charter.owner))
    }

    /// The owner and their hosts cannot kick or mute each other.
    pub(super) fn check_not_in_charge(&self, sender: MemberId, target: MemberId) -> Result<(), Refusal> {
        let player = |member| self.lobby.get(member).and_then(|member| member.identity.id.as_ref());
        let mut in_charge = self.door.charter.iter().flat_map(Charter::in_charge);
        if player(sender) != player(target) && in_charge.any(|id| Some(id) == player(target)) {
            return Err(not_allowed("The room's owner and its hosts cannot be kicked or muted."));
        }
        Ok(())
    }
}
