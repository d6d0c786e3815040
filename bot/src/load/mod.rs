//! Real matches over real sockets, cheap enough to drive thousands of players from one core.

mod client;
mod group;
mod pings;
mod summary;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use stackfeud_shared::protocol::RoomCode;
use tokio::sync::{mpsc, watch};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep};

use crate::{Address, LinkError};
use group::Group;
pub use pings::Pings;
pub use summary::{Rates, Summary};
use summary::{Role, Tally};

/// Rooms open at this many connections a second, which also spreads their ticks and matches apart.
const ARRIVALS_PER_SECOND: f64 = 250.0;

/// Each player makes 15 actions and 2 locks a second, exchanges garbage, and plays again after each match.
#[derive(Clone, Debug)]
pub struct Load {
    pub address: Address,
    pub password: Option<String>,
    pub players: usize,
    /// Players in each room.
    pub seats: u8,
    /// Put all players in this room, in place of rooms of their own.
    pub room: Option<RoomCode>,
    /// They watch the first room.
    pub spectators: usize,
    /// They say hello, and enter no room.
    pub visitors: usize,
    /// Each room breaks up after about this long, and new players open another.
    pub stay: Option<Duration>,
    /// From the last arrival until measuring starts.
    pub warm_up: Duration,
    pub duration: Duration,
}

/// What all the connections of a run share.
struct Run {
    load: Load,
    connected: AtomicUsize,
    /// For each connection that is open, and summed for those that have closed.
    tallies: Mutex<summary::Tallies>,
    stopping: watch::Sender<bool>,
}

impl Load {
    /// Calls `measuring` as the warm-up ends, and `measured` with the result while all are still connected.
    ///
    /// Fails if anyone cannot get in. Failures after that are counted in the summary.
    pub async fn run(
        self,
        measuring: impl FnOnce(),
        measured: impl FnOnce(&Summary),
    ) -> Result<Summary, LinkError> {
        self.run_timing_pings(measuring, |summary, _| measured(summary)).await
    }

    /// As [`run`](Self::run), and `measured` also gets the round trips of the players' pings.
    pub async fn run_timing_pings(
        self,
        measuring: impl FnOnce(),
        measured: impl FnOnce(&Summary, Option<Pings>),
    ) -> Result<Summary, LinkError> {
        let everyone = self.players + self.spectators + self.visitors;
        let run = Arc::new(Run {
            load: self,
            connected: AtomicUsize::new(0),
            tallies: Mutex::default(),
            stopping: watch::Sender::new(false),
        });
        let mut groups = JoinSet::new();
        let (failed, mut failures) = mpsc::channel(1);
        let bar = ProgressBar::new(everyone as u64).with_message("connecting").with_style(
            ProgressStyle::with_template("{msg:10} {wide_bar} {pos}/{len}")
                .unwrap_or(ProgressStyle::default_bar()),
        );
        let arrive = async {
            let began = Instant::now();
            let mut opened = 0;
            for group in Group::plan(&run.load) {
                tokio::time::sleep_until(
                    began + Duration::from_secs_f64(opened as f64 / ARRIVALS_PER_SECOND),
                )
                .await;
                opened += group.size();
                groups.spawn(group.live(run.clone(), failed.clone()));
                bar.set_position(run.connected.load(Ordering::Relaxed) as u64);
            }
            while run.connected.load(Ordering::Relaxed) < everyone {
                bar.set_position(run.connected.load(Ordering::Relaxed) as u64);
                sleep(Duration::from_millis(20)).await;
            }
        };
        let outcome = tokio::select! {
            () = arrive => Ok(run.measure(&bar, measuring).await),
            Some(error) = failures.recv() => Err(error),
        };
        bar.finish_and_clear();
        let outcome = outcome.inspect(|summary| {
            let pings = run.tallies().pings.summary();
            measured(summary, pings);
        });
        run.stopping.send_replace(true);
        groups.join_all().await;
        outcome
    }
}

impl Run {
    async fn measure(&self, bar: &ProgressBar, measuring: impl FnOnce()) -> Summary {
        wait(bar, "warming up", self.load.warm_up).await;
        self.tallies().restart();
        let began = Instant::now();
        measuring();
        wait(bar, "measuring", self.load.duration).await;
        self.tallies().summary(&self.load, began.elapsed())
    }

    fn tallies(&self) -> MutexGuard<'_, summary::Tallies> {
        self.tallies.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn enrol(&self, role: Role) -> usize {
        self.connected.fetch_add(1, Ordering::Relaxed);
        self.tallies().open(role)
    }

    fn count(&self, connection: usize, more: Tally) {
        self.tallies().add(connection, more);
    }

    async fn stopped(&self) {
        let _ = self.stopping.subscribe().wait_for(|&stopping| stopping).await;
    }
}

async fn wait(bar: &ProgressBar, stage: &'static str, span: Duration) {
    bar.set_message(stage);
    bar.set_length(span.as_secs());
    let began = Instant::now();
    while let Some(left) = span.checked_sub(began.elapsed()) {
        bar.set_position(began.elapsed().as_secs());
        sleep(left.min(Duration::from_millis(250))).await;
    }
}
