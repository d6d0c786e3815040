//! The room of a tournament's match.

use stackfeud_shared::protocol::{AllSettings, ErrorCode};

use super::auto_player::AutoPlayer;
use super::network::Network;
use super::world::{World, secs};
use crate::{Contender, Fixture, FixtureLabel, FixtureReport, FixtureStage, Room, RoomKind, RoomLimits};

fn fixture(contenders: [Contender; 2]) -> World {
    fixture_within(contenders, RoomLimits::DEFAULT)
}

fn fixture_within(contenders: [Contender; 2], limits: RoomLimits) -> World {
    let label = FixtureLabel { id: "cup".into(), name: "Cup".into(), game: "w1-1".into() };
    let fixture = Fixture { label, settings: AllSettings::default(), contenders };
    let mut world = World::new(RoomKind::versus(fixture.settings), limits, 1);
    world.room = Room::for_fixture("A2222222".parse().unwrap(), fixture, limits, [0; 32], world.now);
    world
}

fn between(ids: [&str; 2]) -> World {
    fixture(ids.map(|id| Contender::Player(id.into())))
}

fn report(world: &World) -> FixtureReport {
    world.room.fixture_report().unwrap()
}

#[test]
fn only_the_two_who_are_due_sit_and_they_play_once() {
    let mut world = between(["p2", "p1"]);
    world.run(secs(7200));
    world.add_scripts(3);
    assert_eq!(world.refusal(0, serde_json::json!({ "type": "sit" })), Some(ErrorCode::NotAllowed));
    assert_eq!(world[0].whole("room")[0]["tournament"]["match"], "w1-1");
    assert!(world[0].room().players.iter().all(|player| !player.host));
    world.tell(1, "ready");
    assert_eq!((report(&world).seated, report(&world).ready), ([true, true], [false, true]));

    (world[1].rematches, world[2].rematches) = (true, true);
    world.tell(2, "ready");
    world.await_play();
    world.top_out(1);
    assert_eq!(
        (report(&world).stage, report(&world).score),
        (FixtureStage::Over { winner: Some(0) }, [1, 0])
    );
    world.run(secs(11));
    assert_eq!((world.finished.len(), world[1].all("start").len()), (1, 1));
    assert_eq!(world[0].last("left")["reason"]["code"], "match_over");
}

#[test]
fn a_contender_can_move_to_another_device() {
    let mut world = between(["p0", "p9"]);
    world.add_script();
    let laptop = world.prepare(Network::default());
    (world[laptop].identity, world[laptop].one_seat) = (world[0].identity.clone(), true);
    world.connect(laptop, false).unwrap();
    let seated =
        |world: &World| -> Vec<_> { world[0].room().players.iter().map(|player| player.member).collect() };
    assert_eq!(seated(&world), [world[0].room().you]);
    world.tell(laptop, "sit");
    assert_eq!(seated(&world), [world[laptop].room().you]);
}

#[test]
fn a_match_that_both_walk_away_from_has_no_result() {
    let mut world = between(["p0", "p1"]);
    world.add_scripts(2);
    world.start();
    world.await_play();
    world.cut(0);
    world.cut(1);
    world.run(secs(20));
    assert_eq!(report(&world).stage, FixtureStage::Abandoned);
}

#[test]
fn a_bot_comes_once_its_opponent_has_and_cannot_be_paused() {
    let bot = Contender::Bot { level: 3, name: "Bot 3 #2".into() };
    let mut world = fixture([bot, Contender::Player("p0".into())]);
    world.run(secs(60));
    assert!(world.room.lobby.members().is_empty());
    world.add_script();
    let bot = world.seat_bot(AutoPlayer::steady(60));
    world.tell(bot, "ready");
    world.tell(0, "ready");
    world.await_play();
    assert_eq!(world[0].last("start")["seats"][1]["name"], "Bot 3 #2");
    assert_eq!(world.refusal(0, serde_json::json!({ "type": "pause" })), Some(ErrorCode::PauseRefused));
    world.top_out(0);
    assert_eq!(report(&world).stage, FixtureStage::Over { winner: Some(0) });
}

#[test]
fn spectators_cannot_take_the_places_of_a_contender_and_a_bot() {
    let contenders = [Contender::Bot { level: 3, name: "Bot 3".into() }, Contender::Player("p3".into())];
    let mut world = fixture_within(contenders, RoomLimits { max_room_size: 4, ..RoomLimits::DEFAULT });
    world.add_scripts(2);
    let third = world.prepare(Network::default());
    let refusal = |world: &mut World| world.connect(third, true).unwrap_err().code;
    assert_eq!(refusal(&mut world), ErrorCode::RoomFull);
    world.add_script();
    world.seat_bot(AutoPlayer::steady(60));
    assert_eq!((report(&world).seated, refusal(&mut world)), ([true; 2], ErrorCode::RoomFull));
}
