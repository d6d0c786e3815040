//! Garbage and endings come out the same whatever the seat and the delay.

use serde_json::json;
use stackfeud_shared::protocol::ServerMessage;
use stackfeud_shared::{Ending, Seat};

use super::auto_player::AutoPlayer;
use super::network::Network;
use super::world::{World, ms, secs};

const DELAYS: [[u64; 2]; 3] = [[0, 0], [20, 200], [200, 20]];

/// Two clients that press the same keys in the same ticks.
fn twins(mut world: World, delays: [u64; 2], player: fn() -> AutoPlayer) -> World {
    for delay in delays {
        let who = world.add_client(Network::delay(delay), Some(player()));
        world[who].frame = ms(4);
    }
    world
}

#[test]
fn attacks_made_in_one_tick_cancel_in_flight() {
    for delays in DELAYS {
        let mut world = twins(World::versus(json!({}), 1), delays, || AutoPlayer::steady(20));
        world.start();
        world.run_watching(secs(40), |world| {
            assert!(
                world
                    .peers
                    .iter()
                    .filter_map(|peer| peer.session().board())
                    .all(|board| board.pending() == 0),
                "{delays:?}"
            );
            false
        });
        for who in 0..2 {
            let quads = world[who]
                .all("garbage")
                .into_iter()
                .filter(|sent| matches!(sent, ServerMessage::Garbage(garbage) if garbage.lines >= 4));
            assert!(quads.count() > 0 && world.board(who).stats().risen == 0);
        }
    }
}

#[test]
fn topping_out_in_one_tick_is_a_draw() {
    for delays in DELAYS {
        let mut world = twins(World::versus(json!({}), 2), delays, AutoPlayer::reckless);
        world.start();
        world.run(secs(10));
        let places: Vec<_> = world[0].result().standings.iter().map(|standing| standing.place).collect();
        assert_eq!(places, [1, 1], "{delays:?}");
    }
}

#[test]
fn the_earlier_end_loses_even_when_the_server_hears_of_it_later() {
    let mut world = twins(World::versus(json!({}), 2), [0, 400], AutoPlayer::reckless);
    // The quick one starts a piece later, and so ends ten ticks later, but 600 ms sooner by the server's clock.
    world[0].player = None;
    world.start();
    world.run_until(secs(5), |world| world[0].session().board().is_some_and(|board| board.tick() == 10));
    world[0].player = Some(AutoPlayer::reckless());
    world.run(secs(10));
    assert_eq!(serde_json::to_value(&world[0].all("out")[0]).unwrap()["seat"], 0);
    let standings = world[0].result().standings;
    assert_eq!((standings[0].seat, standings[1].place), (Seat(0), 2));
}

#[test]
fn lines_made_are_cancelled_risen_or_still_pending_in_a_thousand_matches() {
    let (mut made, mut cancelled, mut risen) = (0, 0, 0);
    for seed in 0..1000 {
        let mut world = World::versus(json!({ "seats": 3 }), seed);
        let players = if seed % 10 == 0 { 3 } else { 2 };
        for who in 0..players {
            world.add_client(
                Network::rough([0, 60, 400][(seed + who) as usize % 3], 0),
                Some(AutoPlayer::steady(3 + who as u32)),
            );
        }
        world.start();
        let ended = |world: &mut World| {
            (0..players as usize)
                .any(|seat| world[seat].session().board().is_some_and(|board| board.ending().is_some()))
        };
        if !world.run_watching(secs(7), ended) {
            // Whatever is in flight lands.
            world.peers.iter_mut().for_each(|peer| peer.player = None);
            world.run(secs(1));
        }
        let boards = (0..players as usize).map(|seat| world.board(seat));
        let settled: Vec<_> = boards
            .map(|board| {
                (
                    *board.stats(),
                    board.pending()
                        + board.incoming().iter().map(|garbage| u32::from(garbage.lines)).sum::<u32>(),
                )
            })
            .collect();
        let total = settled.iter().fold(Default::default(), |total, (stats, _)| stats.plus(&total));
        assert_eq!(
            total.attack,
            total.cancelled + total.risen + settled.iter().map(|(_, pending)| pending).sum::<u32>(),
            "seed {seed}"
        );
        (made, cancelled, risen) = (made + total.attack, cancelled + total.cancelled, risen + total.risen);
    }
    assert!(cancelled > made / 10 && risen > made / 10, "{made} made, {cancelled} cancelled, {risen} risen");
}

#[test]
fn the_meter_shows_an_attack_for_the_whole_delay_before_it_can_rise() {
    let mut world = World::duel([Network::delay(100); 2], [Some(AutoPlayer::steady(15)), None], 3);
    world.run_until(secs(60), |world| world[1].session().board().is_some_and(|board| board.pending() > 0));
    let seen = world.now;
    world.run_until(secs(1), |world| world[1].board().ripe() > 0);
    assert!(world.now - seen >= ms(20 * 1000 / 60 - 17), "ripe after {:?}", world.now - seen);
    assert_eq!(world[1].board().stats().risen, 0);
}

#[test]
fn a_player_who_stops_sending_cannot_put_off_the_end() {
    let mut world =
        World::duel([Network::delay(50); 2], [Some(AutoPlayer::steady(30)), Some(AutoPlayer::reckless())], 4);
    world.run_until(secs(10), |world| world.board(1).field().stack().height() >= 15);
    world[1].mute = true;
    world.run(secs(60));
    let loser = &world[0].result().standings[1];
    assert!(loser.seat == Seat(1) && loser.ending.is_some_and(|ending| !ending.is_imposed()), "{loser:?}");
}

#[test]
fn a_dropped_player_forfeits_after_fifteen_seconds() {
    let mut world = World::duel([Network::default(); 2], [None, None], 5);
    world.run(secs(4));
    world.cut(0);
    world.run(ms(14_900));
    assert!(world.finished.is_empty() && !world[1].room().players[0].connected);
    world.run(ms(200));
    assert_eq!(world[1].result().standings[1].ending, Some(Ending::Forfeit));
    world.connect(0, false).unwrap();
    assert_eq!(world[0].result(), world[1].result());
}

#[test]
fn a_socket_that_drops_just_after_the_knock_out_gets_exactly_one_result() {
    let mut world = World::duel([Network::delay(150); 2], [None, Some(AutoPlayer::reckless())], 6);
    world.run_until(secs(20), |world| !world.finished.is_empty());
    world.run(ms(100));
    world.cut(0);
    world.run(secs(2));
    world.connect(0, false).unwrap();
    world.run(secs(2));
    assert_eq!((world[0].all("result").len(), world[1].all("result").len(), world.finished.len()), (1, 1, 1));
}

#[test]
fn a_handicap_scales_attacks_is_shown_to_both_and_is_unrated() {
    let attack_of = |percent: u16| {
        let mut world = World::versus(json!({}), 7);
        world.add_client(Network::default(), Some(AutoPlayer::steady(5)));
        world.add_script();
        world.say(0, json!({ "type": "handicap", "member": 1, "percent": percent }));
        world.start();
        world.run_until(secs(30), |world| world.board(0).stats().pieces == 120);
        let (attack, received) = (world.board(0).stats().attack, world.board(1).pending());
        for peer in &world.peers {
            assert_eq!(
                (peer.room().players[0].handicap, &peer.last("start")["seats"][0]["handicap"]),
                (percent, &json!(percent))
            );
        }
        world.top_out(1);
        assert!(!world.finished[0].is_rated() && received <= attack);
        attack
    };
    let full = attack_of(100);
    assert!(full >= 10);
    assert_eq!(attack_of(50), full / 2);
}

#[test]
fn a_duel_runs_on_its_input_and_seldom_needs_its_alarm() {
    let mut world = World::versus(json!({}), 1);
    for pace in [29, 31] {
        let who = world.add_client(Network::delay(0), Some(AutoPlayer::steady(pace)));
        world[who].frame = ms(4);
    }
    world.start();
    world.await_play();
    let (alarms, mut agreed_at) = (world.alarms, world.now);
    world.run_watching(secs(10), |world| {
        if world[0].session().board().unwrap().stats().pieces == world.board(0).stats().pieces {
            agreed_at = world.now;
        }
        // The lock's own tick has to close, and a frame to send it.
        assert!(world.now - agreed_at <= ms(17 + 2 * 4));
        false
    });
    assert!(world.board(0).stats().pieces > 15);
    assert!(world.alarms - alarms < 20, "{} alarms in 600 ticks", world.alarms - alarms);
}
