//! Bots in a room.

use std::time::Duration;

use serde_json::json;
use stackfeud_bot::{Level, Player};
use stackfeud_shared::Mode;
use stackfeud_shared::protocol::{ErrorCode, Identity, ServerMessage};
use stackfeud_shared::time::TICKS_PER_SECOND;

use super::auto_player::AutoPlayer;
use super::network::Network;
use super::world::{World, secs};
use crate::{Arrival, Command, ConnectionId, Output, Room, RoomKind, RoomLimits};

#[test]
fn a_bot_set_to_one_piece_a_second_places_sixty_in_a_minute_and_is_labelled() {
    let (id, level) = (ConnectionId(1), Level::ALL[2]);
    let code = "A2345678".parse().unwrap();
    let mut room = Room::new(
        code,
        RoomKind::solo(Mode::Endless, "steady".into()),
        RoomLimits::DEFAULT,
        [4; 32],
        Duration::ZERO,
    );
    let identity =
        Identity { id: Some("steady".into()), name: "Steady".into(), bot: true, ..Identity::default() };
    room.join(Arrival { predicts: true, ..Arrival::new(id, identity) }, Duration::ZERO).unwrap();

    let mut player = Player::new(level.manner().paced(1.0), 4);
    for millis in (0..70_000).step_by(5) {
        let (at, now) = (Duration::from_millis(millis), millis as f64);
        player.advance(now);
        if let Some(question) = player.poll_question() {
            player.advise(question.number, level.search().run(&question.rules, &question.position), now);
        }
        while let Some(text) = player.poll_outgoing() {
            room.handle(id, Command::decode(&text).unwrap(), at).unwrap();
        }
        if player.live_board().is_some_and(|board| board.tick() >= 60 * TICKS_PER_SECOND) {
            room.stop(at);
        }
        room.advance(at);
        while let Some(output) = room.poll_output() {
            match output {
                Output::Send(_, message) => {
                    let message = player.receive(&message.encode(), now).unwrap();
                    assert!(!matches!(message, Some(ServerMessage::Error(_))), "{message:?}");
                }
                Output::Save(finished) => {
                    let standing = &finished.result.standings[0];
                    assert!((57..=63).contains(&standing.stats.pieces), "{standing:?}");
                    assert!(standing.identity.bot && standing.ms.abs_diff(60_000) < 50, "{standing:?}");
                    return;
                }
                Output::Corrected => panic!("the bot's prediction was overruled"),
                _ => {}
            }
        }
    }
    panic!("the game never reached its minute");
}

/// A person and a built-in bot, whose match has run for a while.
fn against_a_bot(settings: serde_json::Value) -> World {
    let mut world = World::versus(settings, 1);
    world.add_client(Network::rough(200, 0), Some(AutoPlayer::steady(20)));
    world.say(0, json!({ "type": "add_bot", "level": 1 }));
    world.run(secs(1));
    world.seat_bot(AutoPlayer::steady(21));
    world.start();
    world.run(secs(12));
    world
}

#[test]
fn a_match_against_built_in_bots_alone_can_be_paused_and_loses_nothing() {
    let mut world = against_a_bot(json!({}));
    assert!(world[0].heard.iter().any(|text| text.contains(r#""pausable":true"#)));
    assert_eq!(world.refusal(1, json!({ "type": "pause" })), Some(ErrorCode::PauseRefused));
    for _ in 0..3 {
        world.pause(0);
        world.run(secs(1));
        let ticks = [0, 1].map(|seat| world.board(seat).tick());
        world.run(secs(60));
        assert_eq!([0, 1].map(|seat| world.board(seat).tick()), ticks);
        world.tell(0, "resume");
        world.run(secs(4));
        assert!((0..2).all(|seat| world.board(seat).tick() > ticks[seat] + 100));
    }
    assert_eq!(
        (world.corrections, world[0].session().pieces_taken_back(), world[0].errors()),
        (0, 0, vec![])
    );
    world[0].player = Some(AutoPlayer::reckless());
    world.run_until(secs(60), |world| !world.finished.is_empty());
}

#[test]
fn nobody_pauses_while_another_person_plays_or_waits_for_a_seat() {
    let mut queued = against_a_bot(json!({ "winner_stays": true }));
    queued.add_script();
    let mut duel = World::duel([Network::default(); 2], [None, None], 1);
    duel.await_play();
    for world in [&mut queued, &mut duel] {
        world.say(0, json!({ "type": "pause" }));
        world.run(secs(1));
        assert_eq!(world[0].errors(), [ErrorCode::PauseRefused]);
    }
}

#[test]
fn a_pause_against_bots_ends_when_another_person_wants_to_play_or_its_player_goes() {
    let causes: [fn(&mut World); 3] =
        [|world| world.tell(2, "sit"), |world| world.tell(0, "stand"), |world| world.tell(0, "leave_room")];
    for (seats, cause) in [2, 3].into_iter().flat_map(|seats| causes.map(|cause| (seats, cause))) {
        let mut world = against_a_bot(json!({ "seats": seats }));
        let spectator = world.prepare(Network::default());
        world.connect(spectator, true).unwrap();
        let is_paused =
            |world: &World| world.room.playing.as_ref().is_some_and(|playing| playing.is_paused());
        world.pause(0);
        world.run(secs(1));
        assert!(is_paused(&world));
        cause(&mut world);
        world.run(secs(3));
        world.pause(0);
        world.run(secs(1));
        assert!(!is_paused(&world));
    }
}
