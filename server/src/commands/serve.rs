//! `stackfeud serve`: runs a server until it is told to stop.

use std::{
    io::{self, Write},
    net::{IpAddr, SocketAddr},
    time::Duration,
};

use clap::CommandFactory;

use super::admin::first_moderator_path;
use crate::{
    Server,
    config::{Config, LogFormat},
    moderation, monitoring,
    store::Token,
};

pub(super) async fn run(config: Config) -> anyhow::Result<()> {
    monitoring::start_logging(&config.monitoring);
    warn_of_unknown_variables();
    // Many systems start a process with room for 1,024 sockets, and allow far more on request.
    let open_files =
        rlimit::increase_nofile_limit(u64::from(config.http_limits.max_http_connections.get()) + 1024).ok();

    let mut signals = Signals::new()?;
    let server = Server::start(config.clone()).await?;
    let (address, database) = (server.address(), config.storage.location());
    tracing::info!(%address, %database, open_files, version = env!("CARGO_PKG_VERSION"), "serving");
    if let Some(address) = server.metrics_address() {
        tracing::info!("metrics are at http://{address}/metrics");
    }
    // A log collector reads both streams, and expects JSON on both.
    if config.monitoring.log_format == LogFormat::Text {
        // A server on a full disk still starts, without the link.
        let key = moderation::first_moderator_key(server.store()).await.unwrap_or_default();
        let _ = io::stdout().write_all(welcome(address, &config.proxy.base_path, key).as_bytes());
    } else if server.store().moderators().await.is_ok_and(|moderators| moderators.is_empty()) {
        // The link is a secret, and does not belong in a log.
        tracing::info!("this site has no moderator; `stackfeud admin link` prints a link to become one");
    }

    signals.next().await;
    tracing::info!(
        grace = config.grace,
        "stopping once the running games have finished; signal again to stop now"
    );
    tokio::select! {
        () = server.drain() => {}
        () = signals.next() => {
            tracing::warn!("ending the running games now");
            server.drain_within(Duration::ZERO).await;
        }
    }
    server.stop().await?;
    tracing::info!("stopped");
    Ok(())
}

fn welcome(address: SocketAddr, base_path: &str, first_moderator: Option<Token>) -> String {
    let url = |ip| format!("http://{}{base_path}", SocketAddr::new(ip, address.port()));
    let everywhere = address.ip().is_unspecified();
    let own = if everywhere { IpAddr::from([127, 0, 0, 1]) } else { address.ip() };
    let mut text = format!("\n  Stackfeud is ready. Open {}\n\n", url(own));
    if address.ip().is_loopback() {
        let port = address.port();
        text += &format!("  To let others on your network in, start it with --listen 0.0.0.0:{port}\n\n");
    } else if everywhere && std::process::id() == 1 {
        // The addresses of a container are of no use to anyone outside it.
        text +=
            "  This is a container: use the port that it publishes. Others open that port of the host.\n\n";
    } else if everywhere {
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        for interface in interfaces.iter().filter(|found| found.ip().is_ipv4() && !found.is_loopback()) {
            text +=
                &format!("  Others on the network of {} open {}\n\n", interface.name, url(interface.ip()));
        }
    }
    if let Some(key) = first_moderator {
        let link = url(own) + &first_moderator_path(&key);
        text += &format!(
            "  There is no moderator yet. This link makes you the first, once, within a day:\n  {link}\n\n"
        );
    }
    text
}

/// A misspelt variable would otherwise leave, say, the password unset without a word.
fn warn_of_unknown_variables() {
    let command = super::Cli::command();
    for (name, _) in std::env::vars_os() {
        let known = command.get_arguments().any(|arg| arg.get_env() == Some(&name));
        if name.to_string_lossy().starts_with("STACKFEUD_") && !known {
            tracing::warn!("{} is not a setting, and is ignored; see --help", name.display());
        }
    }
}

/// Requests to stop: Ctrl-C, and SIGTERM where there is one.
struct Signals {
    #[cfg(unix)]
    unix: [tokio::signal::unix::Signal; 2],
}

impl Signals {
    #[cfg(unix)]
    fn new() -> io::Result<Self> {
        use tokio::signal::unix::{SignalKind, signal};
        Ok(Self { unix: [signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?] })
    }

    #[cfg(unix)]
    async fn next(&mut self) {
        let [terminate, interrupt] = &mut self.unix;
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    }

    #[cfg(not(unix))]
    fn new() -> io::Result<Self> {
        Ok(Self {})
    }

    #[cfg(not(unix))]
    async fn next(&mut self) {
        if tokio::signal::ctrl_c().await.is_err() {
            std::future::pending::<()>().await;
        }
    }
}
