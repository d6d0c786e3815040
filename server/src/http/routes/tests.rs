//! Walks the list of routes, so that a new route is held to the same rules without a test of its own.

use std::{collections::BTreeSet, fs};

use axum::http::Method;
use serde_json::{Value, json};
use stackfeud_shared::PlayerName;
use tempfile::TempDir;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use super::{Access, Route, outside_api, routes};
use crate::{Server, config::Config};

fn read(file: &str) -> String {
    fs::read_to_string(format!("{}/../{file}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The whole answer, as text.
async fn call(server: &Server, route: &Route, headers: &str) -> String {
    let path = route.path.replace(['{', '}'], "");
    let mut stream = TcpStream::connect(server.address()).await.unwrap();
    let request = format!("{} {path} HTTP/1.0\r\nhost: game.test\r\n{headers}\r\n", route.method);
    stream.write_all(request.as_bytes()).await.unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).await.unwrap();
    answer
}

#[tokio::test]
async fn each_route_refuses_exactly_what_its_access_says() {
    let data = TempDir::new().unwrap();
    let flags = ["--listen", "127.0.0.1:0", "--data", data.path().to_str().unwrap(), "--password", "sesame"];
    let server = Server::start(Config::from_flags(&flags).unwrap()).await.unwrap();
    for route in routes() {
        use Access::{Moderator, Open, Page, Player, Socket, Visitor};
        for (headers, sign, given_by) in [
            (
                "origin: http://other.test\r\n",
                r#""code":"bad_origin""#,
                &[Socket, Open, Visitor, Player, Moderator][..],
            ),
            ("", r#""code":"password_required""#, &[Visitor, Player, Moderator]),
            ("stackfeud-password: sesame\r\n", r#""code":"signed_out""#, &[Player, Moderator]),
            ("", "<base href", &[Page]),
        ] {
            let answer = call(&server, &route, headers).await;
            assert_eq!(
                answer.contains(sign),
                given_by.contains(&route.access),
                "{} {}: {answer}",
                route.method,
                route.path
            );
        }
    }
}

#[tokio::test]
async fn everything_under_admin_refuses_a_guest_an_account_and_a_revoked_moderator() {
    let data = TempDir::new().unwrap();
    let flags = ["--listen", "127.0.0.1:0", "--data", data.path().to_str().unwrap()];
    let server = Server::start(Config::from_flags(&flags).unwrap()).await.unwrap();
    let (store, name) = (server.store(), |text| PlayerName::new(text).unwrap());
    let guest = store.create_guest(&name("Guest"), false).await.unwrap().1;
    let account = store.claim(None, &name("Pupil"), "hash").await.unwrap().1;
    let (teacher, moderator) = store.claim(None, &name("Teacher"), "hash").await.unwrap();

    let mut walked = routes();
    walked.retain(|route| route.path.starts_with("/api/v1/admin") || route.access == Access::Moderator);
    assert!(walked.len() > 20);
    for (method, path) in [(Method::GET, "/api/v1/admin/unknown"), (Method::PATCH, "/api/v1/admin/reports")] {
        walked.push(outside_api(method, path, Access::Moderator, async || ()));
    }
    let walk = async |token: &str, is_refused| {
        for route in &walked {
            let answer = call(&server, route, &format!("authorization: Bearer {token}\r\n")).await;
            let refusal = answer.starts_with("HTTP/1.0 403") && answer.contains(r#""code":"not_moderator""#);
            assert_eq!(refusal, is_refused, "{} {}: {answer}", route.method, route.path);
        }
    };
    store.grant(&teacher.id).await.unwrap();
    walk(moderator.as_str(), false).await;
    store.revoke(&teacher.id, |_| Ok::<_, ()>(())).await.unwrap().unwrap();
    for token in [guest, account, moderator] {
        walk(token.as_str(), true).await;
    }
}

#[tokio::test]
async fn the_openapi_document_has_every_route_of_the_api_with_what_it_takes_and_gives() {
    let data = TempDir::new().unwrap();
    let flags = ["--listen", "127.0.0.1:0", "--data", data.path().to_str().unwrap()];
    let server = Server::start(Config::from_flags(&flags).unwrap()).await.unwrap();
    let own = outside_api(Method::GET, "/api/v1/openapi.json", Access::Visitor, async || ());
    let answer = call(&server, &own, "").await;
    let text = answer.split_once("\r\n\r\n").unwrap().1;
    let document: Value = serde_json::from_str(text).unwrap();

    let mut names = BTreeSet::new();
    for Route { method, path, .. } in routes().iter().filter(|route| route.path.starts_with("/api/")) {
        let operation = &document["paths"][path][method.as_str().to_lowercase()];
        let responses = &operation["responses"];
        assert!(responses["200"].is_object() || responses["2XX"].is_object(), "{method} {path}: {operation}");
        assert!(names.insert(operation["operationId"].to_string()), "{method} {path} has another's name");
    }
    for reference in text.split(r##""$ref":"#"##).skip(1).filter_map(|rest| rest.split('"').next()) {
        assert!(document.pointer(reference).is_some(), "{reference} leads nowhere");
    }
    let scores = &document["paths"]["/api/v1/scores"]["get"];
    assert!(scores["parameters"].as_array().unwrap().iter().any(|parameter| parameter["name"] == "mode"));
    let sign_in =
        &document["paths"]["/api/v1/sessions"]["post"]["requestBody"]["content"]["application/json"];
    assert_eq!(sign_in["schema"]["required"], json!(["name", "password"]));
    assert!(document["components"]["schemas"]["Player"]["properties"]["rating"].is_object());
    assert_eq!(document["paths"]["/api/v1/me"]["get"]["security"][0], json!({ "token": [] }));
}

#[test]
fn the_manual_has_every_route_of_the_api() {
    let manual = read("docs/api.md");
    for route in routes().iter().filter(|route| !matches!(route.access, Access::Page | Access::Socket)) {
        let name = format!("`{} {}", route.method, route.path.replace('{', "<").replace('}', ">"));
        assert!(
            ['`', '?'].iter().any(|end| manual.contains(&format!("{name}{end}"))),
            "docs/api.md lacks {name}`"
        );
    }
}

#[test]
fn the_pages_are_those_that_the_browser_client_has_screens_for() {
    let pattern = |route: &Route| route.path[1..].replace('{', ":").replace('}', "");
    let pages: BTreeSet<_> =
        routes().iter().filter(|route| route.access == Access::Page).map(pattern).collect();
    let source = read("static/js/routes.js");
    let screens = source.lines().filter_map(|line| line.trim().strip_prefix("[\"")?.split('"').next());
    // A few modes have a screen of their own.
    let screens = screens.map(|path| if path.starts_with("play/") { "play/:mode" } else { path }.to_owned());
    assert_eq!(pages, screens.collect());
}
