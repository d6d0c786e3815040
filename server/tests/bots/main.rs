//! Programs in seats, on a real server. Tests that need Node.js are ignored by plain `cargo test`; `scripts/test`
//! runs them.

#[path = "../harness/mod.rs"]
mod harness;

mod built_in;
mod engines;
mod guest;
mod load;
mod script;

use harness::socket::Socket;
use harness::{Finished, TestServer, stackfeud};
use serde_json::{Value, json};

/// Runs `stackfeud bot` or `stackfeud load` against the server, to its end.
async fn visit(server: &TestServer, command: &str, flags: &[&str]) -> Finished {
    Finished::of(stackfeud().args([command, &server.url("")]).args(flags)).await
}

/// Ada, who is ready in a room of her own, and its code.
async fn host(server: &TestServer, seats: u8) -> (Socket, String) {
    let mut ada = Socket::guest(&server.ws_url(), "Ada").await;
    let room = ada.ask(json!({ "type": "create_room", "mode": "versus", "seats": seats }), "room").await;
    ada.ready().await;
    (ada, room["code"].as_str().unwrap().to_owned())
}

/// Lets the second seat clear or place this much, then loses to it. Gives the winner's standing.
async fn lose_after(ada: &mut Socket, figure: &str, least: u64) -> Value {
    let reached = |board: &Value| board["seat"] == 1 && board[figure].as_u64() >= Some(least);
    ada.expect_that("diff", |diff| diff["boards"].as_array().unwrap().iter().any(reached)).await;
    ada.top_out().await;
    ada.expect("result").await["standings"][0].clone()
}
