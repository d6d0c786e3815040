//! `stackfeud admin` beside a running server.

use serde_json::json;
use tempfile::TempDir;

use crate::harness::{
    Finished, TestServer,
    records::{guest, name, solo},
    run,
};

struct Host {
    server: TestServer,
    data: TempDir,
}

impl Host {
    async fn start() -> Self {
        let data = TempDir::new().unwrap();
        Self { server: TestServer::start(&["--data", data.path().to_str().unwrap()]).await, data }
    }

    async fn admin(&self, args: &[&str]) -> Finished {
        run(self.data.path(), &[&["admin"], args].concat()).await
    }

    async fn top(&self) -> serde_json::Value {
        let row = &self.server.get("/api/v1/scores?mode=marathon").await.json()["scores"][0];
        json!([row["name"], row["score"]])
    }
}

#[tokio::test]
async fn the_table_follows_each_action_at_once() {
    let host = Host::start().await;
    let player = guest(host.server.store(), "Rude").await.0;
    let suspect = solo(&player, 9999);
    for record in [&suspect, &solo(&player, 100)] {
        host.server.store().record_game(record).await.unwrap();
    }

    host.admin(&["remove-score", &host.server.url(&format!("/replay/{}?t=5", suspect.id))]).await.succeeded();
    assert_eq!(host.top().await, json!(["Rude", 100]));
    host.admin(&["rename", "rude", "Polite"]).await.succeeded();
    assert_eq!(host.top().await, json!(["Polite", 100]));
    host.admin(&["ban", player.id.as_str()]).await.succeeded();
    assert_eq!(host.top().await, json!([null, null]));
    assert!(host.admin(&["find", "polite"]).await.succeeded().contains("(banned)"));
    host.admin(&["unban", &host.server.url(&format!("/player/{}", player.id))]).await.succeeded();
    assert_eq!(host.top().await, json!(["Polite", 100]));
}

#[tokio::test]
async fn a_reset_password_signs_in_and_ends_older_sessions() {
    let host = Host::start().await;
    let (_, token) = host.server.store().claim(None, &name("Ada"), "forgotten").await.unwrap();
    let report = host.admin(&["reset-password", "Ada"]).await.succeeded();
    let body = json!({ "name": "Ada", "password": report.split_whitespace().last() });
    assert_eq!(host.server.request("POST", "/api/v1/sessions").body(body).send().await.status, 200);
    host.server
        .request("GET", "/api/v1/me")
        .token(token.as_str())
        .send()
        .await
        .assert_error(401, "signed_out");
}

#[tokio::test]
async fn a_doubtful_command_changes_nothing_and_says_why() {
    let host = Host::start().await;
    let (first, second) =
        (guest(host.server.store(), "Sam").await.0, guest(host.server.store(), "sam").await.0);
    host.admin(&["ban", "Sam"]).await.failed_with(&["several", first.id.as_str(), second.id.as_str()]);
    host.admin(&["ban", "Nobody"]).await.failed_with(&["no player", "Nobody"]);
    host.admin(&["remove-score", "nonesuch"]).await.failed_with(&["no such game"]);
    host.admin(&["reset-password", first.id.as_str()]).await.failed_with(&["guest"]);
    assert_eq!(host.server.store().player(&first.id).await.unwrap(), first);

    let elsewhere = TempDir::new().unwrap();
    run(elsewhere.path(), &["admin", "ban", "Sam"]).await.failed_with(&["no database", "--data"]);
    assert_eq!(elsewhere.path().read_dir().unwrap().count(), 0);
}
