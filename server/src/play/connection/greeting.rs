//! From a new socket to a known player: `hello`, the server's password, tokens and names.

use std::net::IpAddr;
use std::time::Duration;

use rand::seq::IndexedRandom;
use stackfeud_shared::PlayerName;
use stackfeud_shared::protocol::{self, ClientMessage, ErrorCode, Hello, Identity, Refusal};
use tokio::time::{Instant, timeout_at};

use super::reader::{Hangup, Incoming};
use super::wire::Wire;
use crate::access::PasswordRefusal;
use crate::limits::{Network, TooMany};
use crate::play::Arena;
use crate::store::{Player, StoreError};

const ADJECTIVES: &[&str] = &[
    "Amber", "Bold", "Brave", "Brisk", "Calm", "Clever", "Cosmic", "Daring", "Deft", "Eager", "Fuzzy",
    "Gentle", "Glad", "Jolly", "Keen", "Lucky", "Merry", "Mighty", "Nimble", "Plucky", "Quick", "Quiet",
    "Rapid", "Sharp", "Sly", "Snowy", "Steady", "Sunny", "Swift", "Tidy", "Witty", "Zesty",
];
const ANIMALS: &[&str] = &[
    "Badger", "Beaver", "Bison", "Crane", "Dingo", "Falcon", "Ferret", "Finch", "Fox", "Gecko", "Hare",
    "Heron", "Ibex", "Koala", "Lemur", "Llama", "Lynx", "Marten", "Moose", "Newt", "Orca", "Otter", "Owl",
    "Panda", "Puffin", "Raven", "Robin", "Seal", "Tapir", "Walrus", "Wombat", "Yak",
];

pub(super) struct Greeted {
    pub(super) player: Player,
    pub(super) token: String,
    pub(super) predicts: bool,
}

/// Waits for a `hello` that is accepted. One that a client can mend, such as by another name, may be tried again.
pub(super) async fn greet(arena: &Arena, wire: &mut Wire, address: IpAddr) -> Result<Greeted, Hangup> {
    let seconds = arena.limits.hello_timeout;
    let deadline = Instant::now() + Duration::from_secs(seconds.into());
    loop {
        let Ok(incoming) = timeout_at(deadline, wire.next()).await else {
            return Err(Hangup(Some(
                ErrorCode::HelloTimeout.because(format!("No hello was accepted within {seconds} s.")),
            )));
        };
        let refusal = match incoming? {
            Incoming::Message(ClientMessage::Hello(hello)) => match admit(arena, hello, address).await {
                Ok(greeted) => return Ok(greeted),
                Err(refusal) if matches!(refusal.code, ErrorCode::BadName | ErrorCode::NameTaken) => refusal,
                Err(refusal) => return Err(Hangup(Some(refusal))),
            },
            Incoming::Message(_) => ErrorCode::HelloFirst.because("The first message must be hello."),
            Incoming::Unreadable(refusal) => refusal,
        };
        wire.refuse(refusal)?;
    }
}

async fn admit(arena: &Arena, hello: Hello, address: IpAddr) -> Result<Greeted, Refusal> {
    if hello.protocol != protocol::VERSION {
        let (ours, theirs) = (protocol::VERSION, hello.protocol);
        return Err(ErrorCode::UnsupportedProtocol
            .because(format!("This server speaks protocol {ours}, not {theirs}.")));
    }
    arena.password.check(address, hello.password.as_deref()).map_err(|refusal| match refusal {
        PasswordRefusal::Wrong => {
            ErrorCode::BadPassword.because("This server needs its password, as `password` in hello.")
        }
        PasswordRefusal::RateLimited(wait) => too_many(wait),
    })?;
    let name = hello.name.as_deref().map(read_name).transpose()?;

    let known = match hello.token {
        Some(token) => {
            arena.store.authenticate(&token).await.map_err(store_refusal)?.map(|player| (player, token))
        }
        None => None,
    };
    let (mut player, token) = match (known, name) {
        (Some((player, _)), _) if player.banned => {
            return Err(ErrorCode::Banned.because("You are banned from this server."));
        }
        (Some((player, token)), Some(name)) if !player.claimed && name != player.name => {
            arena.rates.renames.charge(player.id.clone()).map_err(too_many)?;
            (arena.store.rename(&player.id, &name).await.map_err(store_refusal)?, token)
        }
        (Some(known), _) => known,
        (None, name) => new_guest(arena, name, hello.bot, address).await?,
    };
    player.bot |= hello.bot;
    Ok(Greeted { player, token, predicts: hello.predict })
}

async fn new_guest(
    arena: &Arena,
    name: Option<PlayerName>,
    bot: bool,
    address: IpAddr,
) -> Result<(Player, String), Refusal> {
    arena.rates.new_guests_by_network.charge(Network::of(address)).map_err(too_many)?;
    arena.rates.new_guests.charge(()).map_err(too_many)?;
    let first_choice = name.clone().map_or_else(|| invent_name(false), Ok)?;
    let created = match arena.store.create_guest(&first_choice, bot).await {
        Err(StoreError::NameTaken) if name.is_none() => {
            arena.store.create_guest(&invent_name(true)?, bot).await
        }
        created => created,
    };
    created.map(|(player, token)| (player, token.as_str().to_owned())).map_err(store_refusal)
}

fn invent_name(numbered: bool) -> Result<PlayerName, Refusal> {
    let [adjective, animal] =
        [ADJECTIVES, ANIMALS].map(|words| words.choose(&mut rand::rng()).copied().unwrap_or_default());
    let number = if numbered { rand::random_range(10..100_000).to_string() } else { String::new() };
    read_name(&format!("{adjective} {animal} {number}"))
}

pub(super) fn read_name(text: &str) -> Result<PlayerName, Refusal> {
    PlayerName::new(text)
        .map_err(|error| ErrorCode::BadName.because(format!("That name cannot be used: {error}.")))
}

pub(super) fn identity(player: &Player) -> Identity {
    let rated = player.rated_games > 0;
    Identity {
        id: Some(player.id.to_string()),
        name: player.name.to_string(),
        claimed: player.claimed,
        bot: player.bot,
        rating: rated.then_some(player.rating),
        provisional: rated && player.provisional,
    }
}

pub(in crate::play) fn too_many(limit: TooMany) -> Refusal {
    ErrorCode::RateLimited.because(limit.to_string())
}

pub(in crate::play) fn store_refusal(error: StoreError) -> Refusal {
    match error {
        StoreError::NameTaken => ErrorCode::NameTaken.because("Someone has claimed that name."),
        StoreError::NoSuchPlayer => ErrorCode::SignedOut.because("This player no longer exists."),
        error => {
            tracing::error!(%error, "a player was refused because the database failed");
            ErrorCode::StoreUnavailable.because("The server's database is failing. Try again shortly.")
        }
    }
}
