//! `stackfeud bot`, with its own search.

use std::sync::Arc;

use serde_json::json;
use tokio::net::{TcpListener, TcpStream};
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::PrivatePkcs8KeyDer;

use crate::harness::socket::Socket;
use crate::harness::{Finished, Process, Request, TestServer, free_port, stackfeud};
use crate::{host, lose_after, visit};

#[tokio::test]
async fn it_joins_by_invite_link_under_a_base_path_and_reports_its_result() {
    let server = TestServer::start(&["--base-path", "/games/blocks"]).await;
    let mut ada = Socket::guest(&format!("ws://{}/games/blocks/ws", server.addr), "Ada").await;
    let link = server.url(&format!("/games/blocks/r/{}", ada.create("versus").await));
    ada.ready().await;
    let mut command = stackfeud();
    let (bot, winner) = tokio::join!(
        Finished::of(command.args(["bot", &link, "--level", "4", "--matches", "1"])),
        lose_after(&mut ada, "pieces", 3)
    );
    assert_eq!((&winner["name"], &winner["bot"]), (&json!("Bot level 4"), &json!(true)));
    let printed = bot.succeeded();
    assert!(printed.contains("Round 1 against Ada") && printed.contains("Place 1 of 2"), "{printed}");
}

#[tokio::test]
async fn its_scores_stay_off_the_players_tables() {
    let server = TestServer::start(&[]).await;
    let person = async { Socket::guest(&server.ws_url(), "Ada").await.play_solo("marathon").await };
    let program = async {
        let mut script = Socket::hello(&server.ws_url(), json!({ "name": "Script", "bot": true })).await;
        script.play_solo("marathon").await
    };
    let solo = visit(&server, "bot", &["--mode", "sprint", "--level", "3", "--pps", "6"]);
    let (_, result, solo) = tokio::join!(person, program, solo);
    assert_eq!((&result["saved"], &result["standings"][0]["bot"]), (&json!(true), &json!(true)));
    assert!(solo.succeeded().contains("Replay: "));

    let marathon = server.get("/api/v1/scores?mode=marathon").await.json();
    let names: Vec<_> = marathon["scores"].as_array().unwrap().iter().map(|row| &row["name"]).collect();
    assert_eq!(names, ["Ada"]);
    assert_eq!(server.get("/api/v1/scores?mode=sprint").await.json()["scores"], json!([]));
}

#[tokio::test]
async fn it_plays_over_tls_only_with_a_certificate_that_it_trusts() {
    let server = TestServer::start(&[]).await;
    let own = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    let key = PrivatePkcs8KeyDer::from(own.signing_key.serialize_der()).into();
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, which a test does not need")]
    let tls = ServerConfig::builder_with_provider(ring::default_provider().into());
    let tls = tls
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(vec![own.cert.der().clone()], key);
    let acceptor = TlsAcceptor::from(Arc::new(tls.unwrap()));
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let (url, behind) = (format!("https://{}", listener.local_addr().unwrap()), server.addr);
    tokio::spawn(async move {
        while let Ok((stream, _)) = listener.accept().await {
            if let Ok(mut outer) = acceptor.accept(stream).await {
                let mut inner = TcpStream::connect(behind).await.unwrap();
                let _ = tokio::io::copy_bidirectional(&mut outer, &mut inner).await;
            }
        }
    });

    let (mut ada, code) = host(&server, 2).await;
    let trusting = async |pem: String| {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, pem).unwrap();
        let mut command = stackfeud();
        command.args(["bot", &url, "--room", &code, "--matches", "1"]);
        Finished::of(command.env("SSL_CERT_FILE", file.path()).env_remove("SSL_CERT_DIR")).await
    };
    let stranger = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    let visits = async { (trusting(stranger.cert.pem()).await, trusting(own.cert.pem()).await) };
    let ((refused, played), winner) = tokio::join!(visits, lose_after(&mut ada, "pieces", 2));
    refused.failed_with(&["wss://127.0.0.1", "certificate"]);
    played.succeeded();
    assert_eq!(winner["bot"], true);
}

#[tokio::test]
async fn it_says_why_it_cannot_play() {
    let server = TestServer::start(&["--password", "sesame"]).await;
    visit(&server, "bot", &[]).await.failed_with(&["password"]);
    visit(&server, "bot", &["--password", "sesame", "--room", "A2345678"]).await.failed_with(&["no room"]);
    visit(&server, "bot", &["--level", "9"]).await.failed_with(&["--level", "1 to 5"]);
    visit(&server, "bot", &["--pps", "NaN"]).await.failed_with(&["--pps", "0.1 to 6"]);
    for (url, cause) in [(server.url("/elsewhere"), "404"), (format!("127.0.0.1:{}", free_port()), "refused")]
    {
        Finished::of(stackfeud().args(["bot", &url])).await.failed_with(&["cannot connect", cause]);
    }
}

#[tokio::test]
async fn it_stops_when_it_is_kicked() {
    let server = TestServer::start(&[]).await;
    let (mut ada, code) = host(&server, 2).await;
    let kick = async {
        let member = ada.expect("start").await["seats"][1]["member"].clone();
        ada.send(json!({ "type": "kick", "member": member })).await;
    };
    let flags = ["--room", &code];
    tokio::join!(visit(&server, "bot", &flags), kick).0.failed_with(&["removed you"]);
}

#[tokio::test]
async fn it_enters_a_named_room_by_its_link_and_is_back_after_a_restart() {
    let (data, listen) = (tempfile::TempDir::new().unwrap(), format!("127.0.0.1:{}", free_port()));
    let mut server = Process::start(data.path(), &["--listen", &listen]).await;
    let claim = json!({ "name": "Ada", "password": "correct horse" });
    let claimed = Request::new(server.addr, "POST", "/api/v1/me/claim").body(claim).send().await.json();
    let (url, hello) = (server.ws_url(), json!({ "token": claimed["token"] }));
    let mut ada = Socket::hello(&url, hello.clone()).await;
    let room =
        json!({ "type": "create_room", "mode": "versus", "name": "금요일", "password": "open sesame" });
    let code = ada.ask(room, "room").await["code"].as_str().unwrap().to_owned();

    let evening = async {
        let room = ada.expect_that("room", |room| room["players"][1]["ready"] == true).await;
        server.stop().await;
        let server = Process::start(data.path(), &["--listen", &listen]).await;
        let mut ada = Socket::hello(&url, hello).await;
        ada.join(&code).await;
        ada.ready().await;
        assert_eq!(lose_after(&mut ada, "pieces", 1).await["id"], room["players"][1]["id"]);
        server
    };
    let (mut command, link) = (stackfeud(), format!("{listen}/room/금요일"));
    command.args(["bot", &link, "--room-password", "open sesame", "--matches", "1"]);
    let printed = tokio::join!(Finished::of(&mut command), evening).0.succeeded();
    assert!(printed.contains("Reconnecting") && printed.contains("Place 1 of 2"), "{printed}");
}
