//! Runs any script at all against a room, and checks what must always hold. For property tests and the fuzzer.
//!
//! The first line picks the kind of room. Each other is an operation, a digit for the peer, and the rest:
//! `j` joins, `p` joins as a predicting client, `w` joins to watch, `d` drops, `t` lets that many tenths of a
//! second pass, `s` has the store answer, and anything else sends the rest. In a message, `$E` is the peer's
//! epoch and `$T` the last tick that it heard of.

use std::collections::HashSet;
use std::time::Duration;

use stackfeud_shared::Mode;
use stackfeud_shared::protocol::{
    ClientMessage, GameResult, Identity, RoomSettings, RoomView, ServerMessage,
};

use super::{Arrival, ConnectionId, Output, Purpose, Room};
use crate::play::Limits;

#[derive(Clone, Default)]
struct Peer {
    seat_token: Option<String>,
    epoch: u32,
    tick: u32,
}

struct Exercise {
    room: Room,
    now: Duration,
    /// Ten for the script, and two who come afterwards.
    peers: [Peer; 12],
    unsaved: Vec<GameResult>,
}

/// Panics if the room does, or breaks a rule.
pub fn exercise_room(script: &str) {
    let mut lines = script.lines();
    let purpose = match lines.next().unwrap_or_default() {
        "rated" => Purpose::Rated(["0".into(), "1".into()]),
        name => match name.parse() {
            Ok(Mode::Versus) | Err(_) => Purpose::Versus(RoomSettings::default()),
            Ok(solo) => Purpose::Solo(solo),
        },
    };
    let limits = Limits { max_game_minutes: 1, ..Limits::default() };
    let room = Room::new("ABCDFGHJ".parse().unwrap(), purpose, limits, [1; 32], Duration::ZERO);
    let mut exercise = Exercise { room, now: Duration::ZERO, peers: Default::default(), unsaved: Vec::new() };
    for line in lines {
        if let Some((&[operation, digit], rest)) =
            line.split_at_checked(2).map(|(head, rest)| (head.as_bytes(), rest))
        {
            exercise.perform(operation, usize::from(digit.wrapping_sub(b'0') % 10), rest);
        }
    }
    exercise.check_that_a_match_can_start();
}

impl Exercise {
    fn perform(&mut self, operation: u8, who: usize, rest: &str) {
        let (id, peer) = (ConnectionId(who as u64), &self.peers[who]);
        match operation {
            b'j' | b'p' | b'w' => {
                let identity =
                    Identity { id: Some(who.to_string()), name: who.to_string(), ..Identity::default() };
                let (predicts, watch) = (operation == b'p', operation == b'w');
                let _ = self.room.join(
                    Arrival { id, identity, predicts, seat_token: peer.seat_token.clone(), watch },
                    self.now,
                );
            }
            b'd' => self.room.disconnect(id, self.now),
            b't' => self.pass(Duration::from_millis(100) * rest.parse::<u8>().map_or(1, u32::from)),
            b's' => self
                .unsaved
                .drain(..)
                .for_each(|result| self.room.stored(result, who.is_multiple_of(2).then_some(&[]))),
            _ => {
                let text = rest.replace("$E", &peer.epoch.to_string()).replace("$T", &peer.tick.to_string());
                let _ =
                    ClientMessage::decode(&text).and_then(|message| self.room.handle(id, message, self.now));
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
                Output::Send(id, text) => {
                    let peer = &mut self.peers[id.0 as usize];
                    match serde_json::from_str(&text).expect("every message can be read") {
                        ServerMessage::Room(view) => peer.seat_token = Some(check_roles(view)),
                        ServerMessage::Snapshot(snapshot) => peer.epoch = snapshot.epoch,
                        ServerMessage::Diff(diff) => peer.tick = diff.tick,
                        _ => {}
                    }
                }
                Output::Save(finished) => {
                    finished.replay.verify().expect("every game replays to its result");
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
        if self.room.is_closed() || !matches!(self.room.purpose, Purpose::Versus(_)) {
            return;
        }
        self.room.stop(self.now);
        [10, 11].into_iter().for_each(|who| self.perform(b'j', who, ""));
        for _ in 0..20 {
            self.perform(b's', 0, "");
            for who in [10, 11] {
                self.perform(b'm', who, r#"{"type":"sit"}"#);
                self.perform(b'm', who, r#"{"type":"ready"}"#);
            }
            if self.room.contest.is_some() {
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
