//! A game played on a real socket becomes a file that `stackfeud verify` accepts, and no longer once changed.

mod harness;

use futures_util::future::join_all;
use harness::socket::{Socket, duel};
use harness::{Finished, TestServer, stackfeud};
use serde_json::{Value, json};
use stackfeud_shared::Mode;
use stackfeud_shared::replay::MAX_BYTES;

const SPRINT: &str = include_str!("../../shared/tests/replay/v1/sprint.json");

/// Runs in an empty folder, which it must leave as it was.
async fn verify(file: impl AsRef<[u8]>) -> Finished {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game.json"), file).unwrap();
    let finished = Finished::of(stackfeud().args(["verify", "game.json"]).current_dir(&folder)).await;
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
    finished
}

async fn assert_replays_to(server: &TestServer, result: &Value) {
    let file = server.get(&format!("/api/v1/replays/{}", result["replay"].as_str().unwrap())).await;
    let report = verify(&file.body).await.succeeded();
    assert!(!report.contains("Note"), "{report}");
    let standings = result["standings"].as_array().unwrap();
    assert_eq!(report.lines().count(), 3 + standings.len(), "{report}");
    for (line, standing) in report.lines().skip(3).zip(standings) {
        let words: Vec<_> = line.split_whitespace().collect();
        assert_eq!(words[..3], ["place", "score", "lines"].map(|field| standing[field].to_string()));
        assert_eq!(words[4], standing["name"]);
    }
}

#[tokio::test]
async fn every_solo_mode_replays_to_its_live_result() {
    let server = TestServer::start(&[]).await;
    let modes = Mode::ALL.into_iter().filter(|mode| mode.ranking().is_some());
    let games = modes.map(async |mode| {
        let mut player = Socket::guest(&server.ws_url(), "Ada").await;
        player.create(mode.as_str()).await;
        player.ready().await;
        player.await_play().await;
        // Where only gravity locks a piece, each one needs its own drop.
        while player.all("result").all(|result| result["saved"] != true) {
            if player.next().await.unwrap()["type"] == "diff" {
                player.keys(&["sonic_drop", "hard_drop"]).await;
            }
        }
        player.last("result").clone()
    });
    for result in join_all(games).await {
        assert_replays_to(&server, &result).await;
    }
}

#[tokio::test]
async fn a_match_that_one_player_leaves_replays_to_its_live_result() {
    let server = TestServer::start(&[]).await;
    let (mut ada, mut bo) = duel(&server.ws_url()).await;
    ada.keys(&["left", "hard_drop"]).await;
    ada.expect_that("diff", |diff| diff["boards"][0]["score"].is_number()).await;
    bo.send(json!({ "type": "leave_room" })).await;
    let result = ada.expect_that("result", |result| result["saved"] == true).await;
    assert_replays_to(&server, &result).await;
}

fn sprint_with(pointer: &str, value: Value) -> String {
    let mut file: Value = serde_json::from_str(SPRINT).unwrap();
    *file.pointer_mut(pointer).unwrap() = value;
    format!("\u{feff}{file:#}").replace('\n', "\r\n")
}

#[tokio::test]
async fn each_fault_has_its_own_message() {
    verify(sprint_with("/players/0/score", json!(999_999)))
        .await
        .failed_with(&["\"score\": 999999", "game.json"]);
    verify(sprint_with("/rounds/0/boards/0/log", json!("5h"))).await.failed_with(&["actions do not lead"]);
    verify(&SPRINT[..SPRINT.len() / 2]).await.failed_with(&["cut off"]);
    verify(sprint_with("/version", json!(3))).await.failed_with(&["version 3", "update"]);
    verify("name,score\nAda,120\n").await.failed_with(&["not a Stackfeud replay"]);
    verify(sprint_with("/rounds/0/boards/0/ticks", json!(u32::MAX))).await.failed_with(&["limit", "648000"]);
    verify(vec![b' '; MAX_BYTES + 1]).await.failed_with(&["32 MiB"]);
    Finished::of(stackfeud().args(["verify", "absent.json"])).await.failed_with(&["cannot read absent.json"]);
}

#[tokio::test]
async fn the_report_says_when_the_rules_are_not_the_modes() {
    let report = verify(sprint_with("/mode", json!("dig"))).await.succeeded();
    assert!(report.contains("other rules than this release's dig"), "{report}");
}

#[tokio::test]
async fn a_name_cannot_steer_the_terminal() {
    let report = verify(sprint_with("/players/0/name", json!("김\u{1b}[2J\nAda"))).await.succeeded();
    assert!(report.contains("김\u{fffd}[2J\u{fffd}Ada"), "{report}");
}

async fn review(file: &str, flags: &[&str]) -> Finished {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game.json"), file).unwrap();
    Finished::of(stackfeud().args(["review", "game.json"]).args(flags).current_dir(&folder)).await
}

#[tokio::test]
async fn a_review_says_the_same_in_words_and_in_json() {
    let file = sprint_with("/players/0/name", json!("Ada\u{1b}[2J"));
    let report: Value = serde_json::from_str(&review(&file, &["--json"]).await.succeeded()).unwrap();
    let player = &report["players"][0];
    let moves = player["moves"].as_array().unwrap();
    assert!(moves.len() >= 100 && (1u64..).zip(moves).all(|(piece, one)| one["piece"] == piece));

    let words = review(&file, &[]).await.succeeded();
    let accuracy = player["accuracy"].as_f64().unwrap();
    assert!(words.starts_with(&format!("Ada\u{fffd}[2J: accuracy {accuracy:.1}%")), "{words}");
    let moments = player["moments"].as_array().unwrap();
    assert!((3..=5).contains(&moments.len()), "{moments:?}");
    for one in moments.iter().map(|index| &moves[index.as_u64().unwrap() as usize]) {
        assert!(
            words.contains(&format!("piece {}: {}", one["piece"], one["verdict"].as_str().unwrap())),
            "{words}"
        );
    }
}

#[tokio::test]
async fn a_review_refuses_classic_rules_and_an_altered_file() {
    let classic = include_str!("../../shared/tests/replay/v1/classic.json");
    review(classic, &["--json"]).await.failed_with(&["game.json", "modern or league rules"]);
    review(&sprint_with("/players/0/score", json!(1)), &[]).await.failed_with(&["does not hold"]);
}

#[tokio::test]
async fn with_json_the_verdict_is_one_object_either_way() {
    let folder = tempfile::tempdir().unwrap();
    let mut altered: Value = serde_json::from_str(SPRINT).unwrap();
    let claimed = std::mem::replace(&mut altered["players"][0]["score"], json!(7));
    std::fs::write(folder.path().join("true.json"), SPRINT).unwrap();
    std::fs::write(folder.path().join("altered.json"), altered.to_string()).unwrap();
    let verdict = async |file| {
        let finished = Finished::of(stackfeud().args(["verify", file, "--json"]).current_dir(&folder)).await;
        let verdict: Value = serde_json::from_str(&finished.stdout).unwrap();
        assert_eq!(verdict["holds"], finished.success, "{verdict}");
        verdict
    };
    let holds = verdict("true.json").await;
    assert_eq!((&holds["mode"], &holds["players"][0]["score"]), (&json!("sprint"), &claimed));
    for (file, reason) in [("altered.json", "the file claims"), ("missing.json", "cannot read")] {
        assert!(verdict(file).await["reason"].as_str().unwrap().contains(reason));
    }
}
