//! A bot in a room, without I/O: it takes the server's messages and advice, and gives messages and questions.

use stackfeud_client::{Phase, Session};
use stackfeud_shared::protocol::{ClientMessage, RoomState, RoomView, ServerMessage};
use stackfeud_shared::{Board, Key};

use crate::moves::Placement;
use crate::steering::{Manner, Question, Steering, Step, TICK_MS};

/// The longest that the session goes without being advanced, in a round and outside one.
const ROUND_NAP_MS: f64 = 100.0;
const LOBBY_NAP_MS: f64 = 500.0;
/// How long to wait for a `ready` to show in the room before saying it again.
const READY_AGAIN_MS: f64 = 2000.0;

/// The caller says `hello` (with `predict` and `engine`) and joins a room. The player readies itself and plays every round.
///
/// Times are milliseconds on any steady clock.
pub struct Player {
    session: Session,
    steering: Steering,
    question: Option<Box<Question>>,
    /// The room is waiting for this player's `ready`.
    awaited: bool,
    willing: bool,
    said_ready_at: f64,
    say_ready: bool,
    presses: u64,
    wake_at: f64,
    /// A lock goes to the server as soon as its tick has closed, which is by this time.
    lock_closes_at: Option<f64>,
}

impl Player {
    /// `seed` decides its mistakes and the unevenness of its pace.
    pub fn new(manner: Manner, seed: u64) -> Player {
        Player {
            session: Session::new(),
            steering: Steering::new(manner, seed),
            question: None,
            awaited: false,
            willing: true,
            said_ready_at: f64::NEG_INFINITY,
            say_ready: false,
            presses: 0,
            wake_at: 0.0,
            lock_closes_at: None,
        }
    }

    /// Takes a message from the server. Returns it, unless it is a diff or of a kind that this release lacks.
    pub fn receive(&mut self, text: &str, now: f64) -> Result<Option<ServerMessage>, serde_json::Error> {
        self.session.receive(text, now)?;
        let message =
            if text.starts_with(r#"{"type":"diff","#) { None } else { serde_json::from_str(text).ok() };
        match &message {
            Some(ServerMessage::Room(room)) => self.see_room(room),
            Some(ServerMessage::Start(_)) => self.steering.rest(),
            Some(ServerMessage::Left { .. }) => self.awaited = false,
            _ => {}
        }
        self.advance(now);
        Ok(message)
    }

    /// Answers the question of that number with placements, best first.
    pub fn advise(&mut self, question: u64, advice: Vec<Placement>, now: f64) {
        self.steering.advise(question, advice);
        self.advance(now);
    }

    /// Presses whatever is due. Call it by [`wake_at`](Self::wake_at).
    pub fn advance(&mut self, now: f64) {
        self.session.advance(now);
        self.lock_closes_at.take_if(|&mut at| at <= now);
        if self.awaited && self.willing && now >= self.said_ready_at + READY_AGAIN_MS {
            (self.say_ready, self.said_ready_at) = (true, now);
        }
        let phase = self.session.phase();
        self.wake_at =
            now + if matches!(phase, Phase::Idle | Phase::Over) { LOBBY_NAP_MS } else { ROUND_NAP_MS };
        if phase != Phase::Playing {
            return self.steering.rest();
        }
        // A board that has run out of pieces takes no keys until more are dealt.
        while let Some((rules, board)) = self.session.rules().zip(self.session.board())
            && !board.queue().is_empty()
        {
            match self.steering.poll(rules, board, now) {
                Some(Step::Ask(question)) => self.question = Some(question),
                Some(Step::Press(key)) => self.press(key, now),
                None => {
                    self.wake_at = self.wake_at.min(self.steering.wake_at().unwrap_or(f64::INFINITY));
                    break;
                }
            }
        }
    }

    pub fn wake_at(&self) -> f64 {
        [self.lock_closes_at, self.session.next_batch_at()].into_iter().flatten().fold(self.wake_at, f64::min)
    }

    /// Where should the piece go? The player waits for [`advise`](Self::advise), though gravity does not.
    pub fn poll_question(&mut self) -> Option<Question> {
        self.question.take().map(|question| *question)
    }

    /// The next message for the server. Drain them after every call.
    pub fn poll_outgoing(&mut self) -> Option<String> {
        self.session
            .poll_outgoing()
            .or_else(|| std::mem::take(&mut self.say_ready).then(|| ClientMessage::Ready.encode()))
    }

    /// Its own board, while it is in a round and has not been knocked out.
    pub fn live_board(&self) -> Option<&Board> {
        self.session
            .board()
            .filter(|board| self.session.phase() == Phase::Playing && board.ending().is_none())
    }

    /// How often the server has overruled it.
    pub fn corrections(&self) -> u32 {
        self.session.corrections()
    }

    /// Keys pressed, in all its games.
    pub(crate) fn presses(&self) -> u64 {
        self.presses
    }

    /// While it is unwilling it does not say `ready`.
    pub(crate) fn set_willing(&mut self, willing: bool) {
        self.willing = willing;
    }

    fn press(&mut self, key: Key, now: f64) {
        let pieces = |session: &Session| session.board().map(|board| board.stats().pieces);
        let before = pieces(&self.session);
        self.session.tap(key, now);
        self.presses += 1;
        if pieces(&self.session) != before {
            self.lock_closes_at = Some(now + TICK_MS);
        }
    }

    fn see_room(&mut self, room: &RoomView) {
        let own = room.players.iter().find(|player| player.member == room.you);
        self.awaited = room.state == RoomState::Lobby && own.is_some_and(|own| !own.ready);
        if !self.awaited {
            self.said_ready_at = f64::NEG_INFINITY;
        }
    }
}
