//! Teams and league rules, from the first message to the profile.

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::harness::{Finished, TestServer, stackfeud};

use crate::harness::socket::Socket;

fn each(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

#[tokio::test]
async fn scripts_play_two_against_two_and_the_replay_and_profiles_know_it() {
    let server = TestServer::start(&[]).await;
    let mut ada = Socket::guest(&server.ws_url(), "Ada").await;
    let mut create =
        json!({ "type": "create_room", "mode": "versus", "seats": 4, "teams": 3, "attack": "classy" });
    assert_eq!(ada.refusal(create.clone()).await, "bad_settings");
    create["attack"] = "league".into();
    let code = ada.ask(create, "room").await["code"].as_str().unwrap().to_owned();
    let mut players = vec![ada];
    for name in ["Bo", "Cy", "Di"] {
        let mut player = Socket::guest(&server.ws_url(), name).await;
        player.join(&code).await;
        players.push(player);
    }
    players[0].send(json!({ "type": "set_team", "member": 2, "team": 2 })).await;
    players[0].send(json!({ "type": "set_handicaps", "member": 1, "rows": 2 })).await;
    let room = players[0].expect_that("room", |room| room["players"][0]["handicaps"]["rows"] == 2).await;
    assert_eq!(each(&room["players"], "team"), json!([0, 2, 2, 0]));

    let games = players.iter_mut().enumerate().map(async |(seat, player)| {
        player.ready().await;
        player.await_play().await;
        if [0, 3].contains(&seat) {
            player.top_out().await;
        }
        player.expect("result").await
    });
    let result = join_all(games).await.remove(0);
    assert_eq!(each(&result["standings"], "team"), json!([2, 2, 0, 0]));
    assert_eq!(each(&result["standings"], "place"), json!([1, 1, 2, 2]));

    let game = result["replay"].as_str().unwrap();
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("game.json"),
        server.get(&format!("/api/v1/replays/{game}")).await.body,
    )
    .unwrap();
    let report =
        Finished::of(stackfeud().args(["verify", "game.json"]).current_dir(&folder)).await.succeeded();
    for words in
        ["versus under league rules", "Bo, team 3\n", "Ada, team 1, handicaps: 2 rows to start with\n"]
    {
        assert!(report.contains(words), "{report}");
    }
    let ada = result["standings"][2]["id"].as_str().unwrap();
    assert_eq!(
        server.get(&format!("/api/v1/players/{ada}")).await.json()["teams"],
        json!({ game: [2, 2, 0, 0] })
    );
}

#[tokio::test]
async fn a_ladder_under_league_rules_pairs_all_but_a_client_with_an_old_engine() {
    let server = TestServer::start(&["--quick-match-rules", r#"{"attack":"league","first_to":7}"#]).await;
    assert_eq!(server.get("/api/v1/server").await.json()["quick_match"]["attack"], "league");
    let mut old = Socket::hello(&server.ws_url(), json!({ "predict": true })).await;
    assert_eq!(old.refusal(json!({ "type": "quick_match" })).await, "cannot_predict");
    let create = json!({ "type": "create_room", "mode": "versus", "attack": "league" });
    assert_eq!(old.refusal(create).await, "cannot_predict");

    let pair = [json!({}), json!({ "predict": true, "engine": 2 })].map(async |hello| {
        let mut player = Socket::hello(&server.ws_url(), hello).await;
        let matched = player.ask(json!({ "type": "quick_match" }), "matched").await;
        assert_eq!(player.join(matched["code"].as_str().unwrap()).await["settings"]["first_to"], 7);
        assert_eq!(player.expect("start").await["rules"]["extras"], json!({ "league": true }));
        player
    });
    join_all(pair).await;
}
