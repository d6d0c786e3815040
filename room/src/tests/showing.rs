//! What those who watch a rated match get, beside what its players do.

use serde_json::Value;

use super::auto_player::AutoPlayer;
use super::network::Network;
use super::world::{Peer, World, ms, secs};
use crate::{RoomKind, RoomLimits};

fn rated() -> World {
    World::new(RoomKind::rated(["p0".into(), "p1".into()]), RoomLimits::DEFAULT, 1)
}

fn messages(peer: &Peer) -> impl Iterator<Item = Value> {
    peer.heard.iter().map(|text| serde_json::from_str(text).unwrap())
}

/// Every change to one board that the peer has been sent.
fn seen_of(peer: &Peer, seat: usize) -> Vec<Value> {
    let boards = messages(peer).flat_map(|message| message["boards"].as_array().cloned().unwrap_or_default());
    boards.filter(|board| board["seat"] == seat).collect()
}

#[test]
fn a_spectator_is_sent_nothing_of_a_board_that_its_opponent_is_not() {
    let mut world = rated();
    let [one, other, friend] = [(); 3].map(|()| world.prepare(Network::default()));
    for who in [friend, one, other] {
        world[who].predicts = true;
        if who != friend {
            world[who].session = Some(Default::default());
            world[who].player = Some(AutoPlayer::steady(20 + 10 * who as u32));
        }
        world.connect(who, false).unwrap();
    }
    world.run(secs(30));
    world.room.stop(world.now);
    world.run(secs(1));

    assert!(seen_of(&world[friend], 1).len() > 50);
    assert_eq!(seen_of(&world[friend], 1), seen_of(&world[one], 1));
    assert_eq!(seen_of(&world[friend], 0), seen_of(&world[other], 0));
    for message in messages(&world[friend]) {
        assert!(!["snapshot", "garbage"].contains(&message["type"].as_str().unwrap()), "{message}");
        assert_eq!(message["deal"], Value::Null);
    }
}

#[test]
fn a_spectator_sees_no_piece_in_a_countdown_in_which_a_player_sees_none() {
    let mut world = rated();
    let [one, other, friend] = [(); 3].map(|()| world.prepare(Network::default()));
    world[friend].predicts = true;
    for who in [friend, one, other] {
        world.connect(who, false).unwrap();
    }
    world.run(ms(2900));
    assert_eq!(world[friend].all("start").len(), 1);
    assert_eq!([seen_of(&world[one], 1).len(), seen_of(&world[friend], 1).len()], [0, 0]);
    world.run(ms(500));
    assert!(!seen_of(&world[friend], 1).is_empty());
}
