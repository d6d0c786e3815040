//! Matches under league rules, a time limit and handicaps, and clients that are too old for them.

use serde_json::{Value, json};
use stackfeud_client::Session;
use stackfeud_shared::protocol::ErrorCode;
use stackfeud_shared::replay::Recording;
use stackfeud_shared::{Ending, Seat};

use super::auto_player::AutoPlayer;
use super::network::Network;
use super::world::{Who, World, ms, secs};

fn add_old_client(world: &mut World) -> Who {
    let who = world.prepare(Network::default());
    (world[who].session, world[who].predicts, world[who].engine) = (Some(Session::new()), true, 1);
    world.connect(who, false).unwrap();
    who
}

fn is_seated(world: &World, who: Who) -> bool {
    let room = world[who].room();
    room.players.iter().any(|player| player.member == room.you)
}

fn places(world: &World) -> Value {
    world[0].last("round_over")["places"].clone()
}

#[test]
fn a_time_limit_goes_to_the_most_attack_even_if_that_board_lags() {
    for delays in [[0, 900], [900, 0]] {
        let mut world = World::versus(json!({ "time_limit": 10, "seats": 3 }), 1);
        world.add_client(Network::delay(delays[0]), Some(AutoPlayer::steady(100)));
        world.add_client(Network::delay(delays[1]), Some(AutoPlayer::steady(12)));
        let fallen = world.add_script();
        world.start();
        world.await_play();
        world.top_out(fallen);
        world.run(secs(14));
        assert_eq!(places(&world), json!([2, 1, 3]));
        let finished = &world.finished[0];
        for lasted in &finished.result.standings[..2] {
            assert_eq!((lasted.ending, lasted.ms, lasted.knockouts), (Some(Ending::Finished), 10_000, 0));
        }
        let recording = Recording::new(finished.replay.clone(), finished.lineup.clone());
        assert_eq!(recording.round_places(0), Some(vec![2, 1, 3]));
    }
}

#[test]
fn at_a_time_limit_a_team_counts_its_fallen_too_and_equal_teams_draw() {
    for (attacker, expected) in [(Some(AutoPlayer::steady(6)), json!([1, 2, 1])), (None, json!([1, 1, 1]))] {
        let mut world =
            World::versus(json!({ "time_limit": 15, "seats": 3, "teams": 2, "garbage_delay": 600 }), 1);
        world.add_scripts(2);
        let mate = world.add_client(Network::delay(100), attacker);
        world.start();
        world.run(secs(9));
        world[mate].player = Some(AutoPlayer::reckless());
        world.run_until(secs(8), |world| world.board(2).ending().is_some());
        world.run(secs(10));
        assert_eq!(places(&world), expected);
    }
}

#[test]
fn everyone_sees_a_handicap_which_outlasts_leaving_and_a_bad_one_changes_nothing() {
    let mut world = World::versus(json!({}), 1);
    world.add_scripts(2);
    world.say(0, json!({ "type": "set_handicaps", "member": 2, "gravity": 50, "rows": 4 }));
    world.say(0, json!({ "type": "handicap", "member": 2, "percent": 80 }));
    for (name, value) in
        [("attack", 401), ("gravity", 101), ("lock_delay", 121), ("garbage", 0), ("rows", -1)]
    {
        let change = json!({ "type": "set_handicaps", "member": 2, "attack": 10, name: value });
        assert_eq!(world.refusal(0, change), Some(ErrorCode::BadSettings));
        assert!(world[0].last("error")["message"].as_str().unwrap().starts_with(name));
    }
    assert_eq!(
        world.refusal(1, json!({ "type": "set_handicaps", "member": 2, "rows": 0 })),
        Some(ErrorCode::NotHost)
    );
    world.tell(1, "leave_room");
    world.connect(1, false).unwrap();
    world.start();
    let watcher = world.add_script();
    let expected = json!({ "attack": 80, "gravity": 50, "lock_delay": 0, "garbage": 100, "rows": 4 });
    assert_eq!(world[watcher].whole("room")[0]["players"][1]["handicaps"], expected);
    assert_eq!(world[watcher].whole("start")[0]["seats"][1]["handicaps"], expected);
    assert_eq!([0, 1].map(|seat| world.board(seat).field().stack().height()), [0, 4]);
}

#[test]
fn auto_handicap_goes_beyond_attack_for_all_but_an_old_engine_and_each_round_replays() {
    let mut world = World::versus(json!({ "first_to": 7, "auto_handicap": true, "seats": 3, "teams": 2 }), 1);
    world.add_scripts(2);
    let old = add_old_client(&mut world);
    world.start();
    for _ in 0..7 {
        world.await_play();
        world.top_out(1);
    }
    let last_round = &world.finished[0].lineup.rounds[6];
    let [winner, loser, old_winner] = [0, 1, old].map(|seat| last_round[seat].handicaps);
    assert!(winner.rows > 0 && loser.gravity < 100 && loser.garbage < 100 && loser.lock_delay > 0);
    assert!(old_winner.attack == winner.attack && !old_winner.goes_beyond_attack());
    assert!(world[old].errors().is_empty() && is_seated(&world, old));
}

#[test]
fn an_old_engine_is_told_so_and_watches_where_it_cannot_predict() {
    for change in [
        json!({ "type": "configure", "attack": "league" }),
        json!({ "type": "configure", "messiness": 10 }),
        json!({ "type": "configure", "half_turns": false }),
        json!({ "type": "configure", "teams": 2, "team_cancel": true }),
        json!({ "type": "set_handicaps", "member": 2, "gravity": 50 }),
    ] {
        let mut world = World::versus(json!({}), 1);
        let (script, old) = (world.add_script(), add_old_client(&mut world));
        world.say(script, json!({ "type": "configure", "teams": 2, "time_limit": 60, "hold": false }));
        assert!(is_seated(&world, old) && world[old].errors().is_empty());
        world.say(script, change);
        world.tell(old, "sit");
        assert_eq!(world[old].errors(), [ErrorCode::CannotPredict; 2]);
        assert!(is_seated(&world, script) && !is_seated(&world, old));
    }
}

#[test]
fn an_old_engine_cannot_take_over_a_board_under_league_rules() {
    let mut world = World::versus(json!({ "attack": "league" }), 1);
    world.add_script();
    let player = world.add_client(Network::default(), None);
    world.start();
    world.cut(player);
    world[player].engine = 1;
    assert_eq!(world.connect(player, false).unwrap_err().code, ErrorCode::CannotPredict);
    world[player].predicts = false;
    assert_eq!(world.connect(player, false), Ok(()));
}

#[test]
fn a_chains_charge_shows_to_its_player_to_the_rival_and_to_a_late_spectator() {
    let mut world = World::versus(json!({ "attack": "league" }), 1);
    let player = world.add_client(Network::default(), Some(AutoPlayer::steady(8)));
    let rival = world.add_client(Network::default(), None);
    world.say(0, json!({ "type": "set_handicaps", "member": 2, "garbage": 10, "gravity": 10 }));
    world.start();
    world.run_until(secs(120), |world| world.board(0).chain().difficult == 5);
    world[player].player = None;
    let spectator = world.add_client(Network::default(), None);
    world.run(ms(600));
    for who in [player, rival, spectator] {
        let charges = world[who].session().pressure().charges;
        let shown: Vec<_> = charges.iter().map(|charge| (charge.seat, charge.chain, charge.surge)).collect();
        assert_eq!(shown, [(Seat(0), 4, 4)], "peer {who}");
    }
}
