//! Sides of several seats, in play.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;
use stackfeud_client::Session;
use stackfeud_shared::protocol::ServerMessage;
use stackfeud_shared::{Board, Seat};

use super::auto_player::AutoPlayer;
use super::network::Network;
use super::world::{World, secs};

/// Seats 0 and 2 against 1 and 3.
fn two_a_side(first_to: u8) -> World {
    World::versus(json!({ "seats": 4, "teams": 2, "first_to": first_to }), 1)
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

#[test]
fn a_player_with_one_rival_among_three_seats_is_told_their_target() {
    let mut world = two_a_side(1);
    world.add_scripts(3);
    world.start();
    world.run(secs(4));
    assert_eq!(world[2].last("target")["seat"], 1);
}

#[test]
fn a_mates_attack_cancels_garbage_only_where_the_room_says_so() {
    for team_cancel in [false, true] {
        let settings = json!({ "seats": 3, "teams": 2, "team_cancel": team_cancel, "garbage_delay": 600 });
        let mut world = World::versus(settings, 1);
        let idle = world.add_client(Network::delay(100), None);
        let rival = world.add_client(Network::default(), Some(AutoPlayer::steady(6)));
        let mate = world.add_client(Network::default(), None);
        world.start();
        world.run_until(secs(15), |world| world.board(idle).pending() >= 4);
        (world[rival].player, world[mate].player) = (None, Some(AutoPlayer::steady(5)));
        world.run_until(secs(15), |world| world.board(rival).pending() > 0);
        world.run(secs(1));
        assert_eq!(world[idle].board().pending() == 0, team_cancel);
        assert_eq!((world[idle].whole("relief").is_empty(), world.corrections), (!team_cancel, 0));
    }
}

#[test]
fn the_highest_of_equal_stacks_is_chosen_by_lot() {
    let first_target = |seed| {
        let mut world = World::versus(json!({ "seats": 3 }), seed);
        world.add_scripts(3);
        world.say(0, json!({ "type": "target", "rule": "nearest_top" }));
        world.start();
        world.run(secs(4));
        world[0].last("target")["seat"] == 1
    };
    assert!((30..70).contains(&(0..100).filter(|&seed| first_target(seed)).count()));
}

/// Lines on a board's meter, or on their way to it.
fn outstanding(board: &Board) -> u32 {
    let garbage = board.incoming().iter().map(|garbage| garbage.lines);
    board.pending()
        + garbage.chain(board.incoming_relief().iter().map(|relief| relief.lines)).map(u32::from).sum::<u32>()
}

/// A team, ticks for a piece, a round trip, and the length of a stall that may pass the allowance.
fn player() -> impl Strategy<Value = (u8, u32, u64, u64)> {
    (0..3_u8, 3..9_u32, prop::sample::select(&[0, 60, 400][..]), prop::sample::select(&[0, 0, 2000][..]))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn lines_made_are_cancelled_risen_or_pending_and_none_reaches_a_mate(
        players in prop::collection::vec(player(), 2..7),
        (attack, team_cancel) in ("modern|league", prop::bool::weighted(0.8)),
        (garbage, percent, seed) in (30..=100, 50..200, 0..1000_u64),
    ) {
        prop_assume!(players.iter().any(|player| player.0 != players[0].0));
        let settings = json!({
            "seats": 6, "teams": 3, "attack": attack, "team_cancel": team_cancel, "strict_lag": true, "messiness": 30,
        });
        let mut world = World::versus(settings, seed);
        for &(team, pace, round_trip, stall) in &players {
            let network = Network { stall_every_ms: 6000, ..Network::rough(round_trip, stall) };
            let who = world.add_client(network, Some(AutoPlayer::steady(pace)));
            world.say(0, json!({ "type": "set_team", "member": who + 1, "team": team }));
        }
        world.say(0, json!({ "type": "set_handicaps", "member": 2, "garbage": garbage, "attack": percent }));
        world.run(secs(3));
        world.start();
        world.run_watching(secs(18), |world| {
            let Some(playing) = &world.room.playing else { return true };
            let boards = || Seat::each(&players).map(|(seat, player)| (player.0, playing.board(seat)));
            let mut standing = boards().filter(|(_, board)| board.ending().is_none()).map(|(team, _)| team);
            // With no rival left, an attack has nowhere to go.
            if standing.next().is_none_or(|first| standing.all(|team| team == first)) {
                return true;
            }
            let gone = |board: &Board| board.stats().cancelled + board.stats().risen + outstanding(board);
            assert_eq!(
                boards().map(|(_, board)| board.stats().attack).sum::<u32>(),
                boards().map(|(_, board)| gone(board)).sum::<u32>()
            );
            false
        });
        world.room.stop(world.now);
        world.run(secs(1));
        for (player, record) in players.iter().zip(&world.finished[0].replay.rounds[0].boards) {
            prop_assert!(record.garbage.iter().all(|garbage| players[garbage.from.index()].0 != player.0));
        }
    }
}

/// Two against one, who pays back whoever attacked last, so that no target is left to chance. Gives each player's
/// totals and place.
fn outcome(
    seating: [usize; 3],
    paces: [u32; 3],
    attack: &str,
    seed: u64,
) -> Vec<impl PartialEq + std::fmt::Debug + use<>> {
    let mut world =
        World::versus(json!({ "seats": 3, "teams": 2, "team_cancel": true, "attack": attack }), seed);
    for (pace, delay) in paces.into_iter().zip([20, 110, 60]) {
        let who = world.prepare(Network::delay(delay));
        (world[who].session, world[who].predicts) = (Some(Session::new()), true);
        world[who].player = Some(AutoPlayer::steady(pace));
    }
    seating.into_iter().for_each(|who| world.connect(who, false).unwrap());
    let alone = world[2].player.take();
    [0, 0, 1]
        .into_iter()
        .enumerate()
        .for_each(|(who, team)| world.say(who, json!({ "type": "set_team", "team": team })));
    world.say(2, json!({ "type": "target", "rule": "payback" }));
    world.run(secs(1));
    world.start();
    world.run_until(secs(30), |world| !world[2].all("garbage").is_empty());
    world[2].player = alone;
    world.run_until(secs(600), |world| !world.finished.is_empty());
    assert!(world.finished[0].lineup.teams.len() == 3);
    let mut standings = world.finished[0].result.standings.clone();
    standings.sort_by_key(|standing| standing.identity.name.clone());
    standings.into_iter().map(|standing| (standing.stats, standing.place, standing.ms)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 20, ..Default::default() })]

    #[test]
    fn the_same_players_have_the_same_match_in_any_order_of_seats(
        seating in prop::sample::select(&[[0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]][..]),
        paces in prop::array::uniform3(6..14_u32),
        (attack, seed) in ("modern|league", 0..1000_u64),
    ) {
        prop_assert_eq!(outcome(seating, paces, &attack, seed), outcome([0, 1, 2], paces, &attack, seed));
    }
}

/// Prints the table in `docs/rules.md`.
#[test]
#[ignore = "a measurement that takes a minute"]
fn the_suggested_handicap_gives_the_smaller_team_a_fair_chance() {
    for (small, large) in [(1, 2), (1, 3), (2, 3)] {
        let wins = [false, true].map(|handicapped| {
            let is_won = |&seed: &u64| {
                let mut world = World::versus(json!({ "seats": 5, "teams": 2 }), seed);
                for who in 0..small + large {
                    world.add_client(Network::default(), Some(AutoPlayer::steady(30)));
                    world.say(
                        0,
                        json!({ "type": "set_team", "member": who + 1, "team": u8::from(who >= small) }),
                    );
                }
                if handicapped {
                    world.tell(0, "use_suggested_handicaps");
                }
                world.start();
                world.run_until(secs(2000), |world| !world.finished.is_empty());
                world.finished[0].replay.players[0].place == 1
            };
            (0..40).filter(is_won).count()
        });
        println!("| {small} against {large} | {} of 40 | {} of 40 |", wins[0], wins[1]);
        assert!(wins[0] < 8 && (12..=28).contains(&wins[1]));
    }
}
