//! Telling a few idle players that someone is waiting for a quick match.

use std::time::Duration;

use tokio::time::Instant;

use super::letter::Letter;
use super::presence::Doing;
use super::site::People;
use crate::lock::lock;
use crate::store::PlayerId;

/// A search that has found nobody for this long is announced, once.
const LONG_SEARCH: Duration = Duration::from_secs(2);
/// Each node tells so many players at a time, the nearest in rating, and then pauses.
const INVITED: usize = 20;
const NODE_PAUSE: Duration = Duration::from_secs(5);
/// One player is told at most this often.
const PLAYER_PAUSE: Duration = Duration::from_mins(5);

impl People {
    pub(super) fn announce_long_search(&self) {
        if *lock(&self.next_invitation) <= Instant::now()
            && let Some(ticket) = self.quick_match.queue.announce(LONG_SEARCH)
        {
            self.post(Letter::GameWanted { by: ticket.player, rating: ticket.rating });
        }
    }

    /// The message names nobody, so it gives away no searcher who appears offline.
    pub(super) fn invite_idle_players(&self, by: &PlayerId, rating: i32) {
        {
            let mut next = lock(&self.next_invitation);
            if Instant::now() < *next {
                return;
            }
            *next = Instant::now() + NODE_PAUSE;
        }
        let census = self.census();
        let mut idle: Vec<_> = (census.players().iter())
            .filter(|person| person.doing == Some(Doing::Idle) && !person.bot && person.id != *by)
            .collect();
        idle.sort_by_key(|person| person.rating.abs_diff(rating));
        let text = r#"{"type":"game_wanted"}"#;
        let told = idle.iter().filter(|person| self.online.invite(&person.id, by, PLAYER_PAUSE, text.into()));
        told.take(INVITED).for_each(drop);
    }
}
