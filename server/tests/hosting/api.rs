//! Tables, profiles, replays and the other routes that only read.

use std::io::Read;

use serde_json::json;
use stackfeud::store::{GameRecord, now_ms};

use crate::harness::{
    TestServer, eventually,
    records::{duel, guest, solo},
};

#[tokio::test]
async fn scores_are_paged_and_show_your_rank_off_the_page() {
    let server = TestServer::start(&[]).await;
    let mut played = Vec::new();
    for (name, score) in [("<b>Ada</b>", 300), ("Bo", 200), ("Cy", 100)] {
        let (player, token) = guest(server.store(), name).await;
        let record = solo(&player, score);
        server.store().record_game(&record).await.unwrap();
        played.push((record, token));
    }

    let first =
        server.request("GET", "/api/v1/scores?mode=marathon&limit=1").token(&played[2].1).send().await.json();
    let (record, _) = &played[0];
    let row = json!({
        "rank": 1, "player": record.players[0].player, "name": "<b>Ada</b>", "claimed": false,
        "score": 300, "lines": 4, "ms": 60_000, "finished_at": record.finished_at, "replay": record.id,
    });
    assert_eq!(first["scores"], json!([row]));
    assert_eq!(
        (&first["total"], &first["you"]["rank"], &first["ranked_by"]),
        (&json!(3), &json!(3), &json!("score"))
    );

    let rest =
        server.request("GET", "/api/v1/scores?mode=marathon&offset=1").token("stale").send().await.json();
    assert_eq!((&rest["scores"][0]["name"], &rest["scores"][1]["rank"]), (&json!("Bo"), &json!(3)));
    assert!(rest["you"].is_null());
    assert_eq!(server.get("/api/v1/scores?mode=daily").await.json()["period"], "today");

    let me = server.request("GET", "/api/v1/me").token(&played[1].1).send().await.json();
    assert_eq!((&me["bests"][0]["mode"], &me["bests"][0]["rank"]), (&json!("marathon"), &json!(2)));
}

#[tokio::test]
async fn a_wrong_request_is_told_what_is_wrong() {
    let server = TestServer::start(&[]).await;
    for (path, status, code, words) in [
        ("scores?mode=chess", 400, "unknown_mode", "marathon, endless, sprint"),
        ("scores?mode=versus", 400, "unknown_mode", "pivot"),
        ("scores", 400, "unknown_mode", "marathon"),
        ("scores?mode=dig&period=year", 400, "bad_request", "`week`"),
        ("scores?mode=dig&limit=101", 400, "bad_request", "limit"),
        ("ladder?offset=-1", 400, "bad_request", "offset"),
        ("players/%00", 404, "no_such_player", "player"),
        ("players/%ff", 404, "not_found", "nothing"),
        ("replays/nonesuch", 404, "no_such_replay", "replay"),
        ("qr?url=javascript:1", 400, "bad_request", "url"),
        ("sessions", 405, "bad_request", "method"),
        ("nothing", 404, "not_found", "nothing"),
    ] {
        let message = server.get(&format!("/api/v1/{path}")).await.assert_error(status, code);
        assert!(message.contains(words), "{path}: {message}");
    }
}

#[tokio::test]
async fn a_profile_shows_the_callers_record_against_it() {
    let server = TestServer::start(&[]).await;
    let ((ada, token), (bo, _)) = (guest(server.store(), "Ada").await, guest(server.store(), "Bo").await);
    server.store().record_game(&duel(&ada, &bo)).await.unwrap();

    let profile =
        server.request("GET", &format!("/api/v1/players/{}", bo.id)).token(&token).send().await.json();
    assert_eq!(profile["against"], json!({ "wins": 1, "losses": 0, "draws": 0 }));
    assert_eq!((&profile["ladder_rank"], &profile["player"]["rating"]), (&json!(2), &json!(1338)));
    assert_eq!(server.get("/api/v1/ladder").await.json()["players"][0]["name"], "Ada");
}

#[tokio::test]
async fn a_replay_is_served_until_it_expires() {
    let server = TestServer::start(&["--replay-days", "0"]).await;
    let (ada, bo) = (guest(server.store(), "Ada").await.0, guest(server.store(), "Bo").await.0);
    let record = GameRecord { finished_at: 1, ..duel(&ada, &bo) };
    server.store().record_game(&record).await.unwrap();
    let path = format!("/api/v1/replays/{}", record.id);

    assert_eq!(server.get(&path).await.text(), record.replay);
    let compressed = server.request("GET", &path).header("accept-encoding", "br, gzip").send().await;
    let mut inflated = String::new();
    flate2::read::GzDecoder::new(&compressed.body[..]).read_to_string(&mut inflated).unwrap();
    assert_eq!((compressed.header("content-encoding"), inflated), (Some("gzip"), record.replay));

    server.store().sweep(now_ms(), 30).await.unwrap();
    server.get(&path).await.assert_error(410, "replay_expired");
}

#[tokio::test]
async fn a_best_whose_replay_is_gone_is_marked_wherever_it_shows() {
    let server = TestServer::start(&[]).await;
    let (ada, token) = guest(server.store(), "Ada").await;
    let best = solo(&ada, 100);
    server.store().record_game(&best).await.unwrap();
    for expired in [json!([]), json!([best.id])] {
        for path in ["me", "scores?mode=marathon", &format!("players/{}", ada.id)] {
            let reply = server.request("GET", &format!("/api/v1/{path}")).token(&token).send().await;
            assert_eq!(reply.json()["expired"], expired, "{path}");
        }
        crate::harness::execute(&server.location, "DELETE FROM replays").await;
    }
}

#[tokio::test]
async fn a_server_removes_old_replays_when_it_starts() {
    let data = tempfile::tempdir().unwrap();
    let flags = |days| ["--data", data.path().to_str().unwrap(), "--replay-days", days];
    let server = TestServer::start(&flags("0")).await;
    let (ada, bo) = (guest(server.store(), "Ada").await.0, guest(server.store(), "Bo").await.0);
    let record = GameRecord { finished_at: now_ms() - 8 * 86_400_000, ..duel(&ada, &bo) };
    server.store().record_game(&record).await.unwrap();
    server.stop().await;

    let (server, path) = (TestServer::start(&flags("7")).await, format!("/api/v1/replays/{}", record.id));
    eventually("the replay expires", async || (server.get(&path).await.status == 410).then_some(())).await;
}

#[tokio::test]
async fn an_invite_becomes_a_qr_code() {
    let server = TestServer::start(&[]).await;
    let code = async |room| server.get(&format!("/api/v1/qr?url=http%3A%2F%2Fgame.test%2Fr%2F{room}")).await;
    let (first, second) = (code("A2345678").await, code("ABCDFGHJ").await);
    assert_eq!(first.header("content-type"), Some("image/svg+xml"));
    assert!(first.text().contains("<svg") && first.body != second.body);
    code(&"A".repeat(500)).await.assert_error(400, "bad_request");
}
