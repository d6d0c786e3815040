//! Quick match: players search, are paired by rating, and get a rated room.

use std::sync::Arc;
use std::time::Duration;

use stackfeud_room::{ConnectionId, RoomKind, shutting_down};
use stackfeud_shared::protocol::{AllSettings, ErrorCode, Refusal, RoomCode};
use tokio::time::Instant;

use super::dodging;
use super::online::{ConnectionNotice, Online};
use super::queue::{Queue, Ticket};
use crate::limits::{Network, Rates};
use crate::refusals::Refused;
use crate::rooms::Rooms;
use crate::store::{Player, PlayerId, Store, TicketId};
use crate::timer::every;

pub(super) const PAIR_EVERY: Duration = Duration::from_millis(250);

pub(crate) struct QuickMatch {
    pub(super) queue: Queue,
    pub(super) store: Store,
    pub(super) rates: Arc<Rates>,
    pub(super) online: Arc<Online>,
    pub(super) rooms: Arc<Rooms>,
    pub(crate) rules: AllSettings,
}

impl QuickMatch {
    pub(crate) fn new(
        store: Store,
        rates: Arc<Rates>,
        online: Arc<Online>,
        rooms: Arc<Rooms>,
        rules: AllSettings,
    ) -> QuickMatch {
        QuickMatch { queue: Queue::default(), store, rates, online, rooms, rules }
    }

    pub(crate) async fn search(
        &self,
        connection: ConnectionId,
        player: &Player,
        from: Network,
    ) -> Result<(), Refused> {
        if player.bot {
            return Err(ErrorCode::NotAllowed
                .because("Bots are not rated, and cannot join quick match.")
                .into());
        }
        if self.rooms.grace_left().is_some() {
            return Err(shutting_down().into());
        }
        self.rates.searches.charge(player.id.clone())?;
        self.rates.searches_by_network.charge(from)?;
        let (allowed, stored) =
            tokio::join!(dodging::check(&self.store, &player.id), self.store.player(&player.id));
        allowed?;
        let rating = stored.map_or(player.rating, |stored| stored.rating);
        let ticket = Ticket {
            id: TicketId::random(),
            connection,
            player: player.id.clone(),
            rating,
            since: Instant::now(),
            announced: false,
        };
        if let Some(void) = self.queue.enter(ticket) {
            self.end_search(&void, Err(replaced()));
        }
        Ok(())
    }

    pub(crate) fn cancel(&self, connection: ConnectionId, player: &PlayerId) {
        self.queue.leave(player, connection);
    }

    /// For a player who has another match to go to.
    pub(super) fn call_off(&self, player: &PlayerId) {
        if let Some(ticket) = self.queue.remove(player) {
            let notice = ConnectionNotice::Text(r#"{"type":"search_over"}"#.into());
            self.online.notify_connection(ticket.connection, player, &notice);
        }
    }

    /// For a server that is stopping.
    pub(crate) fn end_all_searches(&self) {
        self.queue.take_all().iter().for_each(|ticket| self.end_search(ticket, Err(shutting_down())));
    }

    /// Pairs the players of a server that is alone on its database, until the future is dropped.
    pub(crate) async fn pair_here(self: Arc<Self>) {
        let mut timer = every(PAIR_EVERY);
        loop {
            timer.tick().await;
            for tickets in self.queue.take_pairs() {
                let room = self.open_room(tickets.each_ref().map(|ticket| &ticket.player));
                tickets.iter().for_each(|ticket| self.end_search(ticket, room.clone()));
            }
        }
    }

    pub(super) fn open_room(&self, players: [&PlayerId; 2]) -> Result<RoomCode, Refusal> {
        Ok(self.rooms.open(&RoomKind::rated_under(players.map(PlayerId::to_string), self.rules), None)?.code)
    }

    /// Tells the searcher of their room, or why there is none.
    pub(super) fn end_search(&self, ticket: &Ticket, room: Result<RoomCode, Refusal>) {
        let notice = room.map_or_else(
            |refusal| ConnectionNotice::SearchEnded(Box::new(refusal)),
            ConnectionNotice::Matched,
        );
        self.online.notify_connection(ticket.connection, &ticket.player, &notice);
    }
}

pub(super) fn replaced() -> Refusal {
    ErrorCode::Replaced.because("You are now looking for a match in another tab.")
}
