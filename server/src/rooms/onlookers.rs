//! Those who watch a game without entering its room. They get its messages in batches, each encoded once for all.

use std::time::Duration;

use axum::extract::ws::Utf8Bytes;
use stackfeud_room::{ConnectionId, Message, Output, Room};
use stackfeud_shared::protocol::{ErrorCode, Refusal, RoomCode};
use tokio::sync::{mpsc, oneshot};

const BATCH_EVERY: Duration = Duration::from_millis(500);
/// Batches that can wait for one onlooker. One more, and their feed ends.
const BACKLOG: usize = 16;
const MAX_ONLOOKERS: usize = 1000;
/// Among those, home pages that play the game without anyone having asked for it.
const MAX_GLANCES: usize = 250;

/// `live` messages. It closes when there is no more to see.
pub(crate) type Feed = mpsc::Receiver<Utf8Bytes>;

pub(super) struct Look {
    pub(super) glance: bool,
    pub(super) reply: oneshot::Sender<Result<Feed, Refusal>>,
}

struct Onlooker {
    feed: mpsc::Sender<Utf8Bytes>,
    glance: bool,
}

pub(super) struct Onlookers {
    pub(super) game_id: RoomCode,
    /// The one connection that stands for them all in the room.
    pub(super) connection: ConnectionId,
    present: Vec<Onlooker>,
    /// They are shown the round as it stands at the next batch, so that an arrival costs the others nothing.
    arriving: Vec<Onlooker>,
    /// Each as `[ms, message]`.
    batch: Vec<String>,
    next_batch: Option<Duration>,
}

impl Onlookers {
    pub(super) fn new(room: &RoomCode, connection: ConnectionId) -> Onlookers {
        Onlookers {
            game_id: RoomCode::random(&room.node().parse().unwrap_or_default(), &mut rand::rng()),
            connection,
            present: Vec::new(),
            arriving: Vec::new(),
            batch: Vec::new(),
            next_batch: None,
        }
    }

    pub(super) fn admit(&mut self, Look { glance, reply }: Look, now: Duration) {
        let all = || self.present.iter().chain(&self.arriving);
        let glances_are_full = glance && all().filter(|onlooker| onlooker.glance).count() >= MAX_GLANCES;
        let answer = if glances_are_full || all().count() >= MAX_ONLOOKERS {
            Err(ErrorCode::RoomFull.because("That game has as many onlookers as it can."))
        } else {
            let (feed, receiver) = mpsc::channel(BACKLOG);
            self.arriving.push(Onlooker { feed, glance });
            self.next_batch.get_or_insert(now);
            Ok(receiver)
        };
        let _ = reply.send(answer);
    }

    /// `text` is the encoded `message`, which the room has sent to their connection.
    pub(super) fn note(&mut self, message: &Message, text: &str, now: Duration) {
        if message.is_for_onlookers() {
            self.batch.push(format!("[{},{text}]", now.as_millis()));
        }
    }

    pub(super) fn next_batch(&self) -> Option<Duration> {
        self.next_batch
    }

    /// Call it while the room has no output waiting.
    pub(super) fn send_if_due(&mut self, room: &mut Room, now: Duration) {
        let goes_on = room.takes_onlookers();
        if self.next_batch.is_none_or(|due| goes_on && now < due) {
            return;
        }
        let text = self.take_batch();
        send(&mut self.present, text);
        if !goes_on {
            self.present.clear();
            self.arriving.clear();
        } else if !self.arriving.is_empty() {
            room.show_to_onlookers(self.connection, now);
            while let Some(Output::Send(_, message)) = room.poll_output() {
                self.note(&message, &message.encode(), now);
            }
            let opening = self.take_batch();
            send(&mut self.arriving, opening);
            self.present.append(&mut self.arriving);
        }
        self.next_batch = (!self.present.is_empty()).then_some(now + BATCH_EVERY);
        if self.present.is_empty() {
            room.hide_from_onlookers(self.connection);
        }
    }

    fn take_batch(&mut self) -> Option<Utf8Bytes> {
        let messages = std::mem::take(&mut self.batch).join(",");
        let game = &self.game_id;
        (!messages.is_empty())
            .then(|| format!(r#"{{"type":"live","game":"{game}","messages":[{messages}]}}"#).into())
    }
}

/// Also forgets those who have gone or fallen behind.
fn send(onlookers: &mut Vec<Onlooker>, text: Option<Utf8Bytes>) {
    onlookers.retain(|Onlooker { feed, .. }| match &text {
        Some(text) => feed.try_send(text.clone()).is_ok(),
        None => !feed.is_closed(),
    });
}

pub(crate) fn not_watchable() -> Refusal {
    ErrorCode::NotWatchable.because("That game is over, or cannot be watched.")
}
