//! Moderators, reports and policies. Each scenario runs on one server with SQLite, and on two nodes with PostgreSQL,
//! where the moderator uses one node and the players the other.

macro_rules! on_both_sites {
    ($($test:ident),* $(,)?) => {
        mod one_server {
            $(#[tokio::test]
            async fn $test() {
                super::$test(&super::Club::alone(&[]).await).await;
            })*
        }
        mod two_nodes {
            $(#[tokio::test]
            #[ignore = "needs PostgreSQL"]
            async fn $test() {
                super::$test(&super::Club::on_two_nodes().await).await;
            })*
        }
    };
}

mod actions;
mod policies;
mod reports;

use serde_json::{Value, json};
use stackfeud::store::Location;

use crate::harness::{
    Finished, Reply, TestServer, eventually, postgres::Postgres, records::name, socket::Socket, stackfeud,
};

struct Club {
    /// Where the players are.
    hall: TestServer,
    /// Where the moderator is, if that is another node.
    office: Option<(TestServer, Postgres)>,
    /// The moderator's token.
    teacher: String,
}

impl Club {
    async fn alone(flags: &[&str]) -> Club {
        Club::open(TestServer::start(flags).await, None).await
    }

    async fn on_two_nodes() -> Club {
        let postgres = Postgres::start().await;
        let hall = TestServer::start(&["--database", &postgres.url, "--node", "a"]).await;
        let office = TestServer::start(&["--database", &postgres.url, "--node", "b"]).await;
        Club::open(hall, Some((office, postgres))).await
    }

    async fn open(hall: TestServer, office: Option<(TestServer, Postgres)>) -> Club {
        let mut club = Club { hall, office, teacher: String::new() };
        club.teacher = club.account("Teacher").await.1;
        club.command(&["grant", "Teacher"]).await.succeeded();
        club
    }

    fn office(&self) -> &TestServer {
        self.office.as_ref().map_or(&self.hall, |(office, _)| office)
    }

    /// Its id and its token.
    async fn account(&self, text: &str) -> (String, String) {
        let (player, token) = self.hall.store().claim(None, &name(text), "no password").await.unwrap();
        (player.id.to_string(), token.as_str().to_owned())
    }

    async fn guest(&self, name: &str) -> Socket {
        Socket::guest(&self.hall.ws_url(), name).await
    }

    /// The first answer to a hello with these `fields`: its type, or the code of its error.
    async fn greet(&self, mut fields: Value) -> String {
        (fields["type"], fields["protocol"]) = (json!("hello"), json!(1));
        let mut socket = Socket::open(&self.hall.ws_url()).await;
        socket.send(fields).await;
        let answer = socket.next().await.unwrap();
        answer.get("code").unwrap_or(&answer["type"]).as_str().unwrap().to_owned()
    }

    /// `stackfeud admin`.
    async fn command(&self, args: &[&str]) -> Finished {
        let database = match &self.hall.location {
            Location::Sqlite(path) => format!("sqlite:{}", path.display()),
            Location::Postgres(url) => url.clone(),
        };
        Finished::of(stackfeud().arg("admin").args(args).env("STACKFEUD_DATABASE", database)).await
    }

    /// A player's request. `route` is a method and a path below `/api/v1/`.
    async fn call(&self, token: &str, route: &str, body: Value) -> Reply {
        call(&self.hall, token, route, body).await
    }

    /// The moderator's request, which must succeed. The path is below `/api/v1/admin/`.
    async fn act(&self, route: &str, body: Value) -> Value {
        let reply = call(self.office(), &self.teacher, &route.replacen(' ', " admin/", 1), body).await;
        assert_eq!(reply.status, 200, "{route}: {}", reply.text());
        reply.json()
    }

    async fn read(&self, path: &str) -> Value {
        self.act(&format!("GET {path}"), json!({})).await
    }

    /// Waits until the players' node says at `path` what the moderator's does.
    async fn spread(&self, path: &str) {
        eventually("the other node has followed", async || {
            let there = self.call(&self.teacher, &format!("GET admin/{path}"), json!({})).await.json();
            (there == self.read(path).await).then_some(())
        })
        .await;
    }

    async fn set_policies(&self, choices: Value) {
        self.act("PUT policies", choices).await;
        self.spread("policies").await;
    }

    async fn take_measure(&self, player: &str, measure: &str, body: Value) -> Value {
        let done = self.act(&format!("PUT players/{player}/{measure}"), body).await;
        self.spread(&format!("players/{player}")).await;
        done
    }

    async fn undo(&self, done: &Value) {
        self.act(&format!("POST log/{}/undo", text(&done["entry"])), json!({ "reason": "A mistake" })).await;
    }
}

async fn call(server: &TestServer, token: &str, route: &str, body: Value) -> Reply {
    let (method, path) = route.split_once(' ').unwrap();
    let request = server.request(method, &format!("/api/v1/{path}"));
    let request = if token.is_empty() { request } else { request.token(token) };
    if method == "GET" { request } else { request.body(body) }.send().await
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn id_of(socket: &Socket) -> String {
    text(&socket.last("welcome")["player"]["id"]).to_owned()
}

/// That field of each item.
fn column<'a>(list: &'a Value, field: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|item| text(&item[field])).collect()
}

fn chat(text: &str) -> Value {
    json!({ "type": "chat", "text": text })
}
