//! Quick match across nodes. This node's queue stays the truth about who waits here; each round copies it into
//! the database, pairs whoever waits anywhere, and tells this node's players of their rooms.

use std::collections::HashMap;
use std::sync::Arc;

use stackfeud_shared::protocol::RoomCode;

use super::Cluster;
use crate::play::Arena;
use crate::play::connection::Notice;
use crate::play::quick_match::{PAIR_EVERY, Ticket, pair, replaced};
use crate::store::{Seeker, StoreError, TicketId};
use crate::upkeep::every;

/// This node's rows as of the last round that succeeded.
type Posted = HashMap<TicketId, Option<RoomCode>>;

pub(super) async fn run(cluster: &Cluster, arena: &Arc<Arena>) {
    let mut timer = every(PAIR_EVERY);
    let mut posted = Posted::new();
    let mut failed = false;
    loop {
        timer.tick().await;
        let waiting = arena.queue.waiting();
        // A round that failed may still have posted something.
        if failed || !waiting.is_empty() || !posted.is_empty() {
            let round = round(cluster, arena, &waiting, &mut posted).await;
            failed = round.inspect_err(|error| tracing::debug!(%error, "quick match waits")).is_err();
        }
    }
}

async fn round(
    cluster: &Cluster,
    arena: &Arc<Arena>,
    waiting: &HashMap<TicketId, Ticket>,
    posted: &mut Posted,
) -> Result<(), StoreError> {
    let withdrawn: Vec<_> = posted.keys().filter(|id| !waiting.contains_key(id)).cloned().collect();
    let new: Vec<_> =
        waiting.values().filter(|ticket| !posted.contains_key(&ticket.id)).map(seeker).collect();
    *posted = cluster.store.exchange_tickets(&cluster.node, &withdrawn, &new).await?;

    for ticket in waiting.values() {
        let notice = match posted.get(&ticket.id) {
            Some(None) => continue,
            Some(Some(room)) => Notice::Matched(room.clone()),
            None => Notice::SearchEnded(Box::new(replaced())),
        };
        if arena.queue.take(ticket) {
            arena.notify_connection(ticket.connection, notice);
        }
    }
    if posted.values().all(Option::is_some) {
        return Ok(());
    }

    // If the commit fails, the rooms close by themselves when nobody comes.
    let open_rooms = |seekers: &[Seeker]| {
        let pairs = pair(&seekers.iter().map(|seeker| (seeker.rating, seeker.waited)).collect::<Vec<_>>());
        let open =
            |pair: [usize; 2]| Some((pair, arena.open_rated_room(pair.map(|at| &seekers[at].player)).ok()?));
        pairs.into_iter().map_while(open).collect()
    };
    cluster.store.pair_tickets(open_rooms).await
}

fn seeker(ticket: &Ticket) -> Seeker {
    Seeker {
        ticket: ticket.id.clone(),
        player: ticket.player.clone(),
        rating: ticket.rating,
        waited: ticket.since.elapsed(),
    }
}
