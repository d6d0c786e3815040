//! What the task of every socket uses.

use std::sync::Arc;

use tokio_util::task::TaskTracker;

use crate::access::ServerPassword;
use crate::limits::{Limits, Quota, Rates};
use crate::people::{Online, People, QuickMatch};
use crate::policy::Policy;
use crate::rooms::Rooms;
use crate::store::Store;
use crate::tournaments::Calls;

pub(crate) struct SocketServices {
    pub(crate) limits: Limits,
    pub(crate) rates: Arc<Rates>,
    pub(crate) quota: Arc<Quota>,
    pub(crate) password: ServerPassword,
    /// Names the browser client that this server carries.
    pub(crate) build: String,
    pub(crate) store: Store,
    pub(crate) online: Arc<Online>,
    pub(crate) rooms: Arc<Rooms>,
    pub(crate) quick_match: Arc<QuickMatch>,
    pub(crate) people: Arc<People>,
    pub(crate) calls: Arc<Calls>,
    pub(crate) policy: Arc<Policy>,
    /// Counts the sockets, so that a stopping server can wait for them to close.
    pub(crate) open: TaskTracker,
}
