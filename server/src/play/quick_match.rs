//! Pairs waiting players by rating, and opens a rated room for each pair.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use stackfeud_shared::protocol::{ErrorCode, Refusal, RoomCode};
use tokio::time::Instant;

use super::Arena;
use super::arena::lock;
use super::connection::Notice;
use super::room::{ConnectionId, Purpose};
use crate::store::{PlayerId, TicketId};

pub(super) const PAIR_EVERY: Duration = Duration::from_millis(250);

/// The widest gap in rating that a player accepts at once, and how it grows with each second of waiting.
const FIRST_GAP: u64 = 100;
const GAP_PER_SECOND: u64 = 25;

#[derive(Clone)]
pub(super) struct Ticket {
    pub(super) id: TicketId,
    pub(super) connection: ConnectionId,
    pub(super) player: PlayerId,
    pub(super) rating: i32,
    pub(super) since: Instant,
}

/// One ticket a player, so nobody meets themselves, and the queue is no longer than the server has sockets.
#[derive(Default)]
pub(super) struct Queue(Mutex<HashMap<PlayerId, Ticket>>);

impl Queue {
    /// Returns the ticket that the player held from another tab, which is now void.
    pub(super) fn enter(&self, ticket: Ticket) -> Option<Ticket> {
        let connection = ticket.connection;
        lock(&self.0).insert(ticket.player.clone(), ticket).filter(|old| old.connection != connection)
    }

    pub(super) fn leave(&self, player: &PlayerId, connection: ConnectionId) {
        let mut tickets = lock(&self.0);
        if tickets.get(player).is_some_and(|ticket| ticket.connection == connection) {
            tickets.remove(player);
        }
    }

    pub(super) fn waiting(&self) -> HashMap<TicketId, Ticket> {
        lock(&self.0).values().map(|ticket| (ticket.id.clone(), ticket.clone())).collect()
    }

    /// Returns false if the ticket has been withdrawn or replaced meanwhile.
    pub(super) fn take(&self, ticket: &Ticket) -> bool {
        let mut tickets = lock(&self.0);
        tickets.get(&ticket.player).is_some_and(|held| held.id == ticket.id)
            && tickets.remove(&ticket.player).is_some()
    }

    pub(super) fn take_all(&self) -> Vec<Ticket> {
        lock(&self.0).drain().map(|(_, ticket)| ticket).collect()
    }

    fn take_pairs(&self) -> Vec<[Ticket; 2]> {
        let mut tickets = lock(&self.0);
        let waiting: Vec<_> = tickets.values().cloned().collect();
        let pairs =
            pair(&waiting.iter().map(|ticket| (ticket.rating, ticket.since.elapsed())).collect::<Vec<_>>());
        let take = |pair: [usize; 2]| {
            pair.map(|index| {
                tickets.remove(&waiting[index].player);
                waiting[index].clone()
            })
        };
        pairs.into_iter().map(take).collect()
    }
}

/// Takes each player's rating and wait, and gives pairs of indices: the closest first, where the gap is one
/// that the longer-waiting of the two accepts.
pub(super) fn pair(waiting: &[(i32, Duration)]) -> Vec<[usize; 2]> {
    let mut by_rating: Vec<_> = (0..waiting.len()).collect();
    // Among equals the longest wait comes first, so it is never the odd one out.
    by_rating.sort_by_key(|&index| (waiting[index].0, std::cmp::Reverse(waiting[index].1)));
    let gap = |[a, b]: [usize; 2]| u64::from(waiting[a].0.abs_diff(waiting[b].0));
    let accepted =
        |pair: [usize; 2]| FIRST_GAP + GAP_PER_SECOND * waiting[pair[0]].1.max(waiting[pair[1]].1).as_secs();
    let mut neighbours: Vec<_> = by_rating
        .windows(2)
        .map(|two| [two[0], two[1]])
        .filter(|&pair| gap(pair) <= accepted(pair))
        .collect();
    neighbours.sort_by_key(|&pair| gap(pair));

    let mut taken = vec![false; waiting.len()];
    neighbours.retain(|&[a, b]| {
        let free = !taken[a] && !taken[b];
        (taken[a], taken[b]) = (taken[a] || free, taken[b] || free);
        free
    });
    neighbours
}

pub(super) fn replaced() -> Refusal {
    ErrorCode::Replaced.because("You are now looking for a match in another tab.")
}

impl Arena {
    pub(super) fn open_rated_room(self: &Arc<Self>, players: [&PlayerId; 2]) -> Result<RoomCode, Refusal> {
        Ok(self.open_room(Purpose::Rated(players.map(PlayerId::to_string)), None)?.code)
    }

    /// Pairs this server's waiting players until the future is dropped.
    pub(crate) async fn pair_players(self: Arc<Self>) {
        let mut timer = crate::upkeep::every(PAIR_EVERY);
        loop {
            timer.tick().await;
            for tickets in self.queue.take_pairs() {
                let room = self.open_rated_room(tickets.each_ref().map(|ticket| &ticket.player));
                for ticket in tickets {
                    let notice = match &room {
                        Ok(code) => Notice::Matched(code.clone()),
                        Err(refusal) => Notice::SearchEnded(Box::new(refusal.clone())),
                    };
                    self.notify_connection(ticket.connection, notice);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pairs(waiting: &[(i32, u64)]) -> Vec<[usize; 2]> {
        pair(
            &waiting
                .iter()
                .map(|&(rating, seconds)| (rating, Duration::from_secs(seconds)))
                .collect::<Vec<_>>(),
        )
    }

    #[test]
    fn the_closest_ratings_meet_and_nobody_twice() {
        assert_eq!(pairs(&[(1500, 0), (1590, 0), (1600, 0)]), [[1, 2]]);
        assert_eq!(pairs(&[(1500, 0), (1500, 0), (1500, 9), (1500, 0), (1500, 0)]), [[2, 0], [1, 3]]);
    }

    #[test]
    fn the_accepted_gap_widens_with_the_wait() {
        assert!(pairs(&[(1500, 11), (1900, 0)]).is_empty());
        assert_eq!(pairs(&[(1500, 12), (1900, 0)]), [[0, 1]]);
    }
}
