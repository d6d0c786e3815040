//! The game side of one connection: messages and key events in, messages and frames out.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use stackfeud_shared::protocol::{BoardView, Input, Snapshot};
use stackfeud_shared::{Action, Board, Key, Rules, Seat, Tick};

use crate::controls::Controls;
use crate::effects::Effects;
use crate::round::RoundView;
use crate::{Frame, Handling, Phase, Pressure};

const PING_EVERY_MS: f64 = 2000.0;
/// In play the log shows that we are there, and a ping only keeps its figure fresh.
const PING_IN_PLAY_MS: f64 = 5000.0;
/// A running round sends something twice a second, so a silence of this length is a stall.
const STALL_MS: f64 = 900.0;

/// The caller says `hello` (with `predict` and `engine`) and handles the lobby. Everything from `start` to `round_over`
/// happens here.
#[derive(Default)]
pub struct Session {
    controls: Controls,
    room_code: String,
    round: Option<RoundView>,
    effects: Effects,
    outgoing: VecDeque<String>,
    /// Absent until `welcome`.
    next_ping: Option<f64>,
    ping_ms: Option<u32>,
    heard_at: f64,
    corrections: u32,
    pieces_taken_back: u32,
    /// The next snapshot follows a `start` or a `resumed`, and corrects nothing.
    expects_snapshot: bool,
}

/// The type of any message, and the fields of the small ones. Parsing by type keeps the code for the lobby's
/// messages out of the browser's module.
#[derive(Deserialize)]
struct Envelope<'a> {
    r#type: &'a str,
    at: Option<u32>,
    seat: Option<Seat>,
    code: Option<&'a str>,
    /// Beside a diff.
    #[serde(default)]
    quick: bool,
    #[serde(default)]
    chains: Vec<(Seat, u16)>,
    /// Beside `start`.
    #[serde(default)]
    pausable: bool,
}

/// The three of the client's messages that a session sends, apart from the others for the same reason.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Outgoing {
    Ping { at: u32 },
    Pause { tick: Tick },
    Input(Input),
}

impl Outgoing {
    fn encode(&self) -> String {
        // None has a map, the one thing that could fail.
        serde_json::to_string(self).unwrap_or_default()
    }
}

impl Session {
    pub fn new() -> Session {
        Session::default()
    }

    pub fn set_handling(&mut self, handling: Handling) {
        self.controls.handling = handling;
    }

    /// Takes any message from the server, and ignores those that are not about the game.
    pub fn receive(&mut self, text: &str, now: f64) -> Result<(), serde_json::Error> {
        self.run(now);
        self.heard_at = now;
        let envelope: Envelope = serde_json::from_str(text)?;
        match (envelope.r#type, &mut self.round) {
            ("welcome", _) => self.next_ping = Some(now),
            ("pong", _) => self.ping_ms = envelope.at.map(|sent| stamp(now).wrapping_sub(sent)),
            ("left", _) => self.round = None,
            ("room", _) if envelope.code != Some(&self.room_code) => {
                self.room_code = envelope.code.unwrap_or_default().to_owned();
                self.round = None;
            }
            ("start", earlier) => {
                let mut round = RoundView::new(serde_json::from_str(text)?, envelope.pausable, now);
                earlier.as_ref().inspect(|earlier| round.follow(earlier));
                self.round = Some(round);
                self.expects_snapshot = true;
            }
            ("snapshot", Some(round)) => {
                let snapshot: Snapshot = serde_json::from_str(text)?;
                self.pieces_taken_back += round.placed().saturating_sub(snapshot.board.stats().pieces);
                round.restore(snapshot, now);
                self.corrections += u32::from(!std::mem::take(&mut self.expects_snapshot));
            }
            ("diff", Some(round)) => {
                round.apply(serde_json::from_str(text)?, envelope.quick, &envelope.chains, now)
            }
            ("garbage", Some(RoundView { pilot: Some(pilot), .. })) => pilot.see(serde_json::from_str(text)?),
            // The team-mate who gave it is told too.
            ("relief", Some(RoundView { pilot: Some(pilot), seat, .. })) if envelope.seat == *seat => {
                pilot.see_relief(serde_json::from_str(text)?);
            }
            ("target", Some(round)) => round.target = envelope.seat,
            ("out", Some(round)) => round.knock_out(serde_json::from_str(text)?),
            ("paused", Some(round)) => round.paused = true,
            ("resumed", Some(round)) => {
                round.resume(serde_json::from_str(text)?, now);
                self.expects_snapshot = true;
            }
            ("error", Some(round)) if envelope.code == Some("pause_refused") => round.paused = false,
            ("round_over" | "result", Some(round)) => round.over = true,
            _ => {}
        }
        self.advance(now);
        Ok(())
    }

    /// `at` is the event's own timestamp.
    pub fn press(&mut self, key: Key, at: f64) {
        self.run(at);
        self.controls.press(self.round.as_mut().and_then(RoundView::steerable), key, at);
    }

    pub fn release(&mut self, key: Key, at: f64) {
        self.run(at);
        self.controls.release(self.round.as_mut().and_then(RoundView::steerable), key);
    }

    /// For when the window loses focus, and releases would go unheard.
    pub fn release_all(&mut self, at: f64) {
        self.run(at);
        self.controls.release_all();
    }

    /// One press of `key` with no handling at all, for programs.
    pub fn tap(&mut self, key: Key, at: f64) {
        self.run(at);
        if let Some(pilot) = self.round.as_mut().and_then(RoundView::steerable) {
            pilot.press(Action::Press(key));
        }
    }

    /// Brings everything up to `now`. Call it for each frame, or else by [`next_batch_at`](Self::next_batch_at).
    pub fn advance(&mut self, now: f64) {
        self.run(now);
        if let Some(round) = &mut self.round {
            round.collect_effects(&mut self.effects, now);
        }
        let waiting = self.outgoing.len();
        self.send_log();
        // In play a ping leaves with a batch, so that the server reads both at once.
        let in_play = self.next_batch_at().is_some();
        if self.next_ping.is_some_and(|due| due <= now) && (!in_play || self.outgoing.len() > waiting) {
            self.next_ping = Some(now + if in_play { PING_IN_PLAY_MS } else { PING_EVERY_MS });
            self.outgoing.push_back(Outgoing::Ping { at: stamp(now) }.encode());
        }
    }

    /// When the log next has to go up, while one's own board runs.
    pub fn next_batch_at(&self) -> Option<f64> {
        self.round.as_ref()?.next_batch_at()
    }

    /// Pauses, where the rules allow it. The caller sends `resume` itself.
    pub fn pause(&mut self, now: f64) {
        self.run(now);
        if let Some(tick) = self.round.as_mut().and_then(RoundView::pause) {
            self.send_log();
            self.outgoing.push_back(Outgoing::Pause { tick }.encode());
        }
    }

    /// The next message for the server. Drain them after every call, and drop them while there is no socket.
    pub fn poll_outgoing(&mut self) -> Option<String> {
        self.outgoing.pop_front()
    }

    /// Advances to `now`, and reports what to paint.
    pub fn frame(&mut self, now: f64) -> Frame {
        self.advance(now);
        let idle = Frame { ping_ms: self.ping_ms.max(self.stall_ms(now)), ..Frame::default() };
        let Some(round) = &mut self.round else { return idle };
        Frame {
            phase: round.phase(),
            countdown_ms: round.countdown_ms(now),
            seat: round.seat,
            target: round.target,
            boards: round.take_frames(),
            events: self.effects.take(now),
            ..idle
        }
    }

    /// As of the last [`frame`](Self::frame).
    pub fn pressure(&self) -> Pressure {
        self.round.as_ref().map(RoundView::pressure).unwrap_or_default()
    }

    pub fn phase(&self) -> Phase {
        self.round.as_ref().map_or(Phase::Idle, RoundView::phase)
    }

    pub fn rules(&self) -> Option<&Rules> {
        self.round.as_ref().map(|round| &round.rules)
    }

    pub fn seat(&self) -> Option<Seat> {
        self.round.as_ref()?.seat
    }

    /// One's own board, as predicted.
    pub fn board(&self) -> Option<&Board> {
        Some(self.round.as_ref()?.pilot.as_ref()?.board())
    }

    /// Another board, as it is on show.
    pub fn view(&self, seat: Seat) -> Option<&BoardView> {
        Some(self.round.as_ref()?.mirrors.get(seat.index())?.view())
    }

    /// How often the server has overruled the prediction.
    pub fn corrections(&self) -> u32 {
        self.corrections
    }

    /// How many placed pieces the server's corrections have undone, in all.
    pub fn pieces_taken_back(&self) -> u32 {
        self.pieces_taken_back
    }

    /// While the connection has stalled in a running round: how long it has been silent.
    pub fn stall_ms(&self, now: f64) -> Option<u32> {
        let silence = self.round.as_ref()?.silence_ms(self.heard_at, now);
        (silence >= STALL_MS).then_some(silence as u32)
    }

    fn run(&mut self, until: f64) {
        if let Some(round) = &mut self.round {
            round.advance(&mut self.controls, until);
        }
    }

    fn send_log(&mut self) {
        if let Some(RoundView { pilot: Some(pilot), .. }) = &mut self.round
            && let Some(uplink) = &mut pilot.uplink
        {
            self.outgoing.extend(uplink.take_due().map(|input| Outgoing::Input(input).encode()));
        }
    }
}

/// Whole milliseconds, wrapping.
fn stamp(now: f64) -> u32 {
    now as i64 as u32
}
