//! Flags, variables, and what a start prints.

use std::collections::BTreeSet;

use clap::CommandFactory;
use stackfeud::commands::Cli;

use crate::harness::{Finished, Process, run, stackfeud};

#[tokio::test]
async fn a_wrong_value_stops_the_start_and_names_the_setting() {
    let folder = tempfile::tempdir().unwrap();
    let data = folder.path().join("data");
    for (flag, value) in [
        ("--listen", "8080"),
        ("--database", "mysql://x"),
        ("--server-name", " "),
        ("--base-path", "/a b"),
        ("--trusted-proxies", "127.0.0.1,proxy"),
        ("--allowed-origins", "example.org"),
        ("--replay-days", "soon"),
        ("--log-format", "xml"),
        ("--api-rate", "0"),
        ("--node", "a-b"),
    ] {
        run(&data, &[flag, value]).await.failed_with(&[flag]);
        let variable = format!("STACKFEUD_{}", flag[2..].to_uppercase().replace('-', "_"));
        Finished::of(stackfeud().arg("--data").arg(&data).env(&variable, value))
            .await
            .failed_with(&[&variable]);
    }
    assert!(!data.exists());
}

#[tokio::test]
async fn an_empty_variable_counts_as_not_set() {
    let folder = tempfile::tempdir().unwrap();
    let with_empty_variables = |args: &[&str]| {
        let mut command = stackfeud();
        command.envs(Cli::command().get_arguments().map(|arg| (arg.get_env().unwrap(), "")));
        command.current_dir(&folder).args(args);
        command
    };
    let server = Process::spawn(&mut with_empty_variables(&[])).await;
    let about = server.get("/api/v1/server").await.json();
    assert_eq!((about["name"].as_str(), about["password"].as_bool()), (Some("Stackfeud"), Some(false)));
    assert!(folder.path().join("data/stackfeud.db").exists());
    Finished::of(&mut with_empty_variables(&["admin", "find", "Ada"])).await.failed_with(&["no player"]);
}

#[test]
fn every_setting_has_its_variable_and_its_row_in_the_manual() {
    let manual = include_str!("../../../docs/configuration.md");
    let command = Cli::command();
    let mut settings = BTreeSet::new();
    for arg in command.get_arguments() {
        let flag = arg.get_long().unwrap();
        let variable = format!("STACKFEUD_{}", flag.to_uppercase().replace('-', "_"));
        assert_eq!(arg.get_env(), Some(variable.as_ref()));
        assert!(arg.get_help().is_some(), "--{flag} has no help");
        let default = arg.get_default_values().first().map(|value| format!(" `{}`", value.display()));
        settings.insert(format!("| `--{flag}` |{} ", default.unwrap_or_default()));
    }
    let rows = manual.lines().filter(|line| line.starts_with("| `--"));
    let documented: BTreeSet<_> =
        rows.map(|row| row.split('|').take(3).collect::<Vec<_>>().join("|")).collect();
    let differences: Vec<_> = settings.symmetric_difference(&documented).collect();
    assert!(differences.is_empty(), "docs/configuration.md and --help differ: {differences:#?}");
}

#[tokio::test]
async fn a_start_says_where_to_go_and_a_port_in_use_says_what_to_do() {
    let (first, second) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let mut command = stackfeud();
    command.env("STACKFEUD_DATA", first.path()).env("STACKFEUD_PASWORD", "x").arg("serve");
    let server = Process::spawn(&mut command).await;
    server.logged(&format!("Open http://{}/", server.addr)).await;
    server.logged("--listen 0.0.0.0:").await;
    server.logged("STACKFEUD_PASWORD is not a setting").await;

    let address = server.addr.to_string();
    run(second.path(), &["--listen", &address]).await.failed_with(&[&address, "already in use", "--listen"]);
}

#[tokio::test]
async fn a_json_log_is_nothing_but_json() {
    let data = tempfile::tempdir().unwrap();
    let mut server = Process::start(data.path(), &["--log-format", "json"]).await;
    server.stop().await;
    server.logged("stopped").await;
    for line in server.log().lines() {
        assert!(serde_json::from_str::<serde_json::Value>(line).unwrap()["level"].is_string());
    }
}

#[tokio::test]
async fn the_health_command_follows_the_server() {
    let data = tempfile::tempdir().unwrap();
    let mut server = Process::start(data.path(), &[]).await;
    let address = format!("0.0.0.0:{}", server.addr.port());
    let health = async || run(data.path(), &["health", "--listen", &address]).await;
    assert!(health().await.succeeded().contains("ok"));

    let location = stackfeud::store::Location::in_folder(data.path());
    crate::harness::execute(&location, "ALTER TABLE players RENAME TO away").await;
    health().await.failed_with(&["store_failing"]);
    server.stop().await;
    health().await.failed_with(&["no answer"]);
}
