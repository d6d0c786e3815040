//! How often a player or an address may do the things that cost the server, or other people, something.

use std::net::IpAddr;
use std::time::Duration;

use stackfeud_shared::protocol::{ErrorCode, Refusal};

use super::Limits;
use crate::access::{Attempts, network_of};
use crate::store::PlayerId;

const MINUTE: Duration = Duration::from_mins(1);
const TEN_MINUTES: Duration = Duration::from_mins(10);

pub(super) struct Allowances {
    new_guests: Attempts<()>,
    new_guests_by_address: Attempts<IpAddr>,
    wrong_codes: Attempts<IpAddr>,
    /// A pairing holds a room, and an opponent, until both have come or it times out.
    searches: Attempts<PlayerId>,
    searches_by_address: Attempts<IpAddr>,
    /// Each is a synced write, and a notice to every node.
    renames: Attempts<PlayerId>,
}

impl Allowances {
    pub(super) fn new(limits: &Limits) -> Allowances {
        Allowances {
            new_guests: Attempts::new(limits.max_new_guests, TEN_MINUTES),
            new_guests_by_address: Attempts::new(limits.max_new_guests_per_address, TEN_MINUTES),
            wrong_codes: Attempts::new(120, MINUTE),
            searches: Attempts::new(10, MINUTE),
            searches_by_address: Attempts::new(240, MINUTE),
            renames: Attempts::new(30, TEN_MINUTES),
        }
    }

    pub(super) fn new_guest(&self, address: IpAddr) -> Result<(), Refusal> {
        self.new_guests_by_address
            .charge(network_of(address))
            .map_err(too_many("new guests from your address"))?;
        self.new_guests.charge(()).map_err(too_many("new guests on this server"))
    }

    /// Past the limit even a right code is refused, or the limit would not slow a search.
    pub(super) fn guess(&self, address: IpAddr) -> Result<(), Refusal> {
        self.wrong_codes.charge(network_of(address)).map_err(too_many("wrong room codes"))
    }

    pub(super) fn guess_was_right(&self, address: IpAddr) {
        self.wrong_codes.refund(&network_of(address));
    }

    pub(super) fn search(&self, player: &PlayerId, address: IpAddr) -> Result<(), Refusal> {
        self.searches.charge(player.clone()).map_err(too_many("searches for a match"))?;
        self.searches_by_address.charge(network_of(address)).map_err(too_many("searches from your address"))
    }

    pub(super) fn rename(&self, player: &PlayerId) -> Result<(), Refusal> {
        self.renames.charge(player.clone()).map_err(too_many("changes of name"))
    }
}

/// Makes the refusal, given the time to wait.
pub(super) fn too_many(what: &str) -> impl Fn(Duration) -> Refusal {
    move |wait| {
        ErrorCode::RateLimited.because(format!("Too many {what}. Try again in {} s.", wait.as_secs() + 1))
    }
}
