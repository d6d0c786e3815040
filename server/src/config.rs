//! The server's settings. Each is a flag and an environment variable, and is checked before anything starts.

mod integration;

use std::{
    net::{IpAddr, SocketAddr, ToSocketAddrs},
    num::NonZeroU32,
    path::PathBuf,
};

use axum::http::Uri;
use clap::{Args, FromArgMatches, ValueEnum, value_parser};
use ipnet::IpNet;
use stackfeud_shared::protocol::{AllSettings, NodeName};
use tracing::level_filters::LevelFilter;

use self::integration::Integration;
use crate::{ladder_rules::ladder_rules, limits::Limits, policy::PolicyFlags, store::Location};

#[derive(Args, Clone)]
pub struct Config {
    /// Address and port to serve on. 0.0.0.0:8080 lets other machines in
    #[arg(long, env = "STACKFEUD_LISTEN", value_name = "ADDRESS", default_value = "127.0.0.1:8080", value_parser = socket_address)]
    pub listen: SocketAddr,

    #[command(flatten)]
    pub storage: Storage,

    /// Name shown on the pages
    #[arg(long, env = "STACKFEUD_SERVER_NAME", value_name = "NAME", default_value = "Stackfeud", value_parser = server_name)]
    pub server_name: String,

    /// Password that everyone needs to play or to read the API
    #[arg(long, env = "STACKFEUD_PASSWORD", hide_env_values = true)]
    pub password: Option<String>,

    /// Days to keep a replay that is on no table; 0 keeps all for ever
    #[arg(long, env = "STACKFEUD_REPLAY_DAYS", value_name = "DAYS", default_value_t = 30)]
    pub replay_days: u32,

    /// Seconds that running games get to finish when the server is told to stop
    #[arg(long, env = "STACKFEUD_GRACE", value_name = "SECONDS", default_value_t = 60, value_parser = value_parser!(u64).range(..=86_400))]
    pub grace: u64,

    /// This server's name among several that share a PostgreSQL database; its room codes begin with it
    #[arg(long, env = "STACKFEUD_NODE", value_name = "NAME", default_value = "A")]
    pub node: NodeName,

    /// Rules of rated matches: modern, league, or room settings as JSON, such as {"attack":"league","first_to":7}
    #[arg(long, env = "STACKFEUD_QUICK_MATCH_RULES", value_name = "RULES", default_value = "modern", value_parser = ladder_rules)]
    pub(crate) quick_match_rules: AllSettings,

    #[command(flatten, next_help_heading = "Behind a proxy")]
    pub proxy: Proxy,

    #[command(flatten, next_help_heading = "Moderation")]
    pub(crate) policies: PolicyFlags,

    #[command(flatten, next_help_heading = "With other programs")]
    pub(crate) integration: Integration,

    #[command(flatten, next_help_heading = "Logs and metrics")]
    pub monitoring: Monitoring,

    #[command(flatten, next_help_heading = "Limits")]
    pub http_limits: HttpLimits,

    #[command(flatten, next_help_heading = "Limits")]
    pub(crate) limits: Limits,
}

impl Config {
    /// Reads `serve` flags, and the environment for what they leave out.
    pub fn from_flags(flags: &[&str]) -> Result<Self, clap::Error> {
        let command =
            Self::augment_args(clap::Command::new("stackfeud").no_binary_name(true).args_override_self(true));
        Self::from_arg_matches(&command.try_get_matches_from(flags)?)
    }
}

#[derive(Args, Clone)]
pub struct Storage {
    /// Folder of the SQLite database; created if missing
    #[arg(long, global = true, env = "STACKFEUD_DATA", value_name = "DIR", default_value = "data")]
    data: PathBuf,

    /// Use this database instead: postgres://USER:PASSWORD@HOST/NAME or sqlite:PATH
    #[arg(long, global = true, env = "STACKFEUD_DATABASE", value_name = "URL", hide_env_values = true)]
    database: Option<Location>,
}

impl Storage {
    pub fn location(&self) -> Location {
        self.database.clone().unwrap_or_else(|| Location::in_folder(&self.data))
    }
}

#[derive(Args, Clone)]
pub struct Proxy {
    /// Path that the game is served under, such as /games/blocks
    #[arg(long, env = "STACKFEUD_BASE_PATH", value_name = "PATH", default_value = "/", value_parser = base_path)]
    pub base_path: String,

    /// Addresses or networks whose X-Forwarded-For is believed, separated by commas
    #[arg(long, env = "STACKFEUD_TRUSTED_PROXIES", value_name = "NETWORKS", value_delimiter = ',', value_parser = network)]
    pub trusted_proxies: Vec<IpNet>,

    /// Sites that may open a socket, besides the one in the Host header, separated by commas
    #[arg(long, env = "STACKFEUD_ALLOWED_ORIGINS", value_name = "ORIGINS", value_delimiter = ',', value_parser = origin)]
    pub allowed_origins: Vec<String>,
}

#[derive(Args, Clone)]
pub struct Monitoring {
    /// Form of the log on standard error
    #[arg(long, env = "STACKFEUD_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    pub log_format: LogFormat,

    /// Least severe log lines to write: error, warn, info, debug or trace
    #[arg(long, env = "STACKFEUD_LOG_LEVEL", value_name = "LEVEL", default_value = "info")]
    pub log_level: LevelFilter,

    /// Serve Prometheus metrics at /metrics on this address
    #[arg(long, env = "STACKFEUD_METRICS_LISTEN", value_name = "ADDRESS", value_parser = socket_address)]
    pub metrics_listen: Option<SocketAddr>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

#[derive(Args, Clone, Copy)]
pub struct HttpLimits {
    /// Open TCP connections in all, sockets included
    #[arg(long, env = "STACKFEUD_MAX_HTTP_CONNECTIONS", value_name = "N", default_value = "30000")]
    pub max_http_connections: NonZeroU32,

    /// Open TCP connections from one address, other than loopback or a trusted proxy
    #[arg(
        long,
        env = "STACKFEUD_MAX_HTTP_CONNECTIONS_PER_ADDRESS",
        value_name = "N",
        default_value = "1024"
    )]
    pub max_http_connections_per_address: NonZeroU32,

    /// Seconds to send a request's headers, and again its body
    #[arg(long, env = "STACKFEUD_REQUEST_TIMEOUT", value_name = "SECONDS", default_value_t = 10, value_parser = value_parser!(u64).range(1..=3600))]
    pub request_timeout: u64,

    /// API requests a second from one address; twenty seconds' worth may come at once
    #[arg(long, env = "STACKFEUD_API_RATE", value_name = "N", default_value = "50")]
    pub api_rate: NonZeroU32,
}

pub(crate) fn socket_address(text: &str) -> Result<SocketAddr, String> {
    // A name such as localhost has several addresses; IPv4 is the one that every client tries.
    let address = text.to_socket_addrs().ok().and_then(|found| found.min_by_key(SocketAddr::is_ipv6));
    address.ok_or_else(|| "expected an address and a port, such as 127.0.0.1:8080 or [::]:8080".into())
}

fn server_name(text: &str) -> Result<String, String> {
    let name = text.trim();
    if !(1..=40).contains(&name.chars().count()) || name.contains(char::is_control) {
        return Err("expected 1 to 40 characters on one line".into());
    }
    Ok(name.to_owned())
}

/// Gives `/` or `/a/b/`.
fn base_path(text: &str) -> Result<String, String> {
    let mut path = String::from("/");
    for segment in text.split('/').filter(|segment| !segment.is_empty()) {
        let plain = segment.chars().all(|c| c.is_ascii_alphanumeric() || "-._~".contains(c));
        if !plain || segment == "." || segment == ".." {
            return Err("expected a path of letters, digits and - . _ ~, such as /games/blocks".into());
        }
        path = format!("{path}{segment}/");
    }
    Ok(path)
}

fn network(text: &str) -> Result<IpNet, String> {
    let text = text.trim();
    text.parse()
        .or_else(|_| text.parse::<IpAddr>().map(IpNet::from))
        .map_err(|_| "expected an address or a network, such as 127.0.0.1 or 172.16.0.0/12".into())
}

/// Gives the origin as a browser sends it.
fn origin(text: &str) -> Result<String, String> {
    let uri = text.trim().to_ascii_lowercase().parse::<Uri>().unwrap_or_default();
    match (uri.scheme_str(), uri.authority(), uri.path()) {
        (Some(scheme @ ("http" | "https")), Some(authority), "" | "/") => {
            let default_port = if scheme == "http" { ":80" } else { ":443" };
            Ok(format!("{scheme}://{}", authority.as_str().trim_end_matches(default_port)))
        }
        _ => Err("expected a scheme and a host without a path, such as https://games.example.org".into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_base_path_is_the_same_however_its_slashes_are_written() {
        for text in ["games/blocks", "/games/blocks", "/games/blocks/", "//games//blocks"] {
            assert_eq!(base_path(text).unwrap(), "/games/blocks/");
        }
        assert_eq!(base_path("").unwrap(), "/");
    }

    #[test]
    fn an_origin_is_spelled_as_browsers_spell_it() {
        assert_eq!(origin(" HTTPS://Games.Example.org:443/").unwrap(), "https://games.example.org");
        assert_eq!(origin("http://10.0.0.2:8080").unwrap(), "http://10.0.0.2:8080");
    }
}
