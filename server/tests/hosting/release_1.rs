//! Databases that the binary of release 1 wrote, with what its API answered from them. `release-1/record.mjs` says
//! how they were made. When a test here fails, mend the server, never the files.

use std::fs;

use serde::Deserialize;
use serde_json::{Value, json};
use stackfeud::store::Day;
use stackfeud_shared::{Dealer, replay::Replay};
use tempfile::TempDir;

use crate::harness::{self, TestServer, postgres::Postgres, run, socket::Socket};

#[derive(Deserialize)]
struct Answer {
    path: String,
    token: Option<String>,
    status: u16,
    body: Value,
}

fn sqlite_folder() -> TempDir {
    let data = TempDir::new().unwrap();
    fs::write(data.path().join("stackfeud.db"), include_bytes!("release-1/sqlite.db")).unwrap();
    data
}

#[tokio::test]
async fn its_sqlite_database_opens_whole() {
    let data = sqlite_folder();
    let url = format!("sqlite:{}", data.path().join("stackfeud.db").display());
    opens_whole(&url, include_str!("release-1/sqlite.json")).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn its_postgres_database_opens_whole() {
    let postgres = Postgres::start().await;
    harness::execute(&postgres.location(), include_str!("release-1/postgres.sql")).await;
    opens_whole(&postgres.url, include_str!("release-1/postgres.json")).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn its_sqlite_database_moves_into_postgres_whole() {
    let (data, postgres) = (sqlite_folder(), Postgres::start().await);
    run(data.path(), &["transfer", &postgres.url]).await.succeeded();
    opens_whole(&postgres.url, include_str!("release-1/sqlite.json")).await;
}

/// The manual asks for this backup before an upgrade, and by then the binary may have been replaced.
#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn its_postgres_database_can_be_backed_up_without_being_upgraded() {
    let (data, postgres) = (TempDir::new().unwrap(), Postgres::start().await);
    harness::execute(&postgres.location(), include_str!("release-1/postgres.sql")).await;
    let file = data.path().join("backup.db").display().to_string();
    run(data.path(), &["backup", &file, "--database", &postgres.url]).await.succeeded();
    assert_eq!(harness::count(&postgres.location(), "_sqlx_migrations").await, 2);
    opens_whole(&format!("sqlite:{file}"), include_str!("release-1/postgres.json")).await;
}

async fn opens_whole(database: &str, answers: &str) {
    let answers: Vec<Answer> = serde_json::from_str(answers).unwrap();
    let server = TestServer::start(&["--database", database, "--replay-days", "0"]).await;
    for answer in &answers {
        answers_the_same(&server, answer).await;
    }

    let sign_in = json!({ "name": "김하늘", "password": "correct horse" });
    assert_eq!(server.request("POST", "/api/v1/sessions").body(sign_in).send().await.status, 200);

    let guest =
        answers.iter().find(|answer| answer.path == "me" && answer.body["player"]["name"] == "Zoë").unwrap();
    let mut zoe = Socket::hello(&server.ws_url(), json!({ "token": guest.token })).await;
    assert_eq!(zoe.last("welcome")["player"]["id"], guest.body["player"]["id"]);
    let result = zoe.play_solo("marathon").await;
    assert_eq!(result["saved"], true);
    assert_ne!(result["standings"][0]["personal_best"], true, "her old best stands");

    run(&std::env::temp_dir(), &["admin", "unban", "Rude", "--database", database]).await.succeeded();
    assert_eq!(server.get("/api/v1/scores?mode=marathon").await.json()["scores"][0]["name"], "Rude");
}

async fn answers_the_same(server: &TestServer, answer: &Answer) {
    let mut request = server.request("GET", &format!("/api/v1/{}", answer.path));
    if let Some(token) = &answer.token {
        request = request.token(token);
    }
    let reply = request.send().await;
    assert_eq!(reply.status, answer.status, "{}", answer.path);
    if reply.status != 200 {
        return assert_eq!(reply.json()["code"], answer.body["code"], "{}", answer.path);
    }
    assert_holds(&reply.json(), &answer.body, &answer.path);

    if answer.path.starts_with("replays/") {
        let replay = Replay::read(&reply.body).unwrap();
        assert_eq!(replay.verify(), Ok(()), "{}", answer.path);
        if answer.body["mode"] == "daily" {
            let seed = server.store().daily_seed(Day::of(replay.finished_at as i64 * 1000)).await.unwrap();
            let dealt = Dealer::new(&replay.rules, seed).setup(&replay.rules).pieces.0;
            assert!(
                replay.rounds[0].pieces.0.iter().take(dealt.len()).eq(&dealt),
                "that day's pieces changed"
            );
        }
    }
}

/// Equal, but that objects may have gained fields.
fn assert_holds(now: &Value, then: &Value, at: &str) {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            for (key, then) in then {
                let at = format!("{at}.{key}");
                assert_holds(now.get(key).unwrap_or_else(|| panic!("{at} is gone")), then, &at);
            }
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            for (index, (now, then)) in now.iter().zip(then).enumerate() {
                assert_holds(now, then, &format!("{at}[{index}]"));
            }
        }
        _ => assert_eq!(now, then, "{at}"),
    }
}
