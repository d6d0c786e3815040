//! What stands between a request and its route: the password, the origin, and the limits.

use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use crate::harness::{PATIENCE, Process, Request, TestServer, eventually};

#[tokio::test]
async fn a_server_password_guards_the_api_but_not_the_page_that_asks_for_it() {
    let server = TestServer::start(&["--password", "열려라 100%"]).await;
    for path in ["scores?mode=dig", "ladder", "players/x", "replays/x", "me", "rooms"] {
        let path = format!("/api/v1/{path}");
        server.get(&path).await.assert_error(401, "password_required");
        let with =
            async |password| server.request("GET", &path).header("stackfeud-password", password).send().await;
        with("guess").await.assert_error(401, "password_required");
        assert_ne!(with("%EC%97%B4%EB%A0%A4%EB%9D%BC%20100%25").await.json()["code"], "password_required");
    }
    server.request("POST", "/api/v1/me/claim").send().await.assert_error(401, "password_required");
    assert_eq!(server.get("/api/v1/server").await.json()["password"], true);
    assert_eq!((server.get("/").await.status, server.get("/healthz").await.status), (200, 200));
}

#[tokio::test]
async fn another_site_is_refused_and_the_log_says_what_to_set() {
    let data = tempfile::tempdir().unwrap();
    let server = Process::start(data.path(), &["--allowed-origins", "https://portal.test"]).await;
    let from = |origin: &str| Request::new(server.addr, "GET", "/api/v1/ladder").header("origin", origin);

    assert_eq!(from(&format!("http://{}", server.addr)).send().await.status, 200);
    assert_eq!(from("https://portal.test").send().await.status, 200);
    let forged = from("https://other.test").header("x-forwarded-host", "other.test");
    forged.send().await.assert_error(403, "bad_origin");
    assert!(server.logged("--allowed-origins").await.contains("https://other.test"));
}

#[tokio::test]
async fn a_forwarded_address_has_its_own_rate_only_behind_a_trusted_proxy() {
    for (proxy, separate) in [("127.0.0.1", true), ("192.0.2.0/24", false)] {
        let server = TestServer::start(&["--api-rate", "1", "--trusted-proxies", proxy]).await;
        let mut refused = [0, 0];
        for n in 0..200 {
            // The first hundred each claim a new address; the second hundred all claim one.
            let address = format!("198.51.100.{}", n.min(100));
            let reply =
                server.request("GET", "/api/v1/server").header("x-forwarded-for", &address).send().await;
            refused[n / 100] += usize::from(reply.status == 429);
        }
        assert_eq!((refused[0] == 0, refused[1] > 0), (separate, true), "{proxy}: {refused:?}");
    }
}

#[tokio::test]
async fn past_the_connection_cap_comes_a_refusal_until_someone_leaves() {
    let server = TestServer::start(&["--max-http-connections", "2", "--request-timeout", "600"]).await;
    let held =
        [TcpStream::connect(server.addr).await.unwrap(), TcpStream::connect(server.addr).await.unwrap()];
    server.get("/").await.assert_error(503, "server_full");
    drop(held);
    eventually("there is room", async || (server.get("/").await.status == 200).then_some(())).await;
}

#[tokio::test]
async fn a_request_that_never_ends_is_cut_off() {
    let server = TestServer::start(&["--request-timeout", "1"]).await;
    let unfinished_body = "POST /api/v1/sessions HTTP/1.1\r\nhost: x\r\ncontent-length: 9\r\n\r\n{";
    for (sent, answer) in
        [("", ""), ("GET / HTTP/1.1\r\nhost:", ""), (unfinished_body, "did not arrive in time")]
    {
        let mut stream = TcpStream::connect(server.addr).await.unwrap();
        stream.write_all(sent.as_bytes()).await.unwrap();
        let mut received = String::new();
        tokio::time::timeout(PATIENCE, stream.read_to_string(&mut received)).await.unwrap().unwrap();
        assert!(received.contains(answer), "{received}");
    }
}
