//! The samples in `deploy/`, run by the real nginx and Caddy.

use std::time::Duration;

use serde_json::json;
use tokio::net::TcpSocket;
use tokio_tungstenite::{MaybeTlsStream, client_async};

use crate::harness::{
    Finished, Request, TestServer,
    proxy::{Proxy, caddy_in, sample},
    socket::{Socket, duel},
};

const BEHIND_NGINX: [&str; 4] = ["--base-path", "/games/blocks", "--trusted-proxies", "127.0.0.1"];

#[tokio::test]
#[ignore = "needs nginx"]
async fn under_a_path_of_nginx_the_page_socket_invites_and_replays_work() {
    let server = TestServer::start(&BEHIND_NGINX).await;
    let proxy = Proxy::nginx(server.addr).await;
    let base = format!("http://{}/games/blocks/", proxy.addr);
    assert_eq!(proxy.get("/games/blocks").await.header("location"), Some(base.as_str()));

    let page = proxy.get("/games/blocks/").await.text();
    assert!(page.contains(r#"<base href="/games/blocks/">"#));
    let links: Vec<_> = [" src=\"", " href=\""].iter().flat_map(|start| page.split(start).skip(1)).collect();
    assert!(links.len() > 2);
    for link in
        links.iter().filter_map(|rest| rest.split('"').next()).filter(|link| *link != "/games/blocks/")
    {
        assert_eq!(proxy.get(&format!("/games/blocks/{link}")).await.status, 200, "{link}");
    }

    let url = proxy.ws_url("/games/blocks/ws");
    Socket::open_with(&url, &[("origin", &format!("http://{}", proxy.addr))]).await.unwrap();
    let (mut ada, mut bo) = duel(&url).await;
    bo.top_out().await;
    let replay = ada.expect("result").await["replay"].as_str().unwrap().to_owned();
    let code = ada.last("room")["code"].as_str().unwrap();
    for path in [format!("r/{code}"), format!("replay/{replay}")] {
        let page = proxy.get(&format!("/games/blocks/{path}")).await.text();
        assert!(page.contains(&format!(r#"<meta property="og:image" content="{base}icons/"#)), "{page}");
    }
    assert_eq!(proxy.get(&format!("/games/blocks/api/v1/replays/{replay}")).await.json()["mode"], "versus");
}

/// HTTP/3 names the host without a `Host` header, and so may a request line of HTTP/1.0.
#[tokio::test]
#[ignore = "needs nginx"]
async fn nginx_passes_the_host_of_a_request_that_has_no_host_header() {
    use tokio::io::{AsyncReadExt, AsyncWriteExt};

    let server = TestServer::start(&BEHIND_NGINX).await;
    let proxy = Proxy::nginx(server.addr).await;
    let (origin, body) = (format!("http://{}", proxy.addr), r#"{"name":"Ada","password":"correct horse"}"#);
    let request = format!(
        "POST {origin}/games/blocks/api/v1/me/claim HTTP/1.0\r\norigin: {origin}\r\ncontent-length: {}\r\n\r\n{body}",
        body.len()
    );
    let (mut stream, mut reply) = (tokio::net::TcpStream::connect(proxy.addr).await.unwrap(), String::new());
    stream.write_all(request.as_bytes()).await.unwrap();
    stream.read_to_string(&mut reply).await.unwrap();
    assert!(reply.starts_with("HTTP/1.1 200"), "{reply}");
}

#[tokio::test]
#[ignore = "needs nginx, and takes over a minute"]
async fn an_idle_lobby_outlasts_the_default_timeout_of_nginx() {
    let server = TestServer::start(&BEHIND_NGINX).await;
    let proxy = Proxy::nginx(server.addr).await;
    let mut ada = Socket::guest(&proxy.ws_url("/games/blocks/ws"), "Ada").await;
    ada.create("versus").await;
    // Reading answers the server's pings, as a browser does even for a frozen tab.
    for _ in 0..2 {
        assert!(tokio::time::timeout(Duration::from_secs(33), ada.next()).await.is_err(), "{:?}", ada.heard);
    }
    ada.ask(json!({ "type": "ready" }), "room").await;
}

/// Says hello from one of loopback's addresses, claiming to be forwarded for a new one each time.
#[cfg(target_os = "linux")]
async fn greeting_from(proxy: &Proxy, path: &str, source: [u8; 4]) -> (Socket, serde_json::Value) {
    use tokio_tungstenite::tungstenite::client::IntoClientRequest;

    let socket = TcpSocket::new_v4().unwrap();
    socket.bind((source, 0).into()).unwrap();
    let stream = MaybeTlsStream::Plain(socket.connect(proxy.addr).await.unwrap());
    let mut request = proxy.ws_url(path).into_client_request().unwrap();
    let forged = format!("198.51.100.{}", rand::random::<u8>());
    request.headers_mut().insert("x-forwarded-for", forged.parse().unwrap());
    let mut socket = Socket { stream: client_async(request, stream).await.unwrap().0, heard: Vec::new() };
    socket.send(json!({ "type": "hello", "protocol": 1 })).await;
    let answer = socket.next().await.unwrap();
    (socket, answer)
}

#[cfg(target_os = "linux")]
#[tokio::test]
#[ignore = "needs nginx and Caddy"]
async fn behind_either_proxy_each_player_has_their_own_limit() {
    for nginx in [true, false] {
        let server =
            TestServer::start(&[&BEHIND_NGINX[..], &["--max-new-guests-per-address", "1"]].concat()).await;
        let proxy = match nginx {
            true => Proxy::nginx(server.addr).await,
            false => Proxy::caddy("Caddyfile", "DOMAIN", &[("UPSTREAM", server.addr)]).await,
        };
        let answer = async |source| greeting_from(&proxy, "/games/blocks/ws", source).await.1;
        assert_eq!(answer([127, 0, 0, 2]).await["type"], "welcome");
        assert_eq!(answer([127, 0, 0, 2]).await["code"], "rate_limited");
        assert_eq!(answer([127, 0, 0, 3]).await["type"], "welcome");
    }
}

#[tokio::test]
#[ignore = "needs nginx"]
async fn a_class_of_thirty_behind_one_address_all_join_and_play() {
    let server = TestServer::start(&BEHIND_NGINX).await;
    let proxy = Proxy::nginx(server.addr).await;
    let url = proxy.ws_url("/games/blocks/ws");
    let pupil = async |number: u32| {
        for path in ["server", "rooms", "scores?mode=marathon", "ladder"] {
            let request = Request::new(proxy.addr, "GET", &format!("/games/blocks/api/v1/{path}"));
            assert_eq!(request.send().await.status, 200);
        }
        let mut socket = Socket::guest(&url, &format!("Pupil {number}")).await;
        socket.send(json!({ "type": "create_room", "mode": "versus", "seats": 30, "key": "the link on the board" })).await;
        socket.expect_that("room", |room| room["players"].as_array().unwrap().len() == 30).await;
        socket.ready().await;
        socket.await_play().await;
        if number > 0 {
            socket.top_out().await;
        }
        socket.expect("result").await
    };
    for result in futures_util::future::join_all((0..30).map(pupil)).await {
        assert_eq!(result["standings"].as_array().unwrap().len(), 30);
    }
}

#[tokio::test]
#[ignore = "needs Caddy"]
async fn the_caddy_file_is_valid_for_a_domain() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = caddy_in(folder.path());
    command.args(["validate", "--config"]).arg(sample("Caddyfile")).env("DOMAIN", "games.example.org");
    Finished::of(&mut command.into()).await.succeeded();
}
