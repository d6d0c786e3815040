//! How often a player or an address may do the things that cost the server, or other people, something.
//! The socket and the API charge the same limiters.

use std::num::NonZeroU32;
use std::time::Duration;

use stackfeud_room::Rate;

use super::flags::Limits;
use super::limiter::Limiter;
use super::network::Network;
use crate::store::{PlayerId, RoomId};

const API_BURST_SECONDS: u32 = 20;

pub(crate) struct Rates {
    pub(crate) api_requests: Limiter<Network>,
    pub(crate) new_guests: Limiter<()>,
    pub(crate) new_guests_by_network: Limiter<Network>,
    /// Past the limit even a right code is refused, or the limit would not slow a search.
    pub(crate) wrong_room_codes: Limiter<Network>,
    /// A pairing holds a room, and an opponent, until both have come or it times out.
    pub(crate) searches: Limiter<PlayerId>,
    pub(crate) searches_by_network: Limiter<Network>,
    /// Each rings on someone's screen.
    pub(crate) challenges: Limiter<PlayerId>,
    pub(crate) challenges_by_network: Limiter<Network>,
    /// Following, blocking and appearing offline. Each is a synced write.
    pub(crate) social_changes: Limiter<PlayerId>,
    /// Each is a synced write, and a notice to every node.
    pub(crate) renames: Limiter<PlayerId>,
    /// Enough for a class in which everyone mistypes it.
    pub(crate) wrong_server_passwords: Limiter<Network>,
    /// The tightest limit on guessing is for one address, so that a stranger does not lock the owner out.
    pub(crate) wrong_passwords_by_network: Limiter<(PlayerId, Network)>,
    pub(crate) wrong_passwords: Limiter<PlayerId>,
    /// Of a named room, likewise. A whole class may be behind one address.
    pub(crate) wrong_room_passwords_by_network: Limiter<(RoomId, Network)>,
    pub(crate) wrong_room_passwords: Limiter<RoomId>,
    /// Founding and editing named rooms.
    pub(crate) room_edits: Limiter<PlayerId>,
    /// Uploads of an account's settings and progress.
    pub(crate) account_saves: Limiter<PlayerId>,
    /// Everything that costs a hash, right or wrong.
    pub(crate) password_hashes: Limiter<Network>,
    pub(crate) new_tournaments: Limiter<Network>,
    /// Enough for a script that enters the results of a whole event.
    pub(crate) tournament_changes: Limiter<PlayerId>,
    /// The largest tournament's are megabytes, and are made anew each time.
    pub(crate) exports: Limiter<Network>,
    pub(crate) reports: Limiter<PlayerId>,
    pub(crate) reports_by_network: Limiter<Network>,
    pub(crate) moderator_actions: Limiter<PlayerId>,
    /// Moderators' actions that may be sent to everyone online.
    pub(crate) broadcasts: Limiter<()>,
    /// Lines in the log that any visitor can cause.
    pub(crate) warnings: Limiter<()>,
}

impl Rates {
    pub(crate) fn new(limits: &Limits, api_rate: NonZeroU32) -> Rates {
        let in_minutes = |minutes, units| Rate::per_window(units, Duration::from_mins(minutes));
        let api = Rate::steady(api_rate.get(), api_rate.get().saturating_mul(API_BURST_SECONDS));
        Rates {
            api_requests: Limiter::new("requests", api),
            new_guests: Limiter::new("new guests on this server", in_minutes(10, limits.max_new_guests)),
            new_guests_by_network: Limiter::new(
                "new guests from your address",
                in_minutes(10, limits.max_new_guests_per_address),
            ),
            wrong_room_codes: Limiter::new("wrong room codes", in_minutes(1, 120)),
            searches: Limiter::new("searches for a match", in_minutes(1, 10)),
            searches_by_network: Limiter::new("searches from your address", in_minutes(1, 240)),
            challenges: Limiter::new("challenges", in_minutes(1, 10)),
            challenges_by_network: Limiter::new("challenges from your address", in_minutes(1, 240)),
            social_changes: Limiter::new("changes", in_minutes(1, 60)),
            renames: Limiter::new("changes of name", in_minutes(10, 30)),
            wrong_server_passwords: Limiter::new("wrong passwords", in_minutes(5, 100)),
            wrong_passwords_by_network: Limiter::new("wrong passwords", in_minutes(10, 10)),
            wrong_passwords: Limiter::new("wrong passwords", in_minutes(10, 100)),
            wrong_room_passwords_by_network: Limiter::new("wrong passwords", in_minutes(10, 30)),
            wrong_room_passwords: Limiter::new("wrong passwords", in_minutes(10, 300)),
            room_edits: Limiter::new("changes to rooms", in_minutes(10, 60)),
            account_saves: Limiter::new("saves of settings and progress", in_minutes(10, 300)),
            password_hashes: Limiter::new("passwords from your address", in_minutes(10, 200)),
            new_tournaments: Limiter::new(
                "new tournaments from your address",
                in_minutes(60, limits.max_new_tournaments_per_address),
            ),
            tournament_changes: Limiter::new("changes to tournaments", in_minutes(10, 3000)),
            exports: Limiter::new("exports", in_minutes(1, 60)),
            reports: Limiter::new("reports", in_minutes(10, 10)),
            reports_by_network: Limiter::new("reports from your address", in_minutes(10, 100)),
            moderator_actions: Limiter::new("actions", in_minutes(1, 120)),
            broadcasts: Limiter::new("announcements, changes of policy and undoings", in_minutes(2, 20)),
            warnings: Limiter::new("warnings", in_minutes(1, 10)),
        }
    }
}
