//! Who is online, appearing offline, following, and finding players.

use serde_json::{Value, json};
use stackfeud::store::{PlayerId, now_ms};

use crate::harness::socket::{Socket, duel};
use crate::harness::{TestServer, count, eventually};

fn column<'a>(list: &'a Value, field: &str) -> Vec<&'a Value> {
    list.as_array().unwrap().iter().map(|row| &row[field]).collect()
}

#[tokio::test]
async fn the_list_says_at_once_what_each_player_is_doing_and_only_idle_pages_hear_of_a_search() {
    let server = TestServer::start(&[]).await;
    let url = server.ws_url();
    let _bot = Socket::hello(&url, json!({ "name": "Robo", "bot": true })).await;
    let _projector = Socket::hello(&url, json!({ "unlisted": true })).await;
    let mut page = Socket::hello(&url, json!({ "name": "Idle", "site": true })).await;
    let _second_tab = Socket::hello(&url, json!({ "token": page.token() })).await;
    let mut solo = Socket::hello(&url, json!({ "name": "Solo", "site": true })).await;
    let code = solo.create("marathon").await;
    solo.ready().await;
    solo.expect("start").await;
    let mut fan = Socket::guest(&url, "Fan").await;
    fan.join(&code).await;
    let mut seeker = Socket::guest(&url, "Seeker").await;
    let searching = seeker.ask(json!({ "type": "quick_match" }), "searching").await;
    assert_eq!([&searching["online"], &searching["searching"]], [5, 1]);

    let online = eventually("the list has them all", async || {
        let online = server.get("/api/v1/online").await;
        (online.json()["searching"] == 1).then_some(online)
    });
    let online = online.await.json();
    assert_eq!(column(&online["players"], "name"), ["Seeker", "Idle", "Fan", "Solo", "Robo"]);
    assert_eq!(column(&online["players"], "doing"), ["searching", "idle", "watching", "playing", "idle"]);
    assert_eq!([&online["players"][4]["bot"], &online["players"][0]["rating"]], [&json!(true), &json!(1500)]);
    assert!(online["count"] == 5 && !online.to_string().contains(&code));
    let few = page.ask(json!({ "type": "who", "limit": 2 }), "online").await;
    assert_eq!((few["players"].as_array().unwrap().len(), &few["count"]), (2, &json!(5)));

    page.expect("game_wanted").await;
    solo.catch_up().await;
    assert_eq!(solo.all("game_wanted").count(), 0);
}

#[tokio::test]
async fn someone_who_appears_offline_cannot_be_told_from_someone_who_is_away() {
    let server = TestServer::start(&[]).await;
    let (mut fan, mut ada) =
        (Socket::guest(&server.ws_url(), "Fan").await, Socket::guest(&server.ws_url(), "Ada").await);
    let (id, token) = (ada.id(), ada.token());
    fan.ask(json!({ "type": "follow", "player": id, "followed": true }), "social").await;
    let fan_token = fan.token();
    let mut all_that_shows = async || {
        let mut seen = Vec::new();
        for path in [
            "online",
            &format!("online?players={id}"),
            &format!("players/{id}"),
            "players?name=ad",
            "me/people",
        ] {
            seen.push(
                server.request("GET", &format!("/api/v1/{path}")).token(&fan_token).send().await.json(),
            );
        }
        let mut answer = fan.ask(json!({ "type": "challenge", "player": id }), "challenge_over").await;
        answer["challenge"].take();
        (seen, answer, fan.all("challenging").count())
    };
    let count_is = async |count: usize| {
        let counted = async || (server.get("/api/v1/online").await.json()["count"] == count).then_some(());
        eventually("the count is right", counted).await;
    };

    count_is(2).await;
    ada.ask(json!({ "type": "set_presence", "appear_offline": true, "solo_watchable": true }), "social")
        .await;
    count_is(1).await;
    let hidden = all_that_shows().await;
    drop(ada);
    let mut ada = Socket::hello(&server.ws_url(), json!({ "token": token })).await;
    ada.ask(json!({ "type": "quick_match" }), "searching").await;
    ada.create("sprint").await;
    ada.ready().await;
    ada.expect("start").await;
    let hidden_and_busy = all_that_shows().await;
    ada.stream.close(None).await.unwrap();
    ada.closed().await;
    let away = all_that_shows().await;
    assert_eq!((&hidden, &hidden_and_busy), (&away, &away));
    assert_eq!((&away.1["reason"], away.2), (&json!("offline"), 0));
}

#[tokio::test]
async fn those_whom_one_follows_come_first_with_the_record_against_them() {
    let server = TestServer::start(&[]).await;
    let (mut ada, mut bo) = duel(&server.ws_url()).await;
    bo.top_out().await;
    ada.expect("result").await;
    let newest = Socket::guest(&server.ws_url(), "Abbot").await;
    assert_eq!(
        ada.refusal(json!({ "type": "follow", "player": "nobody", "followed": true })).await,
        "no_such_player"
    );
    ada.ask(json!({ "type": "follow", "player": bo.id(), "followed": true }), "social").await;

    let token = ada.token();
    let get = async |path: &str| server.request("GET", path).token(&token).send().await.json();
    assert_eq!(ada.ask(json!({ "type": "who" }), "online").await["players"][0]["name"], "Bo");
    assert_eq!(get("/api/v1/online").await["players"][0]["name"], "Bo");
    assert_eq!(
        get("/api/v1/me/people").await["following"][0]["record"],
        json!({ "wins": 1, "losses": 0, "draws": 0 })
    );

    drop(newest);
    let away = async || (server.get("/api/v1/online").await.json()["count"] == 2).then_some(());
    eventually("Abbot has gone", away).await;
    assert_eq!(column(&get("/api/v1/players?name=A").await["players"], "name"), ["Ada", "Abbot"]);
    assert_eq!(get("/api/v1/players?name=%25").await["players"], json!([]));
    server.get("/api/v1/players?name=").await.assert_error(400, "bad_request");
}

#[tokio::test]
async fn a_block_follows_a_guest_into_their_account() {
    let server = TestServer::start(&[]).await;
    let (mut ada, pest) =
        (Socket::guest(&server.ws_url(), "Ada").await, Socket::guest(&server.ws_url(), "Pest").await);
    ada.ask(json!({ "type": "block", "player": pest.id(), "blocked": true }), "social").await;
    let (account, _) =
        server.store().claim(None, &"Pest Two".to_owned().try_into().unwrap(), "hash").await.unwrap();
    server.store().merge_guest(&PlayerId::parse(&pest.id()).unwrap(), &account.id).await.unwrap();
    let own = server.request("GET", "/api/v1/me/people").token(&ada.token()).send().await.json();
    assert_eq!(column(&own["blocked"], "name"), ["Pest Two"]);
}

#[tokio::test]
async fn a_guest_who_only_looked_around_is_forgotten_in_days() {
    let server = TestServer::start(&[]).await;
    let url = server.ws_url();
    let visit = async || Socket::hello(&url, json!({ "passing": true })).await;
    let (looker, player, mut follower) = (visit().await, visit().await, visit().await);
    Socket::hello(&url, json!({ "token": looker.token(), "passing": true })).await;
    Socket::hello(&url, json!({ "token": player.token() })).await;
    follower.ask(json!({ "type": "follow", "player": player.id(), "followed": true }), "social").await;
    let one_left =
        async || (count(&server.location, "player_options WHERE passing = 1").await == 1).then_some(());
    eventually("two have stayed", one_left).await;

    let in_days =
        async |days: i64| server.store().sweep(now_ms() + days * 86_400_000, 0).await.unwrap().guests;
    assert_eq!([in_days(1).await, in_days(3).await], [0, 1]);
    assert_eq!(server.store().authenticate(&looker.token()).await.unwrap(), None);
}
