//! Each node's watch over all tournaments: it starts those whose time has come, runs those that nobody runs, passes
//! their calls on, and announces their results.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Notify, Semaphore};
use tokio::task::{AbortHandle, JoinSet};
use tokio::time::{Instant, sleep, timeout};

use super::calls::Calls;
use super::runner::{self, RunnerServices};
use crate::people::People;
use crate::rooms::Rooms;
use crate::store::{AwakeTournament, NODE_TIMEOUT, Node, Store, StoreError, TournamentId, now_ms};
use crate::webhook::{News, Webhook};

/// For what other nodes have changed. This node's own changes are seen at once.
const LOOK_EVERY: Duration = Duration::from_millis(400);
const LEAST_BETWEEN_LOOKS: Duration = Duration::from_millis(20);
/// Renewing weekly tournaments, and announcing results.
const CHORES_EVERY: Duration = Duration::from_secs(5);
/// Matches between two built-in bots on this node. They cost whoever entered them nothing, so the rest wait.
const BOT_MATCHES: usize = 16;

pub(crate) struct Tournaments {
    services: Arc<RunnerServices>,
    calls: Arc<Calls>,
    webhook: Webhook,
}

struct Supervisor {
    services: Arc<RunnerServices>,
    calls: Arc<Calls>,
    webhook: Webhook,
    /// The version and the live version of each running tournament, as last seen.
    seen: HashMap<TournamentId, (i64, i64)>,
    tasks: JoinSet<()>,
    runners: HashMap<TournamentId, (AbortHandle, Arc<Notify>)>,
    /// After an outage every heartbeat is old, so silence says nothing until then.
    trusts_heartbeats_from: Instant,
    next_chores: Instant,
}

impl Tournaments {
    /// `node` is this process, also on a server that is alone.
    pub(crate) fn new(
        store: Store,
        rooms: Arc<Rooms>,
        people: Arc<People>,
        calls: Arc<Calls>,
        webhook: Webhook,
        node: &Node,
    ) -> Self {
        let services = RunnerServices {
            store,
            rooms,
            people,
            instance: node.instance().to_owned(),
            bot_matches: Arc::new(Semaphore::new(BOT_MATCHES)),
            changed: Notify::new(),
        };
        Tournaments { services: Arc::new(services), calls, webhook }
    }

    /// Says that a tournament has just been changed, which spares its players the wait for the next look.
    pub(crate) fn note_change(&self) {
        self.services.changed.notify_one();
    }

    /// Until the future is dropped, which stops this node's runners too.
    pub(crate) async fn supervise(self: Arc<Self>) {
        let mut supervisor = Supervisor {
            services: Arc::clone(&self.services),
            calls: Arc::clone(&self.calls),
            webhook: self.webhook.clone(),
            seen: HashMap::new(),
            tasks: JoinSet::new(),
            runners: HashMap::new(),
            trusts_heartbeats_from: Instant::now(),
            next_chores: Instant::now(),
        };
        loop {
            if let Err(error) = supervisor.look().await {
                tracing::debug!(%error, "tournaments wait for the database");
                supervisor.trusts_heartbeats_from = Instant::now() + NODE_TIMEOUT;
            }
            sleep(LEAST_BETWEEN_LOOKS).await;
            let _ = timeout(LOOK_EVERY, self.services.changed.notified()).await;
        }
    }
}

impl Supervisor {
    async fn look(&mut self) -> Result<(), StoreError> {
        while let Some(ended) = self.tasks.try_join_next() {
            if let Err(error) = ended {
                tracing::error!(%error, "the runner of a tournament has failed; it starts again");
            }
        }
        self.runners.retain(|_, (task, _)| !task.is_finished());
        let awake = self.services.store.awake_tournaments(now_ms()).await?;
        for (id, _) in self.seen.extract_if(|id, _| awake.iter().all(|tournament| tournament.id != *id)) {
            self.calls.update(&id, "", &[]);
            self.runners.get(&id).inspect(|(_, wake)| wake.notify_one());
        }
        let is_stopping = self.services.rooms.grace_left().is_some();
        for tournament in &awake {
            if !is_stopping && !tournament.started {
                self.start(&tournament.id).await;
            } else if !is_stopping && self.is_unattended(tournament) {
                self.take_over(tournament).await?;
            } else {
                self.pass_on_changes(tournament).await?;
            }
        }
        if self.next_chores <= Instant::now() {
            self.next_chores = Instant::now() + CHORES_EVERY;
            self.services.store.renew_weeklies(now_ms()).await?;
            self.announce_results().await?;
        }
        Ok(())
    }

    async fn announce_results(&self) -> Result<(), StoreError> {
        let store = &self.services.store;
        for id in store.take_unannounced_tournaments().await? {
            if store.is_listed(&id).await?
                && let Some(news) =
                    store.tournament(&id).await?.and_then(|stored| News::result_of(&id, &stored))
            {
                self.webhook.post(&news);
            }
        }
        Ok(())
    }

    /// One that fails is tried again at the next look, and holds up no other.
    async fn start(&self, id: &TournamentId) {
        let started = self.services.store.change_tournament(id, |draft| {
            draft.pass_time();
            Ok(())
        });
        if let Err(error) = started.await {
            tracing::debug!(tournament = %id, %error, "a tournament could not start");
        }
    }

    fn is_unattended(&self, tournament: &AwakeTournament) -> bool {
        let is_free = tournament.runner.as_ref().is_none_or(|runner| *runner == self.services.instance);
        let is_dead = !tournament.runner_is_alive && self.trusts_heartbeats_from <= Instant::now();
        !self.runners.contains_key(&tournament.id) && (is_free || is_dead)
    }

    async fn take_over(&mut self, tournament: &AwakeTournament) -> Result<(), StoreError> {
        let (id, RunnerServices { store, instance, .. }) = (&tournament.id, &*self.services);
        if store.hand_over_tournament(id, tournament.runner.as_deref(), Some(instance)).await? {
            tracing::info!(tournament = %id, "running a tournament");
            let wake = Arc::new(Notify::new());
            let task =
                self.tasks.spawn(runner::run(Arc::clone(&self.services), id.clone(), Arc::clone(&wake)));
            self.runners.insert(id.clone(), (task, wake));
        }
        Ok(())
    }

    async fn pass_on_changes(&mut self, tournament: &AwakeTournament) -> Result<(), StoreError> {
        let AwakeTournament { id, name, version, live_version, .. } = tournament;
        let (old_version, old_live_version) = self.seen.get(id).copied().unwrap_or_default();
        if old_version != *version {
            self.runners.get(id).inspect(|(_, wake)| wake.notify_one());
        }
        if old_live_version != *live_version {
            self.calls.update(id, name, &self.services.store.live_matches(id).await?);
        }
        self.seen.insert(id.clone(), (*version, *live_version));
        Ok(())
    }
}
