//! Several people at one device.

use serde_json::json;
use stackfeud_client::Session;
use stackfeud_shared::protocol::{ErrorCode, Refusal};

use super::auto_player::AutoPlayer;
use super::network::Network;
use super::world::{World, secs};
use crate::{RoomKind, RoomLimits};

fn add_beside(world: &mut World, token: String) -> Result<(), Refusal> {
    let who = world.prepare(Network::rough(200, 0));
    let peer = &mut world[who];
    (peer.session, peer.player, peer.predicts) = (Some(Session::new()), Some(AutoPlayer::steady(21)), true);
    peer.beside = Some(token);
    world.connect(who, false)
}

/// A room of three seats with one player in it, and that player's seat token.
fn with_first_player() -> (World, String) {
    let mut world = World::versus(json!({ "seats": 3 }), 1);
    world.add_client(Network::rough(200, 0), Some(AutoPlayer::steady(20)));
    world.run(secs(1));
    let token = world[0].room().seat_token;
    (world, token)
}

#[test]
fn two_at_one_device_can_pause_and_neither_loses_a_piece() {
    let (mut world, token) = with_first_player();
    add_beside(&mut world, token).unwrap();
    world.start();
    world.run(secs(8));
    for resumer in [0, 1] {
        world.pause(0);
        world.pause(1);
        world.run(secs(1));
        let ticks = [0, 1].map(|seat| world.board(seat).tick());
        world.run(secs(30));
        assert_eq!([0, 1].map(|seat| world.board(seat).tick()), ticks);
        world.tell(resumer, "resume");
        world.run(secs(4));
        assert!((0..2).all(|seat| world.board(seat).tick() > ticks[seat] + 100));
    }
    assert_eq!(world.corrections, 0);
    for who in [0, 1] {
        assert_eq!((world[who].session().pieces_taken_back(), world[who].errors()), (0, vec![]));
    }
}

#[test]
fn nobody_pauses_with_someone_elsewhere_or_by_claiming_to_sit_beside_another() {
    let (mut mixed, token) = with_first_player();
    add_beside(&mut mixed, token).unwrap();
    mixed.add_script();
    let (mut claimed, _) = with_first_player();
    add_beside(&mut claimed, "a guess".into()).unwrap();
    for world in [&mut mixed, &mut claimed] {
        world.start();
        world.await_play();
        world.say(1, json!({ "type": "pause" }));
        world.run(secs(1));
        assert_eq!(world[1].errors(), [ErrorCode::PauseRefused]);
    }
}

#[test]
fn a_rated_room_refuses_a_further_player_and_says_why() {
    let mut world = World::new(RoomKind::rated(["p0".into(), "p1".into()]), RoomLimits::DEFAULT, 1);
    world.add_script();
    let token = world[0].room().seat_token;
    let refusal = add_beside(&mut world, token).unwrap_err();
    assert_eq!(refusal.code, ErrorCode::NotAllowed);
    assert!(refusal.message.contains("rated match"));
}
