//! Viewers' copies of the boards stay whole, and their traffic small.

use serde_json::json;
use stackfeud_shared::Seat;
use stackfeud_shared::protocol::BoardView;

use super::auto_player::AutoPlayer;
use super::network::Network;
use super::world::{Who, World, secs};

fn crowd(players: u32, ticks_a_piece: u32) -> World {
    let mut world = World::versus(json!({ "seats": players }), 8);
    for who in 0..players {
        world.add_client(Network::delay(10), Some(AutoPlayer::steady(ticks_a_piece + who % 3)));
    }
    world.start();
    world
}

/// Stops every player, lets the streams run out, and compares the viewer's copies with the server's boards.
fn assert_whole(world: &mut World, viewer: Who, in_detail: &[usize]) {
    world.peers.iter_mut().for_each(|peer| peer.player = None);
    world.run(secs(2));
    let session = world[viewer].session();
    let seats = world[viewer].last("start")["seats"].as_array().unwrap().len();
    for seat in (0..seats).filter(|&seat| seat != viewer) {
        let (copy, truth) = (
            session.view(Seat(seat as u8)).unwrap(),
            BoardView::of(session.rules().unwrap(), world.board(seat)),
        );
        assert!(truth.stats.pieces > 10);
        assert_eq!((copy.field, copy.pending), (truth.field, truth.pending), "seat {seat}");
        assert_eq!(copy.piece.is_some(), in_detail.contains(&seat), "seat {seat}");
        if in_detail.contains(&seat) {
            assert_eq!(BoardView { piece: None, ..copy.clone() }, BoardView { piece: None, ..truth });
        }
    }
}

fn bytes_a_second(world: &mut World, seconds: u64) -> (usize, usize) {
    let before: Vec<_> = world.peers.iter().map(|peer| peer.heard.len()).collect();
    world.run(secs(seconds));
    assert!(world.finished.is_empty());
    let since = || world.peers.iter().zip(&before).map(|(peer, &before)| &peer.heard[before..]);
    // A WebSocket frame's header is up to four bytes at these sizes.
    let bytes = since().map(|texts| texts.iter().map(|text| text.len() + 4).sum::<usize>()).max().unwrap();
    (bytes / seconds as usize, since().map(<[_]>::len).max().unwrap() / seconds as usize)
}

#[test]
fn a_spectator_who_joins_in_mid_game_sees_it_all_at_once_and_from_then_on() {
    let mut world = crowd(2, 20);
    world.run(secs(10));
    let late = world.add_client(Network::default(), None);
    assert!((0..2).all(|seat| world[late].session().view(Seat(seat)).unwrap().stats.pieces > 10));
    world.run(secs(5));
    assert_whole(&mut world, late, &[0, 1]);
}

#[test]
fn in_a_crowd_only_the_focused_board_comes_in_detail() {
    let mut world = crowd(7, 20);
    let spectator = world.add_client(Network::default(), None);
    for seat in [1, 4, 2] {
        world.run(secs(4));
        [0, spectator]
            .into_iter()
            .for_each(|viewer| world.say(viewer, json!({ "type": "focus", "seat": seat })));
    }
    assert_whole(&mut world, spectator, &[2]);
    assert_whole(&mut world, 0, &[2]);
}

#[test]
fn a_predicting_players_own_board_is_never_echoed() {
    let mut world = crowd(2, 20);
    world.run(secs(10));
    assert!(world[0].heard.iter().all(|text| !text.contains(r#""boards":[{"seat":0"#)));
    assert!(world[1].heard.iter().any(|text| text.contains(r#""boards":[{"seat":0"#)));
}

#[test]
fn a_batched_duel_at_two_pieces_a_second_takes_under_1500_bytes_and_7_messages() {
    let mut world = crowd(2, 29).batched();
    world.run(secs(4));
    let (bytes, messages) = bytes_a_second(&mut world, 30);
    assert!(bytes < 1500 && messages < 7, "{bytes} bytes in {messages} messages");
}

#[test]
fn a_room_of_a_hundred_takes_under_25_kb_a_second() {
    let mut world = crowd(100, 29);
    world.run(secs(15));
    let (bytes, _) = bytes_a_second(&mut world, 8);
    assert!(bytes < 25_000, "{bytes} bytes");
}
