//! A person is not a connection: projectors, second tabs, and what a room remembers of those who leave.

use serde_json::{Value, json};
use stackfeud_shared::protocol::{ErrorCode, Refusal};

use super::auto_player::AutoPlayer;
use super::network::Network;
use super::world::{Peer, Who, World, secs};
use crate::{Command, RoomKind, RoomLimits};

fn room(settings: Value, people: usize) -> World {
    let mut world = World::versus(settings, 1);
    world.add_scripts(people);
    world
}

/// Another connection of the same player.
fn open_tab(world: &mut World, of: Who, set_up: fn(&mut Peer)) -> Result<Who, Refusal> {
    let tab = world.prepare(Network::default());
    world[tab].identity = world[of].identity.clone();
    set_up(&mut world[tab]);
    world.connect(tab, false).map(|()| tab)
}

/// The last message of a type, with every field that was sent.
fn raw(peer: &Peer, kind: &str) -> Value {
    let mut messages = peer.heard.iter().map(|text| serde_json::from_str::<Value>(text).unwrap());
    messages.rfind(|message| message["type"] == kind).unwrap_or_default()
}

#[test]
fn a_projector_is_not_listed_never_hosts_and_keeps_the_room_for_the_next_person() {
    let mut world = room(json!({}), 1);
    let wall = open_tab(&mut world, 0, |tab| tab.display = true).unwrap();
    let friend = world.add_script();
    let seen = world[wall].room();
    assert_eq!((seen.players.len(), seen.spectators.len(), seen.watching), (2, 0, 0));
    assert_eq!(world.refusal(0, json!({ "type": "make_host", "member": 2 })), Some(ErrorCode::NotAllowed));
    for message in
        [json!({ "type": "sit" }), json!({ "type": "stand" }), json!({ "type": "chat", "text": "hi" })]
    {
        assert_eq!(world.refusal(wall, message), Some(ErrorCode::NotAllowed));
    }

    world.tell(0, "leave_room");
    assert!(world[friend].room().players[0].host);
    world.tell(friend, "leave_room");
    world.run(secs(60));
    let next = world.add_script();
    assert!(world[next].room().players[0].host);
}

#[test]
fn a_second_tab_watches_until_it_asks_for_a_seat() {
    let mut world = room(json!({}), 1);
    let tab = open_tab(&mut world, 0, |tab| tab.one_seat = true).unwrap();
    assert_eq!(world[0].room().players.len(), 1);
    world.tell(tab, "sit");
    assert_eq!(world[0].room().players.len(), 2);
}

#[test]
fn one_player_gets_two_seats_and_four_places_in_a_room() {
    let mut world = room(json!({ "seats": 40 }), 1);
    let tabs = [(); 3].map(|()| open_tab(&mut world, 0, |_| {}).unwrap());
    assert_eq!(world.refusal(tabs[2], json!({ "type": "sit" })), Some(ErrorCode::NotAllowed));
    assert_eq!((world[0].room().players.len(), world[0].room().watching), (2, 2));
    assert_eq!(open_tab(&mut world, 0, |_| {}).unwrap_err().code, ErrorCode::TooManyConnections);
}

#[test]
fn a_kick_removes_every_tab_of_a_player_but_only_the_named_one_of_the_host() {
    let mut world = room(json!({}), 2);
    let theirs = open_tab(&mut world, 1, |_| {}).unwrap();
    let own = open_tab(&mut world, 0, |_| {}).unwrap();
    for member in [2, 4] {
        world.say(0, json!({ "type": "kick", "member": member }));
    }
    for who in [1, theirs, own] {
        assert_eq!(world[who].last("left")["reason"]["code"], "kicked");
    }
    assert_eq!((world[0].room().players.len(), world[0].room().watching), (1, 0));
}

#[test]
fn a_handicap_outlasts_leaving_and_a_change_of_tabs() {
    let mut world = room(json!({}), 2);
    let spare = open_tab(&mut world, 1, |_| {}).unwrap();
    world.say(0, json!({ "type": "handicap", "member": 2, "percent": 50 }));
    world.tell(1, "leave_room");
    world.tell(spare, "sit");
    assert_eq!(world[0].room().players[1].handicap, 50);
    world.tell(spare, "leave_room");
    world.connect(1, false).unwrap();
    assert_eq!(world[0].room().players[1].handicap, 50);
}

#[test]
fn the_room_does_not_see_a_muted_players_new_name_until_the_mute_ends() {
    let mut world = room(json!({}), 2);
    world.say(0, json!({ "type": "mute", "member": 2, "muted": true }));
    world.rename(1, "you all play badly");
    world.tell(1, "leave_room");
    world.connect(1, false).unwrap();
    world.cut(1);
    world.connect(1, false).unwrap();
    world.start();
    world.await_play();
    world.top_out(1);
    assert!(world.finished.len() == 1 && world[0].heard.iter().all(|text| !text.contains("badly")));

    world.rename(1, "Sorry");
    world.say(0, json!({ "type": "mute", "member": 3, "muted": false }));
    assert_eq!(world[0].room().players[1].identity.name, "Sorry");
}

#[test]
fn a_moderators_name_shows_through_a_mute_also_for_a_player_who_has_left() {
    let mut world = room(json!({}), 2);
    let shown = |world: &World| world[0].room().players[1].identity.name.clone();
    world.say(0, json!({ "type": "mute", "member": 2, "muted": true }));
    world.room.impose_name("p1", "Polite");
    world.rename(1, "Polite");
    world.rename(1, "Rude again");
    assert_eq!(shown(&world), "Polite");

    world.tell(1, "leave_room");
    world.room.impose_name("p1", "Calm");
    world.connect(1, false).unwrap();
    assert_eq!(shown(&world), "Calm");
}

#[test]
fn a_member_comes_back_under_the_name_that_they_have_now() {
    let mut world = room(json!({}), 2);
    world.cut(1);
    world[1].identity.name = "Owner".into();
    world.connect(1, false).unwrap();
    assert_eq!(world[0].room().players[1].identity.name, "Owner");
}

#[test]
fn after_a_sign_out_only_the_same_player_can_use_the_seat_token() {
    let mut world = room(json!({}), 2);
    let place = world[1].room().you;
    world.sign_out(1);
    let next_at_the_computer = world.prepare(Network::default());
    world[next_at_the_computer].heard = world[1].heard.clone();
    world.connect(next_at_the_computer, false).unwrap();
    world.connect(1, false).unwrap();
    assert_ne!(world[next_at_the_computer].room().you, place);
    assert_eq!(world[1].room().you, place);
}

#[test]
fn whoever_joins_or_reconnects_hears_the_last_fifty_lines() {
    let mut world = room(json!({}), 1);
    assert_eq!(raw(&world[0], "chat_history"), Value::Null);
    for number in 1..=55 {
        world.say(0, json!({ "type": "chat", "text": number.to_string() }));
        world.run(secs(1));
    }
    let friend = world.add_script();
    assert_eq!(raw(&world[friend], "chat_history")["lines"][0]["text"], "6");
    world.cut(friend);
    world.say(0, json!({ "type": "chat", "text": "meanwhile" }));
    world.connect(friend, false).unwrap();
    let id = raw(&world[0], "chat")["id"].as_u64().unwrap();
    assert_eq!(
        raw(&world[friend], "chat_history")["lines"].as_array().unwrap()[49..],
        [json!({ "type": "chat", "id": id, "member": 1, "name": "P0", "text": "meanwhile", "player": "p0" })]
    );
}

#[test]
fn the_room_counts_down_to_benching_while_a_match_is_held_up() {
    let mut world = room(json!({ "seats": 3 }), 3);
    world.tell(0, "ready");
    assert_eq!(raw(&world[2], "room")["bench_ms"], Value::Null);
    world.tell(1, "ready");
    assert_eq!(raw(&world[2], "room")["bench_ms"], 90_000);
    world.run(secs(30));
    let late = world.add_script();
    assert_eq!(raw(&world[late], "room")["bench_ms"], 59_983);
    world.tell(2, "ready");
    let playing = world[2].heard.iter().find(|text| text.contains(r#""state":"playing""#)).unwrap();
    assert!(!playing.contains("bench_ms"));
}

#[test]
fn a_bot_queues_where_the_winner_stays_and_its_level_changes_in_place() {
    let add = json!({ "type": "add_bot", "level": 1 });
    assert_eq!(room(json!({}), 2).refusal(0, add.clone()), Some(ErrorCode::RoomFull));
    let mut world = room(json!({ "winner_stays": true }), 2);
    world.say(0, add);
    let old = world.seat_bot(AutoPlayer::steady(20));
    world.add_script();

    let set = |member: u32, level: u32| json!({ "type": "set_bot_level", "member": member, "level": level });
    assert_eq!(world.refusal(1, set(3, 4)), Some(ErrorCode::NotHost));
    assert_eq!(world.refusal(0, set(2, 4)), Some(ErrorCode::NotAllowed));
    assert_eq!(world.refusal(0, set(3, 6)), Some(ErrorCode::BadSettings));
    assert!(
        Command::decode(r#"{"type":"set_bot_level","member":3}"#).unwrap_err().message.contains("`level`")
    );
    assert_eq!(world.refusal(0, set(3, 4)), None);
    world.seat_bot(AutoPlayer::steady(20));
    let queue = world[0].room().queue;
    assert_eq!((queue[0].member.0, &queue[0].identity.name[..], queue[0].connected), (3, "Bot 4", true));
    assert_eq!((queue.len(), world[old].all("left").len()), (2, 1));
}

#[test]
fn a_player_who_drops_out_of_a_rated_match_can_come_back_for_its_result() {
    for returns in [true, false] {
        let mut world = World::new(RoomKind::rated(["p0".into(), "p1".into()]), RoomLimits::DEFAULT, 1);
        world.add_scripts(2);
        world.await_play();
        world.cut(1);
        world.run(secs(20));
        world.tell(0, "leave_room");
        world.run(secs(240));
        if returns {
            // In a new tab, which has no seat token.
            world[1].heard.clear();
            world.connect(1, false).unwrap();
            assert_eq!(world[1].result().standings[1].identity.name, "P1");
        }
        world.run(secs(120));
        assert_eq!(world.room.is_closed(), !returns);
    }
}

#[test]
fn an_accounts_seat_token_is_of_no_use_to_another_player() {
    for (claimed, takes_the_place) in [(false, true), (true, false)] {
        let mut world = World::versus(json!({}), 1);
        let owner = world.prepare(Network::default());
        world[owner].identity.claimed = claimed;
        world.connect(owner, false).unwrap();
        let place = world[owner].room().you;
        world.cut(owner);
        world[owner].identity.id = Some("someone else".into());
        world.connect(owner, false).unwrap();
        assert_eq!(world[owner].room().you == place, takes_the_place);
    }
}
