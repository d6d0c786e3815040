//! The task behind one WebSocket: it answers what concerns the player, and passes the rest to and from their room.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::ws::WebSocket;
use stackfeud_room::{Arrival, Command, ConnectionId, RoomKind, cannot_predict, shutting_down};
use stackfeud_shared::Course;
use stackfeud_shared::Mode;
use stackfeud_shared::protocol::{AllSettings, AllSettingsChange, ENGINE, ErrorCode, ServerMessage};
use tokio::sync::mpsc;

use super::greeting::{Greeted, greet};
use super::identity::{identity, read_name, rename, signed_out};
use super::people::Visitor;
use super::request::{Join, JoinOptions, Request};
use super::services::SocketServices;
use super::wire::{BytesRead, Hangup, Wire};
use crate::limits::{Exceeded, Network};
use crate::people::{Client, ConnectionNotice};
use crate::policy::Bulletin;
use crate::proxy_accounts::ProxyUser;
use crate::refusals::Refused;
use crate::rooms::{Deliveries, Delivery, Meeting, Proposal, RoomHandle, new_connection_id};
use crate::store::{Player, SessionId};

/// Messages from the room that share one write. After so many, the socket is read again.
const TEXTS_IN_A_WRITE: usize = 64;

struct Connection {
    services: Arc<SocketServices>,
    id: ConnectionId,
    network: Network,
    session: SessionId,
    player: Player,
    /// The engine of a client that predicts.
    engine: Option<u32>,
    room: Option<(RoomHandle, Deliveries)>,
    visitor: Visitor,
    /// The last write was full, so the socket and the notices get a turn before the next.
    has_backlog: bool,
    /// As the client was last told it.
    bulletin: Bulletin,
}

/// Serves a WebSocket from the client at `address`, whose `Origin` has been checked, until it closes.
pub(crate) async fn serve(
    services: Arc<SocketServices>,
    socket: WebSocket,
    bytes_read: BytesRead,
    address: IpAddr,
    proxy_user: Option<ProxyUser>,
) {
    let _open = services.open.token();
    let mut wire = Wire::new(socket, bytes_read, services.limits.message_rate);
    let network = Network::of(address);
    // Refused after the upgrade, because a page cannot read the body of a refused one.
    let hangup = match services.quota.take(Some(network)) {
        Err(Exceeded::InAll) => {
            ErrorCode::ServerFull.because("This server has as many players as it allows.").into()
        }
        Err(Exceeded::ByAddress) => {
            ErrorCode::TooManyConnections.because("Your address has too many connections open.").into()
        }
        // What happens seldom is boxed, so that it does not size the task for as long as it lives.
        Ok(_share) => match Box::pin(greet(&services, &mut wire, address, proxy_user.as_ref())).await {
            Ok(greeted) => Connection::run(services, greeted, network, &mut wire).await,
            Err(hangup) => hangup,
        },
    };
    Box::pin(wire.close(hangup)).await;
}

impl Connection {
    async fn run(
        services: Arc<SocketServices>,
        greeted: Greeted,
        network: Network,
        wire: &mut Wire,
    ) -> Hangup {
        let Greeted { player, token, session, engine, is_new, preferences } = greeted;
        let (id, client) = (new_connection_id(), preferences.client());
        let mut notices = services.online.check_in(id, &player, session.clone(), client, is_new);
        if !is_new {
            Box::pin(services.people.recognise(&player.id, preferences.passing)).await;
        }
        let visitor = Visitor::new(Arc::clone(&services), id, player.id.clone(), client);
        let mut connection = Connection {
            services,
            id,
            network,
            session,
            player,
            engine,
            room: None,
            visitor,
            has_backlog: false,
            bulletin: Bulletin::default(),
        };

        let mut outcome = Box::pin(connection.welcome(token, wire)).await;
        let hangup = loop {
            if let Err(hangup) = outcome {
                break hangup;
            }
            outcome = connection.step(wire, &mut notices).await;
        };
        if let Some((room, _)) = connection.room.take() {
            if matches!(&hangup, Hangup::Refused(why) if why.refusal.code == ErrorCode::SignedOut) {
                room.end_session(id).await;
            }
            room.disconnect(id).await;
        }
        connection.services.quick_match.cancel(id, &connection.player.id);
        let may_return = client == Client::Page && matches!(hangup, Hangup::Plain | Hangup::Lost);
        connection.services.online.check_out(id, &connection.player.id, may_return);
        hangup
    }

    async fn welcome(&mut self, token: String, wire: &mut Wire) -> Result<(), Hangup> {
        let (player, build) = (identity(&self.player), self.services.build.clone());
        wire.send(&ServerMessage::Welcome { token, player, build }).await?;
        for text in self.visitor.catch_up() {
            wire.send_text(text.into()).await?;
        }
        self.pass_bulletin_on(wire).await?;
        self.warn_of_stop(wire).await
    }

    async fn step(
        &mut self,
        wire: &mut Wire,
        notices: &mut mpsc::Receiver<ConnectionNotice>,
    ) -> Result<(), Hangup> {
        wire.set_resting(self.visitor.client == Client::Page && self.room.is_none());
        let delivery = async {
            if std::mem::take(&mut self.has_backlog) {
                tokio::task::yield_now().await;
            }
            match &mut self.room {
                Some((_, deliveries)) => deliveries.recv().await,
                None => std::future::pending().await,
            }
        };
        // The room comes first, so that a result is sent before the notice that closes the socket.
        tokio::select! {
            biased;
            delivery = delivery => self.deliver(delivery.ok_or(Hangup::Plain)?, wire).await,
            notice = notices.recv() => Box::pin(self.handle_notice(notice.ok_or(Hangup::Plain)?, wire)).await,
            text = self.visitor.next_sight() => wire.send_text(text).await,
            request = wire.next() => match (request?, &self.room) {
                (Ok(Request::Room(command)), Some((room, _))) => {
                    let verdict = command.said().map(|text| self.services.policy.check_chat(&self.player.id, text));
                    if let Some(Err(refused)) = verdict {
                        return Box::pin(wire.refuse(refused)).await;
                    }
                    room.command(self.id, command).await;
                    Ok(())
                }
                (Ok(request), _) => Box::pin(self.answer(request, wire)).await,
                (Err(unreadable), _) => Box::pin(wire.refuse(unreadable)).await,
            },
        }
    }

    /// Sends `first`, and with it whatever else the room has ready.
    async fn deliver(&mut self, first: Delivery, wire: &mut Wire) -> Result<(), Hangup> {
        let (mut next, mut count) = (Some(first), 0);
        while let Some(delivery) = next {
            let text = match delivery {
                Delivery::Text(text) => self.visitor.without_blocked(text),
                Delivery::Dismissed(reason) => {
                    self.room = None;
                    Some(ServerMessage::Left { reason: reason.map(|reason| *reason) }.encode().into())
                }
            };
            if let Some(text) = text {
                wire.queue(text).await?;
            }
            count += 1;
            let room = self.room.as_mut().filter(|_| count < TEXTS_IN_A_WRITE);
            next = room.and_then(|(_, deliveries)| deliveries.try_recv().ok());
        }
        self.has_backlog = count == TEXTS_IN_A_WRITE;
        wire.flush().await
    }

    /// Everything but a command for the room that the connection is in.
    async fn answer(&mut self, request: Request, wire: &mut Wire) -> Result<(), Hangup> {
        let reply = match request {
            Request::Ping { at } => Ok(Some(ServerMessage::Pong { at })),
            Request::Hello(..) => {
                Err(ErrorCode::NotAllowed.because("This connection has already said hello.").into())
            }
            Request::Rename(name) => Box::pin(self.rename(&name)).await.map(Some),
            Request::CreateRoom { course, key, settings, options } => {
                Box::pin(self.create(course, key, settings, options)).await
            }
            Request::FoundRoom { proposal, settings, options } => {
                Box::pin(self.found(proposal, settings, options)).await.map(|()| None)
            }
            Request::JoinRoom(join) => Box::pin(self.join(join)).await.map(|()| None),
            Request::Search if self.cannot_predict_under(&self.services.quick_match.rules) => {
                Err(cannot_predict().into())
            }
            Request::Search => {
                let search = self.services.quick_match.search(self.id, &self.player, self.network);
                match Box::pin(search).await {
                    Ok(()) => return wire.send_text(self.visitor.searching().into()).await,
                    Err(refused) => Err(refused),
                }
            }
            Request::CancelSearch => {
                self.services.quick_match.cancel(self.id, &self.player.id);
                Ok(None)
            }
            Request::People(request) => {
                let subject = request.subject();
                let reply = Box::pin(self.visitor.answer(*request, &self.player, self.network)).await;
                return match reply.unwrap_or_else(|refused| Some(refused.report_about(subject))) {
                    Some(text) => wire.send_text(text.into()).await,
                    None => Ok(()),
                };
            }
            Request::Room(command) if command.is_harmless_outside_a_room() => Ok(None),
            Request::Room(_) => Err(ErrorCode::NotInRoom.because("Create or join a room first.").into()),
        };
        match reply {
            Ok(Some(reply)) => wire.send(&reply).await,
            Ok(None) => Ok(()),
            Err(refused) if refused.refusal.code == ErrorCode::SignedOut => Err(refused.into()),
            Err(refused) => wire.refuse(refused).await,
        }
    }

    async fn handle_notice(&mut self, notice: ConnectionNotice, wire: &mut Wire) -> Result<(), Hangup> {
        match notice {
            ConnectionNotice::Changed(mut player) => {
                // The news may have been read before this connection's own latest rename.
                if player.name != self.player.name
                    && let Ok(stored) = Box::pin(self.services.store.player(&player.id)).await
                {
                    player.name = stored.name;
                }
                let before = identity(&self.player);
                let renamed = self.become_player(*player).await;
                if identity(&self.player) == before { Ok(()) } else { wire.send(&renamed).await }
            }
            ConnectionNotice::Matched(code) => {
                self.services.people.call_away(&self.player.id);
                wire.send(&ServerMessage::Matched { code }).await
            }
            ConnectionNotice::Text(text) => wire.send_text(text).await,
            ConnectionNotice::SearchEnded(refusal) => wire.refuse(*refusal).await,
            ConnectionNotice::Bulletin => self.pass_bulletin_on(wire).await,
            ConnectionNotice::Draining => self.warn_of_stop(wire).await,
            ConnectionNotice::Closing => Err(shutting_down().into()),
            ConnectionNotice::SessionEnded => Err(signed_out().into()),
            ConnectionNotice::Evicted(reason) => {
                self.leave().await;
                Err((*reason).into())
            }
        }
    }

    fn cannot_predict_under(&self, settings: &AllSettings) -> bool {
        self.engine.is_some_and(|engine| engine < ENGINE) && settings.extras().changes_boards()
    }

    /// Sends what has changed in it. A guest is sent away if the server no longer admits any.
    async fn pass_bulletin_on(&mut self, wire: &mut Wire) -> Result<(), Hangup> {
        if let Err(refused) = self.services.policy.check_player(&self.player) {
            self.leave().await;
            return Err(refused.into());
        }
        let told = std::mem::replace(&mut self.bulletin, self.services.policy.bulletin());
        for news in self.bulletin.since(&told) {
            wire.queue(serde_json::json!(news).to_string().into()).await?;
        }
        wire.flush().await
    }

    async fn warn_of_stop(&self, wire: &mut Wire) -> Result<(), Hangup> {
        match self.services.rooms.grace_left() {
            Some(grace) => wire.send(&ServerMessage::Draining { grace_ms: grace.as_millis() as u32 }).await,
            None => Ok(()),
        }
    }

    async fn rename(&mut self, name: &str) -> Result<ServerMessage, Refused> {
        let player = rename(&self.services, &self.session, &read_name(name)?).await?;
        Ok(self.become_player(player).await)
    }

    /// Tells the room of any change, and gives the message that tells the client.
    async fn become_player(&mut self, player: Player) -> ServerMessage {
        let before = identity(&self.player);
        self.player = Player { bot: self.player.bot, ..player };
        self.services.online.describe(&self.player);
        let player = identity(&self.player);
        if let Some((room, _)) = self.room.as_ref().filter(|_| player != before) {
            room.update_identity(self.id, player.clone()).await;
        }
        ServerMessage::Renamed { player }
    }

    async fn create(
        &mut self,
        course: Course,
        key: Option<String>,
        settings: AllSettingsChange,
        options: JoinOptions,
    ) -> Result<Option<ServerMessage>, Refused> {
        let mode = course.mode();
        let kind = match mode {
            Mode::Versus => RoomKind::versus(AllSettings::default().changed(settings)?),
            Mode::Practice => {
                return Err(ErrorCode::NotAllowed
                    .because("Practice runs in the browser alone, and needs no room.")
                    .into());
            }
            _ => RoomKind::solo(course, self.player.id.to_string()),
        };
        let rooms = &self.services.rooms;
        let room = match key.filter(|_| mode == Mode::Versus) {
            None => rooms.open(&kind, Some(self.network))?,
            Some(key) => match rooms.meet(&key, &kind, self.network).await? {
                Meeting::Here(room) => room,
                Meeting::Elsewhere(code) => return Ok(Some(ServerMessage::Matched { code })),
            },
        };
        self.enter(room, &Join { options, ..Join::default() }).await.map(|()| None)
    }

    async fn found(
        &mut self,
        proposal: Proposal,
        settings: AllSettingsChange,
        options: JoinOptions,
    ) -> Result<(), Refused> {
        let settings = AllSettings::default().changed(settings)?;
        proposal.check_words(&self.services.policy, &self.player.id)?;
        let code = self.services.rooms.named.found(&self.player, proposal, settings, self.network).await?;
        self.join(Join { code: code.to_string(), options, ..Join::default() }).await
    }

    async fn join(&mut self, mut join: Join) -> Result<(), Refused> {
        let rooms = Arc::clone(&self.services.rooms);
        if let Some(name) = join.options.name.as_ref().filter(|_| join.code.is_empty()) {
            join.code = rooms.named.code_for(name).await?.to_string();
        }
        match self.enter(rooms.find(&join.code, self.network).await?, &join).await {
            // It emptied at that moment. One that lasts opens again.
            Err(closed) if closed.refusal.code == ErrorCode::NoSuchRoom => {
                self.enter(rooms.find(&join.code, self.network).await?, &join).await
            }
            entered => entered,
        }
    }

    /// Leaves the old room only after the new one accepts, and drops its unread messages.
    async fn enter(&mut self, room: RoomHandle, join: &Join) -> Result<(), Refused> {
        let mut arrival = Arrival::new(self.id, identity(&self.player));
        (arrival.predicts, arrival.engine) = (self.engine.is_some(), self.engine.unwrap_or(ENGINE));
        arrival.network = Some(self.network.address());
        arrival.seat_token = join.seat_token.clone();
        arrival.beside = join.options.beside.clone();
        arrival.watch = join.watch;
        (arrival.display, arrival.one_seat) = (join.options.display, join.options.one_seat);
        let password = join.options.password.as_deref();
        let deliveries = self.services.rooms.named.join(&room, arrival, password, self.network).await?;
        if self.room.as_ref().is_some_and(|(old, _)| old.code != room.code) {
            self.leave().await;
        }
        self.room = Some((room, deliveries));
        Ok(())
    }

    async fn leave(&mut self) {
        if let Some((room, _)) = self.room.take() {
            room.command(self.id, Command::LEAVE).await;
        }
    }
}
