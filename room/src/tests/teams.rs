//! Teams in the lobby: filling, moving, balancing, suggested handicaps and team chat.

use serde_json::{Value, json};
use stackfeud_shared::protocol::ErrorCode;

use super::network::Network;
use super::world::{Who, World, secs};

fn room(settings: Value, people: usize) -> World {
    let mut world = World::versus(settings, 1);
    world.add_scripts(people);
    world
}

fn latest(world: &World, kind: &str) -> Value {
    world[0].whole(kind).pop().unwrap()
}

fn each(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

fn teams(world: &World) -> Value {
    each(&latest(world, "room")["players"], "team")
}

fn set_team(team: u8) -> Value {
    json!({ "type": "set_team", "team": team })
}

/// All the chat that has reached a peer, live or as history.
fn chat(world: &World, who: Who) -> Vec<Value> {
    let history = world[who]
        .whole("chat_history")
        .into_iter()
        .flat_map(|sent| sent["lines"].as_array().unwrap().clone());
    history.chain(world[who].whole("chat")).map(|line| line["text"].clone()).collect()
}

#[test]
fn seats_fill_team_by_team_and_a_newcomer_joins_the_smallest() {
    let mut world = room(json!({ "seats": 6, "teams": 3 }), 5);
    assert_eq!(teams(&world), json!([0, 1, 2, 0, 1]));
    world.tell(1, "leave_room");
    world.tell(4, "stand");
    world.add_script();
    assert_eq!(teams(&world), json!([0, 2, 0, 1]));
    assert_eq!(each(&latest(&world, "room")["spectators"], "team"), json!([null]));
    world.say(0, json!({ "type": "configure", "teams": 2 }));
    assert_eq!(teams(&world), json!([0, 1, 0, 1]));
    world.say(0, json!({ "type": "configure", "teams": 0 }));
    assert_eq!(teams(&world), json!([null, null, null, null]));
}

#[test]
fn players_move_themselves_and_only_the_host_moves_others_or_makes_them_ready_up_again() {
    let mut world = room(json!({ "seats": 3, "teams": 2 }), 4);
    let move_third = json!({ "type": "set_team", "member": 3, "team": 0 });
    world.tell(1, "ready");
    world.say(2, set_team(1));
    assert_eq!((teams(&world), world[0].room().players[1].ready), (json!([0, 1, 1]), true));
    for (who, message, code) in [
        (1, move_third.clone(), ErrorCode::NotHost),
        (1, json!({ "type": "shuffle_teams" }), ErrorCode::NotHost),
        (1, set_team(2), ErrorCode::BadSettings),
        (1, json!({ "type": "set_team" }), ErrorCode::BadMessage),
        (3, set_team(0), ErrorCode::NotSeated),
        (0, json!({ "type": "set_team", "member": 9, "team": 0 }), ErrorCode::NoSuchMember),
    ] {
        assert_eq!(world.refusal(who, message), Some(code));
    }
    world.say(0, move_third);
    assert_eq!((teams(&world), world[0].room().players[1].ready), (json!([0, 1, 0]), false));
    world.start();
    assert_eq!(world.refusal(2, set_team(1)), Some(ErrorCode::NotAllowed));
    assert_eq!(room(json!({}), 1).refusal(0, set_team(0)), Some(ErrorCode::NotAllowed));
}

#[test]
fn one_team_alone_starts_no_match_and_benches_nobody() {
    let mut world = room(json!({ "seats": 3, "teams": 2 }), 3);
    [0, 2].into_iter().for_each(|who| world.tell(who, "ready"));
    assert_eq!(world.refusal(0, json!({ "type": "start" })), Some(ErrorCode::OneTeam));
    world.run(secs(100));
    world.say(1, set_team(0));
    world.tell(1, "ready");
    assert!(world.room.playing.is_none() && world[0].room().players.len() == 3);
    world.say(2, set_team(1));
    assert_eq!(each(&latest(&world, "start")["seats"], "team"), json!([0, 0, 1]));
}

#[test]
fn teams_keep_their_numbers_through_the_result_the_replay_and_a_rematch() {
    let mut world = room(json!({ "seats": 4, "teams": 4 }), 3);
    [(0, 3), (1, 1), (2, 3)].into_iter().for_each(|(who, team)| world.say(who, set_team(team)));
    for (game, store_works) in [(0, true), (1, false)] {
        world.store_works = store_works;
        world.start();
        world.await_play();
        world.top_out(1);
        let standings = latest(&world, "result")["standings"].clone();
        assert_eq!(
            [each(&standings, "team"), each(&standings, "place")],
            [json!([3, 3, 1]), json!([1, 1, 2])]
        );
        assert_eq!(
            (world.finished[game].replay.version, &world.finished[game].lineup.teams[..]),
            (2, &[3, 1, 3][..])
        );
    }
    world.start();
    let mut late = world.finished[1].result.clone();
    late.saved = true;
    world.room.stored(late);
    world.run(secs(4));
    assert_eq!(each(&latest(&world, "saved")["standings"], "team"), json!([3, 3, 1]));
}

#[test]
fn a_match_that_needs_nothing_new_is_a_replay_of_version_1() {
    let plain =
        [json!({}), json!({ "teams": 2, "team_cancel": true }), json!({ "gravity": 300, "hold": false })];
    let later = [json!({ "attack": "league" }), json!({ "half_turns": false }), json!({ "time_limit": 60 })];
    for (settings, version) in plain.map(|plain| (plain, 1)).into_iter().chain(later.map(|later| (later, 2)))
    {
        let mut world = room(settings.clone(), 2);
        world.say(0, json!({ "type": "set_handicaps", "member": 1, "attack": 50 }));
        world.start();
        world.await_play();
        world.top_out(1);
        assert_eq!(world.finished[0].replay.version, version, "{settings}");
    }
}

#[test]
fn a_shuffle_gives_every_even_split_and_no_other() {
    let mut world = room(json!({ "seats": 4, "teams": 2 }), 4);
    world.say(1, set_team(0));
    let splits = (0..60).map(|_| {
        world.tell(0, "shuffle_teams");
        teams(&world).to_string()
    });
    let splits: std::collections::BTreeSet<_> = splits.collect();
    assert!(splits.len() == 6 && splits.iter().all(|split| split.matches('1').count() == 2), "{splits:?}");
}

#[test]
fn balancing_evens_the_sums_of_ratings_and_counts_bots_by_their_level() {
    let mut world = World::versus(json!({ "seats": 6, "teams": 2 }), 1);
    for rating in [Some(2400), Some(1700), Some(1600), None, Some(1500)] {
        let who = world.prepare(Network::default());
        world[who].identity.rating = rating;
        world.connect(who, false).unwrap();
    }
    world.say(0, json!({ "type": "add_bot", "level": 1, "team": 0 }));
    assert_eq!(teams(&world), json!([0, 1, 0, 1, 0, 0]));
    world.tell(0, "balance_teams");
    let teams = teams(&world);
    let with_the_best =
        [2400, 1700, 1600, 1500, 1500, 900].into_iter().enumerate().filter(|&(at, _)| teams[at] == teams[0]);
    assert_eq!(with_the_best.map(|(_, rating)| rating).collect::<Vec<_>>(), [2400, 1500, 900]);
}

#[test]
fn uneven_teams_are_offered_a_handicap_that_lapses_when_they_change() {
    let mut world = room(json!({ "seats": 4, "teams": 2 }), 3);
    let offer = latest(&world, "room")["suggested_handicaps"].clone();
    assert_eq!(each(&offer, "team"), json!([1]));
    assert!(offer[0]["handicaps"]["attack"].as_u64() > Some(100));
    world.tell(0, "use_suggested_handicaps");
    let roster = latest(&world, "room");
    assert_eq!(each(&roster["players"], "handicaps"), json!([null, offer[0]["handicaps"], null]));
    assert_eq!(roster.get("suggested_handicaps"), None);

    world.say(0, json!({ "type": "set_handicaps", "member": 1, "rows": 2 }));
    world.add_script();
    let roster = latest(&world, "room");
    assert_eq!(each(&each(&roster["players"], "handicaps"), "rows"), json!([2, null, null, null]));
    assert_eq!(roster.get("suggested_handicaps"), None);
}

#[test]
fn a_fallen_players_team_chat_reaches_no_opponent_and_no_spectator_even_later() {
    let mut world = room(json!({ "seats": 5, "teams": 2 }), 4);
    let own_tab = world.prepare(Network::default());
    world[own_tab].identity = world[0].identity.clone();
    world.connect(own_tab, true).unwrap();
    (0..4).for_each(|who| world.tell(who, "ready"));
    world.await_play();
    let seated_since = world.add_script();
    assert_eq!(teams(&world), json!([0, 1, 0, 1, 0]));
    world.top_out(0);
    world.say(0, json!({ "type": "chat", "text": "secret", "team": true }));
    world.say(0, json!({ "type": "chat", "text": "open" }));
    assert_eq!(world[2].whole("chat")[0]["team"], 0);
    for outsider in [own_tab, seated_since] {
        let whisper = json!({ "type": "chat", "text": "me too", "team": true });
        assert_eq!(world.refusal(outsider, whisper), Some(ErrorCode::NotAllowed));
    }

    [1, 3].into_iter().for_each(|who| world.top_out(who));
    world.say(1, set_team(0));
    let newcomer = world.add_script();
    for who in [1, 2, 3, own_tab, seated_since] {
        world.cut(who);
        world.connect(who, false).unwrap();
    }
    assert_eq!(chat(&world, 2), ["secret", "open", "secret", "open"]);
    assert_eq!(chat(&world, newcomer), ["open"]);
    for who in [1, 3, own_tab, seated_since] {
        assert_eq!(chat(&world, who), ["open", "open"]);
        assert!(world[who].heard.iter().all(|text| !text.contains("secret")));
    }
}
