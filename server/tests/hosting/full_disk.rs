//! A server that starts on a full disk, and a backup taken there.

use std::{
    fs::{self, File},
    path::Path,
};

use stackfeud::store::{Location, Store};
use tempfile::TempDir;
use tokio::process::Command;

use crate::harness::{
    self, Finished, Process,
    postgres::{give_away, shed_root},
    records::{guest, solo},
    socket::Socket,
};

/// Starts a server on the folder of one that was killed, and lets none of its files grow.
async fn restart_without_room(data: &Path) -> Process {
    let mut first = Process::start(data, &[]).await;
    first.kill();
    first.wait().await;
    let mut command = Command::new("sh");
    command.args(["-c", r#"trap '' XFSZ; exec "$0" --data "$1""#, env!("CARGO_BIN_EXE_stackfeud")]).arg(data);
    let server = Process::spawn(&mut command).await;
    limit_files(&server, fs::metadata(data.join("stackfeud.db-wal")).unwrap().len());
    server
}

fn limit_files(server: &Process, bytes: u64) {
    rlimit::prlimit(server.id() as i32, rlimit::Resource::FSIZE, Some((bytes, rlimit::INFINITY)), None)
        .unwrap();
}

#[tokio::test]
async fn health_fails_before_anyone_has_played_and_the_days_first_daily_is_dealt() {
    let data = TempDir::new().unwrap();
    let server = restart_without_room(data.path()).await;
    assert_eq!(server.get("/healthz").await.json()["status"], "store_failing");

    let mut ada = Socket::guest(&server.ws_url(), "Ada").await;
    let without_room = ada.play_solo("daily").await;
    assert_eq!(without_room["saved"], false);
    limit_files(&server, rlimit::INFINITY);
    let saved = ada.expect("saved").await;

    let with_room = Socket::guest(&server.ws_url(), "Bo").await.play_solo("daily").await;
    let pieces = async |result: &serde_json::Value| {
        let replay = server.get(&format!("/api/v1/replays/{}", result["replay"].as_str().unwrap())).await;
        replay.json()["rounds"][0]["pieces"].as_str().unwrap()[..14].to_owned()
    };
    assert_eq!(pieces(&saved).await, pieces(&with_room).await);
    assert_eq!(server.get("/healthz").await.status, 200);
}

/// A folder in which no file can be made stands for a full one.
#[tokio::test]
async fn a_backup_to_a_pipe_needs_no_room_on_the_disk() {
    use std::os::unix::fs::PermissionsExt;

    // Copied to where any user can run it.
    let folder = TempDir::new().unwrap();
    let [binary, data, file] = ["stackfeud", "data", "backup.db"].map(|name| folder.path().join(name));
    Finished::of(Command::new("cp").arg(env!("CARGO_BIN_EXE_stackfeud")).arg(&binary)).await.succeeded();
    let store = Store::open(&Location::in_folder(&data)).await.unwrap();
    store.record_game(&solo(&guest(&store, "Ada").await.0, 100)).await.unwrap();
    fs::read_dir(&data).unwrap().for_each(|entry| give_away(&entry.unwrap().path()));
    fs::set_permissions(&folder, fs::Permissions::from_mode(0o755)).unwrap();
    fs::set_permissions(&data, fs::Permissions::from_mode(0o555)).unwrap();

    let mut backup = Command::new(&binary);
    backup
        .args(["backup", "-", "--data"])
        .arg(&data)
        .env("TMPDIR", &data)
        .stdout(File::create(&file).unwrap());
    shed_root(backup.as_std_mut());
    let status = backup.status().await.unwrap();
    fs::set_permissions(&data, fs::Permissions::from_mode(0o700)).unwrap();
    assert!(status.success());
    assert_eq!(harness::count(&Location::Sqlite(file), "results").await, 1);
}

/// A file may hold 8 KiB here, or 16 in some shells: too little for SQLite's shared memory.
#[tokio::test]
async fn a_server_that_has_no_room_to_start_says_so() {
    let data = TempDir::new().unwrap();
    Process::start(data.path(), &[]).await.stop().await;
    let mut command = Command::new("sh");
    let script = r#"trap '' XFSZ; ulimit -f 16; exec "$0" --listen 127.0.0.1:0 --data "$1""#;
    command.args(["-c", script, env!("CARGO_BIN_EXE_stackfeud")]).arg(data.path()).kill_on_drop(true);
    Finished::of(&mut command).await.failed_with(&["stackfeud.db", "disk is too full"]);
}
