//! The task behind one WebSocket: it answers what concerns the player, and relays the rest to their room.

mod greeting;
mod pollers;
mod reader;
mod wire;

use std::net::IpAddr;
use std::sync::Arc;

use stackfeud_shared::Mode;
use stackfeud_shared::protocol::{
    ClientMessage, ErrorCode, Refusal, RoomCode, RoomSettings, ServerMessage, SettingsChange,
};
use tokio::net::TcpStream;
use tokio::sync::mpsc;
use tokio::time::Instant;

use self::greeting::{Greeted, identity, read_name};
pub(super) use self::greeting::{store_refusal, too_many};
pub(super) use self::pollers::Pollers;
use self::reader::{Hangup, Incoming, Reader};
use self::wire::Wire;
use super::Arena;
use super::directory::Meeting;
use super::driver::{Dismissal, Request, RoomHandle, Route};
use super::quick_match::{Ticket, replaced};
use super::room::{Arrival, ConnectionId, Purpose, bad_settings, shutting_down};
use crate::limits::{Exceeded, Network};
use crate::store::{Player, TicketId};

/// Notices that can wait for one connection.
const NOTICES: usize = 16;

/// What the arena tells a connection.
pub(super) enum Notice {
    Changed(Box<Player>),
    Evicted(Box<Refusal>),
    Matched(RoomCode),
    SearchEnded(Box<Refusal>),
    Draining,
    Closing,
}

struct Connection {
    arena: Arc<Arena>,
    id: ConnectionId,
    address: IpAddr,
    player: Player,
    predicts: bool,
    reader: Arc<Reader>,
    room: Option<(RoomHandle, Dismissal)>,
}

impl Arena {
    /// Serves a WebSocket from the client at `address`, whose `Origin` has been checked, until it closes.
    /// `unread` came in with the handshake.
    pub(crate) async fn serve(self: Arc<Self>, stream: TcpStream, unread: Vec<u8>, address: IpAddr) {
        let _open = self.sockets.token();
        let mut wire = match Wire::new(&self, stream, unread) {
            Ok(wire) => wire,
            Err(error) => return tracing::warn!(%error, "cannot watch a new socket"),
        };
        // Refused after the upgrade, because a page cannot read the body of a refused one.
        let share = self.socket_quota.take(Some(Network::of(address)));
        let hangup = match &share {
            Err(Exceeded::InAll) => {
                Hangup(Some(ErrorCode::ServerFull.because("This server has as many players as it allows.")))
            }
            Err(Exceeded::ByAddress) => Hangup(Some(
                ErrorCode::TooManyConnections.because("Your address has too many connections open."),
            )),
            // What happens once is boxed, so that it does not size the task for as long as it lives.
            Ok(_) => match Box::pin(greeting::greet(&self, &mut wire, address)).await {
                Ok(greeted) => Connection::run(Arc::clone(&self), greeted, address, &mut wire).await,
                Err(hangup) => hangup,
            },
        };
        drop(share);
        Box::pin(wire.close(hangup)).await;
    }
}

impl Connection {
    async fn run(arena: Arc<Arena>, greeted: Greeted, address: IpAddr, wire: &mut Wire) -> Hangup {
        let Greeted { player, token, predicts } = greeted;
        let (id, reader) = (arena.new_connection_id(), Arc::clone(wire.reader()));
        let mut connection = Connection { id, arena, address, player, predicts, reader, room: None };
        let (sender, mut notices) = mpsc::channel(NOTICES);
        connection.arena.check_in(connection.id, connection.player.id.clone(), sender);

        let mut outcome = connection.welcome(token, wire);
        let hangup = loop {
            if let Err(hangup) = outcome {
                break hangup;
            }
            outcome = connection.step(wire, &mut notices).await;
        };
        if let Some(room) = connection.take_room() {
            room.send(Request::Disconnect(connection.id)).await;
        }
        connection.arena.queue.leave(&connection.player.id, connection.id);
        connection.arena.check_out(connection.id);
        hangup
    }

    fn welcome(&self, token: String, wire: &Wire) -> Result<(), Hangup> {
        wire.send(&ServerMessage::Welcome {
            token,
            player: identity(&self.player),
            build: self.arena.build.clone(),
        })?;
        self.warn_of_stop(wire)
    }

    async fn step(&mut self, wire: &mut Wire, notices: &mut mpsc::Receiver<Notice>) -> Result<(), Hangup> {
        let dismissal = async {
            match &mut self.room {
                Some((_, dismissal)) => dismissal.await,
                None => std::future::pending().await,
            }
        };
        tokio::select! {
            biased;
            reason = dismissal => {
                self.take_room();
                wire.send(&ServerMessage::Left { reason: reason.map_err(|_| Hangup(None))?.map(|reason| *reason) })
            }
            notice = notices.recv() => Box::pin(self.heed(notice.ok_or(Hangup(None))?, wire)).await,
            incoming = wire.next() => match incoming? {
                Incoming::Message(message) => Box::pin(self.answer(message, wire)).await,
                Incoming::Unreadable(refusal) => wire.refuse(refusal),
            },
        }
    }

    async fn answer(&mut self, message: ClientMessage, wire: &Wire) -> Result<(), Hangup> {
        let reply = match message {
            ClientMessage::Ping { at } => Ok(Some(ServerMessage::Pong { at })),
            ClientMessage::Hello(_) => {
                Err(ErrorCode::NotAllowed.because("This connection has already said hello."))
            }
            ClientMessage::Rename { name } => Box::pin(self.rename(&name)).await.map(Some),
            ClientMessage::CreateRoom { mode, key, settings } => self.create(mode, key, settings).await,
            ClientMessage::JoinRoom { code, seat_token, watch } => {
                self.join(&code, seat_token, watch).await.map(|()| None)
            }
            ClientMessage::QuickMatch => {
                Box::pin(self.search()).await.map(|()| Some(ServerMessage::Searching))
            }
            ClientMessage::CancelQuickMatch => {
                self.arena.queue.leave(&self.player.id, self.id);
                Ok(None)
            }
            message => self.relay(message).await.map(|()| None),
        };
        match reply {
            Ok(Some(reply)) => wire.send(&reply),
            Ok(None) => Ok(()),
            Err(refusal) => wire.refuse(refusal),
        }
    }

    async fn heed(&mut self, notice: Notice, wire: &Wire) -> Result<(), Hangup> {
        match notice {
            Notice::Changed(player) => wire.send(&self.become_player(*player).await),
            Notice::Matched(code) => wire.send(&ServerMessage::Matched { code }),
            Notice::SearchEnded(refusal) => wire.refuse(*refusal),
            Notice::Draining => self.warn_of_stop(wire),
            Notice::Closing => Err(Hangup(Some(shutting_down()))),
            Notice::Evicted(reason) => {
                self.leave().await;
                Err(Hangup(Some(*reason)))
            }
        }
    }

    fn warn_of_stop(&self, wire: &Wire) -> Result<(), Hangup> {
        match self.arena.grace_left() {
            Some(grace) => wire.send(&ServerMessage::Draining { grace_ms: grace.as_millis() as u32 }),
            None => Ok(()),
        }
    }

    async fn relay(&self, message: ClientMessage) -> Result<(), Refusal> {
        match (&self.room, message) {
            (Some((room, _)), message) => room.send(Request::Message(self.id, message)).await,
            // These cross a dismissal on their way here, and are no mistake.
            (None, ClientMessage::Input(_) | ClientMessage::LeaveRoom) => {}
            (None, _) => return Err(ErrorCode::NotInRoom.because("Create or join a room first.")),
        }
        Ok(())
    }

    async fn rename(&mut self, name: &str) -> Result<ServerMessage, Refusal> {
        self.arena.rates.renames.charge(self.player.id.clone()).map_err(too_many)?;
        let player =
            self.arena.store.rename(&self.player.id, &read_name(name)?).await.map_err(store_refusal)?;
        Ok(self.become_player(player).await)
    }

    async fn become_player(&mut self, player: Player) -> ServerMessage {
        self.player = Player { bot: self.player.bot, ..player };
        if let Some((room, _)) = &self.room {
            room.send(Request::Identity(self.id, Box::new(identity(&self.player)))).await;
        }
        ServerMessage::Renamed { player: identity(&self.player) }
    }

    async fn create(
        &mut self,
        mode: Mode,
        key: Option<String>,
        settings: SettingsChange,
    ) -> Result<Option<ServerMessage>, Refusal> {
        let purpose = match mode {
            Mode::Versus => Purpose::Versus(RoomSettings::default().changed(settings).map_err(bad_settings)?),
            Mode::Practice => {
                return Err(
                    ErrorCode::NotAllowed.because("Practice runs in the browser alone, and needs no room.")
                );
            }
            solo => Purpose::Solo(solo),
        };
        let room = match key.filter(|_| mode == Mode::Versus) {
            None => self.arena.open_room(purpose, Some(self.address))?,
            Some(key) => match self.arena.meet(&key, purpose, self.address).await? {
                Meeting::Here(room) => room,
                Meeting::Elsewhere(code) => return Ok(Some(ServerMessage::Matched { code })),
            },
        };
        self.enter(room, None, false).await.map(|()| None)
    }

    async fn join(&mut self, code: &str, seat_token: Option<String>, watch: bool) -> Result<(), Refusal> {
        let room = self.arena.find_room(code, self.address).await?;
        self.enter(room, seat_token, watch).await
    }

    /// The old room is left only once the new one has said yes.
    async fn enter(
        &mut self,
        room: RoomHandle,
        seat_token: Option<String>,
        watch: bool,
    ) -> Result<(), Refusal> {
        let arrival = Arrival {
            id: self.id,
            identity: identity(&self.player),
            predicts: self.predicts,
            seat_token,
            watch,
        };
        let dismissal = room.join(arrival, Route::Socket(Arc::clone(self.reader.socket()))).await?;
        if self.room.as_ref().is_some_and(|(old, _)| old.code != room.code) {
            self.leave().await;
        }
        self.reader.set_room(Some(room.shortcut(self.id)));
        self.room = Some((room, dismissal));
        Ok(())
    }

    fn take_room(&mut self) -> Option<RoomHandle> {
        self.reader.set_room(None);
        self.room.take().map(|(room, _)| room)
    }

    async fn leave(&mut self) {
        if let Some(room) = self.take_room() {
            room.send(Request::Message(self.id, ClientMessage::LeaveRoom)).await;
        }
    }

    async fn search(&mut self) -> Result<(), Refusal> {
        if self.player.bot {
            return Err(ErrorCode::NotAllowed.because("Bots are not rated, and cannot join quick match."));
        }
        if self.arena.grace_left().is_some() {
            return Err(shutting_down());
        }
        self.arena.rates.searches.charge(self.player.id.clone()).map_err(too_many)?;
        self.arena.rates.searches_by_network.charge(Network::of(self.address)).map_err(too_many)?;
        let rating =
            self.arena.store.player(&self.player.id).await.map_or(self.player.rating, |player| player.rating);
        let ticket = Ticket {
            id: TicketId::random(),
            connection: self.id,
            player: self.player.id.clone(),
            rating,
            since: Instant::now(),
        };
        if let Some(void) = self.arena.queue.enter(ticket) {
            self.arena.notify_connection(void.connection, Notice::SearchEnded(Box::new(replaced())));
        }
        Ok(())
    }
}
