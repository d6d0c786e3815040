//! Tournaments on servers that are killed, stopped and cut off from their database.

use std::net::SocketAddr;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use stackfeud::store::{Location, now_ms};
use tempfile::TempDir;
use tokio::task::JoinSet;
use tokio_tungstenite::{connect_async, tungstenite::Message};

use crate::harness::cup::{Cup, answer_call, game, list};
use crate::harness::postgres::Postgres;
use crate::harness::socket::Socket;
use crate::harness::{Process, count, eventually, free_port, stackfeud};

/// Plays whenever it is called, until its socket fails or the match is on another node. The better seed wins, but
/// for the first grand final.
async fn play((node, addr): (char, SocketAddr), token: &str, seed: usize) -> Option<()> {
    let mut socket = connect_async(format!("ws://{addr}/ws")).await.ok()?.0;
    let (mut replies, mut loses) = (vec![json!({ "type": "hello", "protocol": 1, "token": token })], false);
    loop {
        for reply in replies {
            socket.send(Message::text(reply.to_string())).await.ok()?;
        }
        let message: Value =
            serde_json::from_slice(&socket.next().await?.ok()?.into_data()).unwrap_or_default();
        replies = if message["type"] == "matched" {
            message["code"].as_str()?.strip_prefix(node)?;
            let opponent: usize = message["opponent"].as_str()?[1..].parse().ok()?;
            loses = (seed > opponent) != (message["match"] == "f1");
            vec![json!({ "type": "join_room", "code": message["code"] }), json!({ "type": "ready" })]
        } else if message["type"] == "diff" && message["tick"] != 0 && std::mem::take(&mut loses) {
            vec![json!({ "type": "keys", "keys": (["hard_drop"].repeat(40)) })]
        } else {
            Vec::new()
        };
    }
}

/// Each tries the nodes in turn.
fn keep_playing<const N: usize>(entrants: [Socket; N], nodes: &[(char, SocketAddr)]) -> JoinSet<()> {
    let mut players = JoinSet::new();
    for (seed, socket) in entrants.into_iter().enumerate() {
        let (nodes, token) = (nodes.to_vec(), socket.token());
        players.spawn(async move {
            for node in nodes.into_iter().cycle().skip(seed) {
                play(node, &token, seed).await;
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
        });
    }
    players
}

fn finished(view: &Value) -> Vec<Value> {
    let done = list(view, "matches").iter().filter(|game| game["state"] == "done");
    done.map(|game| json!([game["id"], game["winner"], game["replay"]])).collect()
}

#[tokio::test]
async fn a_double_elimination_of_64_survives_being_killed_again_and_again() {
    let (data, listen) = (TempDir::new().unwrap(), format!("127.0.0.1:{}", free_port()));
    let flags = ["--listen", &listen, "--api-rate", "1000"];
    let mut server = Process::start(data.path(), &flags).await;
    let cup = Cup::create(server.addr, json!({ "format": "double" })).await;
    let _players = keep_playing(cup.enter::<64>().await, &[('A', server.addr)]);
    cup.start().await;

    // Each time just as a round's results are coming in.
    let mut standing = Vec::new();
    for done in [1, 40, 70, 110, 126] {
        standing.extend(finished(&cup.until("more are played", |view| finished(view).len() >= done).await));
        server.kill();
        server.wait().await;
        server = Process::start(data.path(), &flags).await;
    }
    let view = cup.until("it ends", |view| view["state"] == "finished").await;
    let (matches, results) = (list(&view, "matches"), finished(&view));
    assert_eq!((matches.len(), &view["standings"][0]["name"]), (127, &json!("P0")));
    assert!(matches.iter().all(|game| game["ending"] == "played"));
    assert!(standing.iter().all(|result| results.contains(result)));
    assert!(list(&view, "standings")[1..].iter().all(|row| row["losses"] == 2));
    assert_eq!(count(&Location::Sqlite(data.path().join("stackfeud.db")), "games").await, 127);
}

#[tokio::test]
async fn a_tournament_that_falls_due_after_a_crash_starts_and_ends_by_itself() {
    let data = TempDir::new().unwrap();
    let mut server = Process::start(data.path(), &[]).await;
    let mut cup = Cup::create(server.addr, json!({ "format": "single", "no_show_seconds": 1 })).await;
    cup.enter::<2>().await;
    cup.order("PUT", "", json!({ "starts_at": now_ms() + 1000 })).await;
    server.kill();
    server.wait().await;

    let server = Process::start(data.path(), &[]).await;
    let location = Location::Sqlite(data.path().join("stackfeud.db"));
    let has_ended =
        async || (count(&location, "tournaments WHERE state = 'finished'").await == 1).then_some(());
    eventually("it ends", has_ended).await;
    cup.addr = server.addr;
    assert_eq!(game(&cup.view().await, "w1-1")["ending"], "absent");
}

#[tokio::test]
async fn a_match_that_a_stopping_server_cuts_short_is_played_again() {
    let data = TempDir::new().unwrap();
    let mut server = Process::start(data.path(), &["--grace", "0"]).await;
    let mut cup = Cup::create(server.addr, json!({ "format": "round_robin" })).await;
    let [mut ada, mut bo] = cup.enter().await;
    cup.start().await;
    tokio::join!(answer_call(&mut ada), answer_call(&mut bo));
    ada.expect("start").await;
    server.stop().await;

    let server = Process::start(data.path(), &[]).await;
    let mut ada = Socket::hello(&server.ws_url(), json!({ "token": ada.token() })).await;
    assert_eq!(ada.expect("matched").await["state"], "called");
    cup.addr = server.addr;
    assert_eq!(game(&cup.view().await, "r1-1")["ending"], Value::Null);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn one_node_runs_a_tournament_through_an_outage_and_another_takes_over_when_it_dies() {
    let mut postgres = Postgres::start().await;
    let url = postgres.url.clone();
    let node = async |name| Process::spawn(stackfeud().args(["--database", &url, "--node", name])).await;
    let mut a = node("a").await;
    let mut cup = Cup::create(a.addr, json!({ "format": "swiss", "public": true })).await;
    let [ada, bo, cy] = cup.enter().await;
    cup.start().await;
    a.logged("running a tournament").await;
    let b = node("b").await;
    let back = async |node: &Process, old: Socket| {
        Socket::hello(&node.ws_url(), json!({ "token": old.token() })).await
    };
    let (mut ada, mut bo, mut cy) = (back(&a, ada).await, back(&a, bo).await, back(&b, cy).await);

    let first_round = async {
        tokio::join!(answer_call(&mut ada), answer_call(&mut bo));
        tokio::join!(ada.await_play(), bo.await_play());
        let before = cup.view().await;
        postgres.halt();
        bo.top_out().await;
        assert_eq!(ada.expect("result").await["saved"], false);
        assert_eq!(ada.meanwhile(cup.view()).await["version"], before["version"]);
        tokio::join!(postgres.resume(), ada.expect("saved"));
    };
    let ((), call) = tokio::join!(first_round, cy.expect("matched"));
    cup.addr = b.addr;
    assert_eq!(game(&cup.view().await, "r1-1")["winner"], ada.id());
    assert!(call["code"].as_str().unwrap().starts_with('A') && !b.log().contains("running a tournament"));

    a.kill();
    let again = cy.expect("matched").await;
    assert!(again["code"].as_str().unwrap().starts_with('B'));
    assert!(again["deadline"].as_i64() > call["deadline"].as_i64());
    cup.decide("r2-1", &cy).await;
    let listed = b.get("/api/v1/tournaments").await.json();
    assert_eq!(
        (&listed["tournaments"][0]["state"], &listed["tournaments"][0]["winner"]),
        (&json!("finished"), &json!("P2"))
    );
    let profile = b.get(&format!("/api/v1/players/{}", cy.id())).await.json();
    assert_eq!(profile["placings"][0]["place"], 1);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_tournament_moves_from_node_to_node_and_records_each_match_once() {
    let postgres = Postgres::start().await;
    let nodes = ['A', 'B'].map(|name| (name, SocketAddr::from(([127, 0, 0, 1], free_port()))));
    let start = async |(name, addr): (char, SocketAddr)| {
        let flags = ["--database", &postgres.url, "--node", &name.to_string(), "--listen", &addr.to_string()];
        Process::spawn(stackfeud().args(flags).args(["--api-rate", "1000"])).await
    };
    let mut a = start(nodes[0]).await;
    let mut cup = Cup::create(a.addr, json!({ "format": "double" })).await;
    let _players = keep_playing(cup.enter::<6>().await, &nodes);
    cup.start().await;
    cup.until("a match is played", |view| !finished(view).is_empty()).await;
    let mut b = start(nodes[1]).await;
    a.stop().await;

    cup.addr = b.addr;
    let standing = finished(&cup.until("more are played", |view| finished(view).len() >= 7).await);
    let a = start(nodes[0]).await;
    b.kill();

    cup.addr = a.addr;
    let view = cup.until("it ends", |view| view["state"] == "finished").await;
    assert!(list(&view, "matches").iter().all(|game| game["ending"] == "played"));
    assert!(standing.iter().all(|result| finished(&view).contains(result)));
    assert_eq!((finished(&view).len(), &view["standings"][0]["name"]), (11, &json!("P0")));
    assert_eq!(count(&Location::Postgres(postgres.url.clone()), "games").await, 11);
}
