//! Claiming a name and looking after the account, and who is refused each step.

use serde_json::{Value, json};

use crate::harness::{
    Reply, TestServer,
    records::{guest, solo},
};

const PASSWORD: &str = "correct horse";

async fn call(server: &TestServer, route: &str, token: &str, body: Value) -> Reply {
    let (method, path) = route.split_once(' ').unwrap();
    server.request(method, &format!("/api/v1/{path}")).token(token).body(body).send().await
}

fn token_of(reply: Reply) -> String {
    reply.json()["token"].as_str().unwrap_or_else(|| panic!("{}", reply.text())).to_owned()
}

async fn claim(server: &TestServer, token: &str, name: &str) -> Reply {
    call(server, "POST me/claim", token, json!({ "name": name, "password": PASSWORD })).await
}

async fn sign_in(server: &TestServer, name: &str, password: &str) -> Reply {
    call(server, "POST sessions", "", json!({ "name": name, "password": password })).await
}

async fn is_signed_in(server: &TestServer, token: &str) -> bool {
    call(server, "GET me", token, json!({})).await.status == 200
}

#[tokio::test]
async fn a_guest_claims_a_name_and_signs_in_elsewhere() {
    let server = TestServer::start(&[]).await;
    let (player, token) = guest(server.store(), "Guest").await;
    let renamed = call(&server, "PUT me/name", &token, json!({ "name": " Ada " })).await;
    assert_eq!(renamed.json()["player"]["name"], "Ada");

    let home = token_of(claim(&server, &token, "Ada").await);
    let away = sign_in(&server, "ADA", PASSWORD).await;
    assert_eq!(
        (&away.json()["player"]["id"], &away.json()["player"]["claimed"]),
        (&json!(player.id), &json!(true))
    );

    let away = token_of(away);
    assert_eq!(call(&server, "DELETE sessions/current", &away, json!({})).await.status, 204);
    assert!(is_signed_in(&server, &home).await && !is_signed_in(&server, &away).await);

    let away = token_of(sign_in(&server, "Ada", PASSWORD).await);
    assert_eq!(call(&server, "DELETE sessions", &away, json!({})).await.status, 204);
    assert!(!is_signed_in(&server, &home).await && !is_signed_in(&server, &away).await);
}

#[tokio::test]
async fn a_new_password_replaces_the_old_one_and_its_sessions() {
    let server = TestServer::start(&[]).await;
    let old = token_of(claim(&server, "", "Ada").await);
    let change = |password| json!({ "password": password, "new_password": "caf\u{e9} au lait" });
    call(&server, "PUT me/password", &old, change("wrong")).await.assert_error(403, "wrong_password");

    let new = token_of(call(&server, "PUT me/password", &old, change(PASSWORD)).await);
    assert!(is_signed_in(&server, &new).await && !is_signed_in(&server, &old).await);
    sign_in(&server, "Ada", PASSWORD).await.assert_error(403, "wrong_password");
    assert_eq!(sign_in(&server, "Ada", "cafe\u{301} au lait").await.status, 200);
}

#[tokio::test]
async fn deleting_an_account_takes_its_password_and_frees_its_name() {
    let server = TestServer::start(&[]).await;
    let token = token_of(claim(&server, "", "Ada").await);
    call(&server, "DELETE me", &token, json!({})).await.assert_error(403, "wrong_password");
    claim(&server, "", "ada").await.assert_error(409, "name_taken");

    assert_eq!(call(&server, "DELETE me", &token, json!({ "password": PASSWORD })).await.status, 204);
    assert!(!is_signed_in(&server, &token).await);
    assert_eq!(claim(&server, "", "ada").await.status, 200);
}

#[tokio::test]
async fn a_claim_that_is_sent_again_signs_in_with_its_password_only() {
    let server = TestServer::start(&[]).await;
    let ((player, token), (_, other)) =
        (guest(server.store(), "Guest").await, guest(server.store(), "Bo").await);
    claim(&server, &token, "Ada").await;
    let retry = |password| json!({ "name": "Ada", "password": password, "retry": true });
    for again in
        [claim(&server, &token, "Ada").await, call(&server, "POST me/claim", "", retry(PASSWORD)).await]
    {
        assert_eq!(again.json()["player"]["id"], json!(player.id));
        assert!(is_signed_in(&server, &token_of(again)).await);
    }
    call(&server, "POST me/claim", &token, retry("another one")).await.assert_error(409, "name_taken");
    call(&server, "POST me/claim", &other, retry(PASSWORD)).await.assert_error(409, "name_taken");
}

#[tokio::test]
async fn signing_in_merges_or_deletes_the_guest_as_asked() {
    let server = TestServer::start(&[]).await;
    let account = token_of(claim(&server, "", "Ada").await);
    let sign_in = async |token: &str, password, fate| {
        call(&server, "POST sessions", token, json!({ "name": "Ada", "password": password, "guest": fate }))
            .await
    };
    for (name, score, fate) in
        [("Kept", 1, None), ("Merged", 2, Some("merge")), ("Deleted", 3, Some("delete"))]
    {
        let (player, token) = guest(server.store(), name).await;
        server.store().record_game(&solo(&player, score)).await.unwrap();
        sign_in(&token, "a mistake", fate).await.assert_error(403, "wrong_password");
        assert!(is_signed_in(&server, &token).await);
        assert_eq!(sign_in(&token, PASSWORD, fate).await.status, 200);
        assert_eq!(is_signed_in(&server, &token).await, fate.is_none());
    }
    let (cheat, token) = guest(server.store(), "Cheat").await;
    server.store().record_game(&solo(&cheat, 9)).await.unwrap();
    server.store().set_banned(&cheat.id, true).await.unwrap();
    assert_eq!(sign_in(&token, PASSWORD, Some("merge")).await.status, 200);
    assert_eq!(sign_in(&account, PASSWORD, Some("delete")).await.status, 200);

    let table = server.get("/api/v1/scores?mode=marathon").await.json();
    let rows = table["scores"].as_array().unwrap().iter().map(|row| json!([row["name"], row["score"]]));
    assert_eq!(Vec::from_iter(rows), [json!(["Ada", 2]), json!(["Kept", 1])]);
}

#[tokio::test]
async fn the_cookie_gives_a_guests_token_back_and_does_nothing_else() {
    let server = TestServer::start(&["--base-path", "blocks"]).await;
    let (_, token) = guest(server.store(), "Guest").await;
    let me = server
        .request("GET", "/api/v1/me")
        .token(&token)
        .header("referer", "https://game.test/")
        .send()
        .await;
    let (cookie, attributes) = me.header("set-cookie").unwrap().split_once("; ").unwrap();
    assert_eq!(
        attributes,
        "Path=/blocks/api/v1/sessions/restore; HttpOnly; Max-Age=34560000; SameSite=Lax; Secure"
    );

    let with_cookie =
        |method, path| server.request(method, path).header("cookie", &format!("a=é; {cookie}")).send();
    assert_eq!(token_of(with_cookie("POST", "/api/v1/sessions/restore").await), token);
    with_cookie("GET", "/api/v1/me").await.assert_error(401, "signed_out");
    let account = call(&server, "GET me", &token_of(claim(&server, &token, "Ada").await), json!({})).await;
    assert!(account.header("set-cookie").unwrap().contains("=; Path="), "{}", account.head);
    let ended = with_cookie("POST", "/api/v1/sessions/restore").await;
    assert!(ended.json().is_null() && ended.header("set-cookie").unwrap().contains("Max-Age=0"));
}

#[tokio::test]
async fn strangers_guests_and_the_banned_are_refused() {
    let server = TestServer::start(&[]).await;
    let (_, guest_token) = guest(server.store(), "Guest").await;
    let banned_token = token_of(claim(&server, "", "Cheat").await);
    let banned = server.store().authenticate(&banned_token).await.unwrap().unwrap();
    server.store().set_banned(&banned.id, true).await.unwrap();
    let body = json!({ "name": "Other", "password": PASSWORD, "new_password": PASSWORD });

    for route in ["GET me", "PUT me/name", "PUT me/password", "DELETE sessions", "DELETE me"] {
        call(&server, route, "forged", body.clone()).await.assert_error(401, "signed_out");
        call(&server, route, &banned_token, body.clone()).await.assert_error(403, "banned");
    }
    for route in ["PUT me/password", "DELETE sessions"] {
        call(&server, route, &guest_token, body.clone()).await.assert_error(403, "not_claimed");
    }
    claim(&server, &banned_token, "Other").await.assert_error(403, "banned");
    sign_in(&server, "Cheat", PASSWORD).await.assert_error(403, "banned");
    sign_in(&server, "Guest", "").await.assert_error(403, "wrong_password");
}

#[tokio::test]
async fn bad_input_names_its_cause() {
    let server = TestServer::start(&[]).await;
    for (body, code, words) in [
        (json!({ "name": "A\u{202e}da", "password": PASSWORD }).to_string(), "bad_name", "U+202E"),
        (json!({ "name": "Ada", "password": "short" }).to_string(), "password_length", "8 to 128"),
        (json!({ "name": "Ada" }).to_string(), "bad_request", "`password`"),
        ("{".into(), "bad_request", "line 1"),
        (" ".repeat(5000), "bad_request", "4096"),
    ] {
        let message =
            server.request("POST", "/api/v1/me/claim").body(body).send().await.assert_error(400, code);
        assert!(message.contains(words), "{message}");
    }
}

#[tokio::test]
async fn wrong_passwords_lock_out_the_guesser_and_not_the_owner() {
    let server = TestServer::start(&["--trusted-proxies", "127.0.0.1"]).await;
    claim(&server, "", "Ada").await;
    let attempt = async |address, password| {
        let request = server.request("POST", "/api/v1/sessions").header("x-forwarded-for", address);
        request.body(json!({ "name": "Ada", "password": password })).send().await
    };
    for _ in 0..10 {
        attempt("192.0.2.1", "a mistake").await.assert_error(403, "wrong_password");
    }
    let locked_out = attempt("192.0.2.1", PASSWORD).await;
    locked_out.assert_error(429, "rate_limited");
    assert_eq!(locked_out.header("retry-after"), Some(locked_out.json()["retry_after"].to_string().as_str()));
    assert_eq!(attempt("192.0.2.2", PASSWORD).await.status, 200);
}

#[tokio::test]
async fn a_chosen_emblem_is_public_follows_a_guest_into_an_account_and_ends_with_it() {
    let server = TestServer::start(&[]).await;
    let (account, token) = guest(server.store(), "Ada").await;
    token_of(claim(&server, &token, "Ada").await);
    let (visitor, token) = guest(server.store(), "Bo").await;
    let ask = async |ids: &str| call(&server, &format!("GET emblems?players={ids}"), "", json!({})).await;
    let both = format!("{},{},builtin:3", account.id, visitor.id);

    for emblem in [7, 65535] {
        assert_eq!(call(&server, "PUT me/emblem", &token, json!({ "emblem": emblem })).await.status, 204);
    }
    for emblem in [json!(65536), json!(-1), json!("cat")] {
        let refused = call(&server, "PUT me/emblem", &token, json!({ "emblem": emblem })).await;
        refused.assert_error(400, "bad_request");
    }
    assert_eq!(ask(&both).await.json()["emblems"], json!([{ "player": visitor.id, "emblem": 65535 }]));
    assert_eq!(ask("").await.json()["emblems"], json!([]));
    ask(&["a"; 101].join(",")).await.assert_error(400, "bad_request");

    server.store().merge_guest(&visitor.id, &account.id).await.unwrap();
    assert_eq!(ask(&both).await.json()["emblems"], json!([{ "player": account.id, "emblem": 65535 }]));
    server.store().delete_player(&account.id).await.unwrap();
    assert_eq!(ask(&both).await.json()["emblems"], json!([]));
}
