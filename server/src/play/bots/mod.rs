//! The server's own players. Each is a connection without a socket: it gets the texts that a browser would, and
//! sends what a browser would. All of them share one thread, apart from the rooms', and one CPU budget.

mod budget;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use metrics::{Gauge, gauge};
use stackfeud_bot::{Level, Player};
use stackfeud_shared::protocol::{ErrorCode, Identity, Refusal};
use tokio::runtime::{Builder, Handle};
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, timeout_at};

use self::budget::Budget;
use super::arena::lock;
use super::driver::{Request, RoomHandle, Route};
use super::room::Arrival;
use super::socket::BACKLOG;
use super::{Arena, Limits};
use crate::limits::{Exceeded, Network, Quota};

pub(super) struct Bots {
    quota: Arc<Quota>,
    budget: Arc<Mutex<Budget>>,
    effort: Gauge,
    epoch: Instant,
    /// Started for the first bot. It ends when the sender is dropped.
    thread: Mutex<Option<(Handle, oneshot::Sender<()>)>>,
}

impl Bots {
    pub(super) fn new(limits: &Limits) -> Bots {
        let effort = gauge!("stackfeud_bot_effort");
        effort.set(1);
        Bots {
            quota: Quota::new(limits.max_bots, limits.max_bots_per_address, gauge!("stackfeud_bots")),
            budget: Arc::new(Mutex::new(Budget::new(f64::from(limits.bot_cpu) / 100.0))),
            effort,
            epoch: Instant::now(),
            thread: Mutex::default(),
        }
    }

    fn runtime(&self) -> std::io::Result<Handle> {
        let mut thread = lock(&self.thread);
        if let Some((handle, _)) = &*thread {
            return Ok(handle.clone());
        }
        let (stop, stopped) = oneshot::channel();
        let runtime = Builder::new_current_thread().enable_time().build()?;
        let handle = runtime.handle().clone();
        std::thread::Builder::new().name("bots".into()).spawn(move || {
            // Where cores are short, the rooms go first. Elsewhere this call would slow the whole process.
            #[cfg(target_os = "linux")]
            let _ = rustix::process::nice(10);
            runtime.block_on(stopped)
        })?;
        Ok(thread.insert((handle, stop)).0.clone())
    }
}

/// Starts a bot that takes the seat which `seat_token` reserves. It counts against the room's `maker`.
pub(super) fn seat(
    arena: &Arena,
    room: RoomHandle,
    maker: Option<Network>,
    level: u8,
    seat_token: String,
) -> Result<(), Refusal> {
    let bots = &arena.bots;
    let level = Level::try_from(level).map_err(|error| ErrorCode::BadSettings.because(error.to_string()))?;
    let share = bots.quota.take(maker).map_err(|exceeded| {
        ErrorCode::ServerFull.because(match exceeded {
            Exceeded::InAll => "This server has as many bots as it allows.",
            Exceeded::ByAddress => "The rooms made from one address have as many bots as this server allows.",
        })
    })?;
    let runtime = bots.runtime().map_err(|error| {
        tracing::error!(%error, "cannot start the bots' thread");
        ErrorCode::Internal.because("This server cannot start a bot just now.")
    })?;
    let arrival = Arrival {
        id: arena.new_connection_id(),
        identity: Identity::default(),
        predicts: true,
        seat_token: Some(seat_token),
        watch: false,
    };
    let bot = Bot {
        level,
        player: Player::new(level.manner(), rand::random()),
        budget: Arc::clone(&bots.budget),
        effort: bots.effort.clone(),
        epoch: bots.epoch,
    };
    runtime.spawn(async move {
        let id = arrival.id;
        bot.play(&room, arrival).await;
        room.send(Request::Disconnect(id)).await;
        drop(share);
    });
    Ok(())
}

struct Bot {
    level: Level,
    player: Player,
    budget: Arc<Mutex<Budget>>,
    effort: Gauge,
    epoch: Instant,
}

impl Bot {
    /// Until it is dismissed, or the room closes.
    async fn play(mut self, room: &RoomHandle, arrival: Arrival) -> Option<()> {
        let id = arrival.id;
        let (sender, mut texts) = mpsc::channel(BACKLOG);
        room.join(arrival, Route::Channel(sender)).await.ok()?;
        loop {
            let wake = self.epoch + Duration::from_secs_f64(self.player.wake_at() / 1000.0);
            match timeout_at(wake, texts.recv()).await {
                Ok(text) => self.turn(Some(&text?))?,
                Err(_) => self.turn(None)?,
            }
            while let Some(text) = self.player.poll_outgoing() {
                room.send(Request::Message(id, serde_json::from_str(&text).ok()?)).await;
            }
        }
    }

    /// Reading and steering are charged to the budget too, so the search gets only what they leave.
    fn turn(&mut self, message: Option<&str>) -> Option<()> {
        let began = self.epoch.elapsed();
        let now = began.as_secs_f64() * 1000.0;
        match message {
            Some(text) => _ = self.player.receive(text, now).ok()?,
            None => self.player.advance(now),
        }
        if let Some(question) = self.player.poll_question() {
            let effort = lock(&self.budget).effort(began);
            self.effort.set(effort);
            let advice = self.level.search().scaled(effort).run(&question.rules, &question.position);
            self.player.advise(question.number, advice, now);
        }
        lock(&self.budget).spend(self.epoch.elapsed() - began);
        Some(())
    }
}
