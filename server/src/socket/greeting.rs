//! From a new socket to a known player: waiting for `hello`, and checking its protocol and the server's password.

use std::net::IpAddr;
use std::time::Duration;

use stackfeud_shared::protocol::{self, ErrorCode, Hello};
use tokio::time::{Instant, timeout_at};

use super::identity::{identify, identify_by_proxy};
use super::request::{Preferences, Request};
use super::services::SocketServices;
use super::wire::{Hangup, Wire};
use crate::access::PasswordRefusal;
use crate::limits::Network;
use crate::proxy_accounts::ProxyUser;
use crate::refusals::Refused;
use crate::store::{Player, SessionId};

pub(super) struct Greeted {
    pub(super) player: Player,
    pub(super) token: String,
    /// The engine of a client that predicts.
    pub(super) engine: Option<u32>,
    pub(super) session: SessionId,
    /// This hello made the player.
    pub(super) is_new: bool,
    pub(super) preferences: Preferences,
}

/// Waits for a `hello` that is accepted. One that a client can mend, such as by another name, may be tried again.
pub(super) async fn greet(
    services: &SocketServices,
    wire: &mut Wire,
    address: IpAddr,
    proxy_user: Option<&ProxyUser>,
) -> Result<Greeted, Hangup> {
    let seconds = services.limits.hello_timeout;
    let deadline = Instant::now() + Duration::from_secs(seconds.into());
    loop {
        let Ok(request) = timeout_at(deadline, wire.next()).await else {
            return Err(ErrorCode::HelloTimeout
                .because(format!("No hello was accepted within {seconds} s."))
                .into());
        };
        let refused = match request? {
            Ok(Request::Hello(hello, preferences)) => {
                match admit(services, *hello, preferences, address, proxy_user).await {
                    Ok(greeted) => return Ok(greeted),
                    Err(refused)
                        if matches!(
                            refused.refusal.code,
                            ErrorCode::BadName | ErrorCode::NameTaken | ErrorCode::ListedWord
                        ) =>
                    {
                        refused
                    }
                    Err(refused) => return Err(refused.into()),
                }
            }
            Ok(_) => ErrorCode::HelloFirst.because("The first message must be hello.").into(),
            Err(unreadable) => unreadable.into(),
        };
        wire.refuse(refused).await?;
    }
}

async fn admit(
    services: &SocketServices,
    hello: Hello,
    preferences: Preferences,
    address: IpAddr,
    proxy_user: Option<&ProxyUser>,
) -> Result<Greeted, Refused> {
    if hello.protocol != protocol::VERSION {
        let why = format!("This server speaks protocol {}, not {}.", protocol::VERSION, hello.protocol);
        return Err(ErrorCode::UnsupportedProtocol.because(why).into());
    }
    services.password.check(address, hello.password.as_deref()).map_err(|refusal| match refusal {
        PasswordRefusal::Wrong => {
            ErrorCode::BadPassword.because("This server needs its password, as `password` in hello.").into()
        }
        PasswordRefusal::RateLimited(limit) => Refused::from(limit),
    })?;
    let (engine, given) = (hello.predict.then_some(preferences.engine.unwrap_or(1)), hello.token.clone());
    let network = Network::of(address);
    // A further player at the device is not the one whom the proxy has signed in.
    let proxy_user = proxy_user.filter(|_| !preferences.local);
    let (player, token, session) = match proxy_user {
        Some(user) => identify_by_proxy(services, user, hello.bot).await?,
        None => identify(services, hello, &preferences, network).await?,
    };
    services.policy.note_address(&player.id, network);
    let is_new = proxy_user.is_none() && given.as_ref() != Some(&token);
    Ok(Greeted { player, token, session, engine, is_new, preferences })
}
