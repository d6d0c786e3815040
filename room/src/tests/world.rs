//! One room and its peers under a virtual clock, driven as the server's task drives it.

use std::ops::{Index, IndexMut};
use std::time::Duration;

use serde_json::{Value, json};
use stackfeud_client::Session;
use stackfeud_shared::protocol::{
    AllSettings, ENGINE, ErrorCode, GameResult, Identity, Refusal, RoomView, ServerMessage,
};
use stackfeud_shared::replay::Recording;
use stackfeud_shared::{Board, Mode, Seat};

use super::auto_player::AutoPlayer;
use super::network::{Network, Pipe};
use crate::{Arrival, Cadence, Command, ConnectionId, Finished, Output, Room, RoomKind, RoomLimits};

/// A peer's number, in order of arrival.
pub type Who = usize;

pub struct Peer {
    pub identity: Identity,
    pub address: Option<std::net::IpAddr>,
    /// A predicting client. A peer without one is a script.
    pub session: Option<Session>,
    pub player: Option<AutoPlayer>,
    /// Every text that has reached it.
    pub heard: Vec<String>,
    /// How many messages its session has sent.
    pub sent: usize,
    /// What it sends from now on is lost.
    pub mute: bool,
    /// Between two frames.
    pub frame: Duration,
    pub predicts: bool,
    pub engine: u32,
    /// As in `join_room`.
    pub display: bool,
    pub one_seat: bool,
    pub beside: Option<String>,
    /// Readies again after each result.
    pub rematches: bool,
    connection: Option<ConnectionId>,
    drift: f64,
    next_frame: Duration,
    up: Pipe,
    down: Pipe,
}

pub struct World {
    pub room: Room,
    pub now: Duration,
    pub peers: Vec<Peer>,
    /// Every match that has ended. Each one's replay has been verified.
    pub finished: Vec<Finished>,
    pub store_works: bool,
    pub corrections: u32,
    pub dodgers: Vec<String>,
    /// How often the room has been woken, and how often by its alarm.
    pub wakes: u32,
    pub alarms: u32,
    woke_at: Duration,
    /// The server's process stands still until then.
    pub frozen_until: Duration,
    seed: u64,
    connections: u64,
    /// Of the seats that are reserved for built-in bots.
    bot_tokens: Vec<String>,
}

pub fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

pub fn secs(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

impl Peer {
    pub fn clock(&self, now: Duration) -> f64 {
        12_345.6 + now.as_secs_f64() * 1000.0 * (1.0 + self.drift)
    }

    pub fn is_at_frame(&self, now: Duration) -> bool {
        self.next_frame == now + self.frame
    }

    /// The messages of one type, oldest first.
    pub fn all(&self, kind: &str) -> Vec<ServerMessage> {
        self.whole(kind).into_iter().map(|message| serde_json::from_value(message).unwrap()).collect()
    }

    #[track_caller]
    pub fn last(&self, kind: &str) -> Value {
        serde_json::to_value(self.all(kind).pop().unwrap_or_else(|| panic!("no {kind} was heard"))).unwrap()
    }

    /// As they came, with the fields that [`ServerMessage`] lacks.
    pub fn whole(&self, kind: &str) -> Vec<Value> {
        let prefix = format!(r#"{{"type":"{kind}""#);
        let texts = self.heard.iter().filter(|text| text.starts_with(&prefix));
        texts.map(|text| serde_json::from_str(text).unwrap()).collect()
    }

    pub fn room(&self) -> RoomView {
        serde_json::from_value(self.last("room")).unwrap()
    }

    #[track_caller]
    pub fn result(&self) -> GameResult {
        serde_json::from_value(self.last("result")).unwrap()
    }

    pub fn errors(&self) -> Vec<ErrorCode> {
        self.all("error")
            .into_iter()
            .filter_map(
                |message| if let ServerMessage::Error(error) = message { Some(error.code) } else { None },
            )
            .collect()
    }

    pub fn session(&self) -> &Session {
        self.session.as_ref().unwrap()
    }

    pub fn board(&self) -> &Board {
        self.session().board().unwrap()
    }
}

impl World {
    pub fn new(kind: RoomKind, limits: RoomLimits, seed: u64) -> World {
        let room_seed = std::array::from_fn(|n| seed.to_le_bytes()[n % 8]);
        World {
            room: Room::new("ABCDFGHJ".parse().unwrap(), kind, limits, room_seed, Duration::ZERO),
            now: Duration::ZERO,
            peers: Vec::new(),
            finished: Vec::new(),
            store_works: true,
            corrections: 0,
            dodgers: Vec::new(),
            wakes: 0,
            alarms: 0,
            woke_at: Duration::ZERO,
            frozen_until: Duration::ZERO,
            seed,
            connections: 0,
            bot_tokens: Vec::new(),
        }
    }

    /// `settings` are as in `create_room`.
    pub fn versus(settings: Value, seed: u64) -> World {
        let settings = AllSettings::default().changed(serde_json::from_value(settings).unwrap()).unwrap();
        World::new(RoomKind::versus(settings), RoomLimits::DEFAULT, seed)
    }

    pub fn solo(mode: Mode) -> World {
        World::new(RoomKind::solo(mode, "p0".into()), RoomLimits::DEFAULT, 1)
    }

    /// Two predicting clients whose countdown has begun.
    pub fn duel(networks: [Network; 2], players: [Option<AutoPlayer>; 2], seed: u64) -> World {
        let mut world = World::versus(json!({}), seed);
        for (network, player) in networks.into_iter().zip(players) {
            world.add_client(network, player);
        }
        world.start();
        world
    }

    /// As on a busy server.
    pub fn batched(mut self) -> World {
        self.room.set_cadence(Cadence::Batched);
        self
    }

    /// A plain script on a perfect network.
    pub fn add_script(&mut self) -> Who {
        let who = self.prepare(Network::default());
        self.connect(who, false).unwrap();
        who
    }

    pub fn add_scripts(&mut self, count: usize) {
        for _ in 0..count {
            self.add_script();
        }
    }

    pub fn add_client(&mut self, network: Network, player: Option<AutoPlayer>) -> Who {
        let who = self.prepare(network);
        (self[who].session, self[who].player, self[who].predicts) = (Some(Session::new()), player, true);
        self.connect(who, false).unwrap();
        who
    }

    /// Takes the seat that `add_bot` last reserved.
    pub fn seat_bot(&mut self, player: AutoPlayer) -> Who {
        let who = self.prepare(Network::default());
        self[who].identity = Identity::default();
        (self[who].session, self[who].player, self[who].predicts) =
            (Some(Session::new()), Some(player), true);
        self.connect(who, false).unwrap();
        who
    }

    /// A peer that has not connected yet.
    pub fn prepare(&mut self, network: Network) -> Who {
        let who = self.peers.len();
        let salt = self.seed * 1000 + who as u64;
        let pipe = |direction| Pipe::new(network, 5000 + salt * 3701 % 4000, salt * 2 + direction);
        self.peers.push(Peer {
            identity: Identity {
                id: Some(format!("p{who}")),
                name: format!("P{who}"),
                ..Identity::default()
            },
            address: None,
            session: None,
            player: None,
            heard: Vec::new(),
            sent: 0,
            mute: false,
            frame: Duration::from_micros(16_683),
            predicts: false,
            engine: ENGINE,
            display: false,
            one_seat: false,
            beside: None,
            rematches: false,
            connection: None,
            drift: network.drift,
            next_frame: self.now + ms(salt % 16),
            up: pipe(0),
            down: pipe(1),
        });
        who
    }

    /// Joins on a new connection, with the seat token if the peer has heard one.
    pub fn connect(&mut self, who: Who, watch: bool) -> Result<(), Refusal> {
        self.connections += 1;
        let id = ConnectionId(self.connections);
        let peer = &self.peers[who];
        let seat_token = (!peer.all("room").is_empty()).then(|| peer.room().seat_token);
        let seat_token = seat_token.or_else(|| self.bot_tokens.pop_if(|_| peer.identity.id.is_none()));
        self.room.join(
            Arrival {
                predicts: peer.predicts,
                engine: peer.engine,
                seat_token,
                watch,
                display: peer.display,
                one_seat: peer.one_seat,
                beside: peer.beside.clone(),
                network: peer.address,
                ..Arrival::new(id, peer.identity.clone())
            },
            self.now,
        )?;
        self[who].connection = Some(id);
        self.wake_room();
        self.run(Duration::ZERO);
        Ok(())
    }

    pub fn rename(&mut self, who: Who, name: &str) {
        self[who].identity.name = name.into();
        self.room.update_identity(self[who].connection.unwrap(), self[who].identity.clone());
        self.run(ms(17));
    }

    pub fn sign_out(&mut self, who: Who) {
        self.room.end_session(self[who].connection.unwrap());
        self.cut(who);
    }

    /// The socket dies with whatever was in it.
    pub fn cut(&mut self, who: Who) {
        self[who].up.cut();
        self[who].down.cut();
        if let Some(id) = self[who].connection.take() {
            self.room.disconnect(id, self.now);
            self.wake_room();
        }
    }

    /// Sends, and lets a tick pass: enough for an answer on a perfect network.
    pub fn say(&mut self, who: Who, message: Value) {
        let now = self.now;
        self[who].up.put(message.to_string(), now);
        self.run(ms(17));
    }

    pub fn tell(&mut self, who: Who, kind: &str) {
        self.say(who, json!({ "type": kind }));
    }

    /// As a predicting client does.
    pub fn pause(&mut self, who: Who) {
        let now = self[who].clock(self.now);
        self[who].session.as_mut().unwrap().pause(now);
    }

    /// The code of the error that a message gets, if any.
    pub fn refusal(&mut self, who: Who, message: Value) -> Option<ErrorCode> {
        let before = self[who].errors().len();
        self.say(who, message);
        self[who].errors().get(before).copied()
    }

    /// Everyone with a seat gets ready, and the countdown begins.
    pub fn start(&mut self) {
        let seated: Vec<_> = self.room.lobby.players().map(|player| player.identity.id.clone()).collect();
        for who in 0..self.peers.len() {
            if seated.contains(&self[who].identity.id) {
                self.tell(who, "ready");
            }
        }
        self.run_until(secs(5), |world| world.room.playing.is_some());
    }

    pub fn await_play(&mut self) {
        self.run_until(secs(10), |world| world.room.is_ticking(world.now));
    }

    /// Has a script pile pieces up until its board ends.
    pub fn top_out(&mut self, who: Who) {
        self.say(who, json!({ "type": "keys", "keys": (["sonic_drop", "hard_drop"].repeat(40)) }));
        self.run(secs(1));
    }

    /// The server's copy.
    pub fn board(&self, seat: usize) -> &Board {
        self.room.playing.as_ref().expect("a match is under way").board(Seat(seat as u8))
    }

    pub fn run(&mut self, span: Duration) {
        self.run_watching(span, |_| false);
    }

    #[track_caller]
    pub fn run_until(&mut self, patience: Duration, done: impl FnMut(&mut World) -> bool) {
        assert!(self.run_watching(patience, done), "it did not happen within {patience:?}");
    }

    /// Calls `watch` after every event, and stops early when that gives true.
    pub fn run_watching(&mut self, span: Duration, mut watch: impl FnMut(&mut World) -> bool) -> bool {
        let end = self.now + span;
        while !watch(self) {
            let frames = self.peers.iter().filter(|peer| peer.session.is_some()).map(|peer| peer.next_frame);
            let deliveries = self.peers.iter().filter_map(|peer| peer.down.next_arrival());
            let room = self.room_due();
            let Some(next) = frames.chain(deliveries).chain(room).min().filter(|&next| next <= end) else {
                self.now = end;
                return false;
            };
            self.now = self.now.max(next);
            if room.is_some_and(|due| due <= self.now) {
                self.wake_room();
            }
            let now = self.now;
            self.peers.iter_mut().for_each(|peer| peer.act(now));
        }
        true
    }

    fn room_due(&self) -> Option<Duration> {
        let arrival = self.peers.iter().filter_map(|peer| peer.up.next_arrival()).min();
        let due = arrival.into_iter().chain(self.room.next_wake()).min().filter(|_| !self.room.is_closed());
        due.map(|due| due.max(self.frozen_until))
    }

    fn wake_room(&mut self) {
        let now = self.now;
        self.wakes += 1;
        self.alarms += u32::from(self.room.next_wake().is_some_and(|due| due <= now));
        let thawing = std::mem::replace(&mut self.woke_at, now) != now && now == self.frozen_until;
        // A process that thaws may run its timers before it has read its sockets.
        for who in (0..self.peers.len()).filter(|_| !thawing).collect::<Vec<_>>() {
            while let Some(text) = self[who].up.take(now) {
                let Some(id) = self[who].connection else { continue };
                if let Err(refusal) =
                    Command::decode(&text).and_then(|command| self.room.handle(id, command, now))
                {
                    self.deliver(id, ServerMessage::Error(refusal).encode());
                }
                self.room.advance(now);
            }
        }
        self.room.advance(now);
        while let Some(output) = self.room.poll_output() {
            match output {
                Output::Send(ids, message) => {
                    let text = message.encode();
                    ids.into_iter().for_each(|id| self.deliver(id, text.clone()));
                }
                Output::Dismiss(id, reason) => self.deliver(id, ServerMessage::Left { reason }.encode()),
                Output::Save(finished) => {
                    let file = Recording::new(finished.replay.clone(), finished.lineup.clone()).encode();
                    let recording = Recording::read(file.as_bytes()).unwrap();
                    recording.verify().expect("every game replays to its live result");
                    self.room.stored(GameResult { saved: self.store_works, ..finished.result.clone() });
                    self.finished.push(*finished);
                }
                Output::Corrected => self.corrections += 1,
                Output::Dodged(player) => self.dodgers.push(player),
                Output::SeatBot { seat_token, .. } => self.bot_tokens.push(seat_token),
                Output::List(_) | Output::Spoken(_) => {}
            }
        }
    }

    fn deliver(&mut self, id: ConnectionId, text: String) {
        if let Some(peer) = self.peers.iter_mut().find(|peer| peer.connection == Some(id)) {
            peer.down.put(text, self.now);
        }
    }
}

impl Peer {
    fn act(&mut self, now: Duration) {
        let clock = self.clock(now);
        while let Some(text) = self.down.take(now) {
            if let Some(session) = &mut self.session {
                session.receive(&text, clock).unwrap();
            }
            if let Some(player) = self.player.as_mut().filter(|_| text.starts_with(r#"{"type":"snapshot""#)) {
                player.forget();
            }
            if self.rematches && text.starts_with(r#"{"type":"result""#) {
                self.up.put(json!({ "type": "ready" }).to_string(), now);
            }
            self.heard.push(text);
        }
        let Some(session) = &mut self.session else { return };
        if self.next_frame <= now {
            self.next_frame = now + self.frame;
            session.advance(clock);
            if let Some(player) = &mut self.player {
                player.play(session, clock);
            }
        }
        while let Some(text) = session.poll_outgoing() {
            assert!(text.len() <= stackfeud_shared::protocol::MAX_MESSAGE_BYTES);
            if self.connection.is_some() && !self.mute {
                self.sent += 1;
                self.up.put(text, now);
            }
        }
    }
}

impl Index<Who> for World {
    type Output = Peer;

    fn index(&self, who: Who) -> &Peer {
        &self.peers[who]
    }
}

impl IndexMut<Who> for World {
    fn index_mut(&mut self, who: Who) -> &mut Peer {
        &mut self.peers[who]
    }
}
