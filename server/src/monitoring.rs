//! What a host sees of a running server: its log and its Prometheus metrics.

use std::{
    io::{self, IsTerminal},
    time::Duration,
};

use anyhow::Context;
use axum::{Router, http::header::CONTENT_TYPE, routing::get};
use metrics_exporter_prometheus::PrometheusBuilder;
use tokio::net::TcpListener;

use crate::config::{LogFormat, Monitoring};

const SECONDS_BUCKETS: &[f64] = &[0.0005, 0.001, 0.002, 0.003, 0.005, 0.01, 0.02, 0.05, 0.1, 0.25, 1.0, 5.0];
/// Samples pile up in memory until they are folded into their buckets.
const FOLD_EVERY: Duration = Duration::from_secs(2);

/// Each metric's HELP line. Prometheus's naming rules tell the kinds apart: counters end in `_total`, and the
/// histograms here in `_seconds`.
const HELP: &[(&str, &str)] = &[
    (
        "stackfeud_bot_effort",
        "Below 1, built-in bots search less than their level, to stay within --bot-cpu.",
    ),
    ("stackfeud_bots", "Seated built-in bots."),
    ("stackfeud_build_info", "Always 1; the label is the server's version."),
    ("stackfeud_connections", "Open sockets of players and spectators."),
    ("stackfeud_corrections_total", "Times that a player's predicted board had to be replaced."),
    ("stackfeud_http_connections", "Open TCP connections, sockets included."),
    ("stackfeud_messages_received_total", "Messages received on sockets."),
    ("stackfeud_messages_sent_total", "Messages sent on sockets."),
    ("stackfeud_refusals_total", "Refused connections, requests and messages, by error code."),
    ("stackfeud_results_lost_total", "Results dropped because too many were waiting for the database."),
    ("stackfeud_results_unsaved", "Results that wait for the database."),
    ("stackfeud_room_failures_total", "Rooms closed by a fault in the server."),
    ("stackfeud_rooms", "Open rooms, solo games included."),
    ("stackfeud_store_errors_total", "Database operations that failed."),
    ("stackfeud_store_seconds", "The time that database operations take."),
    ("stackfeud_tasks", "Async tasks that are alive."),
    ("stackfeud_tick_lateness_seconds", "How late rooms get their turns, for an alarm or for input."),
    ("stackfeud_ticks_skipped_total", "Ticks run more than a tick late."),
    ("stackfeud_ticks_total", "Ticks run in time."),
    (
        "stackfeud_webhook_posts_total",
        "Posts to the webhook: sent, failed, or dropped because too many waited.",
    ),
];

pub(crate) fn start_logging(settings: &Monitoring) {
    let colour = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let log = tracing_subscriber::fmt()
        .with_max_level(settings.log_level)
        .with_writer(io::stderr)
        .with_target(false)
        // Reporting that the log cannot be written, as on a full disk, would panic.
        .log_internal_errors(false);
    match settings.log_format {
        LogFormat::Text => log.with_ansi(colour).init(),
        LogFormat::Json => log.json().flatten_event(true).init(),
    }
}

/// Collects this process's metrics from now on, and serves them for as long as it runs.
pub(crate) fn serve_metrics(listener: TcpListener) -> anyhow::Result<()> {
    let metrics = PrometheusBuilder::new()
        .set_buckets(SECONDS_BUCKETS)?
        .install_recorder()
        .context("cannot collect metrics")?;
    for &(name, help) in HELP {
        if name.ends_with("_total") {
            metrics::describe_counter!(name, help);
        } else if name.ends_with("_seconds") {
            metrics::describe_histogram!(name, help);
        } else {
            metrics::describe_gauge!(name, help);
        }
    }
    metrics::gauge!("stackfeud_build_info", "version" => env!("CARGO_PKG_VERSION")).set(1);
    // A counter that exists from the start lets an alert see its first step.
    metrics::counter!("stackfeud_results_lost_total").absolute(0);
    metrics::counter!("stackfeud_store_errors_total", "operation" => "record_game").absolute(0);

    let folding = metrics.clone();
    tokio::spawn(async move {
        loop {
            tokio::time::sleep(FOLD_EVERY).await;
            folding.run_upkeep();
        }
    });
    let render = move || async move {
        let tasks = tokio::runtime::Handle::current().metrics().num_alive_tasks();
        metrics::gauge!("stackfeud_tasks").set(tasks as f64);
        ([(CONTENT_TYPE, "text/plain; version=0.0.4")], metrics.render())
    };
    tokio::spawn(axum::serve(listener, Router::new().route("/metrics", get(render))).into_future());
    Ok(())
}
