//! Moderation on a running server: carrying out actions and reports, and following what other processes have done.
//! The actions themselves need only the database, and the command line uses them too.

mod actions;
mod measures;
mod orders;
mod record;
mod roll;

use std::{sync::Arc, time::Duration};

use stackfeud_shared::protocol::ErrorCode;
use tokio::{
    sync::Mutex,
    time::{Instant, timeout},
};

use self::orders::Order;
pub(crate) use self::{
    actions::{Action, become_first_moderator, first_moderator_key, perform},
    measures::Measure,
    record::{ActionError, Actor, Done, Reason},
    roll::Roll,
};
use crate::{
    people::{ConnectionNotice, Online},
    policy::Policy,
    rooms::Rooms,
    store::{NewReport, OrderReader, Store, StoreError},
    timer::every,
};

const FOLLOW_EVERY: Duration = Duration::from_millis(500);
/// Makes up for an order that was never posted, or had lapsed before the database came back.
const RELOAD_EVERY: Duration = Duration::from_secs(30);
/// How long a request waits for the other nodes to act on its order.
const NODES_PATIENCE: Duration = Duration::from_millis(1500);
const LOGGED_AT_ONCE: usize = 200;

pub(crate) struct Moderation {
    store: Store,
    policy: Arc<Policy>,
    rooms: Arc<Rooms>,
    online: Arc<Online>,
    /// This server's name, if it is one node of several.
    node: Option<String>,
    started: Instant,
    following: Mutex<Following>,
}

struct Following {
    orders: OrderReader,
    reload_at: Instant,
}

impl Moderation {
    pub(crate) async fn new(
        store: Store,
        policy: Arc<Policy>,
        rooms: Arc<Rooms>,
        online: Arc<Online>,
        node: Option<String>,
    ) -> Result<Moderation, StoreError> {
        // Earlier orders were for the rooms of an earlier process.
        let mut orders = OrderReader::default();
        orders.unread(&store).await?;
        rooms.recent_chat().log_for(policy.policies().chat_log_days);
        let (started, following) =
            (Instant::now(), Mutex::new(Following { orders, reload_at: Instant::now() }));
        Ok(Moderation { store, policy, rooms, online, node, started, following })
    }

    /// Runs until the future is dropped.
    pub(crate) async fn follow(self: Arc<Self>) {
        let (mut timer, mut shortened_to) = (every(FOLLOW_EVERY), None);
        loop {
            timer.tick().await;
            self.rooms.recent_chat().forget_old();
            // What fails is made up for by the next turn.
            let _ = self.catch_up().await;
            let _ = self.write().await;
            // Also at the start, since a flag may have changed it.
            let days = self.policy.policies().chat_log_days;
            if shortened_to != Some(days) && self.store.shorten_chat_log(days).await.is_ok() {
                shortened_to = Some(days);
            }
        }
    }

    /// For a mute or a locked name that has passed to another player. If this fails, the regular reload finds it.
    pub(crate) async fn reload_everywhere(&self) {
        if Order::Reload.post(&self.store).await.is_ok() {
            let _ = self.catch_up().await;
        }
    }

    /// On this server it holds by the time this returns, and on others within a second.
    pub(crate) async fn act(
        self: Arc<Self>,
        actor: Actor,
        action: Action,
        reason: Reason,
    ) -> Result<Done, ActionError> {
        // A task of its own, so that a caller who hangs up cannot part an action from its entry in the log.
        let task = tokio::spawn(async move {
            self.policy.write_addresses().await?;
            let done = perform(&self.store, &actor, action, &reason).await?;
            let _ = self.catch_up().await;
            Ok(done)
        });
        task.await.expect("an action does not panic")
    }

    /// Files a player's report, to which every node attaches what that player has lately said there.
    pub(crate) async fn report(&self, report: NewReport) -> Result<String, StoreError> {
        let id = self.store.file_report(&report).await?.unwrap_or_default();
        Order::AttachChat { report: id.clone(), player: report.player, line: report.line }
            .post(&self.store)
            .await?;
        self.catch_up().await?;
        self.await_other_nodes(|| self.store.has_lines(&id)).await;
        Ok(id)
    }

    /// Stores the addresses and the lines of the chat log that wait in memory.
    pub(crate) async fn write(&self) -> Result<(), StoreError> {
        self.policy.write_addresses().await?;
        let chat = self.rooms.recent_chat();
        loop {
            let lines = chat.unlogged(LOGGED_AT_ONCE);
            let Some((last, _)) = lines.last() else { return Ok(()) };
            self.store.log_chat(&lines).await?;
            chat.logged_up_to(last);
            if lines.len() < LOGGED_AT_ONCE {
                return Ok(());
            }
        }
    }

    async fn catch_up(&self) -> Result<(), StoreError> {
        let following = &mut *self.following.lock().await;
        let unread = following.orders.unread(&self.store).await?;
        for order in unread.iter().filter_map(|body| serde_json::from_str(body).ok()) {
            match order {
                Order::Reload => following.reload_at = Instant::now(),
                Order::CloseRoom(code) => {
                    self.rooms
                        .close(&code, ErrorCode::RoomClosed.because("A moderator has closed this room."))
                        .await;
                }
                Order::DeleteLine(code, line) => self.rooms.delete_line(&code, line).await,
                Order::ShowName(player, name) => self.rooms.impose_name(&player, &name).await,
                Order::AttachChat { report, player, line } => {
                    let lines = self.rooms.recent_chat().evidence(&player, line);
                    if !lines.is_empty()
                        && let Err(error) = self.store.attach_lines(&report, &lines).await
                    {
                        tracing::warn!(%error, report, "could not attach the chat to a report");
                    }
                }
                // The node that asked reports one that does not answer.
                Order::CallRoll => drop(self.publish_roll().await),
            }
        }
        if following.reload_at <= Instant::now() {
            if self.policy.reload().await? {
                self.online.notify_all(&ConnectionNotice::Bulletin);
                self.rooms.recent_chat().log_for(self.policy.policies().chat_log_days);
            }
            following.reload_at = Instant::now() + RELOAD_EVERY;
        }
        Ok(())
    }

    /// Waits a little for the sign that they have acted on an order. A server that is alone does not wait.
    async fn await_other_nodes<Asked>(&self, have_acted: impl Fn() -> Asked)
    where
        Asked: Future<Output = Result<bool, StoreError>>,
    {
        let mut timer = every(FOLLOW_EVERY / 5);
        let wait = async move {
            while self.node.is_some() {
                timer.tick().await;
                if have_acted().await.unwrap_or(true) {
                    break;
                }
            }
        };
        let _ = timeout(NODES_PATIENCE, wait).await;
    }
}
