//! Fitting in with other programs: previews of links, the webhook, other sites' pages, and the time zone.

use axum::{Json, Router, extract::State, http::StatusCode, routing::post};
use serde_json::{Value, json};
use stackfeud::{config::Config, store::GameRecord};
use tokio::{
    net::TcpListener,
    sync::{mpsc, oneshot},
    time::timeout,
};

use crate::harness::{
    PATIENCE, Reply, TestServer, count,
    cup::Cup,
    eventually,
    records::{duel, guest, solo},
    run,
    socket::Socket,
};

fn tag(page: &Reply, property: &str) -> Option<String> {
    let start = format!(r#"<meta property="og:{property}" content=""#);
    Some(page.text().split_once(&start)?.1.split('"').next()?.to_owned())
}

#[tokio::test]
async fn links_have_a_title_a_description_and_a_picture_and_names_stay_text() {
    let server = TestServer::start(&["--base-path", "/blocks", "--trusted-proxies", "127.0.0.1"]).await;
    let ((ada, _), (bo, _)) = (guest(server.store(), "\"><b>Ada").await, guest(server.store(), "Bo").await);
    let (game, contest) = (solo(&ada, 1200), duel(&bo, &ada));
    for record in [&game, &contest] {
        server.store().record_game(record).await.unwrap();
    }
    let mut host = Socket::guest(&server.ws_url(), "Cy").await;
    let room = host.ask(json!({ "type": "create_room", "mode": "versus", "public": true }), "room").await;
    let cup = server.request("POST", "/api/v1/tournaments").token(&host.token());
    let cup = cup.body(json!({ "name": "Spring Cup", "format": "double" })).send().await.json();

    let ada_as_text = "&quot;&gt;&lt;b&gt;Ada";
    for (path, title, description) in [
        (format!("/replay/{}", game.id), format!("{ada_as_text}: 1200 points in Marathon"), "replay"),
        (format!("/replay/{}", contest.id), format!("Bo vs {ada_as_text}"), "Bo won"),
        (format!("/player/{}", bo.id), "Bo".into(), "Rated 1662"),
        (format!("/r/{}", room["code"].as_str().unwrap()), "Join Cy&#39;s room".into(), "1 of 2 seats"),
        (format!("/t/{}", cup["id"].as_str().unwrap()), "Spring Cup".into(), "Double elimination"),
        ("/replay/none".into(), "Stackfeud".into(), "falling-block"),
    ] {
        let request = server.request("GET", &format!("/blocks{path}")).header("x-forwarded-proto", "https");
        let page = request.header("x-forwarded-host", "game.test").send().await;
        assert_eq!(tag(&page, "title"), Some(title));
        assert!(tag(&page, "description").unwrap().contains(description), "{}", page.text());
        let picture = tag(&page, "image").unwrap();
        let picture = server.get(picture.strip_prefix("https://game.test").unwrap()).await;
        assert_eq!(picture.header("content-type"), Some("image/png"));
    }

    let private = format!("/r/{}", host.create("versus").await);
    assert_eq!(
        server.get(&private).await.text(),
        server.get("/r/A2222222").await.text(),
        "no code is confirmed"
    );
}

#[tokio::test]
async fn a_server_with_a_password_previews_nothing() {
    let server = TestServer::start(&["--password", "sesame"]).await;
    let (ada, _) = guest(server.store(), "Ada").await;
    let page = server.get(&format!("/player/{}", ada.id)).await.text();
    assert!(page.contains("<base href") && !page.contains("og:") && !page.contains("Ada"), "{page}");
}

/// A post that the mock has received, and the way to answer it.
type Received = (Value, oneshot::Sender<StatusCode>);

async fn mock_chat_program() -> (String, impl AsyncFnMut() -> Received) {
    let (posts, mut received) = mpsc::channel(8);
    let receive = async |State(posts): State<mpsc::Sender<Received>>, Json(body): Json<Value>| {
        let (answer, status) = oneshot::channel();
        posts.send((body, answer)).await.unwrap();
        status.await.unwrap_or(StatusCode::NO_CONTENT)
    };
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}/hook", listener.local_addr().unwrap());
    tokio::spawn(
        axum::serve(listener, Router::new().route("/hook", post(receive)).with_state(posts)).into_future(),
    );
    (url, async move || timeout(PATIENCE, received.recv()).await.unwrap().unwrap())
}

#[tokio::test]
async fn a_record_and_a_cup_are_posted_and_play_goes_on_while_the_other_end_fails() {
    let (hook, mut next_post) = mock_chat_program().await;
    let server = TestServer::start(&["--webhook", &hook, "--public-url", "https://game.test/blocks"]).await;
    let mut ada = Socket::guest(&server.ws_url(), "@everyone").await;
    let record = ada.play_solo("marathon").await;
    let (post, answer) = next_post().await;
    let link = format!("https://game.test/blocks/replay/{}", record["replay"].as_str().unwrap());
    let sentence =
        format!("＠everyone set a new Marathon record: {} points", record["standings"][0]["score"]);
    assert_eq!([&post["content"], &post["text"]], [&json!(format!("{sentence}\n{link}")); 2]);

    // While that post has no answer: a game that is no record, since an earlier one is better.
    let (best, _) = guest(server.store(), "Best").await;
    server.store().record_game(&solo(&best, 1_000_000)).await.unwrap();
    let mut bo = Socket::guest(&server.ws_url(), "Bo").await;
    assert_eq!(bo.play_solo("marathon").await["saved"], true);
    answer.send(StatusCode::SERVICE_UNAVAILABLE).unwrap();
    assert_eq!(next_post().await.0, post);

    let call = async |who: &str, method, path: &str, body: Value| {
        let request = server.request(method, &format!("/api/v1/tournaments{path}"));
        request.token(who).body(body).send().await.json()
    };
    let (organiser, winner) = (ada.token(), bo.last("welcome")["player"]["id"].clone());
    let cup =
        call(&organiser, "POST", "", json!({ "name": "Cup", "format": "single", "public": true })).await;
    let cup = format!("/{}", cup["id"].as_str().unwrap());
    for token in [&organiser, &bo.token()] {
        call(token, "POST", &format!("{cup}/entrants"), json!({})).await;
    }
    call(&organiser, "POST", &format!("{cup}/start"), json!({})).await;
    let last =
        call(&organiser, "GET", &cup, json!({})).await["matches"][0]["id"].as_str().unwrap().to_owned();
    call(&organiser, "PUT", &format!("{cup}/matches/{last}"), json!({ "winner": winner })).await;
    let text = format!("Results of Cup (2 entrants):\n#1 Bo\n#2 ＠everyone\nhttps://game.test/blocks/t{cup}");
    assert_eq!(next_post().await.0["text"], text);
}

#[tokio::test]
async fn a_tournament_that_is_unlisted_or_only_of_bots_is_not_posted() {
    let (hook, mut next_post) = mock_chat_program().await;
    let server = TestServer::start(&["--webhook", &hook]).await;
    let hold = async |public: bool| {
        let cup = Cup::create(server.addr, json!({ "format": "single", "public": public })).await;
        let [winner, _] = cup.enter().await;
        cup.start().await;
        cup.decide("w1-1", &winner).await;
        cup.id
    };
    hold(false).await;
    let bots = Cup::create(server.addr, json!({ "format": "single", "public": true })).await;
    for _ in 0..2 {
        bots.order("POST", "/entrants", json!({ "bot": 1 })).await;
    }
    bots.start().await;
    bots.order("PUT", "/matches/w1-1", json!({ "winner": "bot-0" })).await;
    let are_taken =
        async || (count(&server.location, "tournaments WHERE announced = 1").await == 2).then_some(());
    eventually("both have been looked at", are_taken).await;
    let listed = hold(true).await;
    assert_eq!(next_post().await.0["tournament"], listed);
}

#[tokio::test]
async fn a_listed_site_may_read_as_nobody_and_may_not_write() {
    let server = TestServer::start(&["--cors-origins", "https://Club.test/"]).await;
    let (_, token) = guest(server.store(), "Ada").await;
    let from = async |origin, method, path| {
        server.request(method, path).header("origin", origin).token(&token).send().await
    };
    let (club, scores) = ("https://club.test", "/api/v1/scores?mode=sprint");
    for (method, path, status) in [("GET", scores, 200), ("OPTIONS", scores, 204), ("GET", "/api/v1/me", 401)]
    {
        let reply = from(club, method, path).await;
        assert_eq!((reply.status, reply.header("access-control-allow-origin")), (status, Some(club)));
        assert_eq!(reply.header("access-control-allow-credentials"), None);
    }
    for (origin, method, path) in [("https://other.test", "GET", scores), (club, "DELETE", "/api/v1/me")] {
        let reply = from(origin, method, path).await;
        reply.assert_error(403, "bad_origin");
        assert_eq!(
            (reply.header("access-control-allow-origin"), reply.header("vary")),
            (None, Some("origin"))
        );
    }
    assert!(Socket::open_with(&server.ws_url(), &[("origin", club)]).await.is_err());

    let open = TestServer::start(&["--cors-origins", "*"]).await;
    assert_eq!(open.request("GET", scores).header("origin", club).send().await.status, 200);
}

#[tokio::test]
async fn today_begins_at_midnight_in_the_time_zone_for_the_server_and_for_admin() {
    const HOUR: i64 = 3_600_000;
    // Of the zones 11 hours behind and 14 ahead, one in which it is another day than in UTC and not nearly midnight.
    let is_morning = stackfeud::store::now_ms() % (24 * HOUR) < 21 * HOUR / 2;
    let (zone, offset) = if is_morning { ("Pacific/Pago_Pago", -11) } else { ("Pacific/Kiritimati", 14) };
    let server = TestServer::start(&["--time-zone", zone]).await;
    let today = async || server.get("/api/v1/scores?mode=marathon&period=today").await.json();
    let midnight = today().await["turns_at"].as_i64().unwrap() - 24 * HOUR;
    assert_eq!(((midnight + offset * HOUR) % (24 * HOUR), &today().await["time_zone"]), (0, &json!(zone)));

    let (ada, _) = guest(server.store(), "Ada").await;
    let games = [(midnight - 1, 900), (midnight, 500), (midnight + 1, 700)]
        .map(|(finished_at, score)| GameRecord { finished_at, ..solo(&ada, score) });
    for game in &games {
        server.store().record_game(game).await.unwrap();
    }
    assert_eq!(today().await["scores"][0]["score"], 700);
    run(server.data(), &["admin", "remove-score", games[2].id.as_str()]).await.succeeded();
    assert_eq!(today().await["scores"][0]["score"], 500);
}

#[test]
fn a_wrong_value_is_refused_with_an_example() {
    for (flags, advice) in [
        (["--time-zone", "Seoul"], "Asia/Seoul"),
        (["--webhook", "chat.test/hook"], "https://"),
        (["--public-url", "https://game.test/?a"], "question mark"),
        (["--cors-origins", "club.test"], "https://games.example.org"),
        (["--auth-header", "Remote-User"], "--trusted-proxies"),
    ] {
        let error = Config::from_flags(&flags).err().unwrap().to_string();
        assert!(error.contains(advice), "{error}");
    }
}
