//! People on two nodes of one site.

use serde_json::{Value, json};

use crate::harness::{Process, Request, eventually, postgres::Postgres, socket::Socket, stackfeud};

/// Asks until the list is as wanted, which also keeps these sockets answering pings.
async fn listed(sockets: &mut [&mut Socket], wanted: impl Fn(&Value) -> bool) -> Value {
    eventually("the list is right", async || {
        tokio::time::sleep(std::time::Duration::from_millis(100)).await;
        for socket in sockets.iter_mut() {
            socket.catch_up().await;
        }
        Some(sockets[0].ask(json!({ "type": "who" }), "online").await).filter(&wanted)
    })
    .await
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn presence_challenges_blocks_and_games_span_the_nodes() {
    let postgres = Postgres::start().await;
    let node =
        async |name| Process::spawn(stackfeud().args(["--database", &postgres.url, "--node", name])).await;
    let (a, b) = tokio::join!(node("a"), node("b"));
    let (on_a, on_b) = (a.ws_url(), b.ws_url());
    let (mut ada, mut bo, mut cy) = (
        Socket::guest(&on_a, "Ada").await,
        Socket::guest(&on_b, "Bo").await,
        Socket::guest(&on_b, "Cy").await,
    );

    // Ada searches and challenges Cy, who has only just come, and then accepts Bo's challenge.
    ada.ask(json!({ "type": "quick_match" }), "searching").await;
    let to_cy = ada.challenge(&mut cy).await;
    listed(&mut [&mut bo, &mut ada, &mut cy], |list| list["count"] == 3 && list["searching"] == 1).await;
    bo.send(json!({ "type": "challenge", "player": ada.id(), "public": true })).await;
    let from_bo = ada.expect("challenged").await["challenge"].take();
    ada.answer(&from_bo, true).await;
    let code = ada.expect("matched").await["code"].as_str().unwrap().to_owned();
    assert_eq!(bo.expect("matched").await["code"], code);
    let over = cy.expect("challenge_over").await;
    assert_eq!([&over["challenge"], &over["reason"]], [&to_cy, &json!("withdrawn")]);
    assert_eq!(ada.all("search_over").count(), 1);

    let mut ada_on_b = Socket::hello(&on_b, json!({ "token": ada.token(), "site": true })).await;
    for player in [&mut ada_on_b, &mut bo] {
        player.join(&code).await;
        player.ready().await;
    }
    let list =
        listed(&mut [&mut ada, &mut ada_on_b, &mut bo, &mut cy], |list| list["games"][0]["room"] == code)
            .await;
    assert_eq!([&list["count"], &list["searching"]], [3, 0]);
    assert_eq!(ada.refusal(json!({ "type": "watch", "game": list["games"][0]["id"] })).await, "wrong_node");

    // What Ada sets on one node holds on the other.
    ada.ask(json!({ "type": "follow", "player": bo.id(), "followed": true }), "social").await;
    ada.ask(json!({ "type": "block", "player": cy.id(), "blocked": true }), "social").await;
    ada_on_b.expect_that("social", |social| social["blocks"] != json!([])).await;
    bo.send(json!({ "type": "leave_room" })).await;
    cy.ask(json!({ "type": "challenge", "player": ada.id() }), "challenging").await;
    ada.ask(json!({ "type": "set_presence", "appear_offline": true }), "social").await;
    assert_eq!(cy.expect("challenge_over").await["reason"], "offline");
    ada_on_b.expect("result").await;
    listed(&mut [&mut cy, &mut ada, &mut ada_on_b, &mut bo], |list| list["count"] == 2).await;
    assert_eq!([ada.all("challenged").count(), ada_on_b.all("challenged").count()], [1, 0]);
    let own = Request::new(a.addr, "GET", "/api/v1/me/people").token(&ada.token()).send().await.json();
    assert_eq!(
        [&own["following"][0]["record"]["wins"], &own["blocked"][0]["name"]],
        [&json!(1), &json!("Cy")]
    );
    assert_eq!(a.get("/api/v1/players?name=ad").await.json()["players"][0]["name"], "Ada");

    // A node that dies takes its players and their challenges along.
    let mut di = Socket::guest(&on_a, "Di").await;
    cy.challenge(&mut di).await;
    drop(b);
    assert_eq!(di.expect("challenge_over").await["reason"], "withdrawn");
    listed(&mut [&mut di], |list| list["count"] == 1).await;
}
