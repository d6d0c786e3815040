//! `stackfeud admin`: moderation. It works on the database, and running servers notice within a second.

use anyhow::{Context, anyhow, bail};
use clap::{Args, Subcommand};
use stackfeud_shared::{PlayerName, protocol::RoomCode};

use crate::{
    config::Storage,
    moderation::{self, Action, ActionError, Actor, Done, Measure, Reason},
    store::{GameId, Player, PlayerId, Store, StoreError, Token},
};

#[derive(Args)]
pub(super) struct Admin {
    #[command(subcommand)]
    command: Command,

    /// Why, for the log that moderators read
    #[arg(long, global = true, default_value = "", hide_default_value = true, value_parser = |text: &str| Reason::try_from(text.to_owned()))]
    reason: Reason,

    #[command(flatten)]
    storage: Storage,
}

#[derive(Subcommand)]
enum Command {
    /// List the players of a name, with their ids
    Find { name: String },
    /// Take a game off the high-score tables; the player's next best takes its place
    RemoveScore {
        /// The id or the link of the game's replay
        replay: String,
    },
    /// Give a player another name; they cannot take the old one back
    Rename {
        #[command(flatten)]
        who: Who,
        #[arg(value_parser = PlayerName::chosen)]
        new_name: PlayerName,
    },
    /// Disconnect a player, keep them out, and hide them from the tables
    Ban {
        #[command(flatten)]
        who: Who,
        /// Also keep new players from the same address out for so many hours
        #[arg(long, value_name = "HOURS", default_value_t = 0)]
        address_hours: u32,
    },
    /// Lift a ban, and bring the player's scores back
    Unban(Who),
    /// Keep a player from chatting, and from naming anything; 0 minutes ends that
    Mute {
        #[command(flatten)]
        who: Who,
        minutes: u32,
    },
    /// Keep a player from changing their name
    LockName(Who),
    /// Let them change it again
    UnlockName(Who),
    /// Send everyone out of a room
    CloseRoom { code: RoomCode },
    /// Delete a named room with its table of wins, and close it
    RemoveRoom { name: String },
    /// Stop and delete a tournament, by its id or link
    RemoveTournament { tournament: String },
    /// Give an account a new random password, print it, and sign the account out everywhere
    ResetPassword(Who),
    /// Make an account a moderator, who can open /admin
    Grant(Who),
    /// End a moderator's rights at once
    Revoke(Who),
    /// Print a one-time link to become the first moderator, if there is none
    Link,
}

#[derive(Args)]
struct Who {
    /// A name, a player id, or the link of a profile
    player: String,
}

impl Admin {
    pub(super) async fn run(self) -> anyhow::Result<()> {
        let store = Store::attach(&self.storage.location()).await?;
        let report = self.command.run(&store, &self.reason).await;
        store.close().await;
        println!("{}", report?);
        Ok(())
    }
}

impl Command {
    async fn run(self, store: &Store, reason: &Reason) -> anyhow::Result<String> {
        let act = |action| moderation::perform(store, &Actor::CommandLine, action, reason);
        let take = async |who: Who, measure| -> anyhow::Result<(String, Done)> {
            let player = who.find(store).await?;
            Ok((label(&player), act(Action::OnPlayer(player.id, measure)).await?))
        };
        Ok(match self {
            Self::Find { name } => listing(&named(store, &name).await?),
            Self::RemoveScore { replay } => {
                let context = || format!("cannot remove {replay:?}");
                let game = GameId::parse(last_segment(&replay))
                    .ok_or(StoreError::NoSuchGame)
                    .with_context(context)?;
                match act(Action::RemoveScore(game.clone())).await.with_context(context)?.player {
                    Some(player) => format!("Removed game {game} of {} from the tables.", label(&player)),
                    None => format!("Game {game} does not count for any table; nothing changed."),
                }
            }
            Self::Rename { who, new_name } => {
                format!("Renamed {} to {new_name}.", take(who, Measure::Rename(new_name.clone())).await?.0)
            }
            Self::Ban { who, address_hours } => {
                let (player, done) =
                    take(who, Measure::ban(true, address_hours).map_err(|why| anyhow!(why))?).await?;
                format!("Banned {player}.{}", about_address(address_hours, done.shared_with))
            }
            Self::Unban(who) => {
                format!(
                    "Unbanned {}.",
                    take(who, Measure::Ban { banned: false, address_until: None }).await?.0
                )
            }
            Self::Mute { who, minutes } => {
                let player = take(who, Measure::mute(minutes).map_err(|why| anyhow!(why))?).await?.0;
                if minutes == 0 {
                    format!("Unmuted {player}.")
                } else {
                    format!("Muted {player} for {minutes} min.")
                }
            }
            Self::LockName(who) => {
                format!("Locked the name of {}.", take(who, Measure::LockName(true)).await?.0)
            }
            Self::UnlockName(who) => {
                format!("Unlocked the name of {}.", take(who, Measure::LockName(false)).await?.0)
            }
            Self::CloseRoom { code } => {
                act(Action::CloseRoom(code.clone())).await?;
                format!("Told the servers to close room {code}.")
            }
            Self::RemoveRoom { name } => {
                act(Action::RemoveRoom(name.clone())).await.map_err(|error| match error {
                    ActionError::NoSuch(_) => anyhow!("there is no room {name:?}"),
                    error => error.into(),
                })?;
                format!("Removed the room {name:?}.")
            }
            Self::RemoveTournament { tournament } => {
                let id = last_segment(&tournament);
                act(Action::RemoveTournament(id.to_owned())).await?;
                format!("Removed tournament {id}.")
            }
            Self::ResetPassword(who) => {
                let (player, done) = take(who, Measure::ResetPassword).await?;
                format!("The new password of {player} is: {}", done.secret.unwrap_or_default())
            }
            Self::Grant(who) => {
                format!(
                    "{} is a moderator, and can open /admin.",
                    take(who, Measure::Moderator(true)).await?.0
                )
            }
            Self::Revoke(who) => {
                format!("{} is not a moderator.", take(who, Measure::Moderator(false)).await?.0)
            }
            Self::Link => {
                let key = moderation::first_moderator_key(store).await?;
                let key =
                    key.context("this site has a moderator; add another with `stackfeud admin grant`")?;
                format!(
                    "Within a day, open the server's address with this after it: {}",
                    first_moderator_path(&key)
                )
            }
        })
    }
}

/// The key is in the fragment, which a browser sends to no server, proxy or other site.
pub(super) fn first_moderator_path(key: &Token) -> String {
    format!("admin#key={}", key.as_str())
}

fn about_address(hours: u32, shared_with: Option<u32>) -> String {
    let kept_out = format!(" New players from their address are kept out for {hours} h.");
    match shared_with {
        _ if hours == 0 => String::new(),
        None => {
            " Their address is not known, since they have not been here lately, so it is not kept out.".into()
        }
        Some(0) => kept_out,
        Some(others) => {
            format!("{kept_out}\nWarning: other players who use that address: {others}. They can still play.")
        }
    }
}

impl Who {
    /// An id comes first, so that nobody escapes by taking another player's id as a name.
    async fn find(&self, store: &Store) -> anyhow::Result<Player> {
        let text = if self.player.contains("/player/") { last_segment(&self.player) } else { &self.player };
        if let Some(id) = PlayerId::parse(text) {
            match store.player(&id).await {
                Err(StoreError::NoSuchPlayer) => {}
                found => return Ok(found?),
            }
        }
        match named(store, &self.player).await?.as_slice() {
            [only] => Ok(only.clone()),
            several => bail!("several guests have that name; give one of their ids:\n{}", listing(several)),
        }
    }
}

async fn named(store: &Store, name: &str) -> anyhow::Result<Vec<Player>> {
    let players = match PlayerName::new(name) {
        Ok(name) => store.players_named(&name).await?,
        Err(_) => Vec::new(),
    };
    if players.is_empty() {
        bail!("there is no player {name:?}");
    }
    Ok(players)
}

fn last_segment(link: &str) -> &str {
    let path = link.split(['?', '#']).next().unwrap_or(link);
    path.trim().trim_end_matches('/').rsplit('/').next().unwrap_or(path)
}

fn label(player: &Player) -> String {
    format!("{} ({})", player.name.as_str(), player.id)
}

fn listing(players: &[Player]) -> String {
    let line = |player: &Player| {
        let kind = if player.claimed { "account" } else { "guest" };
        let banned = if player.banned { "  (banned)" } else { "" };
        format!("{}  {kind:7}  {}{banned}", player.id, player.name.as_str())
    };
    players.iter().map(line).collect::<Vec<_>>().join("\n")
}
