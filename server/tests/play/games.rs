//! Whole games, from hello to the table.

use serde_json::{Value, json};
use stackfeud_shared::Rules;
use stackfeud_shared::protocol::{BoardView, Diff};
use stackfeud_shared::replay::{Replay, Rerun};
use tempfile::TempDir;

use crate::harness::socket::{Socket, duel};
use crate::harness::{Process, TestServer};

/// Every board as the diffs that `socket` heard describe it.
fn rebuilt(socket: &Socket, rules: &Rules) -> [BoardView; 2] {
    let mut views = [(); 2].map(|()| BoardView::empty(rules));
    for diff in socket.all("diff") {
        for board in serde_json::from_value::<Diff>(diff.clone()).unwrap().boards {
            views[board.seat.index()].apply(rules, &board).unwrap();
        }
    }
    views
}

/// Fills the bottom rows evenly for a few pieces, so that lines clear and garbage may pass.
async fn play_a_little(socket: &mut Socket, seat: usize, pieces: u32) {
    let rules: Rules = serde_json::from_value(socket.last("start")["rules"].clone()).unwrap();
    for placed in 1..=pieces {
        let view = rebuilt(socket, &rules)[seat].clone();
        let (stack, piece) = (view.field.stack(), view.piece.unwrap());
        let cost = |placement: &stackfeud_bot::moves::Placement| {
            let cells = placement.piece.cells();
            let covered = cells
                .iter()
                .filter(|&&(x, y)| !stack.filled(x, y - 1) && !cells.contains(&(x, y - 1)))
                .count();
            covered as i32 * 12 + cells.iter().map(|&(_, y)| i32::from(y)).sum::<i32>()
        };
        let best =
            stackfeud_bot::moves::placements(&rules, stack, piece).into_iter().min_by_key(cost).unwrap();
        let mut keys = stackfeud_bot::moves::route(&rules, stack, piece, best).unwrap();
        keys.push(stackfeud_shared::Key::HardDrop);
        socket.send(json!({ "type": "keys", "keys": keys })).await;
        let is_placed = |board: &Value| board["seat"] == seat && board["pieces"] == placed;
        socket.expect_that("diff", |diff| diff["boards"].as_array().unwrap().iter().any(is_placed)).await;
    }
}

#[tokio::test]
async fn the_diffs_of_a_match_rebuild_exactly_the_servers_boards() {
    let server = TestServer::start(&[]).await;
    let (mut ada, mut bo) = duel(&server.ws_url()).await;
    assert_eq!(ada.last("start")["countdown_ms"], 3000);
    ada.keys(&["hold"]).await;
    ada.expect_that("diff", |diff| diff["boards"][0]["hold"].is_string()).await;
    tokio::join!(play_a_little(&mut ada, 0, 20), play_a_little(&mut bo, 1, 15));
    bo.top_out().await;
    let (result, same) = tokio::join!(ada.expect("result"), bo.expect("result"));
    assert_eq!((&result, &result["saved"]), (&same, &json!(true)));
    let (winner, loser) = (&result["standings"][0], &result["standings"][1]);
    assert_eq!([&winner["name"], &winner["place"], &loser["place"]], [&json!("Ada"), &json!(1), &json!(2)]);
    assert!(winner["lines"].as_u64().max(loser["lines"].as_u64()) > Some(0) && loser["ending"].is_string());

    let file = server.get(&format!("/api/v1/replays/{}", result["replay"].as_str().unwrap())).await.json();
    let replay = Replay::read(file.to_string().as_bytes()).unwrap();
    replay.verify().unwrap();
    let (rules, round) = (&replay.rules, &replay.rounds[0]);
    for (seat, record) in round.boards.iter().enumerate() {
        let mut rerun = Rerun::new(rules, round, record);
        while rerun.step(rules, record, &mut Vec::new()) {}
        let truth = BoardView::of(rules, rerun.board());
        for socket in [&ada, &bo] {
            let copy = rebuilt(socket, rules)[seat].clone();
            // A board that has ended has no piece, which `out` says and no diff does.
            assert_eq!(BoardView { piece: copy.piece.filter(|_| record.ending.is_none()), ..copy }, truth);
        }
    }

    tokio::join!(ada.ready(), bo.ready());
    tokio::join!(ada.expect("start"), bo.expect("start"));
}

#[tokio::test]
async fn every_result_that_was_reported_saved_survives_a_kill() {
    let data = TempDir::new().unwrap();
    let mut reported = Vec::new();
    for round in 0..3 {
        let mut process = Process::start(data.path(), &[]).await;
        let url = format!("ws://{}/ws", process.addr);
        let (results, mut heard) = tokio::sync::mpsc::unbounded_channel();
        let mut players = tokio::task::JoinSet::new();
        for n in 0..12 {
            let (url, results) = (url.clone(), results.clone());
            players.spawn(async move {
                let mut socket = Socket::guest(&url, &format!("선수 {round}-{n}")).await;
                socket.create("marathon").await;
                socket.ready().await;
                socket.await_play().await;
                socket.top_out().await;
                while let Some(message) = socket.next().await {
                    if message["saved"] == true {
                        results.send(message).unwrap();
                    }
                }
            });
        }
        drop(results);
        // The kill lands among the other players' writes.
        for _ in 0..1 + 4 * round {
            reported.extend(heard.recv().await);
        }
        process.kill();
        while let Some(result) = heard.recv().await {
            reported.push(result);
        }
    }

    let process = Process::start(data.path(), &[]).await;
    let table = process.get("/api/v1/scores?mode=marathon&limit=100").await.json();
    assert!(reported.len() >= 15);
    for result in reported {
        let row =
            table["scores"].as_array().unwrap().iter().find(|row| row["replay"] == result["replay"]).unwrap();
        assert_eq!(
            [&row["name"], &row["score"]],
            [&result["standings"][0]["name"], &result["standings"][0]["score"]]
        );
    }
}

#[tokio::test]
async fn bots_and_unfinished_sprints_stay_off_the_tables() {
    let server = TestServer::start(&[]).await;
    let url = server.ws_url();
    let mut bot = Socket::hello(&url, json!({ "name": "Robo", "bot": true })).await;
    let (mut sprinter, mut regular) = (Socket::guest(&url, "Ada").await, Socket::guest(&url, "Bo").await);
    let (of_bot, of_sprinter, daily) =
        tokio::join!(bot.play_solo("daily"), sprinter.play_solo("sprint"), regular.play_solo("daily"));
    assert_eq!([&of_bot["saved"], &of_sprinter["saved"], &daily["standings"][0]["personal_best"]], [true; 3]);
    assert_eq!(of_bot["standings"][0]["score"], daily["standings"][0]["score"]);

    assert_eq!(server.get("/api/v1/scores?mode=sprint").await.json()["scores"], json!([]));
    let table = server.get("/api/v1/scores?mode=daily").await.json();
    assert_eq!((table["scores"].as_array().unwrap().len(), &table["scores"][0]["name"]), (1, &json!("Bo")));
}

#[tokio::test]
async fn a_game_in_which_no_piece_landed_stays_off_the_tables() {
    let server = TestServer::start(&["--grace", "0"]).await;
    let mut ada = Socket::guest(&server.ws_url(), "Ada").await;
    ada.create("marathon").await;
    ada.ready().await;
    ada.await_play().await;
    ada.keys(&["soft_drop"]).await;
    ada.expect_that("diff", |diff| diff["boards"][0]["score"] == 1).await;

    let ((), result) = tokio::join!(server.server.drain(), ada.expect("result"));
    assert_eq!([&result["saved"], &result["standings"][0]["rank"]], [&json!(true), &Value::Null]);
    assert_eq!(server.get("/api/v1/scores?mode=marathon").await.json()["scores"], json!([]));
}
