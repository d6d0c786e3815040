//! Reports, deleting a line, and what is kept of chat.

use serde_json::json;

use super::{Club, chat, column, id_of, text};
use crate::harness::{count, eventually, records};

on_both_sites!(
    a_report_has_the_servers_copy_of_the_chat_even_of_a_deleted_line,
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

    let in_days = |days: i64| stackfeud::store::now_ms() + days * 86_400_000;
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
