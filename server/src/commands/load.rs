//! `stackfeud load`: many players at once, to see what a server of one's own can take.

use std::time::Duration;

use anyhow::{anyhow, ensure};
use clap::{Args, value_parser};
use serde_json::json;
use stackfeud_bot::{Address, LinkError, Pings, Summary};
use stackfeud_shared::protocol::{ErrorCode, RoomCode};

/// One address has no more ports to connect from.
const MAX_CONNECTIONS: i64 = 20_000;

#[derive(Args)]
pub(super) struct Load {
    /// The address that a browser opens
    #[arg(value_name = "URL")]
    address: Address,

    /// Each makes 15 actions and 2 locks a second
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u16).range(0..=MAX_CONNECTIONS))]
    players: u16,

    /// Players in each room
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u8).range(2..=100))]
    seats: u8,

    /// Put all players in this room, in place of rooms of their own
    #[arg(long, value_name = "CODE", conflicts_with_all = ["seats", "stay"])]
    room: Option<RoomCode>,

    /// Connections that watch the first room
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u16).range(0..=MAX_CONNECTIONS))]
    spectators: u16,

    /// Connections that enter no room
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u16).range(0..=MAX_CONNECTIONS))]
    visitors: u16,

    /// Break each room up after about this long, and open another with new players
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u32).range(1..))]
    stay: Option<u32>,

    /// From the last arrival until measuring starts
    #[arg(long, value_name = "SECONDS", default_value_t = 5)]
    warm_up: u32,

    /// How long to measure
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = value_parser!(u32).range(1..))]
    seconds: u32,

    /// Print a line of JSON as measuring starts, and the summary as another
    #[arg(long)]
    json: bool,

    /// The server's password, where it has one
    #[arg(long, env = "STACKFEUD_PASSWORD", hide_env_values = true)]
    password: Option<String>,
}

impl Load {
    pub(super) async fn run(self) -> anyhow::Result<()> {
        let room = self.room.or_else(|| self.address.invite().cloned());
        let only_visitors = self.players == 0 && self.spectators == 0;
        ensure!(
            room.is_some() || self.players >= 2 || only_visitors,
            "a match needs --players 2 or more, or --room"
        );
        let load = stackfeud_bot::Load {
            address: self.address,
            password: self.password,
            players: self.players.into(),
            seats: self.seats,
            room,
            spectators: self.spectators.into(),
            visitors: self.visitors.into(),
            stay: self.stay.map(|seconds| Duration::from_secs(seconds.into())),
            warm_up: Duration::from_secs(self.warm_up.into()),
            duration: Duration::from_secs(self.seconds.into()),
        };
        let measuring = || {
            if self.json {
                println!("{}", json!({ "type": "measuring" }));
            }
        };
        let measured = |summary: &Summary, pings: Option<Pings>| match (self.json, pings) {
            (true, _) => println!("{}", json!({ "type": "summary", "summary": summary, "pings": pings })),
            (false, Some(pings)) => println!("{pings}\n{summary}"),
            (false, None) => println!("{summary}"),
        };
        let summary = load.run_timing_pings(measuring, measured).await.map_err(with_remedy)?;
        ensure!(
            summary.delivered,
            "the run does not count: players fell behind, were corrected, or met errors"
        );
        Ok(())
    }
}

fn with_remedy(error: LinkError) -> anyhow::Error {
    let LinkError::Refused(refusal) = &error else { return error.into() };
    let flags = match refusal.code {
        ErrorCode::TooManyConnections | ErrorCode::TooManyRooms | ErrorCode::RateLimited => {
            "--max-connections-per-address, --max-rooms-per-address and --max-new-guests-per-address"
        }
        ErrorCode::ServerFull => "--max-connections and --max-rooms",
        ErrorCode::RoomFull => "--max-room-size",
        _ => return error.into(),
    };
    anyhow!("{error}\nFor a load test, raise the server's {flags}.")
}
