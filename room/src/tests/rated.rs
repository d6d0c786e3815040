//! Ratings are earned: who is reported for dodging a rated match, and which matches do not count.

use serde_json::json;

use super::network::Network;
use super::world::{World, ms, secs};
use crate::{RoomKind, RoomLimits};

/// A rated room, in which a script has arrived from each of these addresses.
fn rated(addresses: &[&str]) -> World {
    let mut world = World::new(RoomKind::rated(["p0".into(), "p1".into()]), RoomLimits::DEFAULT, 1);
    for address in addresses {
        let who = world.prepare(Network::default());
        world[who].address = address.parse().ok();
        world.connect(who, false).unwrap();
    }
    world
}

const APART: [&str; 2] = ["192.0.2.1", "192.0.2.2"];
const TOGETHER: [&str; 2] = ["192.0.2.1"; 2];

#[test]
fn whoever_leaves_the_countdown_in_any_way_has_dodged() {
    let ways: [fn(&mut World); 3] =
        [|world| world.tell(1, "leave_room"), |world| world.tell(1, "stand"), |world| world.cut(1)];
    for leave in ways {
        let mut world = rated(&APART);
        world.run(ms(2000));
        leave(&mut world);
        world.run(secs(30));
        assert!(world.finished.is_empty());
        assert_eq!(world.dodgers, ["p1"]);
    }
}

#[test]
fn staying_away_is_a_dodge_only_if_it_kept_someone_waiting() {
    for (came, leaves, dodgers) in [(1, false, &["p1"][..]), (1, true, &[]), (0, false, &[])] {
        let mut world = rated(&APART[..came]);
        if leaves {
            world.tell(0, "leave_room");
        }
        world.run(secs(30));
        assert!(world.room.is_closed());
        assert_eq!(world.dodgers, dodgers);
    }
}

#[test]
fn nobody_dodges_a_match_that_a_stopping_server_would_not_start() {
    let mut world = rated(&APART[..1]);
    world.room.drain(world.now);
    let late = world.add_script();
    world.tell(late, "leave_room");
    assert!(world.room.is_closed() && world.dodgers.is_empty());
}

#[test]
fn a_match_that_is_thrown_from_the_winners_own_address_is_not_rated() {
    let ways: [fn(&mut World); 3] = [
        |world| world.tell(1, "leave_room"),
        |world| {
            world.say(1, json!({ "type": "keys", "keys": ["hard_drop"] }));
            world.run(ms(100));
            world.cut(1);
        },
        // Stays, and never presses a key, while the winner spreads pieces out to last longer.
        |world| {
            while world.finished.is_empty() {
                world.await_play();
                let keys = ["left", "right"].map(|side| [side, side, side, side, "hard_drop"]).concat();
                world.say(0, json!({ "type": "keys", "keys": keys }));
                world.run_until(secs(600), |world| !world.room.is_ticking(world.now));
            }
        },
    ];
    for (addresses, counts) in [(TOGETHER, false), (APART, true)] {
        for throw in ways {
            let mut world = rated(&addresses);
            world.run(secs(4));
            throw(&mut world);
            world.run(secs(20));
            assert_eq!(world.finished[0].result.standings[1].identity.name, "P1");
            assert_eq!((world.finished[0].is_rated(), world.dodgers.is_empty()), (counts, counts));
        }
    }
}

#[test]
fn a_class_behind_one_address_plays_rated_matches_and_a_late_surrender_counts() {
    for rounds_played in [3, 1] {
        let mut world = rated(&TOGETHER);
        for _ in 0..rounds_played {
            world.await_play();
            world.top_out(1);
        }
        world.tell(1, "leave_room");
        world.run(secs(5));
        assert!(world.finished[0].is_rated() && world.dodgers.is_empty());
    }
}
