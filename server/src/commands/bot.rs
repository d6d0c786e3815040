//! `stackfeud bot`: one bot, or an outside engine, as a guest of any server.

use anyhow::ensure;
use clap::Args;
use stackfeud_bot::{Address, Level, Place, Visit};
use stackfeud_shared::Mode;
use stackfeud_shared::protocol::RoomCode;

#[derive(Args)]
pub(super) struct Bot {
    /// The address that a browser opens, or a room's link
    #[arg(value_name = "URL")]
    address: Address,

    /// The room to join. Without one, the bot opens a room and prints its link
    #[arg(long, value_name = "CODE")]
    room: Option<RoomCode>,

    /// What to play in a room of its own [default: versus]
    #[arg(long, conflicts_with = "room")]
    mode: Option<Mode>,

    /// From 1 to 5
    #[arg(long, default_value = "3")]
    level: Level,

    /// Pieces a second, from 0.1 to 6 [default: the level's own pace]
    #[arg(long, value_name = "RATE", value_parser = pace)]
    pps: Option<f64>,

    /// Let this Tetris Bot Protocol engine choose the placements
    #[arg(long, value_name = "COMMAND")]
    tbp: Option<String>,

    /// [default: the level, or the engine's name]
    #[arg(long)]
    name: Option<String>,

    /// Leave after this many matches [default: stay until stopped]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    matches: Option<u32>,

    /// The server's password, where it has one
    #[arg(long, env = "STACKFEUD_PASSWORD", hide_env_values = true)]
    password: Option<String>,

    /// The password of a named room, where it has one
    #[arg(long, value_name = "PASSWORD", env = "STACKFEUD_ROOM_PASSWORD", hide_env_values = true)]
    room_password: Option<String>,
}

impl Bot {
    pub(super) async fn run(self) -> anyhow::Result<()> {
        let room = self.room.or_else(|| self.address.invite().cloned());
        let is_invited = room.is_some() || self.address.room_name().is_some();
        ensure!(!is_invited || self.mode.is_none(), "--mode cannot be used with an invite link");
        let visit = Visit {
            place: room.map_or(Place::New(self.mode.unwrap_or(Mode::Versus)), Place::Room),
            address: self.address.with_room_password(self.room_password),
            level: self.level,
            pieces_per_second: self.pps,
            engine: self.tbp,
            name: self.name,
            password: self.password,
            matches: self.matches,
        };
        let interrupted = async {
            if tokio::signal::ctrl_c().await.is_err() {
                std::future::pending().await
            }
        };
        Ok(visit.run(interrupted).await?)
    }
}

fn pace(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|pace| (0.1..=6.0).contains(pace)).ok_or("a pace is a number from 0.1 to 6")
}
