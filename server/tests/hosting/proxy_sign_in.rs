//! `--auth-header`: accounts that the site's proxy signs in.

use serde_json::{Value, json};
use stackfeud::{Server, config::Config};

use crate::harness::{
    Request, TestServer, execute,
    postgres::Postgres,
    records::{guest, name},
    socket::Socket,
};

const FLAGS: [&str; 4] = ["--auth-header", "Remote-User", "--trusted-proxies", "127.0.0.1"];

fn as_user(server: &TestServer, user: &str, method: &str, path: &str) -> Request {
    server.request(method, &format!("/api/v1/{path}")).header("remote-user", user)
}

async fn me(server: &TestServer, user: &str) -> Value {
    as_user(server, user, "GET", "me").send().await.json()["player"].take()
}

async fn socket_of(server: &TestServer, user: &str, mut hello: Value) -> Socket {
    let mut socket = Socket::open_with(&server.ws_url(), &[("remote-user", user)]).await.unwrap();
    (hello["type"], hello["protocol"]) = (json!("hello"), json!(1));
    socket.ask(hello, "welcome").await;
    socket
}

async fn each_user_gets_one_account_and_never_one_that_was_there(flags: &[&str]) {
    let server = TestServer::start(&[&FLAGS, flags].concat()).await;
    let (owner, _) = server.store().claim(None, &name("Ada"), "hash").await.unwrap();
    let (namesake, _) = guest(server.store(), "김하늘").await;

    let (ada, again) = tokio::join!(me(&server, "ada"), me(&server, "ada"));
    assert_eq!((&ada, &ada["claimed"]), (&again, &json!(true)));
    assert_ne!(ada["id"], json!(owner.id));
    assert!(ada["name"].as_str().unwrap().starts_with("ada "), "{ada}");
    assert_eq!(me(&server, "김하늘@school.test").await["name"], "김하늘");
    assert_ne!(server.store().player(&namesake.id).await.unwrap().name, namesake.name);
    assert_eq!(me(&server, &"x".repeat(200)).await["claimed"], true);

    as_user(&server, "ada", "PUT", "me/name").body(json!({ "name": "Lovelace" })).send().await;
    assert_eq!(as_user(&server, "ada", "DELETE", "sessions").send().await.status, 204);
    assert_eq!(me(&server, "ada").await["name"], "Lovelace");
    let sign_in =
        server.request("POST", "/api/v1/sessions").body(json!({ "name": "Lovelace", "password": "!" }));
    sign_in.send().await.assert_error(403, "wrong_password");
    assert_eq!(as_user(&server, "ada", "DELETE", "me").send().await.status, 204);
    assert_ne!(me(&server, "ada").await["id"], ada["id"]);
}

async fn deleting_an_account_sheds_no_mute_lock_or_report(flags: &[&str]) {
    let server = TestServer::start(&[&FLAGS, flags].concat()).await;
    let (teacher, old) = (me(&server, "teacher").await["id"].take(), me(&server, "rude").await["id"].take());
    execute(&server.location, &format!("INSERT INTO moderators VALUES ('{}', 0)", teacher.as_str().unwrap()))
        .await;
    let ask = async |user, method, path: &str, body: Value| {
        as_user(&server, user, method, path).body(body).send().await
    };
    let file = format!("admin/players/{}", old.as_str().unwrap());
    for (method, path, body) in [
        ("PUT", format!("{file}/name"), json!({ "name": "Polite" })),
        ("PUT", format!("{file}/name-lock"), json!({ "locked": true })),
        ("PUT", format!("{file}/mute"), json!({ "minutes": 10 })),
        ("POST", "reports".to_owned(), json!({ "player": old })),
    ] {
        assert_eq!(ask("teacher", method, &path, body).await.status, 200, "{path}");
    }

    assert_eq!(ask("rude", "DELETE", "me", json!({})).await.status, 204);
    let new = me(&server, "rude").await;
    assert!(new["id"] != old && new["name"] == "Polite" && new["claimed"] == true, "{new}");
    ask("rude", "PUT", "me/name", json!({ "name": "rude" })).await.assert_error(403, "name_barred");
    ask("rude", "PUT", "me/name", json!({ "name": "Ruder" })).await.assert_error(403, "name_locked");
    let cup = json!({ "name": "Cup", "format": "single" });
    ask("rude", "POST", "tournaments", cup).await.assert_error(403, "silenced");
    let reports = as_user(&server, "teacher", "GET", "admin/reports").send().await.json();
    assert_eq!(reports["reports"][0]["player"], new["id"]);
}

#[tokio::test]
async fn accounts_on_sqlite() {
    each_user_gets_one_account_and_never_one_that_was_there(&[]).await;
    deleting_an_account_sheds_no_mute_lock_or_report(&[]).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn accounts_on_postgres() {
    let postgres = Postgres::start().await;
    each_user_gets_one_account_and_never_one_that_was_there(&["--database", &postgres.url]).await;
    deleting_an_account_sheds_no_mute_lock_or_report(&["--database", &postgres.url, "--node", "b"]).await;
}

#[tokio::test]
async fn a_user_whose_name_has_a_listed_word_gets_a_generated_one() {
    let words = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&words, "toad").unwrap();
    let server =
        TestServer::start(&[&FLAGS[..], &["--word-list", words.path().to_str().unwrap()]].concat()).await;
    let by_socket = socket_of(&server, "MrToad", json!({})).await.last("welcome")["player"].clone();
    for player in [me(&server, "big.toad@school.test").await, by_socket] {
        assert!(!player["name"].as_str().unwrap().to_lowercase().contains("toad"), "{player}");
    }
    assert_eq!(me(&server, "toadstool").await["name"], "toadstool");
}

#[tokio::test]
async fn the_header_is_believed_only_from_a_trusted_proxy_and_only_once() {
    let server = TestServer::start(&FLAGS).await;
    as_user(&server, "ada", "GET", "me").from([127, 0, 0, 2]).send().await.assert_error(401, "signed_out");
    as_user(&server, "", "GET", "me").send().await.assert_error(401, "signed_out");
    let twice = as_user(&server, "ada", "GET", "me").header("remote-user", "bo").send().await;
    assert!(twice.assert_error(400, "bad_request").contains("twice"));

    let without_the_flag = TestServer::start(&FLAGS[2..]).await;
    as_user(&without_the_flag, "ada", "GET", "me").send().await.assert_error(401, "signed_out");

    let anyone = Config::from_flags(&[&FLAGS[..3], &["0.0.0.0/0"]].concat()).unwrap();
    assert!(Server::start(anyone).await.err().unwrap().to_string().contains("--trusted-proxies"));
}

#[tokio::test]
async fn on_a_shared_computer_a_token_left_behind_is_worth_nothing() {
    let server = TestServer::start(&FLAGS).await;
    let left_behind = socket_of(&server, "teacher", json!({})).await.token();
    let (_, of_a_password) = server.store().claim(None, &name("Head"), "hash").await.unwrap();
    for token in [&left_behind, of_a_password.as_str()] {
        let request = as_user(&server, "pupil", "GET", "me").token(token).send().await;
        assert_eq!(request.json()["player"]["name"], "pupil");
        let socket = socket_of(&server, "pupil", json!({ "token": token, "name": "Other" })).await;
        assert_eq!(socket.last("welcome")["player"]["name"], "pupil");
    }
    server.request("GET", "/api/v1/me").token(&left_behind).send().await.assert_error(401, "signed_out");
    let sign_in =
        as_user(&server, "pupil", "POST", "sessions").body(json!({ "name": "Head", "password": "x" }));
    sign_in.send().await.assert_error(403, "signed_in_by_proxy");

    let beside = socket_of(&server, "pupil", json!({ "local": true, "name": "Sibling" })).await;
    assert_eq!(beside.last("welcome")["player"]["name"], "Sibling");
}

#[tokio::test]
async fn a_socket_can_rename_its_account_and_a_ban_closes_it() {
    let server = TestServer::start(&FLAGS).await;
    let mut socket = socket_of(&server, "ada", json!({})).await;
    socket.ask(json!({ "type": "rename", "name": "Lovelace" }), "renamed").await;
    let account = server.store().players_named(&name("Lovelace")).await.unwrap().remove(0);
    server.store().set_banned(&account.id, true).await.unwrap();
    assert_eq!(socket.closed().await.as_deref(), Some("banned"));
    as_user(&server, "ada", "DELETE", "me").send().await.assert_error(403, "banned");
}
