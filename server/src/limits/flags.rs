//! The limits on sockets and rooms that a host can set. Each is far above real play.

use clap::{Args, value_parser};
use stackfeud_room::RoomLimits;

#[derive(Args, Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// Open WebSockets in all
    #[arg(long, env = "STACKFEUD_MAX_CONNECTIONS", value_name = "N", default_value_t = 15_000, value_parser = value_parser!(u32).range(1..))]
    pub(crate) max_connections: u32,

    /// Open WebSockets from one address
    #[arg(long, env = "STACKFEUD_MAX_CONNECTIONS_PER_ADDRESS", value_name = "N", default_value_t = 512, value_parser = value_parser!(u32).range(1..))]
    pub(crate) max_connections_per_address: u32,

    /// Rooms in all; a solo game is a room too
    #[arg(long, env = "STACKFEUD_MAX_ROOMS", value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u32).range(1..))]
    pub(crate) max_rooms: u32,

    /// Open rooms made from one address
    #[arg(long, env = "STACKFEUD_MAX_ROOMS_PER_ADDRESS", value_name = "N", default_value_t = 512, value_parser = value_parser!(u32).range(1..))]
    pub(crate) max_rooms_per_address: u32,

    /// New guests in ten minutes, in all
    #[arg(long, env = "STACKFEUD_MAX_NEW_GUESTS", value_name = "N", default_value_t = 30_000, value_parser = value_parser!(u32).range(1..))]
    pub(crate) max_new_guests: u32,

    /// New guests in ten minutes from one address
    #[arg(long, env = "STACKFEUD_MAX_NEW_GUESTS_PER_ADDRESS", value_name = "N", default_value_t = 1000, value_parser = value_parser!(u32).range(1..))]
    pub(crate) max_new_guests_per_address: u32,

    /// Game messages a second on one socket; five seconds' worth may come at once
    #[arg(long, env = "STACKFEUD_MESSAGE_RATE", value_name = "N", default_value_t = 120, value_parser = value_parser!(u32).range(20..=100_000))]
    pub(crate) message_rate: u32,

    /// Seconds for a new socket to say hello
    #[arg(long, env = "STACKFEUD_HELLO_TIMEOUT", value_name = "SECONDS", default_value_t = 10, value_parser = value_parser!(u32).range(1..=3600))]
    pub(crate) hello_timeout: u32,

    /// People in one room, players and spectators together
    #[arg(long, env = "STACKFEUD_MAX_ROOM_SIZE", value_name = "N", default_value_t = RoomLimits::DEFAULT.max_room_size, value_parser = value_parser!(u32).range(2..=100_000))]
    pub(crate) max_room_size: u32,

    /// Minutes after which a game ends, and counts as it stands
    #[arg(long, env = "STACKFEUD_MAX_GAME_MINUTES", value_name = "MINUTES", default_value_t = RoomLimits::DEFAULT.max_game_minutes, value_parser = value_parser!(u32).range(1..=180))]
    pub(crate) max_game_minutes: u32,

    /// Minutes after which a room where nothing happens is closed
    #[arg(long, env = "STACKFEUD_IDLE_ROOM_MINUTES", value_name = "MINUTES", default_value_t = RoomLimits::DEFAULT.idle_room_minutes, value_parser = value_parser!(u32).range(1..=100_000))]
    pub(crate) idle_room_minutes: u32,

    /// Seconds for a challenge to be answered
    #[arg(long, env = "STACKFEUD_CHALLENGE_SECONDS", value_name = "SECONDS", default_value_t = 60, value_parser = value_parser!(u32).range(1..=600))]
    pub(crate) challenge_seconds: u32,

    /// Built-in bots in all; 0 turns them off
    #[arg(long, env = "STACKFEUD_MAX_BOTS", value_name = "N", default_value_t = 500)]
    pub(crate) max_bots: u32,

    /// Built-in bots in the rooms made from one address
    #[arg(long, env = "STACKFEUD_MAX_BOTS_PER_ADDRESS", value_name = "N", default_value_t = 150, value_parser = value_parser!(u32).range(1..))]
    pub(crate) max_bots_per_address: u32,

    /// Unfinished tournaments that one player organises
    #[arg(long, env = "STACKFEUD_MAX_TOURNAMENTS_PER_PLAYER", value_name = "N", default_value_t = 20)]
    pub(crate) max_tournaments_per_player: u32,

    /// New tournaments in an hour from one address
    #[arg(long, env = "STACKFEUD_MAX_NEW_TOURNAMENTS_PER_ADDRESS", value_name = "N", default_value_t = 120, value_parser = value_parser!(u32).range(1..))]
    pub(crate) max_new_tournaments_per_address: u32,

    /// Percent of one core for all built-in bots; when they need more, they play worse
    #[arg(long, env = "STACKFEUD_BOT_CPU", value_name = "PERCENT", default_value_t = 25, value_parser = value_parser!(u32).range(1..=90))]
    pub(crate) bot_cpu: u32,
}

impl Limits {
    pub(crate) fn of_a_room(&self) -> RoomLimits {
        let mut limits = RoomLimits::DEFAULT;
        limits.max_room_size = self.max_room_size;
        limits.max_game_minutes = self.max_game_minutes;
        limits.idle_room_minutes = self.idle_room_minutes;
        limits
    }
}

/// The flags' defaults, whatever the environment says.
#[cfg(test)]
impl Default for Limits {
    fn default() -> Limits {
        let command = Limits::augment_args(clap::Command::new("limits")).mut_args(|arg| arg.env(None));
        <Limits as clap::FromArgMatches>::from_arg_matches(&command.get_matches_from(["limits"])).unwrap()
    }
}
