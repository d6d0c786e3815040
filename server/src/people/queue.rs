//! The players who are searching for a quick match on this server.

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;
use std::time::Duration;

use stackfeud_room::ConnectionId;
use tokio::time::Instant;

use super::pairing::pair;
use crate::lock::lock;
use crate::store::{PlayerId, TicketId};

#[derive(Clone)]
pub(super) struct Ticket {
    pub(super) id: TicketId,
    pub(super) connection: ConnectionId,
    pub(super) player: PlayerId,
    pub(super) rating: i32,
    pub(super) since: Instant,
    /// Idle players have been told of it.
    pub(super) announced: bool,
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

    pub(super) fn remove(&self, player: &PlayerId) -> Option<Ticket> {
        lock(&self.0).remove(player)
    }

    pub(super) fn players(&self) -> HashSet<PlayerId> {
        lock(&self.0).keys().cloned().collect()
    }

    /// Gives a ticket that has waited for `long`, and each only once.
    pub(super) fn announce(&self, long: Duration) -> Option<Ticket> {
        let mut tickets = lock(&self.0);
        let ticket =
            tickets.values_mut().find(|ticket| !ticket.announced && ticket.since.elapsed() >= long)?;
        ticket.announced = true;
        Some(ticket.clone())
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

    pub(super) fn take_pairs(&self) -> Vec<[Ticket; 2]> {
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
