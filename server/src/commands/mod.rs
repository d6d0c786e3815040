//! The command line: one file for each subcommand.

mod admin;
mod backup;
mod bot;
mod health;
mod load;
mod replay_file;
mod review;
mod serve;
mod transfer;
mod verify;

use clap::{
    CommandFactory, FromArgMatches, Parser, Subcommand,
    error::{ContextKind, ContextValue},
};

use crate::config::Config;

/// A self-hosted multiplayer falling-block game. Without a command, serves it.
#[derive(Parser)]
#[command(name = "stackfeud", version, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    config: Config,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the game (the default)
    Serve(Box<Config>),
    /// Run a replay file again, and exit with 0 if it gives the result that it claims
    Verify(verify::Verify),
    /// Judge each placement in a replay file, as the page's review does
    Review(review::Review),
    /// Appoint a moderator, remove a score, or rename, mute, ban or help a player, while the server runs
    Admin(admin::Admin),
    /// Write a consistent copy of the database, while the server runs
    Backup(backup::Backup),
    /// Put a backup in the database's place, while the server is stopped
    Restore(backup::Restore),
    /// Copy all data into another, empty database, such as from SQLite to PostgreSQL
    Transfer(transfer::Transfer),
    /// Play on any server as a bot, or seat a Tetris Bot Protocol engine there
    Bot(bot::Bot),
    /// Play many matches at once on a server of your own, and report what was delivered
    Load(load::Load),
    /// Exit with 0 if the server on this machine is healthy
    Health(health::Health),
}

impl Cli {
    /// Reads the process's arguments and environment, or exits with the reason that it cannot.
    pub fn from_environment() -> Self {
        let matches = without_empty_variables(Self::command()).try_get_matches();
        matches.and_then(|matches| Self::from_arg_matches(&matches)).unwrap_or_else(|error| {
            let _ = error.print();
            if let Some(variable) = variable_behind(&error) {
                eprintln!("The value comes from the environment variable {variable}.");
            }
            std::process::exit(error.exit_code())
        })
    }

    pub async fn run(self) -> anyhow::Result<()> {
        match self.command {
            None => serve::run(self.config).await,
            Some(Command::Serve(config)) => serve::run(*config).await,
            Some(Command::Verify(verify)) => verify.run(),
            Some(Command::Review(review)) => review.run(),
            Some(Command::Admin(admin)) => admin.run().await,
            Some(Command::Backup(backup)) => backup.run().await,
            Some(Command::Restore(restore)) => restore.run().await,
            Some(Command::Transfer(transfer)) => transfer.run().await,
            Some(Command::Bot(bot)) => bot.run().await,
            Some(Command::Load(load)) => load.run().await,
            Some(Command::Health(health)) => health.run().await,
        }
    }
}

/// Compose passes an empty variable for one that is not set, and clap would take it for a value.
fn without_empty_variables(command: clap::Command) -> clap::Command {
    let is_empty =
        |arg: &clap::Arg| arg.get_env().and_then(std::env::var_os).is_some_and(|value| value.is_empty());
    command
        .mut_args(|arg| if is_empty(&arg) { arg.env(None) } else { arg })
        .mut_subcommands(without_empty_variables)
}

/// clap names the flag even when the wrong value came from the environment.
fn variable_behind(error: &clap::Error) -> Option<String> {
    let (ContextValue::String(flag), ContextValue::String(value)) =
        (error.get(ContextKind::InvalidArg)?, error.get(ContextKind::InvalidValue)?)
    else {
        return None;
    };
    let long = flag.strip_prefix("--")?.split(' ').next();
    let command = Cli::command();
    let variable = command.get_arguments().find(|arg| arg.get_long() == long)?.get_env()?.to_str()?;
    std::env::var(variable).ok()?.contains(value).then(|| variable.to_owned())
}
