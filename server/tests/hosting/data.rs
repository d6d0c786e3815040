//! Backups, restores, upgrades, and the databases that a server refuses.

use std::{
    fs::{self, File},
    path::Path,
    process::Stdio,
};

use stackfeud::store::{Location, Store};
use tempfile::TempDir;

use crate::harness::{
    self, Finished, Process, TestServer,
    records::{duel, guest, solo},
    run, stackfeud,
};

/// A stopped server's folder, in which Ada has a marathon score.
async fn folder_with_score(score: u32) -> TempDir {
    let data = TempDir::new().unwrap();
    let store = Store::open(&Location::in_folder(data.path())).await.unwrap();
    store.record_game(&solo(&guest(&store, "Ada").await.0, score)).await.unwrap();
    store.close().await;
    data
}

async fn top_score(data: &Path) -> serde_json::Value {
    let mut server = Process::start(data, &[]).await;
    let score = server.get("/api/v1/scores?mode=marathon").await.json()["scores"][0]["score"].take();
    server.stop().await;
    score
}

#[tokio::test]
async fn a_backup_taken_during_writes_restores_whole_games() {
    let (data, elsewhere) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let server = TestServer::start(&["--data", data.path().to_str().unwrap()]).await;
    let (ada, bo) = (guest(server.store(), "Ada").await.0, guest(server.store(), "Bo").await.0);
    let file = elsewhere.path().join("backup.db");
    let file = file.to_str().unwrap();
    server.store().record_game(&duel(&ada, &bo)).await.unwrap();
    let backup = ["backup", file];
    tokio::select! {
        backup = run(data.path(), &backup) => drop(backup.succeeded()),
        _ = async { loop { server.store().record_game(&duel(&ada, &bo)).await.unwrap(); } } => {}
    }

    let restored = elsewhere.path().join("data");
    run(&restored, &["restore", file]).await.succeeded();
    let ladder = Process::start(&restored, &[]).await.get("/api/v1/ladder").await.json();
    let games = ladder["players"][0]["games"].as_i64().unwrap();
    let rows = async |table| harness::count(&Location::in_folder(&restored), table).await;
    assert_eq!(
        (rows("games").await, rows("replays").await, rows("results").await),
        (games, games, 2 * games)
    );
}

#[tokio::test]
async fn a_restore_through_pipes_keeps_what_it_replaces() {
    let (old, new) = (folder_with_score(100).await, folder_with_score(900).await);
    let file = old.path().join("piped.db");
    let mut backup = stackfeud();
    backup.args(["backup", "-", "--data"]).arg(old.path()).stdout(File::create(&file).unwrap());
    assert!(backup.status().await.unwrap().success());

    // A killed server leaves a write-ahead log behind, which must not be applied to the restored file.
    let mut server = Process::start(new.path(), &[]).await;
    run(new.path(), &["admin", "rename", "Ada", "Bo"]).await.succeeded();
    run(new.path(), &["restore", file.to_str().unwrap()]).await.failed_with(&["another stackfeud server"]);
    server.kill();
    server.wait().await;

    let mut restore = stackfeud();
    restore.args(["restore", "-", "--data"]).arg(new.path()).stdin(Stdio::from(File::open(&file).unwrap()));
    let report = Finished::of(&mut restore).await.succeeded();
    assert_eq!(top_score(new.path()).await, 100);
    let kept = report.trim().trim_end_matches('.').rsplit(' ').next().unwrap();
    assert_eq!(harness::count(&Location::Sqlite(kept.into()), "players WHERE name = 'Bo'").await, 1);
}

#[tokio::test]
async fn neither_backup_nor_restore_destroys_anything_by_mistake() {
    let data = folder_with_score(100).await;
    let path = |name| data.path().join(name).to_str().unwrap().to_owned();
    fs::write(path("notes.txt"), "These are not the tables you are looking for.").unwrap();

    run(data.path(), &["restore", &path("notes.txt")]).await.failed_with(&["not a stackfeud database"]);
    run(data.path(), &["restore", &path("absent.db")]).await.failed_with(&["no backup"]);
    run(data.path(), &["backup", &path("stackfeud.db"), "--force"])
        .await
        .failed_with(&["the database itself"]);
    run(data.path(), &["backup", &path("absent/backup.db")]).await.failed_with(&["absent/backup.db"]);
    run(data.path(), &["backup", &path("notes.txt")]).await.failed_with(&["--force"]);
    run(data.path(), &["backup", &path("notes.txt"), "--force"]).await.succeeded();
    assert_eq!(top_score(data.path()).await, 100);
}

async fn assert_refused_untouched(data: &Path, words: &[&str]) {
    let contents = || fs::read(data.join("stackfeud.db")).unwrap();
    let before = contents();
    run(data, &[]).await.failed_with(words);
    assert!(contents() == before && !data.join("stackfeud.db-wal").exists());
}

#[tokio::test]
async fn a_newer_database_is_refused_untouched() {
    let data = folder_with_score(100).await;
    let upgrade = "INSERT INTO _sqlx_migrations VALUES (99, 'from the future', 0, 1, x'00', 0)";
    harness::execute(&Location::in_folder(data.path()), upgrade).await;
    assert_refused_untouched(data.path(), &["stackfeud.db", "newer release", "99"]).await;
}

#[tokio::test]
async fn a_damaged_or_foreign_database_is_refused_untouched() {
    let data = folder_with_score(100).await;
    let file = data.path().join("stackfeud.db");
    let whole = fs::read(&file).unwrap();
    let mut torn = whole.clone();
    torn[whole.len() / 2..].fill(0xaa);
    for damaged in [&torn, &whole[..whole.len() / 2], b"Not a database, but long enough to be looked at."] {
        fs::write(&file, damaged).unwrap();
        assert_refused_untouched(data.path(), &["stackfeud.db", "damaged", "stackfeud restore"]).await;
    }

    fs::remove_file(&file).unwrap();
    harness::execute(&Location::in_folder(data.path()), "CREATE TABLE recipes (name TEXT)").await;
    assert_refused_untouched(data.path(), &["another program's"]).await;
}

#[tokio::test]
async fn a_second_server_on_the_same_folder_is_refused() {
    let data = folder_with_score(100).await;
    let first = Process::start(data.path(), &[]).await;
    run(data.path(), &[]).await.failed_with(&["another stackfeud server", "--data"]);
    assert_eq!(first.get("/healthz").await.status, 200);
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn an_unwritable_folder_gives_one_error_with_the_path_the_user_and_the_remedy() {
    use std::os::unix::fs::PermissionsExt;

    // Copied to where any user can run it.
    let folder = TempDir::new().unwrap();
    let (binary, data) = (folder.path().join("stackfeud"), folder.path().join("data"));
    let copy = tokio::process::Command::new("cp").arg(env!("CARGO_BIN_EXE_stackfeud")).arg(&binary).status();
    assert!(copy.await.unwrap().success());
    fs::create_dir(&data).unwrap();
    fs::set_permissions(&data, fs::Permissions::from_mode(0o555)).unwrap();
    fs::set_permissions(&folder, fs::Permissions::from_mode(0o755)).unwrap();
    let unprivileged = async |program: &Path, args: &[&str]| {
        let mut command = tokio::process::Command::new(program);
        harness::postgres::shed_root(command.args(args).current_dir(&folder).kill_on_drop(true).as_std_mut());
        Finished::of(&mut command).await
    };

    let user = unprivileged(Path::new("id"), &["-un"]).await.succeeded();
    let refusal = unprivileged(&binary, &["--listen", "127.0.0.1:0"]).await;
    assert_eq!(refusal.stderr.lines().count(), 1, "{refusal:?}");
    refusal.failed_with(&[data.to_str().unwrap(), &format!("as user {}", user.trim()), "chown", "--data"]);
}

/// Each fixture was written by a released schema, and stays here for good.
#[tokio::test]
async fn every_earlier_database_opens_after_an_automatic_copy() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/hosting/databases");
    let current = folder_with_score(0).await;
    let latest = harness::count(&Location::in_folder(current.path()), "_sqlx_migrations").await;
    for schema in 1..=latest {
        let (data, fixture) = (TempDir::new().unwrap(), fixtures.join(format!("schema-{schema}.db")));
        fs::write(data.path().join("stackfeud.db"), fs::read(&fixture).expect("a fixture for each schema"))
            .unwrap();

        let server = Process::start(data.path(), &["--replay-days", "0"]).await;
        let best = server.get("/api/v1/scores?mode=marathon").await.json()["scores"][0].take();
        assert_eq!(best["name"], "김하늘");
        let replay = server.get(&format!("/api/v1/replays/{}", best["replay"].as_str().unwrap())).await;
        assert_eq!(replay.json()["mode"], "marathon");
        assert_eq!(server.get("/api/v1/ladder").await.json()["total"], 2);
        let sign_in = harness::Request::new(server.addr, "POST", "/api/v1/sessions");
        assert_eq!(sign_in.body(r#"{"name":"김하늘","password":"correct horse"}"#).send().await.status, 200);

        let copy = data.path().join(format!("stackfeud.db.schema-{schema}.bak"));
        assert_eq!(copy.exists(), schema < latest);
        if copy.exists() {
            assert_eq!(harness::count(&Location::Sqlite(copy), "_sqlx_migrations").await, schema);
        }
    }
}
