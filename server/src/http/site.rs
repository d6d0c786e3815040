//! The handles that requests are served with. A handler names those that it uses, as `State<Store>` and so on.

use std::sync::Arc;

use axum::extract::FromRef;
use tokio_util::sync::CancellationToken;

use super::assets::Assets;
use crate::{
    access::ServerPassword,
    config::Config,
    limits::Rates,
    moderation::Moderation,
    people::People,
    policy::Policy,
    rooms::Rooms,
    socket::SocketServices,
    store::{Recorder, Store},
    tournaments::{Feeds, Tournaments},
};

/// Declares the struct, and lets a handler take each field by its type.
macro_rules! site {
    ($($field:ident: $handle:ty,)*) => {
        #[derive(Clone)]
        pub(crate) struct Site {
            $(pub(crate) $field: $handle,)*
        }

        $(impl FromRef<Site> for $handle {
            fn from_ref(site: &Site) -> Self {
                site.$field.clone()
            }
        })*
    };
}

site! {
    config: Arc<Config>,
    store: Store,
    recorder: Recorder,
    password: ServerPassword,
    rates: Arc<Rates>,
    assets: Arc<Assets>,
    rooms: Arc<Rooms>,
    people: Arc<People>,
    policy: Arc<Policy>,
    moderation: Arc<Moderation>,
    sockets: Arc<SocketServices>,
    tournaments: Arc<Tournaments>,
    feeds: Arc<Feeds>,
    stopping: CancellationToken,
}
