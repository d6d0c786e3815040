//! A room that is written down and opened again, and a named room's charter.

use serde_json::{Value, json};
use stackfeud_shared::protocol::{ErrorCode, Member};

use super::network::Network;
use super::world::{Who, World, secs};
use crate::{Arrival, Charter, ConnectionId, Memory, Room, RoomKind, RoomLimits};

/// The process dies, and the next one opens the room from its JSON. The peers keep what they have heard.
fn restart(world: &mut World) {
    let memory = world.room.poll_memory(world.now).expect("there is something to write down");
    let peers = std::mem::take(&mut world.peers);
    *world = World::versus(json!({}), 2);
    let (code, memory) = ("ABCDFGHJ".parse().unwrap(), Memory::decode(&memory.encode()).unwrap());
    world.room = Room::restore(code, memory, secs(600), RoomLimits::DEFAULT, [2; 32]);
    for peer in peers {
        let who = world.prepare(Network::default());
        (world[who].identity, world[who].heard) = (peer.identity, peer.heard);
    }
}

fn lose(world: &mut World, loser: Who) {
    world.start();
    world.await_play();
    world.top_out(loser);
}

fn member(world: &World, viewer: Who, name: &str) -> Option<Member> {
    let room = world[viewer].room();
    [room.players, room.queue, room.spectators].concat().into_iter().find(|one| one.identity.name == name)
}

fn host(world: &World, viewer: Who) -> Option<String> {
    let room = world[viewer].room();
    [room.players, room.queue, room.spectators]
        .concat()
        .into_iter()
        .find(|one| one.host)
        .map(|one| one.identity.name)
}

fn match_lost(world: &World, who: Who) -> Vec<bool> {
    let messages = world[who].heard.iter().map(|text| serde_json::from_str::<Value>(text).unwrap());
    messages.filter(|message| message["type"] == "restored").map(|told| told["match_lost"] == true).collect()
}

fn charter(revision: u32) -> Charter {
    Charter {
        name: "friday".into(),
        owner: "p2".into(),
        hosts: vec!["p1".into()],
        revision,
        ..Charter::default()
    }
}

#[test]
fn teams_and_handicaps_come_back_and_a_suggested_one_still_lapses() {
    let mut world = World::versus(json!({ "seats": 4, "teams": 2, "attack": "league" }), 1);
    world.add_scripts(3);
    world.say(1, json!({ "type": "set_team", "team": 0 }));
    world.say(2, json!({ "type": "set_team", "team": 1 }));
    world.say(0, json!({ "type": "set_handicaps", "member": 2, "rows": 3 }));
    world.tell(0, "use_suggested_handicaps");
    let roster = |world: &World| world[0].whole("room").pop().unwrap();
    let before = roster(&world);
    restart(&mut world);
    (0..3).rev().for_each(|who| world.connect(who, false).unwrap());
    assert_eq!(roster(&world), before);
    world.add_script();
    assert!(
        before["players"][2]["handicaps"].is_object() && roster(&world)["players"][2]["handicaps"].is_null()
    );
}

#[test]
fn seats_queue_host_wins_kicks_and_mutes_come_back_in_any_order() {
    let mut world = World::versus(json!({ "winner_stays": true, "previews": 3 }), 1);
    world.add_scripts(5);
    lose(&mut world, 1);
    world.say(0, json!({ "type": "kick", "member": 5 }));
    world.say(0, json!({ "type": "mute", "member": 2, "muted": true }));
    world.say(0, json!({ "type": "handicap", "member": 3, "percent": 150 }));
    let before = world[0].room();
    world.start();
    restart(&mut world);

    assert_eq!(world.connect(4, false).unwrap_err().code, ErrorCode::Kicked);
    world.connect(1, false).unwrap();
    assert_eq!(world.refusal(1, json!({ "type": "chat", "text": "hi" })), Some(ErrorCode::Muted));
    assert_eq!(world.refusal(1, json!({ "type": "configure", "previews": 1 })), Some(ErrorCode::NotHost));
    // The host has lost their seat token.
    world[0].heard.clear();
    for who in [3, 2, 0] {
        world.connect(who, false).unwrap();
    }
    assert_eq!(world[0].room(), before);
    assert!((0..4).all(|who| match_lost(&world, who) == [true]));
    let newcomer = world.add_script();
    assert_eq!((world[newcomer].room().you.0, match_lost(&world, newcomer)), (6, vec![]));
}

#[test]
fn a_late_host_finds_the_seat_given_up_but_gets_role_and_wins_back_even_after_a_second_restart() {
    let mut world = World::versus(json!({}), 1);
    world.add_scripts(2);
    lose(&mut world, 1);
    restart(&mut world);
    world.connect(1, false).unwrap();
    world.run(secs(29));
    assert_eq!(host(&world, 1).unwrap(), "P0");
    world.run(secs(2));
    assert_eq!((host(&world, 1).unwrap(), member(&world, 1, "P0")), ("P1".into(), None));

    restart(&mut world);
    world.connect(0, false).unwrap();
    world.connect(1, false).unwrap();
    let back = member(&world, 1, "P0").unwrap();
    assert_eq!((back.host, back.wins, back.streak, match_lost(&world, 0)), (true, 1, 1, vec![false]));
}

#[test]
fn after_ten_minutes_nothing_is_owed() {
    let mut world = World::versus(json!({}), 1);
    world.add_scripts(2);
    lose(&mut world, 1);
    restart(&mut world);
    world.connect(1, false).unwrap();
    world.run(secs(601));
    world.connect(0, false).unwrap();
    let back = member(&world, 1, "P0").unwrap();
    assert_eq!((back.host, back.wins), (false, 0));
}

#[test]
fn bots_are_sent_for_when_a_person_comes_and_a_room_that_nobody_enters_writes_nothing() {
    let mut world = World::versus(json!({}), 1);
    world.add_script();
    world.say(0, json!({ "type": "add_bot", "level": 4 }));
    let memory = world.room.poll_memory(world.now).unwrap();
    let restored = || {
        Room::restore(
            "ABCDFGHJ".parse().unwrap(),
            Memory::clone(&memory),
            secs(600),
            RoomLimits::DEFAULT,
            [2; 32],
        )
    };
    let mut unvisited = restored();
    unvisited.advance(secs(15));
    assert!(unvisited.is_closed() && unvisited.poll_output().is_none());
    assert_eq!(unvisited.poll_memory(secs(15)), None);

    let mut visited = restored();
    visited.join(Arrival::new(ConnectionId::new(1), world[0].identity.clone()), secs(1)).unwrap();
    let sent_for = std::iter::from_fn(|| visited.poll_output())
        .filter(|output| matches!(output, crate::Output::SeatBot { level: 4, .. }));
    assert_eq!(sent_for.count(), 1);
}

#[test]
fn a_match_that_the_server_stops_counts_for_nobody_and_breaks_no_streak() {
    let mut world = World::versus(json!({}), 1);
    world.room.set_charter(charter(0));
    world.add_scripts(2);
    lose(&mut world, 1);
    assert_eq!(world.room.table_winners(&world.finished[0]), ["p0"]);
    world.say(1, json!({ "type": "configure", "first_to": 2 }));
    lose(&mut world, 0);
    world.room.drain(world.now);
    world.room.stop(world.now);
    world.tell(0, "unready");
    assert_eq!(world[0].result().standings[0].identity.name, "P1");
    assert!(world.room.table_winners(&world.finished[1]).is_empty());

    restart(&mut world);
    world.connect(0, false).unwrap();
    let tally: Vec<_> = world[0].room().players.iter().map(|one| (one.wins, one.streak)).collect();
    assert_eq!((tally, match_lost(&world, 0)), (vec![(1, 1), (0, 0)], vec![true]));
}

#[test]
fn only_a_change_to_an_open_versus_room_is_written_down() {
    let rated = World::new(RoomKind::rated(["p0".into(), "p1".into()]), RoomLimits::DEFAULT, 1);
    for mut world in [World::solo(stackfeud_shared::Mode::Sprint), rated] {
        world.add_script();
        assert_eq!(world.room.poll_memory(world.now), None);
    }
    let mut world = World::versus(json!({}), 1);
    world.add_scripts(2);
    assert!(world.room.poll_memory(world.now).is_some());
    world.tell(0, "ready");
    world.cut(1);
    assert_eq!(world.room.poll_memory(world.now), None);
}

#[test]
fn a_named_room_is_hosted_only_by_its_owner_and_those_they_chose() {
    let mut world = World::versus(json!({}), 1);
    world.room.set_charter(charter(0));
    world.add_script();
    assert_eq!(host(&world, 0), None);
    world.add_script();
    assert_eq!(host(&world, 0).unwrap(), "P1");
    world.add_script();
    assert_eq!(host(&world, 0).unwrap(), "P2");
    assert_eq!(world.refusal(2, json!({ "type": "make_host", "member": 1 })), Some(ErrorCode::NotAllowed));
    world.say(2, json!({ "type": "make_host", "member": 2 }));
    assert_eq!(world.refusal(1, json!({ "type": "kick", "member": 3 })), Some(ErrorCode::NotAllowed));
    world.say(1, json!({ "type": "kick", "member": 1 }));
    assert_eq!(world.connect(0, false).unwrap_err().code, ErrorCode::Kicked);

    world.room.set_charter(Charter { hosts: Vec::new(), pardoned_in: 1, ..charter(1) });
    world.connect(0, false).unwrap();
    assert_eq!(host(&world, 0).unwrap(), "P2");
}

#[test]
fn a_password_is_asked_once_of_each_player_and_again_when_it_changes() {
    let mut world = World::versus(json!({ "public": true }), 1);
    world.room.set_charter(Charter { locked_in: Some(0), ..charter(0) });
    let [guest, _, owner, friend] = [(); 4].map(|()| world.prepare(Network::default()));
    let knock = |world: &mut World, who: Who, change: &dyn Fn(&mut Arrival)| {
        let mut arrival = Arrival::new(ConnectionId::new(100), world[who].identity.clone());
        change(&mut arrival);
        let refusal = world.room.join(arrival, world.now).err().map(|refusal| refusal.code);
        world.room.handle(ConnectionId::new(100), crate::Command::LEAVE, world.now).unwrap();
        refusal
    };
    let refused = Some(ErrorCode::RoomPassword);
    world.connect(owner, false).unwrap();
    assert_eq!(knock(&mut world, guest, &|_| {}), refused);
    assert_eq!(knock(&mut world, guest, &|arrival| (arrival.watch, arrival.display) = (true, true)), refused);
    assert_eq!(knock(&mut world, guest, &|arrival| arrival.knows_password = Some(0)), None);
    assert_eq!(knock(&mut world, guest, &|_| {}), None);
    let token = world[owner].room().seat_token;
    assert_eq!(knock(&mut world, friend, &|arrival| arrival.beside = Some(String::new())), refused);
    assert_eq!(knock(&mut world, friend, &|arrival| arrival.beside = Some(token.clone())), None);

    world.room.set_charter(Charter { locked_in: Some(1), ..charter(1) });
    assert_eq!(knock(&mut world, guest, &|arrival| arrival.knows_password = Some(0)), refused);
    let mut outputs = std::iter::from_fn(|| world.room.poll_output());
    assert!(!outputs.any(|output| matches!(output, crate::Output::List(Some(_)))));
}

#[test]
fn a_named_room_closes_soon_after_its_last_connection_drops() {
    let mut world = World::versus(json!({}), 1);
    world.room.set_charter(charter(0));
    world.add_script();
    world.cut(0);
    world.run(secs(15));
    assert!(world.room.is_closed());
}
