//! `stackfeud admin`: moderation. It works on the database, and running servers notice within a second.

use anyhow::{Context, bail, ensure};
use clap::{Args, Subcommand};
use rand::distr::{Alphanumeric, SampleString};
use stackfeud_shared::PlayerName;

use crate::{
    config::Storage,
    passwords,
    store::{GameId, Player, PlayerId, Store, StoreError},
};

const NEW_PASSWORD_LENGTH: usize = 16;

#[derive(Args)]
pub(super) struct Admin {
    #[command(subcommand)]
    action: Action,

    #[command(flatten)]
    storage: Storage,
}

#[derive(Subcommand)]
enum Action {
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
    Ban(Who),
    /// Lift a ban, and bring the player's scores back
    Unban(Who),
    /// Delete a named room with its table of wins, and close it
    RemoveRoom { name: String },
    /// Give an account a new random password, print it, and sign the account out everywhere
    ResetPassword(Who),
}

#[derive(Args)]
struct Who {
    /// A name, a player id, or the link of a profile
    player: String,
}

impl Admin {
    pub(super) async fn run(self) -> anyhow::Result<()> {
        let store = Store::attach(&self.storage.location()).await?;
        let report = self.action.apply(&store).await;
        store.close().await;
        println!("{}", report?);
        Ok(())
    }
}

impl Action {
    async fn apply(self, store: &Store) -> anyhow::Result<String> {
        Ok(match self {
            Self::Find { name } => listing(&named(store, &name).await?),
            Self::RemoveScore { replay } => {
                let context = || format!("cannot remove {replay:?}");
                let game = GameId::parse(last_segment(&replay))
                    .ok_or(StoreError::NoSuchGame)
                    .with_context(context)?;
                match store.remove_score(&game).await.with_context(context)?.first() {
                    Some(player) => format!("Removed game {game} of {} from the tables.", label(player)),
                    None => format!("Game {game} does not count for any table; nothing changed."),
                }
            }
            Self::Rename { who, new_name } => {
                let player = who.find(store).await?;
                store.rename_by_host(&player.id, &new_name).await?;
                format!("Renamed {} to {}.", label(&player), new_name.as_str())
            }
            Self::Ban(who) => {
                format!("Banned {}.", label(&store.set_banned(&who.find(store).await?.id, true).await?))
            }
            Self::Unban(who) => {
                format!("Unbanned {}.", label(&store.set_banned(&who.find(store).await?.id, false).await?))
            }
            Self::RemoveRoom { name } => {
                ensure!(store.delete_room(&name).await?, "there is no room {name:?}");
                format!("Removed the room {name:?}.")
            }
            Self::ResetPassword(who) => {
                let player = who.find(store).await?;
                let password = Alphanumeric.sample_string(&mut rand::rng(), NEW_PASSWORD_LENGTH);
                store.set_password(&player.id, &passwords::hash(&password).await?).await?;
                format!("The new password of {} is: {password}", label(&player))
            }
        })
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
