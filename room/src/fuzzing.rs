//! Runs any script at all against a room, and checks what must always hold. For property tests and the fuzzer.
//!
//! The first line picks the kind of room. Each other is an operation, a digit for the peer, and the rest:
//! `j` joins, `p` joins as a predicting client, `w` joins to watch, `d` drops, `t` lets that many tenths of a
//! second pass, `s` has the store answer, and anything else sends the rest. In a message, `$E` is the peer's
//! epoch and `$T` the last tick that it heard of.

use std::collections::HashSet;
use std::time::Duration;

use stackfeud_shared::Mode;
use stackfeud_shared::protocol::{AllSettings, GameResult, Identity, RoomView, ServerMessage};
use stackfeud_shared::replay::Recording;

use crate::kind::Admission;
use crate::{Arrival, Command, ConnectionId, Message, Output, Room, RoomKind, RoomLimits};

#[derive(Clone, Default)]
struct Peer {
    seat_token: Option<String>,
    epoch: u32,
    tick: u32,
}

struct Run {
    room: Room,
    now: Duration,
    /// Ten for the script, and two who come afterwards.
    peers: [Peer; 12],
    unsaved: Vec<GameResult>,
}

/// Panics if the room does, or breaks a rule.
pub fn run_script(script: &str) {
    let mut lines = script.lines();
    let kind = match lines.next().unwrap_or_default() {
        "rated" => RoomKind::rated(["0".into(), "1".into()]),
        name => match name.parse() {
            Ok(Mode::Versus) | Err(_) => RoomKind::versus(AllSettings::default()),
            Ok(solo) => RoomKind::solo(solo, "0".into()),
        },
    };
    let limits = RoomLimits { max_game_minutes: 1, ..RoomLimits::DEFAULT };
    let room = Room::new("ABCDFGHJ".parse().unwrap(), kind, limits, [1; 32], Duration::ZERO);
    let mut run = Run { room, now: Duration::ZERO, peers: Default::default(), unsaved: Vec::new() };
    for line in lines {
        if let Some((&[operation, digit], rest)) =
            line.split_at_checked(2).map(|(head, rest)| (head.as_bytes(), rest))
        {
            run.perform(operation, usize::from(digit.wrapping_sub(b'0') % 10), rest);
        }
    }
    run.check_that_a_match_can_start();
}

impl Run {
    fn perform(&mut self, operation: u8, who: usize, rest: &str) {
        let (id, peer) = (ConnectionId(who as u64), &self.peers[who]);
        match operation {
            b'j' | b'p' | b'w' => {
                let identity =
                    Identity { id: Some(who.to_string()), name: who.to_string(), ..Identity::default() };
                let (predicts, watch) = (operation == b'p', operation == b'w');
                let _ = self.room.join(
                    Arrival {
                        predicts,
                        seat_token: peer.seat_token.clone(),
                        watch,
                        ..Arrival::new(id, identity)
                    },
                    self.now,
                );
            }
            b'd' => self.room.disconnect(id, self.now),
            b't' => self.pass(Duration::from_millis(100) * rest.parse::<u8>().map_or(1, u32::from)),
            b's' => self
                .unsaved
                .drain(..)
                .for_each(|result| self.room.stored(GameResult { saved: who.is_multiple_of(2), ..result })),
            _ => {
                let text = rest.replace("$E", &peer.epoch.to_string()).replace("$T", &peer.tick.to_string());
                let _ = Command::decode(&text).and_then(|command| self.room.handle(id, command, self.now));
            }
        }
        self.advance();
    }

    /// Wakes the room at most ten times a second, which keeps long scripts quick.
    fn pass(&mut self, span: Duration) {
        let end = self.now + span;
        while self.now < end {
            self.now =
                self.room.next_wake().unwrap_or(end).max(self.now + Duration::from_millis(100)).min(end);
            self.advance();
        }
    }

    fn advance(&mut self) {
        self.room.advance(self.now);
        while let Some(output) = self.room.poll_output() {
            match output {
                Output::Send(_, Message::ChatHistory(history)) => assert!(!history.lines.is_empty()),
                Output::Send(_, Message::Relief(sent)) => assert_ne!(sent.seat, sent.relief.from),
                Output::Send(ids, message) => {
                    let message: ServerMessage =
                        serde_json::from_str(&message.encode()).expect("every message can be read");
                    for id in ids {
                        let peer = &mut self.peers[id.0 as usize];
                        match &message {
                            ServerMessage::Room(view) => peer.seat_token = Some(check_roles(view.clone())),
                            ServerMessage::Snapshot(snapshot) => peer.epoch = snapshot.epoch,
                            ServerMessage::Diff(diff) => peer.tick = diff.tick,
                            _ => {}
                        }
                    }
                }
                Output::Save(finished) => {
                    Recording::new(finished.replay, finished.lineup)
                        .verify()
                        .expect("every game replays to its result");
                    self.unsaved.push(finished.result);
                }
                _ => {}
            }
        }
        let due_again = self.room.next_wake().is_some_and(|due| due <= self.now);
        if due_again && !self.room.is_closed() {
            // One thing can set off another, but the room must come to rest, or its task would spin.
            self.room.advance(self.now);
            assert!(
                self.room.is_closed() || self.room.next_wake().is_none_or(|due| due > self.now),
                "the room spins"
            );
        }
    }

    /// Whatever state the script left, two newcomers get to play, though everyone else idles.
    fn check_that_a_match_can_start(&mut self) {
        if self.room.is_closed() || self.room.kind.admission != Admission::Anyone {
            return;
        }
        self.room.stop(self.now);
        [10, 11].into_iter().for_each(|who| self.perform(b'j', who, ""));
        for _ in 0..20 {
            self.perform(b's', 0, "");
            for who in [10, 11] {
                self.perform(b'm', who, r#"{"type":"sit"}"#);
                self.perform(b'm', who, &format!(r#"{{"type":"set_team","team":{}}}"#, who % 2));
                self.perform(b'm', who, r#"{"type":"ready"}"#);
            }
            if self.room.playing.is_some() {
                return;
            }
            self.pass(Duration::from_secs(91));
            if self.room.is_busy() {
                return;
            }
        }
        panic!("no match can start in this room");
    }
}

/// Gives the receiver's seat token.
fn check_roles(view: RoomView) -> String {
    let everyone = || view.players.iter().chain(&view.queue).chain(&view.spectators);
    let seats = view.settings.map_or(1, |settings| usize::from(settings.seats));
    let ids: HashSet<_> = everyone().map(|member| member.member).collect();
    assert!(
        ids.len() == everyone().count() && ids.contains(&view.you),
        "everyone has exactly one role: {view:?}"
    );
    assert_eq!(everyone().filter(|member| member.host).count(), usize::from(!view.rated), "{view:?}");
    assert!(view.players.len() == seats || (view.players.len() < seats && view.queue.is_empty()), "{view:?}");
    assert_eq!(view.watching as usize, view.queue.len() + view.spectators.len());
    view.seat_token
}
