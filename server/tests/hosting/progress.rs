//! Goals with tables of their own, a player's history, and what follows an account between devices.

use serde_json::{Value, json};
use stackfeud::store::{Day, GameRecord, Player, now_ms};
use stackfeud_shared::Mode;
use stackfeud_shared::replay::Replay;

use crate::harness::postgres::Postgres;
use crate::harness::records::{duel, guest, name, solo};
use crate::harness::socket::Socket;
use crate::harness::{Reply, TestServer, count, execute};

const DAY: i64 = 86_400_000;

/// Runs each `async fn(&TestServer)` on a SQLite server of its own, and all in turn on one with PostgreSQL.
macro_rules! on_both_databases {
    ($($test:ident),* $(,)?) => {
        mod sqlite {
            $(#[tokio::test]
            async fn $test() {
                super::$test(&super::TestServer::start(&[]).await).await;
            })*
        }

        #[tokio::test]
        #[ignore = "needs PostgreSQL"]
        async fn the_same_holds_on_postgres() {
            let postgres = Postgres::start().await;
            let server = TestServer::start(&["--database", &postgres.url]).await;
            $($test(&server).await;)*
        }
    };
}

on_both_databases!(
    a_goal_is_played_stored_and_verified_as_itself,
    each_goal_has_tables_of_its_own,
    pages_hold_every_game_once_while_more_are_played,
    a_game_is_compared_with_the_best_before_it,
    a_streak_goes_by_the_day_of_the_seed,
    settings_belong_to_one_account_and_go_with_it,
    two_devices_add_to_each_others_progress,
    progress_is_bounded_and_a_bad_upload_stores_nothing,
);

async fn account(server: &TestServer, called: &str) -> (Player, String) {
    let (player, token) = server.store().claim(None, &name(called), "hash").await.unwrap();
    (player, token.as_str().to_owned())
}

async fn call(server: &TestServer, token: &str, method: &str, path: &str, body: Value) -> Reply {
    server.request(method, &format!("/api/v1/{path}")).token(token).body(body).send().await
}

async fn read(server: &TestServer, token: &str, path: &str) -> Value {
    let reply = server.request("GET", &format!("/api/v1/{path}")).token(token).send().await;
    assert_eq!(reply.status, 200, "{}", reply.text());
    reply.json()
}

async fn record(server: &TestServer, game: GameRecord) -> String {
    server.store().record_game(&game).await.unwrap();
    game.id.to_string()
}

fn sprint(player: &Player, ms: u32, finished_at: i64) -> GameRecord {
    let mut game = GameRecord { mode: Mode::Sprint, finished_at, ..solo(player, 0) };
    game.players[0].ms = ms;
    game
}

fn column(rows: &Value, field: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

async fn a_goal_is_played_stored_and_verified_as_itself(server: &TestServer) {
    let mut ada = Socket::guest(&server.ws_url(), "Ada").await;
    let create = |mode: &str, goal: Value| json!({ "type": "create_room", "mode": mode, "goal": goal });
    for (mode, goal, words) in [
        ("sprint", json!(10), "20, 40 or 100"),
        ("dig", json!(-1), "10, 18 or 100"),
        ("dig", json!("many"), "10, 18 or 100"),
        ("marathon", json!(20), "only sprint and dig"),
    ] {
        let error = ada.ask(create(mode, goal), "error").await;
        assert!(error["code"] == "bad_settings" && error["message"].to_string().contains(words), "{error}");
    }
    assert_eq!(ada.ask(create("sprint", json!(40)), "room").await.get("goal"), None);
    ada.send(create("sprint", json!(20))).await;
    ada.expect_that("room", |room| room["goal"] == 20).await;
    ada.ready().await;
    ada.await_play().await;
    assert_eq!(ada.last("start")["rules"]["goal"], json!({ "lines": 20 }));
    ada.top_out().await;
    let result = ada.expect("result").await;
    let (game, own) = (result["replay"].as_str().unwrap(), &result["standings"][0]);

    let replay = Replay::read(&server.get(&format!("/api/v1/replays/{game}")).await.body).unwrap();
    assert_eq!((replay.verify(), replay.follows_its_mode()), (Ok(()), true));
    let games = format!("players/{}/games", own["id"].as_str().unwrap());
    let page = read(server, "", &format!("{games}?mode=sprint")).await;
    assert_eq!(column(&page["games"], "mode"), json!(["sprint"]));
    assert_eq!(page["details"][game], json!({ "goal": 20, "pieces": own["pieces"] }));
    assert_eq!(read(server, "", &format!("{games}?mode=sprint&goal=40")).await["games"], json!([]));
}

async fn each_goal_has_tables_of_its_own(server: &TestServer) {
    let (bo, token) = guest(server.store(), "Bo").await;
    record(server, sprint(&bo, 60_000, now_ms())).await;
    let short = record(server, sprint(&bo, 25_000, now_ms())).await;
    execute(&server.location, &format!("UPDATE games SET mode = 'sprint-20' WHERE id = '{short}'")).await;
    // Lifting a ban works the player's places out afresh.
    for banned in [true, false] {
        server.store().set_banned(&bo.id, banned).await.unwrap();
    }
    for (query, times) in [
        ("", json!([60_000])),
        ("&goal=40", json!([60_000])),
        ("&goal=20", json!([25_000])),
        ("&goal=20&period=today", json!([25_000])),
        ("&goal=100", json!([])),
    ] {
        let table = read(server, "", &format!("scores?mode=sprint{query}")).await;
        assert_eq!(column(&table["scores"], "ms"), times, "{query}");
    }
    let me = read(server, &token, "me").await;
    assert_eq!(
        (column(&me["bests"], "ms"), column(&me["goal_bests"], "goal")),
        (json!([60_000]), json!([20]))
    );
    let refusal = server.get("/api/v1/scores?mode=sprint&goal=7").await.assert_error(400, "bad_request");
    assert!(refusal.contains("20, 40 or 100"), "{refusal}");
}

async fn pages_hold_every_game_once_while_more_are_played(server: &TestServer) {
    let ((cy, _), (di, _)) = (guest(server.store(), "Cy").await, guest(server.store(), "Di").await);
    let yesterday = now_ms() - DAY;
    for number in 0..12 {
        let game = if number % 4 == 0 { duel(&cy, &di) } else { solo(&cy, 100) };
        // Several end in the same millisecond, on both sides of a page's edge.
        record(server, GameRecord { finished_at: yesterday + number / 5, ..game }).await;
    }
    let recent = read(server, "", &format!("players/{}", cy.id)).await["recent"].clone();
    let games = format!("players/{}/games", cy.id);
    let (mut seen, mut before) = (Vec::new(), json!(""));
    while let Some(bookmark) = before.as_str() {
        let page = read(server, "", &format!("{games}?mode=&limit=3&before={bookmark}")).await;
        assert_eq!(page["games"].as_array().unwrap().len(), 3);
        seen.extend_from_slice(page["games"].as_array().unwrap());
        before = page["next"].clone();
        record(server, solo(&cy, 1)).await;
    }
    assert_eq!((seen.len(), json!(seen)), (12, recent));
    let versus = read(server, "", &format!("{games}?mode=versus")).await;
    assert_eq!(column(&versus["games"], "mode"), json!(["versus", "versus", "versus"]));

    for (query, code) in [
        ("limit=101", "bad_request"),
        ("limit=few", "bad_request"),
        ("before=yesterday", "bad_request"),
        ("goal=20", "bad_request"),
        ("mode=chess", "unknown_mode"),
    ] {
        let message = server.get(&format!("/api/v1/{games}?{query}")).await.assert_error(400, code);
        assert!(message.starts_with(query.split('=').next().unwrap()), "{message}");
    }
    server.get("/api/v1/players/nobody/games").await.assert_error(404, "no_such_player");
}

async fn a_game_is_compared_with_the_best_before_it(server: &TestServer) {
    let ((ed, token), (_, stranger)) = (guest(server.store(), "Ed").await, guest(server.store(), "Fi").await);
    let mut topped_out = sprint(&ed, 5, 1);
    topped_out.players[0].ranked = false;
    let mut games = Vec::new();
    for game in [topped_out, sprint(&ed, 9000, 2), sprint(&ed, 8000, 3), sprint(&ed, 8500, 4)] {
        games.push(format!("me/games/{}", record(server, game).await));
    }
    for (game, before) in games.iter().zip([None, None, Some(9000), Some(8000)]) {
        let found = read(server, &token, game).await;
        assert_eq!(found["best_before"], json!(before));
        assert_eq!((&found["best"]["ms"], &found["best"]["rank"]), (&json!(8000), &json!(1)));
    }
    call(server, &stranger, "GET", &games[0], json!({})).await.assert_error(404, "no_such_replay");

    let daily = |score, at| GameRecord {
        mode: Mode::Daily,
        finished_at: at,
        daily: Some(Day::of(at)),
        ..solo(&ed, score)
    };
    record(server, daily(900, now_ms() - DAY)).await;
    let today =
        read(server, &token, &format!("me/games/{}", record(server, daily(100, now_ms())).await)).await;
    assert_eq!((&today["best_before"], &today["best"]["score"]), (&Value::Null, &json!(100)));
}

async fn a_streak_goes_by_the_day_of_the_seed(server: &TestServer) {
    let ((gus, _), now) = (guest(server.store(), "Gus").await, now_ms());
    record(server, solo(&gus, 1)).await;
    for days_ago in [1, 2, 2, 4, 5, 6] {
        let daily = Some(Day::of(now - days_ago * DAY));
        record(server, GameRecord { mode: Mode::Daily, daily, ..solo(&gus, 1) }).await;
    }
    let streak = read(server, "", &format!("players/{}/streak", gus.id)).await;
    assert_eq!(streak, json!({ "days": 2, "longest": 3, "played_today": false }));
}

async fn settings_belong_to_one_account_and_go_with_it(server: &TestServer) {
    let ((hal, token), (_, other)) = (account(server, "Hal").await, account(server, "Ivy").await);
    let file = json!({ "version": 1, "das_ms": 90, "keyboard": { "hold": ["KeyV"] }, "later": "\u{0}'" });
    let save = async |token, body| call(server, token, "PUT", "me/settings", body).await;
    save(&token, json!({ "version": 1, "arr_ms": 0 })).await;
    assert_eq!(save(&token, file.clone()).await.status, 200);
    for body in [json!({}), json!([1]), json!({ "padding": "x".repeat(64 * 1024) })] {
        save(&token, body).await.assert_error(400, "bad_request");
    }
    assert_eq!(read(server, &token, "me/settings").await, file);
    assert_eq!(read(server, &other, "me/settings").await, json!({}));
    let (_, unclaimed) = guest(server.store(), "Jo").await;
    save(&unclaimed, file).await.assert_error(403, "not_claimed");

    assert_eq!(upload(server, &token, vec![entry("lessons", "move", json!(true), 1)]).await.status, 204);
    server.store().delete_player(&hal.id).await.unwrap();
    for table in ["account_settings", "progress"] {
        assert_eq!(count(&server.location, table).await, 0);
    }
}

fn entry(collection: &str, key: &str, value: Value, at: i64) -> Value {
    json!({ "collection": collection, "key": key, "value": value, "at": at })
}

async fn upload(server: &TestServer, token: &str, entries: Vec<Value>) -> Reply {
    call(server, token, "POST", "me/progress", json!({ "entries": entries })).await
}

async fn two_devices_add_to_each_others_progress(server: &TestServer) {
    let (_, token) = account(server, "Kit").await;
    let lesson = |key, stars, at| entry("lessons", key, json!({ "stars": stars }), at);
    upload(server, &token, vec![lesson("move", 1, 10), lesson("hold", 3, 40)]).await;
    let revision = read(server, &token, "me/progress").await["revision"].clone();
    // This device was offline, and has one older entry and one newer.
    upload(server, &token, vec![lesson("hold", 1, 20), lesson("move", 2, 30), lesson("dig", 1, 5)]).await;
    let all = json!([lesson("dig", 1, 5), lesson("move", 2, 30), lesson("hold", 3, 40)]);
    assert_eq!(read(server, &token, "me/progress").await["entries"], all);
    let news = read(server, &token, &format!("me/progress?since={revision}")).await;
    assert_eq!(column(&news["entries"], "key"), json!(["dig", "move"]));
    assert_eq!(read(server, &token, "me/progress?since=999").await["entries"], all);
}

async fn progress_is_bounded_and_a_bad_upload_stores_nothing(server: &TestServer) {
    let (_, token) = account(server, "Lou").await;
    let good = || entry("lessons", "move", json!(true), 1);
    for (bad, words) in [
        (vec![entry("lessons", "two words", json!(1), 1)], "entries[1].key"),
        (vec![entry("", "a", json!(1), 1)], "entries[1].collection"),
        (vec![entry("lessons", "a", json!("x".repeat(511)), 1)], "512 bytes"),
        (vec![entry("lessons", "a", json!(1), -1)], "entries[1].at"),
        (vec![good(); 100], "at most 100"),
        ((0..8).map(|number| entry(&format!("c{number}"), "a", json!(1), 1)).collect(), "8 collections"),
    ] {
        let message =
            upload(server, &token, [vec![good()], bad].concat()).await.assert_error(400, "bad_request");
        assert!(message.contains(words), "{message}");
    }
    assert_eq!(read(server, &token, "me/progress").await["entries"], json!([]));

    upload(server, &token, vec![good()]).await;
    for batch in
        Vec::from_iter((2..1007).map(|at| entry("puzzles", &format!("p{at}"), json!(1), at))).chunks(100)
    {
        assert_eq!(upload(server, &token, batch.to_vec()).await.status, 204);
    }
    let kept = column(&read(server, &token, "me/progress").await["entries"], "at");
    assert_eq!(kept, json!(Vec::from_iter([1].into_iter().chain(7..1007))));
}
