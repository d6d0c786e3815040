//! The page and its files.

use crate::harness::TestServer;

#[tokio::test]
async fn every_page_route_serves_the_page_filled_in_and_under_a_strict_policy() {
    let server = TestServer::start(&["--server-name", "<Ada's> \"den\""]).await;
    for path in ["/", "/play/sprint", "/r/A2345678", "/scores", "/replay/x", "/player/x", "/settings"] {
        let page = server.get(path).await;
        let policy = page.header("content-security-policy").unwrap();
        assert!(policy.contains("default-src 'self'") && !policy.contains("'unsafe-"), "{path}: {policy}");
        assert!(page.text().contains("<title>&lt;Ada&#39;s&gt; &quot;den&quot;</title>"), "{path}");
        assert!(!page.text().contains("{{"), "{path}");
    }
    assert!(server.get("/manifest.webmanifest").await.json()["name"].as_str().unwrap().contains("\"den\""));
}

#[tokio::test]
async fn files_are_compressed_and_not_sent_twice() {
    let server = TestServer::start(&[]).await;
    let build = server.get("/api/v1/server").await.json()["build"].as_str().unwrap().to_owned();
    let plain = server.get("/css/base.css").await;
    let compressed = server
        .request("GET", &format!("/v/{build}/css/base.css"))
        .header("accept-encoding", "gzip")
        .send()
        .await;
    assert_eq!(
        (plain.header("content-encoding"), compressed.header("content-encoding")),
        (None, Some("gzip"))
    );
    assert!(compressed.body.len() < plain.body.len());

    let again = server.request("GET", "/css/base.css").header("if-none-match", plain.header("etag").unwrap());
    let again = again.send().await;
    assert_eq!((again.status, again.body.len()), (304, 0));
    assert_eq!(server.get("/v/another/css/base.css").await.header("cache-control"), Some("no-cache"));
}

#[tokio::test]
async fn files_have_the_media_types_that_browsers_insist_on() {
    let server = TestServer::start(&[]).await;
    for (path, media_type) in [
        ("/", "text/html; charset=utf-8"),
        ("/js/main.js", "text/javascript; charset=utf-8"),
        ("/css/base.css", "text/css; charset=utf-8"),
        ("/pkg/stackfeud_bg.wasm", "application/wasm"),
        ("/manifest.webmanifest", "application/manifest+json"),
        ("/icons/icon.svg", "image/svg+xml"),
    ] {
        assert_eq!(server.get(path).await.header("content-type"), Some(media_type));
    }
    assert!(server.get("/icons/icon.svg").await.header("content-security-policy").is_some());
}

#[tokio::test]
async fn nothing_outside_the_static_folder_is_served() {
    let server = TestServer::start(&[]).await;
    for path in
        ["/../Cargo.toml", "/css/../../Cargo.toml", "/%2e%2e/Cargo.toml", "/v/x/../Cargo.toml", "/css"]
    {
        server.get(path).await.assert_error(404, "not_found");
    }
    let mistyped = server.request("GET", "/scroes").header("accept", "text/html").send().await;
    assert!(mistyped.status == 404 && mistyped.text().contains("<base href"));
}

#[tokio::test]
async fn a_base_path_works_whether_or_not_the_proxy_strips_it() {
    let server = TestServer::start(&["--base-path", "games/blocks"]).await;
    assert_eq!(server.get("/games/blocks?a=1").await.header("location"), Some("/games/blocks/?a=1"));
    for prefix in ["/games/blocks", ""] {
        assert!(
            server.get(&format!("{prefix}/scores")).await.text().contains(r#"<base href="/games/blocks/">"#)
        );
        assert_eq!(server.get(&format!("{prefix}/api/v1/scores?mode=dig")).await.json()["mode"], "dig");
        assert_eq!(server.get(&format!("{prefix}/healthz")).await.status, 200);
    }
    assert_eq!(server.get("/games/blockshealthz").await.status, 404);
}
