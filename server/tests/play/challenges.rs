//! Challenges between plain scripts, and what blocking does to them.

use serde_json::{Value, json};

use crate::harness::socket::Socket;
use crate::harness::{TestServer, eventually};

async fn guests<const N: usize>(server: &TestServer) -> [Socket; N] {
    let mut guests = Vec::new();
    for name in &["Ada", "Bo", "Cy", "Di"][..N] {
        guests.push(Socket::guest(&server.ws_url(), name).await);
    }
    guests.try_into().ok().unwrap()
}

async fn reason(socket: &mut Socket, challenge: &Value) -> Value {
    socket.expect_that("challenge_over", |over| over["challenge"] == *challenge).await["reason"].clone()
}

#[tokio::test]
async fn accepting_opens_a_private_room_with_the_settings_and_keeps_a_solo_score() {
    let server = TestServer::start(&[]).await;
    let [mut ada, mut bo] = guests(&server).await;
    bo.create("marathon").await;
    bo.ready().await;
    bo.await_play().await;
    bo.keys(&["hard_drop"]).await;
    let score =
        bo.expect_that("diff", |diff| diff["boards"][0]["pieces"] == 1).await["boards"][0]["score"].clone();

    ada.send(json!({ "type": "challenge", "player": bo.id(), "first_to": 3, "strict_lag": true })).await;
    let heard = bo.expect("challenged").await;
    assert_eq!([&heard["from"]["name"], &heard["settings"]["first_to"]], [&json!("Ada"), &json!(3)]);
    bo.answer(&heard["challenge"], true).await;
    let code = bo.expect("matched").await["code"].as_str().unwrap().to_owned();
    assert_eq!(ada.expect("matched").await["code"], code);
    ada.join(&code).await;
    bo.send(json!({ "type": "join_room", "code": code })).await;
    let room = bo.expect_that("room", |room| room["code"] == code).await;
    assert_eq!([&room["settings"]["first_to"], &room["settings"]["strict_lag"]], [&json!(3), &json!(true)]);

    let saved = eventually("the solo game is in its table", async || {
        server.get("/api/v1/scores?mode=marathon").await.json()["scores"].get(0).cloned()
    });
    assert_eq!(saved.await["score"], score);
    ada.ready().await;
    bo.ready().await;
    ada.expect("start").await;
    let online = server.get("/api/v1/online").await;
    assert_eq!(online.json()["players"][0]["doing"], "playing");
    assert!(online.json()["games"] == json!([]) && !online.text().contains(&code), "{}", online.text());
}

#[tokio::test]
async fn a_challenge_ends_in_each_way_and_a_pair_has_one_at_a_time() {
    let server = TestServer::start(&[]).await;
    let [mut ada, mut bo, mut cy] = guests(&server).await;
    let (to_ada, to_bo) = (
        json!({ "type": "challenge", "player": ada.id() }),
        json!({ "type": "challenge", "player": bo.id() }),
    );
    assert_eq!(ada.refusal(to_ada.clone()).await, "not_allowed");
    assert_eq!(ada.refusal(json!({ "type": "challenge" })).await, "bad_message");
    assert_eq!(
        ada.refusal(json!({ "type": "challenge", "player": bo.id(), "seats": 1 })).await,
        "bad_settings"
    );

    let challenge = ada.challenge(&mut bo).await;
    assert_eq!(ada.refusal(to_bo.clone()).await, "already_challenged");
    assert_eq!(bo.refusal(to_ada).await, "already_challenged");
    for outsider in [&mut ada, &mut cy] {
        outsider.answer(&challenge, true).await;
        let refusal = outsider.expect("error").await;
        assert_eq!([&refusal["code"], &refusal["about"]], ["no_such_challenge", "challenge"]);
    }
    let mut second_tab = Socket::hello(&server.ws_url(), json!({ "token": bo.token() })).await;
    assert_eq!(second_tab.expect("challenged").await["challenge"], challenge);
    second_tab.answer(&challenge, false).await;
    assert_eq!([reason(&mut ada, &challenge).await, reason(&mut bo, &challenge).await], ["declined"; 2]);

    let challenge = ada.challenge(&mut bo).await;
    ada.send(json!({ "type": "withdraw_challenge", "challenge": challenge })).await;
    assert_eq!(reason(&mut bo, &challenge).await, "withdrawn");

    let (from_cy, to_cy) = (cy.challenge(&mut bo).await, ada.challenge(&mut cy).await);
    drop(cy);
    assert_eq!([reason(&mut bo, &from_cy).await, reason(&mut ada, &to_cy).await], ["withdrawn", "offline"]);

    // Ada has been charged for four, the refused second one among them.
    for _ in 4..10 {
        ada.ask(json!({ "type": "challenge", "player": "nobody" }), "challenge_over").await;
    }
    assert_eq!(ada.refusal(to_bo).await, "rate_limited");
}

#[tokio::test]
async fn after_accepting_neither_a_searcher_nor_a_late_yes_takes_a_player_away() {
    let server = TestServer::start(&[]).await;
    let [mut ada, mut bo, mut cy, mut di] = guests(&server).await;
    ada.ask(json!({ "type": "quick_match" }), "searching").await;
    let (to_cy, from_bo) = (ada.challenge(&mut cy).await, bo.challenge(&mut ada).await);
    ada.answer(&from_bo, true).await;
    ada.expect("matched").await;

    assert_eq!(reason(&mut cy, &to_cy).await, "withdrawn");
    cy.answer(&to_cy, true).await;
    assert_eq!(cy.expect("error").await["code"], "no_such_challenge");
    // Ada has waited longest, and would be paired first.
    for searcher in [&mut di, &mut cy] {
        searcher.ask(json!({ "type": "quick_match" }), "searching").await;
    }
    assert_eq!(di.expect("matched").await["code"], cy.expect("matched").await["code"]);
    ada.catch_up().await;
    assert_eq!([ada.all("matched").count(), ada.all("search_over").count()], [1, 1]);
}

#[tokio::test]
async fn a_blocked_player_is_neither_heard_nor_told() {
    let server = TestServer::start(&["--challenge-seconds", "1"]).await;
    let [mut first_visit, mut pest, mut cy] = guests(&server).await;
    first_visit.ask(json!({ "type": "block", "player": pest.id(), "blocked": true }), "social").await;
    let token = first_visit.token();
    drop(first_visit);
    eventually("Ada has gone", async || {
        (server.get("/api/v1/online").await.json()["count"] == 2).then_some(())
    })
    .await;
    let mut ada = Socket::hello(&server.ws_url(), json!({ "token": token })).await;

    // Ada's silence and Cy's look the same.
    for id in [ada.id(), cy.id()] {
        pest.ask(json!({ "type": "challenge", "player": id }), "challenging").await;
    }
    for _ in 0..2 {
        assert_eq!(pest.expect("challenge_over").await["reason"], "expired");
    }
    let code = pest.create("versus").await;
    pest.ask(json!({ "type": "chat", "text": "earlier" }), "chat").await;
    ada.join(&code).await;
    cy.join(&code).await;
    pest.ask(json!({ "type": "chat", "text": "later" }), "chat").await;
    cy.send(json!({ "type": "chat", "text": "hello" })).await;
    assert_eq!(ada.expect("chat").await["text"], "hello");
    assert_eq!(ada.last("chat_history")["lines"], json!([]));
    assert_eq!(ada.all("challenged").count() + ada.all("challenge_over").count(), 0);

    ada.ask(json!({ "type": "block", "player": pest.id(), "blocked": false }), "social").await;
    pest.challenge(&mut ada).await;
}
