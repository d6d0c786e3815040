//! What a player is told when their connection stalls.

use serde_json::json;
use stackfeud_shared::{Key, Mode};

use super::auto_player::AutoPlayer;
use super::network::Network;
use super::world::{World, ms, secs};

fn marathon(network: Network) -> World {
    let mut world = World::solo(Mode::Marathon);
    world.add_client(network, Some(AutoPlayer::steady(20)));
    world.start();
    world
}

fn stall_ms(world: &World, who: usize) -> Option<u32> {
    world[who].session().stall_ms(world[who].clock(world.now))
}

#[test]
fn a_stall_shows_within_a_second_in_the_ping_too_and_goes_with_the_next_message() {
    let mut world = marathon(Network::delay(100));
    world.run(secs(8));
    world.cut(0);
    world.run_until(secs(1), |world| stall_ms(world, 0).is_some());
    world.run(secs(1));
    let now = world[0].clock(world.now);
    assert!(world[0].session.as_mut().unwrap().frame(now).ping_ms >= Some(1900));

    world.connect(0, false).unwrap();
    world.run(ms(110));
    assert_eq!(stall_ms(&world, 0), None);
}

#[test]
fn a_sound_connection_never_looks_stalled_however_quiet_the_game() {
    let network = Network::rough(400, 0);
    let worlds = [marathon(network), World::duel([network; 2], [None, None], 1).batched()];
    for mut world in worlds {
        world[0].player = None;
        assert!(!world.run_watching(secs(30), |world| stall_ms(world, 0).is_some()));
    }
}

#[test]
fn a_pause_is_no_stall() {
    let mut world = marathon(Network::delay(100));
    world.run(secs(5));
    world.pause(0);
    assert!(!world.run_watching(secs(5), |world| stall_ms(world, 0).is_some()));
    world.tell(0, "resume");
    assert!(!world.run_watching(secs(5), |world| stall_ms(world, 0).is_some()));
    assert_eq!(world[0].session().pieces_taken_back(), 0);
}

#[test]
fn pieces_that_a_correction_or_a_reconnection_takes_back_are_counted() {
    for reconnects in [false, true] {
        let mut world = World::versus(json!({ "strict_lag": true }), 1);
        world.add_client(Network::delay(20), Some(AutoPlayer::steady(30)));
        world.add_client(Network::delay(20), None);
        world.start();
        world.run(secs(6));
        world[0].mute = true;
        world.run(secs(3));
        world[0].player = None;
        let lost = world[0].board().stats().pieces - world.board(0).stats().pieces;

        world[0].mute = false;
        if reconnects {
            world.cut(0);
            world.connect(0, false).unwrap();
        } else {
            // The two boards are compared at a lock.
            let now = world[0].clock(world.now);
            world[0].session.as_mut().unwrap().tap(Key::HardDrop, now);
        }
        world.run(secs(1));
        assert!(lost >= 5);
        assert_eq!(world[0].session().pieces_taken_back(), lost);
    }
}
