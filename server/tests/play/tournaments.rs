//! Tournaments, from entering to the results.

use serde_json::{Value, json};
use stackfeud::store::{GameId, PlayerId, StoredReplay, now_ms};
use tempfile::TempDir;

use crate::harness::cup::{Cup, answer_call, game, list};
use crate::harness::postgres::Postgres;
use crate::harness::socket::Socket;
use crate::harness::{Reply, TestServer, eventually, execute, run};

const WEEKLY: &str = "/api/v1/named-rooms/friday/weekly";

fn column(view: &Value, rows: &str, field: &str) -> Value {
    list(view, rows).iter().map(|row| row[field].clone()).collect()
}

#[tokio::test]
async fn a_script_plays_a_cup_through_an_outage_and_its_results_stay() {
    let server = TestServer::start(&[]).await;
    let cup = Cup::create(server.addr, json!({ "format": "single", "public": true })).await;
    let [mut top, mut second, mut third] = cup.enter().await;
    cup.start().await;
    let view = cup.view().await;
    assert_eq!(view["state"], "running");
    assert_eq!(game(&view, "w2-1")["players"], json!([top.id(), null]));
    assert_eq!(view["entrants"][0]["waits_for"], "w1-2");

    let call = answer_call(&mut second).await;
    assert_eq!((&call["tournament"], &call["opponent"]), (&json!(cup.id), &json!("P2")));
    assert_eq!(list(&top.join(call["code"].as_str().unwrap()).await, "players").len(), 1);
    third.expect("matched").await;
    let mut third = Socket::hello(&server.ws_url(), json!({ "token": third.token() })).await;
    assert_eq!(answer_call(&mut third).await["code"], call["code"]);
    tokio::join!(second.await_play(), third.await_play());
    assert_eq!(cup.view().await["spotlight"], "w1-2");

    server.break_store().await;
    second.top_out().await;
    assert_eq!(third.expect("result").await["saved"], false);
    assert_eq!(game(&cup.view().await, "w1-2")["winner"], Value::Null);
    server.mend_store().await;
    let replay = third.expect("saved").await["replay"].clone();
    let view = cup.view().await;
    let played = game(&view, "w1-2");
    assert_eq!((&played["winner"], &played["score"]), (&json!(third.id()), &json!([0, 1])));
    assert_eq!(played["replay"], replay);

    server.request("PUT", "/api/v1/me/name").token(&top.token()).body(json!({ "name": "=1+1" })).send().await;
    cup.decide("w2-1", &top).await;
    let view = cup.view().await;
    assert_eq!(
        (&view["state"], column(&view, "standings", "name")),
        (&json!("finished"), json!(["=1+1", "P2", "P1"]))
    );
    let profile = server.get(&format!("/api/v1/players/{}", third.id())).await.json();
    assert_eq!(
        (&profile["placings"][0]["place"], &profile["placings"][0]["entrants"]),
        (&json!(2), &json!(3))
    );
    assert_eq!(server.get("/api/v1/tournaments").await.json()["tournaments"][0]["winner"], "=1+1");
    let file = async |name| cup.request("GET", name).send().await;
    assert!(file("/results.csv").await.text().contains("\r\n1,'=1+1,1,1,0,0,1.0,in,"));
    assert!(file("/matches.csv").await.text().contains("\r\nw1-2,winners,1,P1,P2,0,1,P2,played,"));
    assert_eq!(file("/results.json").await.json()["matches"], view["matches"]);

    server.store().sweep(now_ms() + 400 * 86_400_000, 30).await.unwrap();
    let kept = server.store().replay(&GameId::parse(replay.as_str().unwrap()).unwrap()).await.unwrap();
    assert!(matches!(kept, StoredReplay::Gzip(_)));
    assert_eq!(cup.view().await["standings"], view["standings"]);
}

#[tokio::test]
async fn a_correction_says_what_it_undoes_and_stops_the_match_that_followed() {
    let server = TestServer::start(&[]).await;
    let cup = Cup::create(server.addr, json!({ "format": "double" })).await;
    let [mut first, mut second, third, fourth] = cup.enter().await;
    cup.start().await;
    cup.decide("w1-1", &first).await;
    cup.decide("w1-2", &second).await;
    for player in [&mut first, &mut second] {
        let call = player.expect_that("matched", |call| call["match"] == "w2-1").await;
        player.join(call["code"].as_str().unwrap()).await;
        player.ready().await;
    }
    first.expect("start").await;

    let correction = |more: Value| {
        let mut body = more;
        body["winner"] = json!(fourth.id());
        cup.ask(&cup.token, "PUT", "/matches/w1-1", body)
    };
    assert_eq!(correction(json!({ "preview": true })).await.json()["undoes"], json!(["l1-1", "w2-1"]));
    correction(json!({ "undoes": ["l1-1"] })).await.assert_error(409, "undoes_more");
    assert_eq!(game(&cup.view().await, "w1-1")["winner"], first.id());
    assert_eq!(correction(json!({ "undoes": ["l1-1", "w2-1"] })).await.status, 200);

    let view = cup.view().await;
    assert_eq!(game(&view, "w2-1")["players"], json!([fourth.id(), second.id()]));
    assert_eq!(game(&view, "l1-1")["players"], json!([first.id(), third.id()]));
    assert_eq!(second.expect("left").await["reason"]["code"], "match_stopped");
    assert_eq!(second.expect("matched").await["opponent"], "P3");
}

#[tokio::test]
async fn a_second_organiser_pauses_holds_and_extends_and_the_absent_player_loses() {
    let server = TestServer::start(&[]).await;
    let mut cup = Cup::create(server.addr, json!({ "format": "single" })).await;
    let [mut ada, bo] = cup.enter().await;
    cup.ask(&bo.token(), "POST", "/start", json!({})).await.assert_error(403, "not_organiser");
    cup.order("PUT", &format!("/organisers/{}", bo.id()), json!({})).await;
    cup.token = bo.token();
    cup.order("PUT", "/seeds", json!({ "players": [bo.id()] })).await;
    cup.start().await;
    ada.expect("matched").await;

    let tag = cup.until("it is called", |view| {
        view["up_next"] == json!(["w1-1"]) && view["matches"][0]["code"].is_string()
    });
    let follow = cup.request("GET", &format!("?after={}", tag.await["tag"].as_str().unwrap()));
    let (news, _) = tokio::join!(follow.send(), cup.order("PUT", "/pause", json!({ "paused": true })));
    assert!(news.json()["paused_until"].is_i64() && news.header("stackfeud-time").is_some());
    ada.expect("call_over").await;
    cup.order("PUT", "/matches/w1-1/featured", json!({ "featured": true })).await;
    cup.order("PUT", "/pause", json!({ "paused": false })).await;
    assert_eq!(ada.expect("call").await["state"], "held");
    cup.order("PUT", "/matches/w1-1/featured", json!({ "featured": true, "held": false })).await;
    let deadline = ada.expect("matched").await["deadline"].as_i64().unwrap();
    cup.order("POST", "/matches/w1-1/extend", json!({ "seconds": 60 })).await;
    assert_eq!(ada.expect("call").await["deadline"], deadline + 60_000);

    cup.order("POST", "/matches/w1-1/replay", json!({})).await;
    answer_call(&mut ada).await;
    cup.until("one is ready", |view| view["matches"][0]["seats"] == json!(["absent", "ready"])).await;
    cup.order("PUT", "", json!({ "no_show_seconds": 1 })).await;
    let view = cup.until("it ends", |view| view["state"] == "finished").await;
    assert_eq!(
        (&view["matches"][0]["ending"], &view["standings"][0]["name"]),
        (&json!("walkover"), &json!("P0"))
    );
    assert_eq!(ada.expect("left").await["reason"]["code"], "match_stopped");
}

#[tokio::test]
async fn entrants_who_are_deleted_banned_or_signed_in_leave_the_bracket_sound() {
    lose_entrants(&TestServer::start(&[]).await).await;
}

async fn lose_entrants(server: &TestServer) {
    let cup = Cup::create(server.addr, json!({ "format": "round_robin" })).await;
    let entrants: [Socket; 4] = cup.enter().await;
    let [deleted, banned, guest, _] =
        entrants.each_ref().map(|socket| PlayerId::parse(&socket.id()).unwrap());
    cup.start().await;
    let claim =
        server.request("POST", "/api/v1/me/claim").body(json!({ "name": "Ada", "password": "long enough" }));
    let account = claim.send().await.json();
    let account_id = PlayerId::parse(account["player"]["id"].as_str().unwrap()).unwrap();
    server.store().delete_player(&deleted).await.unwrap();
    server.store().set_banned(&banned, true).await.unwrap();
    server.store().merge_guest(&guest, &account_id).await.unwrap();

    let mut ada = Socket::hello(&server.ws_url(), json!({ "token": account["token"] })).await;
    assert_eq!(answer_call(&mut ada).await["opponent"], "P3");
    let view = cup.view().await;
    assert_eq!(column(&view, "entrants", "name"), json!([null, "P1", "Ada", "P3"]));
    assert_eq!(column(&view, "entrants", "status"), json!(["removed", "removed", "in", "in"]));
    assert_eq!(list(&view, "matches").iter().filter(|game| game["ending"] == "withdrawal").count(), 5);
}

#[tokio::test]
async fn an_arena_pairs_those_who_are_connected_and_takes_latecomers() {
    let server = TestServer::start(&[]).await;
    let cup = Cup::create(server.addr, json!({ "format": "arena" })).await;
    let [gone, mut ada, also_gone, bo] = cup.enter().await;
    drop((gone, also_gone));
    cup.start().await;
    let call = ada.expect_that("matched", |call| call["opponent"] == "P3").await;
    let [_late] = cup.enter().await;
    cup.order("DELETE", &format!("/entrants/{}", bo.id()), json!({})).await;
    ada.expect_that("matched", |call| call["opponent"] == "P0").await;
    let view = cup.view().await;
    assert_eq!(game(&view, call["match"].as_str().unwrap())["winner"], ada.id());
    assert_eq!(view["standings"][0]["points"], 2.0);
    cup.ask(&bo.token(), "POST", "/entrants", json!({})).await.assert_error(403, "removed");

    cup.order("DELETE", "", json!({})).await;
    assert_eq!(column(&cup.view().await, "standings", "place"), json!([1, null, null, null, null]));
}

#[tokio::test]
async fn built_in_bots_play_each_other_and_a_person() {
    let server = TestServer::start(&["--max-bots-per-address", "1", "--max-rooms-per-address", "1"]).await;
    let cup = Cup::create(server.addr, json!({ "format": "single" })).await;
    let [mut ada] = cup.enter().await;
    for _ in 0..3 {
        cup.order("POST", "/entrants", json!({ "bot": 1 })).await;
    }
    cup.start().await;
    assert_eq!(answer_call(&mut ada).await["opponent"], "Bot 1 #3");
    cup.until("both are under way", |view| {
        column(view, "matches", "state") == json!(["playing", "playing", "waiting"])
    })
    .await;
    ada.await_play().await;
    ada.top_out().await;
    ada.expect("result").await;
    assert_eq!(game(&cup.view().await, "w1-1")["winner"], "bot-3");
}

#[tokio::test]
async fn limits_and_bad_requests_get_their_own_errors() {
    let flags = ["--max-tournaments-per-player", "1", "--max-new-tournaments-per-address", "3"];
    let server = TestServer::start(&flags).await;
    let cup = Cup::create(server.addr, json!({ "format": "swiss" })).await;
    let create =
        |plan: Value| server.request("POST", "/api/v1/tournaments").token(&cup.token).body(plan).send();
    let plan = || json!({ "name": "Shield", "format": "single" });
    assert!(
        create(json!({ "format": "single" })).await.assert_error(400, "bad_settings").starts_with("name: ")
    );
    create(plan()).await.assert_error(429, "too_many_tournaments");
    for (method, path, body, status, code) in [
        ("POST", "/start", json!({}), 409, "too_few_entrants"),
        ("POST", "/entrants", json!({ "bot": 9 }), 400, "bad_settings"),
        ("PUT", "/matches/r1-1", json!({ "draw": true }), 409, "not_running"),
        ("PUT", "/matches/%C3%A9", json!({ "draw": true }), 404, "no_such_match"),
        ("PUT", "/matches/r1-1", json!({}), 400, "bad_request"),
        ("DELETE", "/entrants/nobody", json!({}), 404, "no_such_entrant"),
        ("PUT", "/organisers/nobody", json!({}), 404, "no_such_player"),
    ] {
        cup.ask(&cup.token, method, path, body).await.assert_error(status, code);
    }
    cup.order("DELETE", "", json!({})).await;
    cup.request("GET", "").send().await.assert_error(404, "no_such_tournament");
    assert_eq!(create(plan()).await.status, 200);
    create(plan()).await.assert_error(429, "rate_limited");
}

#[tokio::test]
async fn a_named_room_repeats_its_tournament_and_keeps_a_season_table() {
    hold_a_season(&TestServer::start(&[]).await).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn seasons_and_lost_entrants_are_the_same_on_postgres_and_survive_a_transfer() {
    let (postgres, data) = (Postgres::start().await, TempDir::new().unwrap());
    let server = TestServer::start(&["--database", &postgres.url]).await;
    lose_entrants(&server).await;
    sign_in_over_dead_entries(&server).await;
    change_hosts(&server).await;
    hold_a_season(&server).await;
    let season = server.get(&format!("{WEEKLY}?season=1")).await.json();
    let results =
        format!("/api/v1/tournaments/{}/results.json", season["tournaments"][0]["id"].as_str().unwrap());
    let before = server.get(&results).await.json();
    server.stop().await;

    let copy = format!("sqlite:{}", data.path().join("copy.db").display());
    run(data.path(), &["transfer", "--database", &postgres.url, &copy]).await.succeeded();
    let server = TestServer::start(&["--database", &copy]).await;
    assert_eq!(server.get(&format!("{WEEKLY}?season=1")).await.json(), season);
    assert_eq!(server.get(&results).await.json(), before);
}

async fn hold_a_season(server: &TestServer) {
    let claim = server
        .request("POST", "/api/v1/me/claim")
        .body(json!({ "name": "Owner", "password": "long enough" }));
    let token = claim.send().await.json()["token"].as_str().unwrap().to_owned();
    let ask = |method, path: &str, body: Value| server.request(method, path).token(&token).body(body).send();
    ask("POST", "/api/v1/named-rooms", json!({ "name": "friday" })).await;
    let mut schedule =
        json!({ "weekday": 5, "time": "19:30", "zone": "Asia/Seoul", "name": "Cup", "format": "single" });
    let weekly = ask("PUT", WEEKLY, schedule.clone()).await.json();
    let cup = Cup {
        addr: server.addr,
        id: weekly["tournaments"][0]["id"].as_str().unwrap().into(),
        token: token.clone(),
    };
    let [loser, winner] = cup.enter().await;
    server.request("DELETE", WEEKLY).token(&loser.token()).send().await.assert_error(403, "not_organiser");
    schedule["time"] = json!("20:00");
    let moved = ask("PUT", WEEKLY, schedule).await.json();
    let view = cup.view().await;
    assert_eq!((&view["starts_at"], list(&view, "entrants").len()), (&moved["schedule"]["next_at"], 2));
    cup.start().await;
    cup.decide("w1-1", &winner).await;

    let past = format!(
        "UPDATE weekly_tournaments SET next_at = 1, schedule = replace(schedule, '{}', '1')",
        view["starts_at"]
    );
    execute(&server.location, &past).await;
    let has_next = |weekly: &Value| list(weekly, "tournaments").len() == 2;
    let weekly =
        eventually("the next is made", async || Some(server.get(WEEKLY).await.json()).filter(has_next)).await;
    assert_eq!(column(&weekly, "tournaments", "state"), json!(["open", "finished"]));
    assert_eq!(
        (column(&weekly, "table", "name"), column(&weekly, "table", "points")),
        (json!(["P1", "P0"]), json!([10, 7]))
    );

    let next = ask("POST", &format!("{WEEKLY}/seasons"), json!({})).await.json();
    assert_eq!(
        (&next["season"], &next["table"], list(&next, "tournaments").len()),
        (&json!(2), &json!([]), 1)
    );
    assert_eq!(server.get(&format!("{WEEKLY}?season=1")).await.json()["table"], weekly["table"]);
    let ended = ask("DELETE", WEEKLY, json!({})).await.json();
    assert_eq!((&ended["schedule"], &ended["tournaments"]), (&Value::Null, &json!([])));
}

/// Its id and its token.
async fn account(server: &TestServer, name: &str) -> (String, String) {
    let claim =
        server.request("POST", "/api/v1/me/claim").body(json!({ "name": name, "password": "long enough" }));
    let made = claim.send().await.json();
    [&made["player"]["id"], &made["token"]].map(|text| text.as_str().unwrap().to_owned()).into()
}

/// Sets the weekly tournament of a room, which it founds if need be. Gives the newest.
async fn set_weekly(server: &TestServer, token: &str, room: &str) -> Result<Cup, Reply> {
    server.request("POST", "/api/v1/named-rooms").token(token).body(json!({ "name": room })).send().await;
    let schedule = json!({ "weekday": 5, "time": "19:30", "zone": "UTC", "name": "Cup", "format": "arena" });
    let set = server.request("PUT", &format!("/api/v1/named-rooms/{room}/weekly"));
    let reply = set.token(token).body(schedule).send().await;
    if reply.status != 200 {
        return Err(reply);
    }
    let weekly = reply.json();
    let open = list(&weekly, "tournaments").iter().find(|cup| cup["state"] == "open").unwrap();
    Ok(Cup { addr: server.addr, id: open["id"].as_str().unwrap().into(), token: token.into() })
}

#[tokio::test]
async fn setting_a_weekly_tournament_again_and_again_stays_within_the_limits() {
    let flags = ["--max-tournaments-per-player", "3", "--max-new-tournaments-per-address", "5"];
    let server = TestServer::start(&flags).await;
    let (_, token) = account(&server, "Owner").await;
    let set = async || set_weekly(&server, &token, "friday").await;
    for _ in 0..3 {
        assert_eq!(set().await.unwrap().id, set().await.unwrap().id);
        set().await.unwrap().start().await;
    }
    assert!(set().await.err().unwrap().assert_error(429, "too_many_tournaments").contains("room"));
    server.request("DELETE", "/api/v1/named-rooms/friday").token(&token).send().await;
    assert!(set().await.err().unwrap().assert_error(429, "too_many_tournaments").contains("player"));
    set().await.err().unwrap().assert_error(429, "rate_limited");
}

#[tokio::test]
async fn a_weekly_tournaments_organisers_follow_the_rooms_hosts_and_its_owner_stays() {
    change_hosts(&TestServer::start(&[]).await).await;
}

async fn change_hosts(server: &TestServer) {
    let ((owner, token), (host, host_token)) =
        (account(server, "Founder").await, account(server, "Host").await);
    let cup = set_weekly(server, &token, "monday").await.unwrap();
    let set_hosts = async |hosts: Value| {
        let edit = server.request("PUT", "/api/v1/named-rooms/monday").token(&token);
        assert_eq!(edit.body(json!({ "hosts": hosts })).send().await.status, 200);
    };
    set_hosts(json!([host])).await;
    let [friend] = cup.enter().await;
    let share = cup.ask(&host_token, "PUT", &format!("/organisers/{}", friend.id()), json!({})).await;
    assert_eq!(share.status, 200);
    cup.ask(&host_token, "DELETE", &format!("/organisers/{owner}"), json!({}))
        .await
        .assert_error(403, "not_allowed");
    cup.start().await;
    cup.order("DELETE", "", json!({})).await;
    let next = set_weekly(server, &token, "monday").await.unwrap();
    assert_eq!(list(&next.view().await, "organisers").len(), 2);

    set_hosts(json!([])).await;
    for cup in [cup, next] {
        assert_eq!(column(&cup.view().await, "organisers", "name"), json!(["Founder"]));
    }
}

#[tokio::test]
async fn signing_in_keeps_the_guests_entry_if_the_accounts_is_dead() {
    sign_in_over_dead_entries(&TestServer::start(&[]).await).await;
}

async fn sign_in_over_dead_entries(server: &TestServer) {
    for name in ["Withdrawn", "Unchecked", "Playing"] {
        let cup = Cup::create(server.addr, json!({ "format": "round_robin" })).await;
        let (id, token) = account(server, name).await;
        cup.ask(&token, "POST", "/entrants", json!({})).await;
        if name == "Withdrawn" {
            cup.ask(&token, "DELETE", &format!("/entrants/{id}"), json!({})).await;
        } else if name == "Unchecked" {
            cup.order("PUT", "", json!({ "starts_at": now_ms() + 600_000, "check_in_minutes": 20 })).await;
        }
        let [guest, _] = cup.enter().await;
        cup.start().await;
        let sign_in = json!({ "name": name, "password": "long enough", "guest": "merge" });
        server.request("POST", "/api/v1/sessions").token(&guest.token()).body(sign_in).send().await;
        let view = cup.view().await;
        let names = if name == "Playing" { json!([name, null, "P1"]) } else { json!([name, "P1"]) };
        assert_eq!(
            (column(&view, "entrants", "name"), &view["entrants"][0]["status"]),
            (names, &json!("in"))
        );
    }
}

#[tokio::test]
async fn a_champion_who_is_banned_has_no_place_until_the_ban_is_lifted() {
    let server = TestServer::start(&[]).await;
    let cup = Cup::create(server.addr, json!({ "format": "single" })).await;
    let [winner, _] = cup.enter().await;
    cup.start().await;
    cup.decide("w1-1", &winner).await;
    for (banned, places, first_row) in [(true, json!([2, null]), "2,P1,"), (false, json!([1, 2]), "1,P0,")] {
        server.store().set_banned(&PlayerId::parse(&winner.id()).unwrap(), banned).await.unwrap();
        assert_eq!(column(&cup.view().await, "standings", "place"), places);
        let file = cup.request("GET", "/results.csv").send().await.text();
        assert!(file.lines().nth(1).unwrap().starts_with(first_row), "{file}");
        assert_eq!(server.get(&format!("/t/{}", cup.id)).await.text().contains("P0 won"), !banned);
    }
}

#[tokio::test]
async fn matches_leave_half_of_the_rooms_to_others() {
    let server = TestServer::start(&["--max-rooms", "2"]).await;
    let cup = Cup::create(server.addr, json!({ "format": "single" })).await;
    let [mut first, mut second, _, _] = cup.enter().await;
    cup.start().await;
    first.expect("matched").await;
    assert_eq!(column(&cup.view().await, "matches", "state"), json!(["called", "waiting", "waiting"]));
    second.create("marathon").await;
    cup.decide("w1-1", &first).await;
    assert_eq!(second.expect("matched").await["match"], "w1-2");
}

#[tokio::test]
async fn a_match_waits_while_the_server_has_no_bot_to_spare() {
    let server = TestServer::start(&["--max-bots", "1"]).await;
    let cup = Cup::create(server.addr, json!({ "format": "single" })).await;
    let [mut ada] = cup.enter().await;
    for _ in 0..3 {
        cup.order("POST", "/entrants", json!({ "bot": 1 })).await;
    }
    cup.start().await;
    // The match between two bots has the only one.
    let bots =
        cup.until("a bot is seated", |view| view["matches"][1]["seats"] == json!(["ready", "absent"])).await;
    answer_call(&mut ada).await;
    cup.until("she is ready", |view| view["matches"][0]["seats"] == json!(["ready", "absent"])).await;
    cup.order("PUT", "", json!({ "no_show_seconds": 1 })).await;
    let shortened = now_ms();
    ada.expect_that("call", |call| call["deadline"].as_i64() > Some(shortened + 1000)).await;
    let anew = |view: &Value| view["matches"][1]["code"] != bots["matches"][1]["code"];
    assert_eq!(
        column(&cup.until("they are called anew", anew).await, "matches", "ending"),
        json!([null, null, null])
    );
    cup.order("PUT", "/matches/w1-2", json!({ "winner": "bot-1" })).await;
    ada.meanwhile(cup.until("she plays", |view| view["matches"][0]["state"] == "playing")).await;
}
