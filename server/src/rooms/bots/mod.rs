//! The server's own players. Each is a connection without a socket: it gets the texts that a browser would, and
//! sends what a browser would. All of them share one thread, apart from the rooms', and one CPU budget.

mod budget;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use metrics::{Gauge, gauge};
use stackfeud_bot::{Level, Player};
use stackfeud_room::{Arrival, Command};
use stackfeud_shared::protocol::{ErrorCode, Identity, Refusal};
use tokio::runtime::{Builder, Handle};
use tokio::sync::oneshot;
use tokio::time::{Instant, timeout_at};

use self::budget::Budget;
use super::handle::{RoomHandle, new_connection_id};
use super::outbox::Delivery;
use crate::limits::{Exceeded, Limits, Network, Quota};
use crate::lock::lock;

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

    /// Starts a bot that takes the seat which `seat_token` reserves. It counts against the room's `maker`.
    pub(super) fn seat(
        &self,
        room: RoomHandle,
        maker: Option<Network>,
        level: u8,
        seat_token: String,
    ) -> Result<(), Refusal> {
        let level =
            Level::try_from(level).map_err(|error| ErrorCode::BadSettings.because(error.to_string()))?;
        let share = self.quota.take(maker).map_err(|exceeded| {
            ErrorCode::ServerFull.because(match exceeded {
                Exceeded::InAll => "This server has as many bots as it allows.",
                Exceeded::ByAddress => {
                    "The rooms made from one address have as many bots as this server allows."
                }
            })
        })?;
        let runtime = self.runtime().map_err(|error| {
            tracing::error!(%error, "cannot start the bots' thread");
            ErrorCode::Internal.because("This server cannot start a bot just now.")
        })?;
        let mut arrival = Arrival::new(new_connection_id(), Identity::default());
        (arrival.predicts, arrival.seat_token) = (true, Some(seat_token));
        let bot = Bot {
            level,
            player: Player::new(level.manner(), rand::random()),
            budget: Arc::clone(&self.budget),
            effort: self.effort.clone(),
            epoch: self.epoch,
        };
        runtime.spawn(async move {
            let id = arrival.id;
            bot.play(&room, arrival).await;
            room.disconnect(id).await;
            drop(share);
        });
        Ok(())
    }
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
        let mut deliveries = room.join(arrival).await.ok()?;
        loop {
            let wake = self.epoch + Duration::from_secs_f64(self.player.wake_at() / 1000.0);
            match timeout_at(wake, deliveries.recv()).await {
                Ok(Some(Delivery::Text(text))) => self.turn(Some(&text))?,
                Ok(Some(Delivery::Dismissed(_)) | None) => return None,
                Err(_) => self.turn(None)?,
            }
            while let Some(text) = self.player.poll_outgoing() {
                room.command(id, Command::decode(&text).ok()?).await;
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
