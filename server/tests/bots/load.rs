//! Tiny runs of `stackfeud load`. Whether the pace was kept depends on the machine, so that is left to `bench/`.

use serde_json::{Value, json};

use crate::harness::{TestServer, count};
use crate::{host, visit};

async fn summary(server: &TestServer, flags: &str) -> Value {
    let run = visit(server, "load", &format!("--json {flags}").split(' ').collect::<Vec<_>>()).await;
    let lines: Vec<Value> = run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        lines.iter().map(|line| &line["type"]).collect::<Vec<_>>(),
        ["measuring", "summary"],
        "{run:#?}"
    );
    let mut summary = lines[1]["summary"].clone();
    summary["pings"] = lines[1]["pings"].clone();
    assert_eq!((&summary["faults"], &summary["delivered"]), (&json!({}), &json!(run.success)));
    summary
}

#[tokio::test]
async fn players_play_spectators_watch_and_visitors_hear_next_to_nothing() {
    let server = TestServer::start(&[]).await;
    let summary = summary(&server, "--players 5 --spectators 2 --visitors 1 --warm-up 3 --seconds 6").await;
    let figure = |path: &str| summary.pointer(path).unwrap().as_f64().unwrap();
    assert!(figure("/locks") > 0.0 && figure("/actions") > 5.0 * figure("/locks"), "{summary}");
    assert!(figure("/spectators/bytes_down") > 5.0 * figure("/visitors/bytes_down"), "{summary}");
    assert!(figure("/pings/count") > 0.0 && figure("/pings/median_ms") > 0.0, "{summary}");
    assert_eq!(count(&server.location, "players").await, 8);
}

#[tokio::test]
async fn with_a_short_stay_new_players_keep_arriving() {
    let server = TestServer::start(&[]).await;
    let summary = summary(&server, "--players 4 --stay 1 --warm-up 0 --seconds 6").await;
    assert!(summary["arrivals"].as_u64() >= Some(4), "{summary}");
}

#[tokio::test]
async fn it_fills_a_given_room_before_the_match_starts() {
    let server = TestServer::start(&[]).await;
    let (mut ada, code) = host(&server, 100).await;
    let flags = format!("--room {code} --players 99 --warm-up 0 --seconds 5");
    let watch = async {
        let start = ada.expect("start").await;
        ada.expect("result").await;
        start
    };
    let (_, start) = tokio::join!(summary(&server, &flags), watch);
    assert_eq!(start["seats"].as_array().unwrap().len(), 100);
}

#[tokio::test]
async fn a_refusal_names_the_limits_to_raise() {
    let server = TestServer::start(&["--max-connections-per-address", "3"]).await;
    visit(&server, "load", &["--players", "4"]).await.failed_with(&["--max-connections-per-address"]);
    visit(&server, "load", &["--players", "1"]).await.failed_with(&["--players 2 or more"]);
}
