//! Several people at one device. Each is a member with a connection of their own, and the further ones name the
//! first by its seat token.

use stackfeud_shared::protocol::{MemberId, Refusal};

use super::membership::Arrival;
use super::{Room, not_allowed};
use crate::kind::Admission;

impl Room {
    pub(super) fn check_may_share(&self, arrival: &Arrival) -> Result<(), Refusal> {
        if arrival.beside.is_some() && self.kind.admission != Admission::Anyone {
            return Err(not_allowed(
                "A solo game, a rated match and a tournament's match take no further players at a device.",
            ));
        }
        Ok(())
    }

    /// Follows every arrival. A token that the room does not know leaves the member at a device of their own.
    pub(super) fn note_device(&mut self, arrival: &Arrival, member: MemberId) {
        let first =
            self.lobby.members().iter().find(|first| arrival.beside.as_ref() == Some(&first.seat_token));
        let device = first.map_or(member, |first| first.device);
        if let Ok(member) = self.lobby.get_mut(member) {
            member.device = device;
        }
    }
}
