//! From a new socket to a known player: waiting for `hello`, and checking its protocol and the server's password.

use std::net::IpAddr;
use std::time::Duration;

use stackfeud_shared::protocol::{self, ErrorCode, Hello};
use tokio::time::{Instant, timeout_at};

use super::identity::identify;
use super::request::{Preferences, Request};
use super::services::SocketServices;
use super::wire::{Hangup, Wire};
use crate::access::PasswordRefusal;
use crate::limits::Network;
use crate::refusals::Refused;
use crate::store::Player;

pub(super) struct Greeted {
    pub(super) player: Player,
    pub(super) token: String,
    /// The engine of a client that predicts.
    pub(super) engine: Option<u32>,
    /// This hello made the player.
    pub(super) is_new: bool,
    pub(super) preferences: Preferences,
}

/// Waits for a `hello` that is accepted. One that a client can mend, such as by another name, may be tried again.
pub(super) async fn greet(
    services: &SocketServices,
    wire: &mut Wire,
    address: IpAddr,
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
                match admit(services, *hello, preferences, address).await {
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
    let (player, token) = identify(services, hello, &preferences, Network::of(address)).await?;
    services.policy.note_address(&player.id, Network::of(address));
    Ok(Greeted { player, is_new: given.as_ref() != Some(&token), token, engine, preferences })
}
