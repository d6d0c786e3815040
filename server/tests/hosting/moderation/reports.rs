//! Reports, deleting a line, and what is kept of chat.

use serde_json::json;
use stackfeud::store::{Location, Store, now_ms};
use tempfile::TempDir;

use super::{Club, chat, column, id_of, text};
use crate::harness::{TestServer, count, eventually, execute, records};

on_both_sites!(
    a_report_has_the_servers_copy_of_the_chat_even_of_a_deleted_line,
    an_open_report_outlasts_its_players_deletion_until_it_is_closed,
    chat_is_stored_only_while_players_are_told_so,
    a_reported_score_must_be_that_players,
    a_game_of_impossibly_fast_keys_is_marked_and_stays_on_the_table,
);

async fn a_report_has_the_servers_copy_of_the_chat_even_of_a_deleted_line(club: &Club) {
    let (mut host, mut rude) = (club.guest("Ada").await, club.guest("Rude").await);
    let code = host.create("versus").await;
    rude.join(&code).await;
    let greeting = host.ask(chat("hello"), "chat").await;
    rude.send(chat("you <b>toad</b>")).await;
    let insult = host.expect("chat").await;

    assert_eq!(rude.refusal(json!({ "type": "delete_chat", "id": insult["id"] })).await, "not_host");
    host.send(json!({ "type": "delete_chat", "id": insult["id"] })).await;
    assert_eq!(rude.expect("chat_deleted").await["id"], insult["id"]);
    club.act(&format!("DELETE rooms/{code}/chat"), json!({ "line": greeting["id"] })).await;
    assert_eq!(rude.expect("chat_deleted").await["id"], greeting["id"]);

    let forged = json!([{ "text": "never said" }]);
    let report = json!({ "player": id_of(&rude), "line": insult["id"], "reason": "Unkind", "chat": forged });
    let filed = super::call(club.office(), &host.token(), "POST reports", report).await.json();
    let report = eventually("the chat is attached", async || {
        Some(club.read("reports").await["reports"][0].clone()).filter(|report| report["chat"] != json!([]))
    })
    .await;
    assert_eq!(column(&report["chat"], "text"), ["hello", "you <b>toad</b>"]);
    assert_eq!([&report["about"], &report["reason"], &report["reporter"]["name"]], ["chat", "Unkind", "Ada"]);

    club.act(&format!("PUT reports/{}", text(&filed["id"])), json!({ "resolved": true })).await;
    assert_eq!(club.read("reports").await["reports"], json!([]));
    assert_eq!(column(&club.read("reports?resolved=true").await["reports"], "name"), ["Rude"]);

    assert_eq!(club.call(&rude.token(), "DELETE me", json!({})).await.status, 204);
    assert_eq!(count(&club.hall.location, "report_lines").await, 0);
}

async fn an_open_report_outlasts_its_players_deletion_until_it_is_closed(club: &Club) {
    let (_, reporter) = club.account("Ada").await;
    let claim = json!({ "name": "Owner", "password": "correct horse" });
    club.call("", "POST me/claim", claim).await;
    let sign_in = json!({ "name": "Owner", "password": "correct horse", "guest": "delete" });
    for (route, body) in [("DELETE me", json!({})), ("POST sessions", sign_in)] {
        let mut rude = club.guest("Rude").await;
        rude.create("versus").await;
        rude.ask(chat("you toad"), "chat").await;
        let filed = club.call(&reporter, "POST reports", json!({ "player": id_of(&rude) })).await.json();
        assert!(club.call(&rude.token(), route, body).await.status < 300);
        club.call(&rude.token(), "GET me", json!({})).await.assert_error(401, "signed_out");

        let sweep = async || club.hall.store().sweep(now_ms() + 60 * 86_400_000, 0).await.unwrap();
        sweep().await;
        let report = &club.read("reports").await["reports"][0];
        assert_eq!([&report["name"], &report["name_now"]], ["Rude", "A deleted player"]);
        assert_eq!(column(&report["chat"], "text"), ["you toad"]);
        club.act(&format!("PUT reports/{}", text(&filed["id"])), json!({ "resolved": true })).await;
        sweep().await;
        assert_eq!(count(&club.hall.location, "report_lines").await, 0);
    }
}

#[tokio::test]
async fn a_flag_that_shortens_the_chat_log_shortens_what_is_stored() {
    let data = TempDir::new().unwrap();
    let path = data.path().join("site.db");
    let location = Location::Sqlite(path.clone());
    let store = Store::open(&location).await.unwrap();
    let (ada, _) = records::guest(&store, "Ada").await;
    store.close().await;
    drop(store);
    for days_ago in [1, 10] {
        let said = now_ms() - days_ago * 86_400_000;
        let values =
            format!("{said} + 30 * 86400000, 'A2222222', 1, '{}', 'Ada', 'hi', 0, {said}000", ada.id);
        execute(&location, &format!("INSERT INTO chat_log VALUES ({values})")).await;
    }
    let database = format!("sqlite:{}", path.display());
    let _server = TestServer::start(&["--database", &database, "--chat-log-days", "7"]).await;
    eventually("the older line has gone", async || (count(&location, "chat_log").await == 1).then_some(()))
        .await;
    assert_eq!(count(&location, "chat_log WHERE ends_at = said_at / 1000 + 7 * 86400000").await, 1);
}

async fn chat_is_stored_only_while_players_are_told_so(club: &Club) {
    let mut pupil = club.guest("Ada").await;
    let code = pupil.create("versus").await;
    pupil.ask(chat("before"), "chat").await;
    club.set_policies(json!({ "chat_log_days": 7 })).await;
    assert_eq!(pupil.expect("policies").await["log_days"], 7);
    assert_eq!(club.guest("Late").await.expect("policies").await["log_days"], 7);
    pupil.ask(chat("during"), "chat").await;
    let path = format!("chat?player={}&room={code}", id_of(&pupil));
    let lines = eventually("the line is logged", async || {
        Some(club.read(&path).await["lines"].clone()).filter(|lines| *lines != json!([]))
    })
    .await;
    assert_eq!(column(&lines, "text"), ["during"]);

    let in_days = |days: i64| now_ms() + days * 86_400_000;
    for (days, kept) in [(6, 1), (8, 0)] {
        club.hall.store().sweep(in_days(days), 0).await.unwrap();
        assert_eq!(count(&club.hall.location, "chat_log").await, kept, "after {days} days");
    }
}

async fn a_reported_score_must_be_that_players(club: &Club) {
    let store = club.hall.store();
    let ((fast, _), (other, _)) = (records::guest(store, "Fast").await, records::guest(store, "Other").await);
    let game = records::solo(&fast, 900);
    store.record_game(&game).await.unwrap();
    let (_, token) = club.account("Ada").await;
    let report = async |player| {
        club.call(&token, "POST reports", json!({ "player": player, "replay": game.id })).await
    };
    report(&other.id).await.assert_error(404, "no_such_replay");
    assert_eq!(report(&fast.id).await.status, 200);
    let reports = &club.read("reports").await["reports"];
    assert_eq!((column(reports, "about"), &reports[0]["game"]["score"]), (vec!["score"], &json!(900)));
    assert_eq!(club.read("marked-games").await["reports"], json!([]));
}

async fn a_game_of_impossibly_fast_keys_is_marked_and_stays_on_the_table(club: &Club) {
    let mut script = club.guest("Script").await;
    script.create("marathon").await;
    script.ready().await;
    script.await_play().await;
    script.keys(&["left", "right"].repeat(70)).await;
    script.top_out().await;
    let result = script.expect("result").await;
    let mark =
        eventually("the game is marked", async || club.read("marked-games").await["reports"].get(0).cloned())
            .await;
    assert_eq!(column(&mark["evidence"], "sign"), ["keys_per_second"]);
    assert_eq!(mark["game"]["replay"], result["replay"]);
    assert_eq!(club.hall.get("/api/v1/scores?mode=marathon").await.json()["total"], 1);
}
