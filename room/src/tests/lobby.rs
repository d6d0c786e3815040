//! Seats, the queue, the host, chat, and how long a room lives.

use serde_json::{Value, json};
use stackfeud_shared::protocol::{ErrorCode, Member, RoomState};

use super::network::Network;
use super::world::{World, ms, secs};
use crate::{RoomKind, RoomLimits};

fn room(settings: Value, people: usize) -> World {
    let mut world = World::versus(settings, 1);
    world.add_scripts(people);
    world
}

/// Players, queue and spectators, as the last to arrive has heard of them.
fn roles(world: &World) -> [String; 3] {
    let room = world.peers.last().unwrap().room();
    [room.players, room.queue, room.spectators]
        .map(|members| members.iter().map(|member| &member.identity.name[1..]).collect())
}

fn host(world: &World) -> String {
    let room = world.peers.last().unwrap().room();
    let everyone = [room.players, room.queue, room.spectators].concat();
    everyone.into_iter().filter(|member| member.host).map(|member| member.identity.name).collect()
}

#[test]
fn later_arrivals_watch_and_can_take_a_seat_that_falls_free() {
    let mut world = room(json!({}), 4);
    assert_eq!(roles(&world), ["01", "", "23"]);
    world.tell(3, "sit");
    world.tell(2, "sit");
    assert_eq!(roles(&world), ["01", "32", ""]);
    world.tell(0, "stand");
    assert_eq!(roles(&world), ["13", "2", "0"]);
}

#[test]
fn a_spectator_who_sits_in_mid_match_plays_the_next() {
    let mut world = room(json!({ "seats": 3 }), 2);
    world.start();
    let late = world.add_script();
    world.await_play();
    assert_eq!(world.refusal(late, json!({ "type": "keys", "keys": ["left"] })), Some(ErrorCode::NotSeated));
    world.top_out(0);
    world.start();
    assert_eq!(world[late].last("start")["seat"], 2);
}

#[test]
fn the_winner_stays_and_builds_a_streak() {
    let mut world = room(json!({ "winner_stays": true }), 4);
    for (loser, expected) in [(1, ["02", "31", ""]), (2, ["03", "12", ""]), (0, ["13", "20", ""])] {
        world.start();
        world.await_play();
        world.top_out(loser);
        assert_eq!(roles(&world), expected);
        let room = world[3].room();
        let first =
            room.players.iter().chain(&room.queue).find(|member| member.identity.name == "P0").unwrap();
        assert_eq!((first.wins, first.streak), [(2, 0), (1, 1), (2, 2)][loser]);
    }
}

#[test]
fn only_the_host_may_do_what_is_the_hosts() {
    let mut world = room(json!({ "seats": 4 }), 3);
    world.tell(2, "stand");
    for message in [
        json!({ "type": "configure", "first_to": 5 }),
        json!({ "type": "handicap", "member": 2, "percent": 50 }),
        json!({ "type": "mute", "member": 2, "muted": true }),
        json!({ "type": "add_bot", "level": 1 }),
        json!({ "type": "kick", "member": 4 }),
        json!({ "type": "start" }),
        json!({ "type": "make_host", "member": 2 }),
    ] {
        world.tell(1, "ready");
        let before = world[0].room();
        for other in [1, 2] {
            assert_eq!(world.refusal(other, message.clone()), Some(ErrorCode::NotHost), "{message}");
        }
        assert_eq!(world[0].room(), before);
        assert_eq!(world.refusal(0, message.clone()), None, "{message}");
        assert_ne!(world[0].room(), before, "{message}");
    }
}

#[test]
fn settings_that_make_no_sense_are_refused_by_name_and_change_nothing() {
    let mut world = room(json!({ "first_to": 3 }), 1);
    for (field, value) in [
        ("seats", 101),
        ("seats", 1),
        ("previews", 8),
        ("garbage_cap", 0),
        ("garbage_delay", 601),
        ("win_by", 0),
    ] {
        assert_eq!(
            world.refusal(0, json!({ "type": "configure", "first_to": 9, field: value })),
            Some(ErrorCode::BadSettings)
        );
        assert!(world[0].last("error")["message"].as_str().unwrap().starts_with(field));
    }
    assert_eq!(world[0].room().settings.unwrap().first_to, 3);
}

#[test]
fn any_classic_preset_can_be_a_versus_rooms_rules() {
    for preset in ["classic", "arcade", "stages", "nudge", "pivot"] {
        let mut world = room(json!({ "preset": preset }), 2);
        world.start();
        assert_eq!(world[0].last("start")["rules"]["previews"], 1);
        world.run_until(secs(600), |world| !world.finished.is_empty());
    }
}

#[test]
fn kicks_cannot_keep_a_piece_afloat_under_a_preset_without_lock_delay() {
    let mut world = room(json!({ "preset": "classic", "rotation": "srs" }), 2);
    world.start();
    world.await_play();
    let (left, right) = (["rotate_cw", "rotate_ccw", "right"], ["rotate_ccw", "rotate_cw", "left"]);
    for [turn, turn_back, shift_back] in [left, right].repeat(20) {
        world.say(0, json!({ "type": "keys", "keys": ["sonic_drop", turn, turn_back, shift_back] }));
        world.run(ms(100));
    }
    assert!(world.board(0).stats().pieces >= 4);
}

#[test]
fn a_kicked_player_forfeits_and_cannot_come_back() {
    let mut world = room(json!({}), 2);
    world.start();
    world.say(0, json!({ "type": "kick", "member": 2 }));
    assert!(world.finished.is_empty(), "nothing is saved before the countdown ends");
    world.run(secs(3));
    assert_eq!((&world[1].last("left")["reason"]["code"], world.finished.len()), (&json!("kicked"), 1));
    assert_eq!(world.connect(1, false).unwrap_err().code, ErrorCode::Kicked);
}

#[test]
fn the_host_passes_on_when_they_leave_or_stay_away() {
    let mut world = room(json!({}), 3);
    world.tell(0, "leave_room");
    assert_eq!(host(&world), "P1");
    world.cut(1);
    world.run(secs(16));
    assert_eq!((host(&world), roles(&world)), ("P2".into(), ["", "", "2"].map(String::from)));
}

#[test]
fn a_seat_token_moves_the_seat_to_the_new_tab() {
    let mut world = room(json!({}), 2);
    let tab = world.prepare(Network::default());
    world[tab].heard = world[0].heard.clone();
    world.connect(tab, false).unwrap();
    assert_eq!(
        (&world[0].last("left")["reason"]["code"], roles(&world)),
        (&json!("replaced"), ["01", "", ""].map(String::from))
    );
}

#[test]
fn someone_who_never_gets_ready_holds_the_others_up_for_ninety_seconds() {
    let mut world = room(json!({ "seats": 3 }), 3);
    world.tell(1, "ready");
    world.run(secs(300));
    assert_eq!(roles(&world), ["012", "", ""]);
    world.tell(2, "ready");
    for _ in 0..8 {
        // Neither a spectator's coming and going nor a message that changes nothing restarts the clock.
        world.run(secs(11));
        let passer_by = world.add_script();
        world.tell(passer_by, "leave_room");
        world.tell(0, "unready");
    }
    world.peers.truncate(3);
    world.run(secs(1));
    assert_eq!(world[0].room().state, RoomState::Lobby);
    world.run(secs(2));
    assert_eq!(
        (world[0].room().state, roles(&world)),
        (RoomState::Playing, ["12", "", "0"].map(String::from))
    );
}

#[test]
fn a_silent_lobby_keeps_its_seats_costs_no_ticks_and_closes_after_an_hour() {
    let mut world = room(json!({}), 2);
    let wakes = world.wakes;
    world.run(secs(3599));
    assert!(world.wakes == wakes && world[0].room().players.iter().all(|player: &Member| player.connected));
    world.run(secs(2));
    assert!(world.room.is_closed() && world[1].last("left")["reason"]["code"] == "room_idle");
}

#[test]
fn a_host_who_is_alone_may_be_away_for_five_minutes() {
    let mut world = room(json!({}), 1);
    world.cut(0);
    world.run(secs(40));
    let friend = world.add_script();
    world.run(secs(259));
    world.connect(0, false).unwrap();
    assert_eq!((host(&world), roles(&world)), ("P0".into(), ["01", "", ""].map(String::from)));

    world.tell(friend, "leave_room");
    world.cut(0);
    world.run(secs(301));
    assert!(world.room.is_closed());
}

#[test]
fn coming_back_without_the_token_leaves_no_ghost_in_a_seat() {
    let mut world = room(json!({}), 2);
    for _ in 0..3 {
        world.cut(1);
        world[1].heard.clear();
        world.connect(1, false).unwrap();
    }
    assert_eq!(roles(&world), ["01", "", ""]);
}

#[test]
fn a_full_room_refuses_the_next_arrival() {
    let mut world = World::new(
        RoomKind::versus(Default::default()),
        RoomLimits { max_room_size: 3, ..RoomLimits::DEFAULT },
        1,
    );
    world.add_scripts(3);
    let fourth = world.prepare(Network::default());
    assert_eq!(world.connect(fourth, true).unwrap_err().code, ErrorCode::RoomFull);
}

#[test]
fn chat_is_limited_in_length_and_rate_and_can_be_muted() {
    let mut world = room(json!({}), 3);
    let chat = |text: &str| json!({ "type": "chat", "text": text });
    assert_eq!(world.refusal(2, chat(" <b>gg</b> ")), None);
    assert_eq!(
        world[0].last("chat"),
        json!({ "type": "chat", "member": 3, "name": "P2", "text": "<b>gg</b>" })
    );
    for bad in ["", "a\u{202e}b", &"x".repeat(201)] {
        assert_eq!(world.refusal(2, chat(bad)), Some(ErrorCode::BadChat));
    }
    let answers = [(); 6].map(|()| world.refusal(1, chat("hi")));
    assert_eq!(answers, [None, None, None, None, None, Some(ErrorCode::RateLimited)]);

    world.say(0, json!({ "type": "mute", "member": 3, "muted": true }));
    world.tell(2, "leave_room");
    world.connect(2, false).unwrap();
    assert_eq!(world.refusal(2, chat("hello?")), Some(ErrorCode::Muted));
}

#[test]
fn a_large_room_hears_of_changes_once_a_second() {
    let mut world = room(json!({}), 17);
    let before = world[0].all("room").len();
    world.add_scripts(50);
    world.run(secs(2));
    assert_eq!((world[0].all("room").len() - before, world[0].room().watching), (1, 65));
}

#[test]
fn a_player_who_reopens_a_closed_tab_gets_their_board_back_and_a_stranger_does_not() {
    let mut world = room(json!({}), 2);
    world.start();
    world.await_play();
    world.cut(0);
    let stranger = world.add_script();
    world[0].heard.clear();
    world.connect(0, false).unwrap();
    assert_eq!(
        (&world[0].last("start")["seat"], &world[stranger].last("start")["seat"]),
        (&json!(0), &Value::Null)
    );
    world.run(secs(20));
    assert!(world.finished.is_empty());
}

#[test]
fn new_rules_or_handicaps_ask_the_others_to_ready_up_again() {
    let mut world = room(json!({}), 2);
    for (change, stays_ready) in [
        (json!({ "type": "configure", "public": true, "seats": 3, "first_to": 1 }), true),
        (json!({ "type": "configure", "previews": 0 }), false),
        (json!({ "type": "handicap", "member": 2, "percent": 10 }), false),
    ] {
        world.tell(1, "ready");
        world.say(0, change.clone());
        assert_eq!(world[1].room().players[1].ready, stays_ready, "{change}");
    }
}
