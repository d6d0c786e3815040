//! Becoming a moderator, and what one can do.

use serde_json::json;
use tempfile::TempDir;

use super::{Club, chat, column, id_of, text};
use crate::harness::{Process, Request, eventually, records, socket::Socket};

on_both_sites!(
    a_mute_and_a_locked_name_hold_are_logged_and_can_be_undone,
    a_mute_and_a_block_follow_a_guest_into_their_account_at_once,
    a_rename_shows_in_a_room_that_has_muted_the_player,
    a_ban_keeps_new_guests_from_that_address_out_and_warns_of_those_who_share_it,
    a_moderator_sees_a_private_room_closes_it_and_announces,
    a_removed_score_comes_back_when_that_is_undone,
    tournaments_follow_the_policies_and_a_running_one_can_be_removed,
);

async fn a_mute_and_a_locked_name_hold_are_logged_and_can_be_undone(club: &Club) {
    let mut pupil = club.guest("Rude").await;
    pupil.create("versus").await;
    let id = id_of(&pupil);
    club.take_measure(&id, "name", json!({ "name": "Polite", "reason": "Rude name" })).await;
    club.take_measure(&id, "name-lock", json!({ "locked": true, "reason": "Twice" })).await;
    let mute = club.take_measure(&id, "mute", json!({ "minutes": 10, "reason": "Spam" })).await;

    let refusal = pupil.ask(chat("hello"), "error").await;
    assert_eq!(refusal["code"], "silenced");
    assert!((500..=600).contains(&refusal["retry_after"].as_u64().unwrap()), "{refusal}");
    let other = club.guest("Ada").await;
    assert_eq!(pupil.refusal(json!({ "type": "challenge", "player": id_of(&other) })).await, "silenced");
    assert_eq!(pupil.refusal(json!({ "type": "rename", "name": "Ruder" })).await, "name_locked");
    let renamed = club.call(&pupil.token(), "PUT me/name", json!({ "name": "Ruder" })).await;
    renamed.assert_error(403, "name_locked");
    let again = Socket::hello(&club.hall.ws_url(), json!({ "token": pupil.token(), "name": "Ruder" })).await;
    assert_eq!(again.last("welcome")["player"]["name"], "Polite");

    club.undo(&mute).await;
    club.spread(&format!("players/{id}")).await;
    pupil.ask(chat("sorry"), "chat").await;
    let twice = format!("POST admin/log/{}/undo", text(&mute["entry"]));
    club.call(&club.teacher, &twice, json!({})).await.assert_error(409, "cannot_undo");

    club.command(&["unlock-name", "Polite", "--reason", "Served"]).await.succeeded();
    let log = &club.read(&format!("log?player={id}")).await["entries"];
    assert_eq!(column(log, "action"), ["unlock_name", "unmute", "mute", "lock_name", "rename"]);
    assert_eq!(column(log, "reason"), ["Served", "A mistake", "Spam", "Twice", "Rude name"]);
    assert_eq!((&log[0]["command_line"], &log[1]["moderator"]["name"]), (&json!(true), &json!("Teacher")));
}

async fn a_mute_and_a_block_follow_a_guest_into_their_account_at_once(club: &Club) {
    let mut ada = Socket::hello(&club.hall.ws_url(), json!({ "site": true })).await;
    let pest = club.guest("Pest").await;
    ada.send(json!({ "type": "block", "player": pest.id(), "blocked": true })).await;
    ada.expect_that("social", |social| social["blocks"] == json!([pest.id()])).await;
    club.take_measure(&pest.id(), "mute", json!({ "minutes": 10 })).await;

    let mut body = json!({ "name": "Owner", "password": "correct horse" });
    let account = club.call("", "POST me/claim", body.clone()).await.json();
    body["guest"] = json!("merge");
    assert_eq!(super::call(club.office(), &pest.token(), "POST sessions", body).await.status, 200);
    let renamed =
        super::call(club.office(), text(&account["token"]), "PUT me/name", json!({ "name": "New" }));
    renamed.await.assert_error(403, "silenced");
    ada.expect_that("social", |social| social["blocks"] == json!([account["player"]["id"]])).await;
}

async fn a_rename_shows_in_a_room_that_has_muted_the_player(club: &Club) {
    let (mut host, mut rude) = (club.guest("Ada").await, club.guest("Rude").await);
    let member = rude.join(&host.create("versus").await).await["you"].clone();
    host.send(json!({ "type": "mute", "member": member, "muted": true })).await;
    host.ask(chat("quiet now"), "chat").await;
    club.take_measure(&rude.id(), "name", json!({ "name": "Polite" })).await;
    rude.meanwhile(host.expect_that("room", |room| room["players"][1]["name"] == "Polite")).await;
}

async fn a_ban_keeps_new_guests_from_that_address_out_and_warns_of_those_who_share_it(club: &Club) {
    let (mut rude, neighbour) = (club.guest("Rude").await, club.guest("Ada").await);
    let id = id_of(&rude);
    eventually("the address is known to be shared", async || {
        (club.read(&format!("players/{id}")).await["address"]["shared_with"] == 1).then_some(())
    })
    .await;
    let ban = club.take_measure(&id, "ban", json!({ "banned": true, "address_hours": 2 })).await;
    assert_eq!(ban["shared_with"], 1);
    assert_eq!(rude.closed().await.as_deref(), Some("banned"));

    let guest_gets = async |answer: &str| {
        eventually(answer, async || (club.greet(json!({})).await == answer).then_some(())).await;
    };
    guest_gets("address_banned").await;
    assert_eq!(club.greet(json!({ "token": neighbour.token() })).await, "welcome");
    let sign_up = || {
        let body = json!({ "name": "Back", "password": "correct horse" });
        club.hall.request("POST", "/api/v1/me/claim").body(body)
    };
    sign_up().send().await.assert_error(403, "address_banned");
    assert_eq!(sign_up().from([127, 0, 0, 2]).send().await.status, 200);

    let mut database = crate::harness::connect(&club.hall.location).await;
    let stored = sqlx::query_scalar("SELECT address_hash FROM address_bans");
    let stored: String = stored.fetch_one(&mut database).await.unwrap();
    assert!(stored.len() == 32 && stored.chars().all(|digit| digit.is_ascii_hexdigit()), "{stored}");

    club.undo(&ban).await;
    guest_gets("welcome").await;
}

async fn a_moderator_sees_a_private_room_closes_it_and_announces(club: &Club) {
    let mut pupil = club.guest("Ada").await;
    let code = pupil.create("versus").await;
    let server = eventually("the players' node answers", async || {
        let site = club.read("site").await;
        site["servers"].as_array().unwrap().iter().find(|server| server["open_rooms"] == 1).cloned()
    })
    .await;
    assert_eq!(column(&server["players"], "name"), ["Ada"]);
    assert_eq!(column(&server["rooms"], "code"), [&code]);

    club.act(&format!("DELETE rooms/{code}"), json!({})).await;
    assert_eq!(pupil.expect("left").await["reason"]["code"], "room_closed");

    let announced = club.act("PUT announcement", json!({ "text": "Five minutes", "minutes": 5 })).await;
    assert_eq!(pupil.expect("announcement").await["text"], "Five minutes");
    assert_eq!(club.guest("Late").await.expect("announcement").await["text"], "Five minutes");
    club.undo(&announced).await;
    pupil.expect("announcement_over").await;
}

async fn a_removed_score_comes_back_when_that_is_undone(club: &Club) {
    let game = records::solo(&records::guest(club.hall.store(), "Ada").await.0, 900);
    club.hall.store().record_game(&game).await.unwrap();
    let table_has = async |rows: u32| {
        let total = async || club.hall.get("/api/v1/scores?mode=marathon").await.json()["total"].clone();
        eventually("the table changes", async || (total().await == rows).then_some(())).await;
    };
    let removal = club.act(&format!("DELETE scores/{}", game.id), json!({})).await;
    table_has(0).await;
    club.undo(&removal).await;
    table_has(1).await;
}

async fn tournaments_follow_the_policies_and_a_running_one_can_be_removed(club: &Club) {
    let (ada, organiser) = club.account("Ada").await;
    let made = club.call(&organiser, "POST tournaments", json!({ "name": "Cup", "format": "single" })).await;
    let cup = format!("tournaments/{}", text(&made.json()["id"]));
    let enter = async |token: &str| club.call(token, &format!("POST {cup}/entrants"), json!({})).await;
    let guest = club.guest("Guest").await.token();
    let ((bo, muted), (cy, banned)) = (club.account("Bo").await, club.account("Cy").await);
    club.set_policies(json!({ "accounts_only": true, "words": ["toad"] })).await;
    club.take_measure(&bo, "mute", json!({ "minutes": 10 })).await;
    club.take_measure(&cy, "ban", json!({ "banned": true })).await;
    enter(&guest).await.assert_error(403, "accounts_only");
    enter(&muted).await.assert_error(403, "silenced");
    eventually("the ban holds", async || {
        let me = club.call(&banned, "GET me", json!({})).await;
        (me.status == 403).then_some(())
    })
    .await;
    enter(&banned).await.assert_error(403, "banned");
    let renamed = club.call(&organiser, &format!("PUT {cup}"), json!({ "name": "Toad Cup" })).await;
    renamed.assert_error(400, "listed_word");

    for token in [&organiser, &club.teacher] {
        assert_eq!(enter(token).await.status, 200);
    }
    let url = club.hall.ws_url();
    let mut player = Socket::hello(&url, json!({ "token": organiser })).await;
    assert_eq!(club.call(&organiser, &format!("POST {cup}/start"), json!({})).await.status, 200);
    let code = text(&player.expect("matched").await["code"]).to_owned();
    let node = if code.starts_with('B') { club.office() } else { &club.hall };
    let mut player = Socket::hello(&node.ws_url(), json!({ "token": organiser })).await;
    player.join(&code).await;

    let listed = &club.read("gatherings").await["tournaments"][0];
    assert_eq!([&listed["name"], &listed["state"], &listed["organiser"]["id"]], ["Cup", "running", &ada]);
    club.act(&format!("DELETE {cup}"), json!({})).await;
    player.expect("left").await;
    club.call("", &format!("GET {cup}"), json!({})).await.assert_error(404, "no_such_tournament");
}

#[tokio::test]
async fn a_moderator_cannot_oust_or_become_the_one_who_appointed_them() {
    let club = Club::alone(&[]).await;
    let teacher = text(&club.read("site").await["moderators"][0]["id"]).to_owned();
    let (dismiss, body) = (format!("PUT admin/players/{teacher}/moderator"), json!({ "moderator": false }));
    club.call(&club.teacher, &dismiss, body.clone()).await.assert_error(409, "last_moderator");

    let (id, prefect) = club.account("Prefect").await;
    club.take_measure(&id, "moderator", json!({ "moderator": true })).await;
    club.call(&prefect, &dismiss, body).await.assert_error(403, "senior_moderator");
    let reset = format!("POST admin/players/{teacher}/password");
    club.call(&prefect, &reset, json!({})).await.assert_error(403, "is_moderator");

    club.command(&["revoke", "Prefect"]).await.succeeded();
    club.call(&prefect, "GET admin/reports", json!({})).await.assert_error(403, "not_moderator");
}

#[tokio::test]
async fn the_printed_link_makes_one_moderator_even_where_sign_up_is_closed() {
    let data = TempDir::new().unwrap();
    let mut server = Process::start(data.path(), &["--accounts-only", "--sign-up", "closed"]).await;
    let line = server.logged("/admin#key=").await;
    let sign_up = async |name: &str| {
        let body = json!({ "name": name, "password": "correct horse", "invitation": line.split('=').nth(1) });
        Request::new(server.addr, "POST", "/api/v1/me/claim").body(body).send().await
    };
    let teacher = sign_up("Teacher").await.json();
    let reports = Request::new(server.addr, "GET", "/api/v1/admin/reports").token(text(&teacher["token"]));
    assert_eq!(reports.send().await.json(), json!({ "reports": [] }));
    sign_up("Pupil").await.assert_error(403, "sign_up_closed");

    server.stop().await;
    let mut server = Process::start(data.path(), &[]).await;
    server.logged("http://").await;
    server.stop().await;
    assert!(!server.log().contains("#key="), "{}", server.log());
}
