//! Walks the list of routes, so that a new route is held to the same rules without a test of its own.

use std::{collections::BTreeSet, fs};

use tempfile::TempDir;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use super::{Access, Route, routes};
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
        use Access::{Open, Page, Player, Socket, Visitor};
        for (headers, sign, given_by) in [
            ("origin: http://other.test\r\n", r#""code":"bad_origin""#, &[Socket, Open, Visitor, Player][..]),
            ("", r#""code":"password_required""#, &[Visitor, Player]),
            ("stackfeud-password: sesame\r\n", r#""code":"signed_out""#, &[Player]),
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
