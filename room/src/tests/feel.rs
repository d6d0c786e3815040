//! What an honest player gets on a bad network.

use std::time::Duration;

use serde_json::{Value, json};
use stackfeud_shared::time::TICKS_PER_SECOND;
use stackfeud_shared::{Mode, Seat, Stats};

use super::auto_player::AutoPlayer;
use super::network::Network;
use super::world::{World, ms, secs};
use crate::Cadence;

/// The first player's totals over a run of rematches.
struct Run {
    stats: Stats,
    seconds: f64,
    /// Of all players.
    corrections: u32,
    fewest_queued: usize,
    world: World,
}

/// A duel between two fast players.
fn duel(networks: [Network; 2], strict_lag: bool, cadence: Cadence, seed: u64) -> World {
    let mut world = fast_players(json!({ "strict_lag": strict_lag }), &networks, cadence, seed);
    world.start();
    world
}

fn fast_players(settings: Value, networks: &[Network], cadence: Cadence, seed: u64) -> World {
    let mut world = World::versus(settings, seed);
    world.room.set_cadence(cadence);
    for (&network, seed) in networks.iter().zip((seed..).step_by(100)) {
        world.add_client(network, Some(AutoPlayer::fast_with_late_slides(seed)));
    }
    world
}

fn play(mut world: World, enough: impl Fn(&Stats, Duration) -> bool) -> Run {
    world.peers.iter_mut().for_each(|peer| peer.rematches = true);
    let (mut stats, mut ticks, mut counted, mut fewest_queued) = (Stats::default(), 0, 0, usize::MAX);
    world.run_until(secs(10_000), |world| {
        for board in world
            .peers
            .iter()
            .filter_map(|peer| peer.session().board())
            .filter(|board| board.ending().is_none())
        {
            fewest_queued = fewest_queued.min(board.queue().len());
        }
        for finished in &world.finished[counted..] {
            stats = stats.plus(
                &finished.result.standings.iter().find(|standing| standing.seat == Seat(0)).unwrap().stats,
            );
            ticks += finished.replay.rounds[0].boards[0].ticks;
            counted += 1;
        }
        enough(&stats, world.now)
    });
    let corrections = world.peers.iter().map(|peer| peer.session().corrections()).sum();
    Run { stats, seconds: f64::from(ticks) / f64::from(TICKS_PER_SECOND), corrections, fewest_queued, world }
}

#[test]
fn ten_thousand_pieces_at_200_ms_with_jitter_and_stalls_need_no_correction() {
    for cadence in [Cadence::Quick, Cadence::Batched] {
        assert_ten_thousand_pieces_stand(duel([Network::rough(200, 600); 2], true, cadence, 1), 5);
    }
}

#[test]
fn the_strict_allowance_forgives_a_stall_of_a_second_at_200_ms() {
    assert_ten_thousand_pieces_stand(duel([Network::rough(200, 1000); 2], true, Cadence::Batched, 1), 3);
}

#[test]
fn an_unrated_room_forgives_a_stall_of_three_seconds_at_300_ms() {
    let network = Network { stall_every_ms: 20_000, ..Network::rough(300, 3000) };
    for cadence in [Cadence::Quick, Cadence::Batched] {
        assert_ten_thousand_pieces_stand(duel([network; 2], false, cadence, 1), 5);
    }
}

#[test]
fn so_does_a_solo_game() {
    let mut world = World::solo(Mode::Sprint);
    let network = Network { stall_every_ms: 20_000, ..Network::rough(300, 3000) };
    world.add_client(network, Some(AutoPlayer::fast_with_late_slides(1)));
    world.start();
    let run = play(world, |stats, _| stats.pieces >= 10_000);
    assert_eq!((run.corrections, run.world.corrections), (0, 0));
    assert!(run.fewest_queued >= 5, "only {} previews", run.fewest_queued);
}

#[test]
fn league_rules_hold_to_the_same_figures() {
    let long_stalls = Network { stall_every_ms: 20_000, ..Network::rough(300, 3000) };
    for (network, strict_lag, cadence, previews) in [
        (Network::rough(200, 600), true, Cadence::Quick, 5),
        (Network::rough(200, 600), true, Cadence::Batched, 5),
        (Network::rough(200, 1000), true, Cadence::Batched, 3),
        (long_stalls, false, Cadence::Quick, 5),
    ] {
        let settings = json!({ "attack": "league", "strict_lag": strict_lag });
        let mut world = fast_players(settings, &[network; 2], cadence, 1);
        world.start();
        assert_ten_thousand_pieces_stand(world, previews);
    }
}

#[test]
fn so_do_teams_that_cancel_for_each_other_under_handicaps_and_messy_garbage() {
    let settings = json!({
        "attack": "league", "strict_lag": true, "seats": 4, "teams": 2, "team_cancel": true, "messiness": 20,
    });
    let mut world = fast_players(settings, &[Network::rough(200, 600); 4], Cadence::Batched, 1);
    world.say(
        0,
        json!({ "type": "set_handicaps", "member": 1, "gravity": 70, "garbage": 90, "lock_delay": 9 }),
    );
    world.say(0, json!({ "type": "set_handicaps", "member": 2, "attack": 130, "rows": 3 }));
    world.start();
    let world = assert_ten_thousand_pieces_stand(world, 5);
    assert!(world[0].whole("relief").len() > 200);
}

fn assert_ten_thousand_pieces_stand(world: World, previews: usize) -> World {
    let run = play(world, |stats, _| stats.pieces >= 10_000);
    assert_eq!((run.corrections, run.world.corrections), (0, 0));
    assert!(run.fewest_queued >= previews, "only {} previews", run.fewest_queued);
    assert!(
        f64::from(run.stats.pieces) / run.seconds >= 4.0,
        "{} pieces in {} s",
        run.stats.pieces,
        run.seconds
    );
    assert!(run.stats.attack > 1000 && run.stats.risen > 500, "too little garbage: {:?}", run.stats);
    assert!(run.world.peers.iter().all(|peer| peer.errors().is_empty()));
    run.world
}

#[test]
fn clocks_that_drift_by_a_thousandth_need_no_correction_in_an_hour() {
    for drift in [0.001, -0.001] {
        // One game for the whole hour, so that no new round resets the clock. Level 1 gravity keeps it alive.
        let mut world = World::solo(Mode::Practice);
        world.add_client(Network { drift, ..Network::rough(200, 600) }, Some(AutoPlayer::steady(60)));
        world.start();
        world.run(secs(3610));
        assert!(world.board(0).tick() > 3600 * TICKS_PER_SECOND && world.board(0).stats().pieces > 3000);
        assert_eq!((world[0].session().corrections(), world[0].errors()), (0, vec![]), "drift {drift}");
    }
}

/// Prints the table in `docs/netcode.md`.
#[test]
fn a_longer_stall_costs_at_most_one_snapshot() {
    const STALLS: [u64; 6] = [0, 600, 1000, 2000, 3000, 5000];
    println!("| room, round trip |{}", STALLS.map(|stall| format!(" {stall} ms |")).concat());
    for (name, strict_lag, forgiven, noticed) in
        [("strict", true, 1200, 2000), ("forgiving", false, 3300, 5000)]
    {
        for round_trip in [0, 200, 400] {
            let row = STALLS.map(|stall| {
                let networks = [Network::rough(round_trip, stall), Network::rough(50, 0)];
                let run = play(duel(networks, strict_lag, Cadence::Batched, 2), |_, now| now >= secs(200));
                assert!(run.corrections <= 20, "{} snapshots for 20 stalls of {stall} ms", run.corrections);
                assert!(
                    run.corrections == 0 || round_trip + stall > forgiven,
                    "corrected at {round_trip} ms + {stall} ms"
                );
                assert!(run.corrections > 0 || stall < noticed, "a stall of {stall} ms went unnoticed");
                format!(" {} |", run.corrections)
            });
            println!("| {name}, {round_trip} ms |{}", row.concat());
        }
    }
}

#[test]
fn a_cut_or_a_reload_restores_seat_board_hold_and_queue() {
    for reload in [false, true] {
        let mut world = World::duel(
            [Network::rough(200, 0); 2],
            [Some(AutoPlayer::steady(30)), Some(AutoPlayer::steady(200))],
            5,
        );
        world.run(secs(13));
        world[0].player = None;
        world.run(ms(500));
        let before = world[0].board().clone();
        assert!(before.hold().is_some() && before.stats().pieces > 15);

        world.cut(0);
        world.run(secs(5));
        if reload {
            world[0].session = Some(Default::default());
        }
        world.connect(0, false).unwrap();
        world.run(ms(300));
        let after = world[0].board();
        assert_eq!(world[0].session().seat(), Some(Seat(0)));
        assert_eq!(
            (after.field(), after.hold(), after.queue()),
            (before.field(), before.hold(), before.queue())
        );
        assert!(after.piece().unwrap().y < before.piece().unwrap().y, "gravity went on");

        world[0].player = Some(AutoPlayer::steady(15));
        world.run_until(secs(600), |world| !world.finished.is_empty());
        assert_eq!((world.finished[0].result.standings[0].seat, world.corrections), (Seat(0), 0));
    }
}

#[test]
fn games_with_long_stalls_and_reconnects_replay_to_their_results() {
    for seed in 0..6 {
        let networks = [Network::rough(300, 2500), Network::rough(100, 1200)];
        let mut world = duel(networks, true, Cadence::Quick, seed);
        while world.finished.is_empty() {
            world.run(ms(9100));
            world.cut(seed as usize % 2);
            world.run(ms(1300));
            world.connect(seed as usize % 2, false).unwrap();
        }
        assert!(world.corrections > 0 && world.finished[0].replay.verify().is_ok());
    }
}

#[test]
fn a_server_that_stood_still_reads_its_sockets_before_it_forces_anyone() {
    let mut world =
        World::duel([Network::delay(20); 2], [Some(AutoPlayer::steady(40)), Some(AutoPlayer::steady(45))], 6);
    world.run(secs(6));
    world.frozen_until = world.now + secs(3);
    world.run(secs(6));
    assert_eq!(world.corrections, 0);
    assert!(world.board(0).stats().pieces >= 12);
}

#[test]
fn a_hidden_tab_plays_on_by_its_messages_and_returns_in_silence() {
    let mut world = World::duel([Network::delay(50); 2], [None, Some(AutoPlayer::steady(60))], 7);
    world.run(secs(4));
    world[0].frame = secs(20);
    world.run(secs(20));
    let now = world[0].clock(world.now);
    let frame = world[0].session.as_mut().unwrap().frame(now);
    assert!(frame.events.len() <= 2, "{:?}", frame.events);
    assert!(world[0].board().stats().pieces > 0 && world[0].session().view(Seat(1)).unwrap().stats.lines > 0);
    assert_eq!(world[0].session().corrections(), 0);
}
