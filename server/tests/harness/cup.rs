//! A tournament, as a script drives it.

use std::net::SocketAddr;

use serde_json::{Value, json};

use super::socket::Socket;
use super::{Reply, Request, eventually};

pub struct Cup {
    pub addr: SocketAddr,
    pub id: String,
    /// The organiser's.
    pub token: String,
}

pub fn list<'a>(view: &'a Value, field: &str) -> &'a Vec<Value> {
    view[field].as_array().unwrap()
}

#[track_caller]
pub fn game<'a>(view: &'a Value, id: &str) -> &'a Value {
    list(view, "matches").iter().find(|game| game["id"] == id).unwrap()
}

/// Joins the room of the next call, gets ready, and gives the call.
pub async fn answer_call(socket: &mut Socket) -> Value {
    let call = socket.expect("matched").await;
    socket.join(call["code"].as_str().unwrap()).await;
    socket.ready().await;
    call
}

impl Cup {
    /// Made by a new guest.
    pub async fn create(addr: SocketAddr, mut plan: Value) -> Cup {
        let token = Socket::guest(&format!("ws://{addr}/ws"), "Organiser").await.token();
        plan["name"] = json!("Cup");
        let made = Request::new(addr, "POST", "/api/v1/tournaments").token(&token).body(plan).send().await;
        assert_eq!(made.status, 200, "{}", made.text());
        Cup { addr, id: made.json()["id"].as_str().unwrap().to_owned(), token }
    }

    /// New guests called P0, P1 and so on, who enter in that order.
    pub async fn enter<const N: usize>(&self) -> [Socket; N] {
        let mut entrants = Vec::new();
        for number in 0..N {
            let socket = Socket::guest(&format!("ws://{}/ws", self.addr), &format!("P{number}")).await;
            assert_eq!(self.ask(&socket.token(), "POST", "/entrants", json!({})).await.status, 200);
            entrants.push(socket);
        }
        entrants.try_into().ok().unwrap()
    }

    pub fn request(&self, method: &str, path: &str) -> Request {
        Request::new(self.addr, method, &format!("/api/v1/tournaments/{}{path}", self.id))
    }

    pub async fn ask(&self, token: &str, method: &str, path: &str, body: Value) -> Reply {
        self.request(method, path).token(token).body(body).send().await
    }

    /// As the organiser, and it must succeed.
    pub async fn order(&self, method: &str, path: &str, body: Value) -> Value {
        let reply = self.ask(&self.token, method, path, body).await;
        assert_eq!(reply.status, 200, "{method} {path}: {}", reply.text());
        reply.json()
    }

    pub async fn start(&self) {
        self.order("POST", "/start", json!({})).await;
    }

    pub async fn decide(&self, id: &str, winner: &Socket) {
        self.order("PUT", &format!("/matches/{id}"), json!({ "winner": winner.id() })).await;
    }

    pub async fn view(&self) -> Value {
        self.request("GET", "").send().await.json()
    }

    pub async fn until(&self, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
        eventually(what, async || Some(self.view().await).filter(&holds)).await
    }
}
