//! Who a connection plays as: finding or making its player, and renaming them.

use stackfeud_shared::PlayerName;
use stackfeud_shared::protocol::{ErrorCode, Hello, Identity, Refusal};

use super::request::Preferences;
use super::services::SocketServices;
use crate::guest_names;
use crate::limits::Network;
use crate::proxy_accounts::{ProxyUser, stand_in_token};
use crate::refusals::Refused;
use crate::store::{Player, SessionId, Store, StoreError};

/// The player behind the hello's token, or else a new guest. Gives their token and session too.
pub(super) async fn identify(
    services: &SocketServices,
    hello: Hello,
    preferences: &Preferences,
    network: Network,
) -> Result<(Player, String, SessionId), Refused> {
    let SocketServices { store, rates, policy, .. } = services;
    let name = hello.name.as_deref().map(read_name).transpose()?;
    let known = match hello.token {
        Some(token) => store.authenticate(&token).await?.map(|player| (player, token)),
        None => None,
    };
    if let Some((player, _)) = known.as_ref().filter(|(player, _)| !player.banned) {
        policy.check_player(player)?;
    }
    let (player, token) = match (known, name) {
        (Some((player, _)), _) if player.banned => return Err(banned().into()),
        // A script says its name at every hello, and should still get in after the host has taken that name away.
        (Some((player, token)), Some(name))
            if !player.claimed
                && name != player.name
                && policy.check_name(&player, &name).is_ok()
                && !store.is_name_barred(&player.id, &name).await? =>
        {
            (rename(services, &SessionId::of(&token), &name).await?, token)
        }
        (Some(known), _) => known,
        (None, name) => {
            policy.check_new_guest(network)?;
            let name = policy.first_name(name)?;
            rates.new_guests_by_network.charge(network)?;
            rates.new_guests.charge(())?;
            new_guest(store, name, preferences, hello.bot).await?
        }
    };
    let session = SessionId::of(&token);
    Ok((Player { bot: player.bot || hello.bot, ..player }, token, session))
}

/// As `identify`, for the user whom the site's proxy names. The hello's token and name count for nothing.
pub(super) async fn identify_by_proxy(
    services: &SocketServices,
    user: &ProxyUser,
    bot: bool,
) -> Result<(Player, String, SessionId), Refused> {
    let player = user.player(&services.store, &services.policy).await?;
    if player.banned {
        return Err(banned().into());
    }
    let token = stand_in_token(&player);
    Ok((Player { bot, ..player }, token, user.session()))
}

/// Asks the store whose session it is: news of its end may not have reached this server yet.
pub(super) async fn rename(
    services: &SocketServices,
    session: &SessionId,
    name: &PlayerName,
) -> Result<Player, Refused> {
    let SocketServices { store, rates, policy, .. } = services;
    let player = store.player_of(session).await?.ok_or_else(signed_out)?;
    if store.is_name_barred(&player.id, name).await? {
        return Err(ErrorCode::NameBarred.because("The server's host took that name away.").into());
    }
    policy.check_name(&player, name)?;
    rates.renames.charge(player.id.clone())?;
    Ok(store.rename(&player.id, name).await?)
}

async fn new_guest(
    store: &Store,
    name: Option<PlayerName>,
    preferences: &Preferences,
    bot: bool,
) -> Result<(Player, String), StoreError> {
    let (language, passing) = (preferences.language.as_deref(), preferences.passing);
    let first_choice = name.clone().unwrap_or_else(|| guest_names::invent(language, false));
    let (player, token) = match store.add_guest(&first_choice, bot, passing).await {
        Err(StoreError::NameTaken) if name.is_none() => {
            store.add_guest(&guest_names::invent(language, true), bot, passing).await
        }
        created => created,
    }?;
    Ok((player, token.as_str().to_owned()))
}

pub(super) fn read_name(text: &str) -> Result<PlayerName, Refusal> {
    PlayerName::chosen(text)
        .map_err(|error| ErrorCode::BadName.because(format!("That name cannot be used: {error}.")))
}

/// The player as others see them.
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

pub(super) fn signed_out() -> Refusal {
    ErrorCode::SignedOut.because("You have been signed out.")
}

fn banned() -> Refusal {
    ErrorCode::Banned.because("You are banned from this server.")
}
