//! Sides of several seats.

use serde_json::json;
use stackfeud_shared::protocol::ServerMessage;

use super::auto_player::AutoPlayer;
use super::network::Network;
use super::world::{World, secs};

/// Seats 0 and 2 against 1 and 3.
fn two_a_side(first_to: u8) -> World {
    let mut world = World::versus(json!({ "seats": 4, "first_to": first_to }), 1);
    world.room.kind.sides.most = 2;
    world
}

#[test]
fn a_side_stands_while_one_of_its_seats_does_and_its_seats_share_wins_and_place() {
    let mut world = two_a_side(2);
    world.add_scripts(4);
    world.start();
    for _ in 0..2 {
        world.await_play();
        [0, 1].into_iter().for_each(|loser| world.top_out(loser));
        assert!(world.room.is_ticking(world.now));
        world.top_out(3);
        assert_eq!(world[0].last("round_over")["places"], json!([1, 2, 1, 2]));
    }
    let finished = &world.finished[0];
    let standings: Vec<_> =
        finished.result.standings.iter().map(|one| (one.seat.0, one.place, one.wins)).collect();
    assert_eq!(standings, [(0, 1, 2), (2, 1, 2), (1, 2, 0), (3, 2, 0)]);
    assert_eq!(finished.sides.by_seat(), [0, 1, 0, 1]);
    assert_eq!(world[0].room().players.iter().map(|player| player.wins).collect::<Vec<_>>(), [1, 0, 1, 0]);
}

#[test]
fn a_match_goes_on_until_a_whole_side_has_left() {
    let mut world = two_a_side(3);
    world.add_scripts(4);
    world.start();
    world.await_play();
    world.tell(1, "leave_room");
    world.run(secs(3));
    assert!(world.finished.is_empty());
    world.tell(3, "leave_room");
    assert_eq!(world[0].result().standings.iter().map(|one| one.place).collect::<Vec<_>>(), [1, 1, 2, 2]);
}

#[test]
fn attacks_go_only_to_the_other_side() {
    let mut world = two_a_side(1);
    for _ in 0..4 {
        world.add_client(Network::default(), Some(AutoPlayer::steady(12)));
    }
    world.start();
    world.run(secs(30));
    for (seat, peer) in world.peers.iter().enumerate() {
        let garbage = peer.all("garbage");
        let from_rival = |sent: &ServerMessage| matches!(sent, ServerMessage::Garbage(sent) if sent.from.index() % 2 != seat % 2);
        assert!(!garbage.is_empty() && garbage.iter().all(from_rival), "seat {seat}: {garbage:?}");
    }
}
