//! Matches of several rounds, rated matches, and crowds.

use serde_json::{Value, json};
use stackfeud_shared::protocol::{ErrorCode, ServerMessage};
use stackfeud_shared::{Ending, Seat};

use super::auto_player::AutoPlayer;
use super::network::Network;
use super::world::{Who, World, ms, secs};
use crate::{RoomKind, RoomLimits};

fn scripts(settings: Value, count: usize) -> World {
    let mut world = World::versus(settings, 1);
    world.add_scripts(count);
    world.start();
    world
}

fn lose_rounds(world: &mut World, losers: &[Who]) {
    for &loser in losers {
        assert!(world.finished.is_empty(), "the match ended early");
        world.await_play();
        world.top_out(loser);
    }
}

fn rated() -> World {
    World::new(RoomKind::rated(["p0".into(), "p1".into()]), RoomLimits::DEFAULT, 1)
}

fn wins(world: &World) -> Vec<(u8, u8)> {
    world.finished[0].result.standings.iter().map(|standing| (standing.seat.0, standing.wins)).collect()
}

#[test]
fn a_match_goes_to_the_first_to_n_with_the_lead_it_needs() {
    let mut world = scripts(json!({ "first_to": 2, "win_by": 2 }), 2);
    lose_rounds(&mut world, &[0, 1, 1, 0, 0, 0]);
    assert_eq!((wins(&world), world[0].all("result").len()), (vec![(1, 4), (0, 2)], 1));
}

#[test]
fn leaving_while_ahead_loses_the_match() {
    for in_the_break in [true, false] {
        let mut world = scripts(json!({ "first_to": 3 }), 2);
        lose_rounds(&mut world, &[1, 1]);
        if !in_the_break {
            world.await_play();
        }
        world.tell(0, "leave_room");
        world.run(secs(3));
        assert_eq!(wins(&world), [(1, 1), (0, 2)]);
    }
}

#[test]
fn a_leader_who_falls_and_then_leaves_before_the_round_is_decided_loses_the_match() {
    let mut world = scripts(json!({ "seats": 3, "first_to": 3 }), 3);
    lose_rounds(&mut world, &[1, 2, 1, 2, 0]);
    [0, 1].into_iter().for_each(|who| world.tell(who, "leave_room"));
    world.run(secs(1));
    assert_eq!(wins(&world), [(2, 1), (0, 2), (1, 0)]);
}

#[test]
fn a_match_that_the_server_stops_in_a_break_goes_by_its_score() {
    for (losers, places) in [(&[1, 1, 0][..], [1, 2]), (&[1, 0], [1, 1]), (&[0], [2, 1])] {
        let mut world = scripts(json!({ "first_to": 3 }), 2);
        lose_rounds(&mut world, losers);
        world.room.stop(world.now);
        world.run(secs(3));
        let mut replay = world.finished[0].replay.clone();
        assert_eq!([replay.players[0].place, replay.players[1].place], places);

        // Files that were stored with the last round's winner first still verify, and no other claim does.
        let older = if losers.last() == Some(&0) { [2, 1] } else { [1, 2] };
        for claim in [[1, 1], [1, 2], [2, 1]] {
            [replay.players[0].place, replay.players[1].place] = claim;
            assert_eq!(replay.verify().is_ok(), claim == places || claim == older, "{losers:?} as {claim:?}");
        }
    }
}

#[test]
fn a_leader_who_fell_in_the_round_that_the_server_stopped_still_leads() {
    let mut world = scripts(json!({ "seats": 3, "first_to": 3 }), 3);
    lose_rounds(&mut world, &[1, 2, 0]);
    world.room.stop(world.now);
    world.run(secs(1));
    let order: Vec<_> = world[0].result().standings.iter().map(|one| (one.seat.0, one.place)).collect();
    assert_eq!(order, [(0, 1), (1, 2), (2, 2)]);
}

#[test]
fn the_auto_handicap_moves_between_rounds_against_the_winner() {
    let mut world = scripts(json!({ "first_to": 5, "auto_handicap": true }), 2);
    lose_rounds(&mut world, &[1, 1, 1, 0]);
    world.await_play();
    let seats = &world[1].last("start")["seats"];
    assert_eq!([&seats[0]["handicap"], &seats[1]["handicap"]], [80, 120]);
}

#[test]
fn a_rated_match_starts_by_itself_is_first_to_three_and_then_is_an_ordinary_room() {
    let mut world = rated();
    world.add_script();
    let second_tab = world.prepare(Network::default());
    world[second_tab].identity.id = Some("p0".into());
    world.connect(second_tab, false).unwrap();
    let opponent = world.prepare(Network::default());
    world[opponent].identity.id = Some("p1".into());
    world.connect(opponent, false).unwrap();
    assert_eq!((world[0].room().players.len(), &world[second_tab].last("start")["seat"]), (2, &Value::Null));
    assert_eq!(
        world.refusal(0, json!({ "type": "handicap", "member": 1, "percent": 400 })),
        Some(ErrorCode::NotHost)
    );
    assert_eq!(world.refusal(second_tab, json!({ "type": "sit" })), Some(ErrorCode::NotAllowed));

    lose_rounds(&mut world, &[0, opponent, 0, 0]);
    assert!(world.finished[0].is_rated() && !world[0].room().rated);
}

#[test]
fn a_rated_match_that_never_begins_has_no_result() {
    for arrives in [false, true] {
        let mut world = rated();
        world.add_script();
        if arrives {
            let opponent = world.add_script();
            world.run(ms(2900));
            world.cut(opponent);
        }
        world.run(secs(60));
        assert_eq!(world[0].last("left")["reason"]["code"], "match_cancelled");
        assert!(world.finished.is_empty() && world.room.is_closed());
    }
}

#[test]
fn leaving_a_rated_match_that_has_begun_is_a_loss_but_a_stopped_server_rates_nobody() {
    for stopped in [false, true] {
        let mut world = rated();
        world.add_scripts(2);
        world.run(secs(4));
        if stopped {
            world.room.stop(world.now)
        } else {
            world.tell(0, "leave_room")
        }
        world.run(secs(1));
        let last = &world[1].result().standings[1];
        let expected =
            if stopped { (false, 1, Some(Ending::Limit)) } else { (true, 2, Some(Ending::Forfeit)) };
        assert_eq!((world.finished[0].is_rated(), last.place, last.ending), expected);
    }
}

#[test]
fn of_two_who_leave_a_rated_match_the_first_loses() {
    for in_the_break in [true, false] {
        let mut world = rated();
        world.add_script();
        world.add_client(Network::default(), None);
        // The second to leave is silent, so its board trails the first's.
        world[1].frame = secs(100);
        world.await_play();
        world.run(secs(2));
        if in_the_break {
            world.top_out(0);
            world.run(ms(500));
        }
        [0, 1].into_iter().for_each(|who| world.tell(who, "leave_room"));
        let standings = &world.finished[0].result.standings;
        assert_eq!((world.finished[0].is_rated(), standings[0].seat, standings[1].place), (true, Seat(1), 2));
    }
}

#[test]
fn a_rated_seat_is_not_for_a_connection_that_says_it_is_a_bot() {
    let mut world = rated();
    let cheat = world.prepare(Network::default());
    world[cheat].identity.bot = true;
    world.connect(cheat, false).unwrap();
    assert!(world[cheat].room().players.is_empty());
}

#[test]
fn a_scripts_first_diff_waits_for_the_countdown_even_if_someone_has_left() {
    let mut world = scripts(json!({ "seats": 3, "first_to": 2 }), 3);
    world.tell(2, "leave_room");
    lose_rounds(&mut world, &[1]);
    world.run_until(secs(5), |world| world[0].all("start").len() == 2);
    let diffs = world[0].all("diff").len();
    world.run(ms(2900));
    assert_eq!(world[0].all("diff").len(), diffs);
}

#[test]
fn the_last_one_standing_wins_and_the_fallen_watch_on() {
    let mut world = scripts(json!({ "seats": 6 }), 6);
    world.await_play();
    for loser in [4, 2, 0, 5] {
        world.top_out(loser);
    }
    let out = world[4].last("out");
    assert_eq!([&out["seat"], &out["place"]], [5, 3]);
    world.top_out(1);
    let order: Vec<_> =
        world[4].result().standings.iter().map(|standing| (standing.seat.0, standing.place)).collect();
    assert_eq!(order, [(3, 1), (1, 2), (5, 3), (0, 4), (2, 5), (4, 6)]);
}

/// Four clients, of whom the first attacks by `rule`. Gives the seats that its garbage went to.
fn victims(rule: &str, others: [Option<AutoPlayer>; 3], prepare: fn(&mut World)) -> (World, Vec<usize>) {
    let mut world = World::versus(json!({ "seats": 4 }), 5);
    for player in [None].into_iter().chain(others) {
        world.add_client(Network::default(), player);
    }
    world.say(0, json!({ "type": "target", "rule": rule }));
    world.start();
    prepare(&mut world);
    world[0].player = Some(AutoPlayer::steady(5));
    world.run(secs(15));
    let hit = |who: &usize| {
        world[*who]
            .all("garbage")
            .iter()
            .any(|sent| matches!(sent, ServerMessage::Garbage(garbage) if garbage.from == Seat(0)))
    };
    let victims = (0..4).filter(hit).collect();
    (world, victims)
}

#[test]
fn each_targeting_rule_picks_its_victims() {
    assert_eq!(victims("random", [None, None, None], |_| {}).1, [1, 2, 3]);

    let (world, hit) = victims("payback", [None, None, Some(AutoPlayer::steady(20))], |world| {
        world.run_until(secs(60), |world| !world[0].all("garbage").is_empty());
        world[3].player = None;
    });
    assert_eq!((hit, &world[0].last("target")["seat"]), (vec![3], &json!(3)));

    let (mut world, hit) = victims("nearest_top", [None, Some(AutoPlayer::reckless()), None], |world| {
        world.run_until(secs(10), |world| world.board(2).stats().pieces == 3);
        world[2].player = None;
    });
    assert_eq!(hit, [2]);
    world.run_until(secs(300), |world| !world.finished.is_empty());
    assert_eq!(serde_json::to_value(&world[1].all("out")[0]).unwrap()["by"], 0);
    assert_eq!(world.finished[0].result.standings[0].knockouts, 3);
}
