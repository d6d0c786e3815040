//! Quick match across nodes. This node's queue stays the truth about who waits here; each exchange copies it into
//! the database, pairs whoever waits anywhere, and tells this node's players of their rooms.

use std::collections::HashMap;
use std::sync::Arc;

use stackfeud_shared::protocol::RoomCode;

use super::pairing::pair;
use super::queue::Ticket;
use super::quick_match::{PAIR_EVERY, QuickMatch, replaced};
use crate::store::{Node, Seeker, StoreError, TicketId};
use crate::timer::every;

/// This node's rows as of the last exchange that succeeded.
type Posted = HashMap<TicketId, Option<RoomCode>>;

impl QuickMatch {
    /// Pairs players on whichever node they wait, until the future is dropped.
    pub(crate) async fn pair_across_nodes(self: Arc<Self>, node: Node) {
        let mut timer = every(PAIR_EVERY);
        let mut posted = Posted::new();
        let mut failed = false;
        loop {
            timer.tick().await;
            let waiting = self.queue.waiting();
            // An exchange that failed may still have posted something.
            if failed || !waiting.is_empty() || !posted.is_empty() {
                let exchange = self.exchange(&node, &waiting, &mut posted).await;
                failed = exchange.inspect_err(|error| tracing::debug!(%error, "quick match waits")).is_err();
            }
        }
    }

    async fn exchange(
        &self,
        node: &Node,
        waiting: &HashMap<TicketId, Ticket>,
        posted: &mut Posted,
    ) -> Result<(), StoreError> {
        let withdrawn: Vec<_> = posted.keys().filter(|id| !waiting.contains_key(id)).cloned().collect();
        let new: Vec<_> =
            waiting.values().filter(|ticket| !posted.contains_key(&ticket.id)).map(seeker).collect();
        *posted = self.store.exchange_tickets(node, &withdrawn, &new).await?;

        for ticket in waiting.values() {
            let room = match posted.get(&ticket.id) {
                Some(None) => continue,
                Some(Some(room)) => Ok(room.clone()),
                None => Err(replaced()),
            };
            if self.queue.take(ticket) {
                self.end_search(ticket, room);
            }
        }
        if posted.values().all(Option::is_some) {
            return Ok(());
        }

        // If the commit fails, the rooms close by themselves when nobody comes.
        let open_rooms = |seekers: &[Seeker]| {
            let pairs =
                pair(&seekers.iter().map(|seeker| (seeker.rating, seeker.waited)).collect::<Vec<_>>());
            let open =
                |pair: [usize; 2]| Some((pair, self.open_room(pair.map(|at| &seekers[at].player)).ok()?));
            pairs.into_iter().map_while(open).collect()
        };
        self.store.pair_tickets(open_rooms).await
    }
}

fn seeker(ticket: &Ticket) -> Seeker {
    Seeker {
        ticket: ticket.id.clone(),
        player: ticket.player.clone(),
        rating: ticket.rating,
        waited: ticket.since.elapsed(),
    }
}
