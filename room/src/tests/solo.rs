//! A room of one seat: plain keys, pause, restart and the limits on a game.

use serde_json::json;
use stackfeud_client::Phase;
use stackfeud_shared::protocol::ErrorCode;
use stackfeud_shared::{Course, Ending, Mode};

use super::auto_player::AutoPlayer;
use super::network::Network;
use super::world::{World, ms, secs};
use crate::{RoomKind, RoomLimits};

fn scripted(mut world: World) -> World {
    world.add_script();
    world.start();
    world
}

fn pause(world: &mut World) {
    let now = world[0].clock(world.now);
    world[0].session.as_mut().unwrap().pause(now);
}

#[test]
fn keys_in_the_countdown_are_dropped_and_those_over_a_ticks_cap_carry_on() {
    let mut world = scripted(World::solo(Mode::Marathon));
    world.say(0, json!({ "type": "keys", "keys": ["hard_drop"] }));
    assert!(world[0].all("diff").is_empty());
    world.await_play();
    let keys = [["left", "right"].repeat(50), vec!["hard_drop"; 3]].concat();
    world.say(0, json!({ "type": "keys", "keys": keys }));
    assert_eq!(world.board(0).stats().pieces, 0);
    world.run(ms(50));
    assert_eq!((world.board(0).stats().pieces, world.board(0).stats().keys), (3, 103));
}

#[test]
fn a_pause_stops_gravity_and_the_forfeit_timer_and_is_logged() {
    let mut world = World::solo(Mode::Marathon);
    world.add_client(Network::rough(200, 0), Some(AutoPlayer::steady(20)));
    world.start();
    world.run(secs(8));
    pause(&mut world);
    let paused = world[0].board().hash();
    world.run(secs(1));
    assert_eq!(world.board(0).hash(), paused);

    let wakes = world.wakes;
    world.cut(0);
    world.run(secs(600));
    assert!(world.wakes < wakes + 5, "a paused room costs no ticks");
    world.connect(0, false).unwrap();
    world.run(secs(1));
    assert_eq!((world[0].session().phase(), world[0].board().hash()), (Phase::Paused, paused));

    world.tell(0, "resume");
    world.run(secs(1));
    assert_eq!((world[0].session().phase(), world[0].board().hash()), (Phase::Countdown, paused));
    world.run(secs(5));
    world.tell(0, "leave_room");
    world.run(secs(1));
    let replay = &world.finished[0].replay;
    assert!(
        (9000..10_000).contains(&replay.players[0].ms) && replay.rounds[0].pauses[0].1 > 600_000,
        "{:?}",
        replay.players
    );
    assert_eq!(world[0].session().corrections(), 0);
}

#[test]
fn pauses_are_capped_in_number_and_length() {
    let mut world = scripted(World::solo(Mode::Classic));
    for _ in 0..200 {
        assert_eq!(world.refusal(0, json!({ "type": "pause" })), None);
        world.tell(0, "resume");
    }
    assert_eq!(world.refusal(0, json!({ "type": "pause" })), Some(ErrorCode::PauseRefused));

    let mut world = scripted(World::solo(Mode::Endless));
    world.tell(0, "pause");
    world.run(secs(3601));
    assert_eq!(world[0].result().standings[0].ending, Some(Ending::Limit));
}

#[test]
fn a_restart_drops_the_game_and_counts_down_one_second() {
    let mut world = World::solo(Mode::Sprint);
    world.add_client(Network::delay(100), Some(AutoPlayer::steady(10)));
    world.start();
    world.run(secs(6));
    world.tell(0, "restart");
    world.run(ms(300));
    assert_eq!((&world[0].last("start")["countdown_ms"], world[0].board().stats().pieces), (&json!(1000), 0));
    world.run(secs(40));
    assert_eq!((world.finished.len(), world[0].result().standings[0].ending), (1, Some(Ending::Finished)));
    assert_eq!((world.corrections, world[0].errors()), (0, vec![]));
}

#[test]
fn a_restart_keeps_any_score_even_from_a_pause_and_does_not_wait_for_the_store() {
    for (mode, lines, paused, kept) in [
        (Mode::Endless, 10, false, 1),
        (Mode::Endless, 10, true, 1),
        (Mode::Endless, 1, false, 1),
        (Mode::Endless, 0, false, 0),
        (Mode::Sprint, 10, false, 0),
    ] {
        let mut world = World::solo(mode);
        world.store_works = false;
        world.add_client(Network::delay(50), Some(AutoPlayer::steady(10)));
        world.start();
        world.run_until(secs(60), |world| world.board(0).stats().lines >= lines);
        if paused {
            pause(&mut world);
            world.run(ms(300));
        }
        world.tell(0, "restart");
        world.run(ms(300));
        assert_eq!(world.finished.len(), kept, "{mode} at {lines} lines");
        assert!(world.finished.iter().all(|game| game.replay.players[0].lines >= lines));
        assert_eq!((world[0].session().phase(), world[0].all("result").len()), (Phase::Countdown, 0));
    }
}

#[test]
fn every_mode_plays_to_a_result_without_a_correction() {
    for mode in Mode::ALL.into_iter().filter(|mode| mode.ranking().is_some()) {
        let mut world = World::solo(mode);
        world.add_client(Network::rough(200, 600), Some(AutoPlayer::steady(20)));
        world.start();
        world.run(secs(40));
        world[0].player = Some(AutoPlayer::reckless());
        world.run_until(secs(400), |world| !world.finished.is_empty());
        assert!(world.finished[0].replay.players[0].lines > 0 && world.corrections == 0, "{mode}");
    }
}

#[test]
fn a_game_ends_at_the_goal_that_was_chosen() {
    for course in [Mode::Sprint, Mode::Dig].into_iter().flat_map(Course::all_of) {
        let Some(goal) = course.goal().map(u32::from) else { continue };
        let mut world = World::new(RoomKind::solo(course, "p0".into()), RoomLimits::DEFAULT, 1);
        world.add_client(Network::delay(50), Some(AutoPlayer::steady(5)));
        world.start();
        world.run_until(secs(400), |world| !world.finished.is_empty());
        let game = &world.finished[0];
        let standing = &game.result.standings[0];
        let done = if course.mode() == Mode::Dig { standing.stats.dug } else { standing.stats.lines };
        assert!((goal..goal + 4).contains(&done) && game.is_ranked(standing), "{course}: {done}");
        assert_eq!((game.course(), game.replay.verify(), world.corrections), (course, Ok(()), 0));
    }
}

#[test]
fn the_daily_deals_everyone_the_same_pieces_and_other_modes_do_not() {
    let queue = |mode, seed| {
        let mut world = World::new(RoomKind::solo(mode, "p0".into()), RoomLimits::DEFAULT, seed);
        if mode == Mode::Daily {
            world.room.set_daily_seed(0, [9; 32]);
        }
        scripted(world).board(0).queue().clone()
    };
    assert_eq!(queue(Mode::Daily, 1), queue(Mode::Daily, 2));
    assert_ne!(queue(Mode::Ultra, 1), queue(Mode::Ultra, 2));
}

#[test]
fn a_game_ends_at_the_longest_length_and_counts() {
    let mut world = World::new(
        RoomKind::solo(Mode::Endless, "p0".into()),
        RoomLimits { max_game_minutes: 1, ..RoomLimits::DEFAULT },
        1,
    );
    world.add_client(Network::default(), Some(AutoPlayer::steady(30)));
    world.start();
    world.run(secs(64));
    let standing = &world[0].result().standings[0];
    assert_eq!((standing.ending, standing.ms), (Some(Ending::Limit), 60_000));
}

#[test]
fn a_log_that_outgrows_its_limit_ends_the_game() {
    let mut world = scripted(World::solo(Mode::Sprint));
    world.await_play();
    // Hold is refused once it is spent, so these change nothing and gravity has its way very slowly.
    let holds = json!({ "type": "keys", "keys": vec!["hold"; 640] });
    for round in 0.. {
        let Some(piece) = world.room.playing.as_ref().and_then(|_| world.board(0).piece()) else { break };
        if piece.y == 17 {
            let side = vec![["left", "right", "hold"][world.board(0).stats().pieces as usize % 3]; 4];
            world.say(0, json!({ "type": "keys", "keys": side }));
        }
        world.say(0, holds.clone());
        world.run(ms(150));
        assert!(round < 2000);
    }
    assert_eq!(world[0].result().standings[0].ending, Some(Ending::Limit));
    assert!(
        world.finished[0].replay.rounds[0].boards[0].log.as_str().len() <= stackfeud_shared::Log::MAX_BYTES
    );
}

#[test]
fn keys_that_wait_are_bounded() {
    let mut world = scripted(World::solo(Mode::Sprint));
    world.await_play();
    let flood = json!({ "type": "keys", "keys": vec!["left"; 500] });
    assert!((0..10).any(|_| world.refusal(0, flood.clone()) == Some(ErrorCode::RateLimited)));
}

#[test]
fn a_result_that_is_not_saved_yet_says_so_and_is_confirmed_later() {
    let mut world = scripted(World::solo(Mode::Marathon));
    world.store_works = false;
    world.await_play();
    world.top_out(0);
    assert!(!world[0].result().saved);
    world.room.stored(stackfeud_shared::protocol::GameResult { saved: true, ..world[0].result() });
    world.tell(0, "ready");
    assert_eq!((&world[0].last("saved")["saved"], world[0].all("result").len()), (&json!(true), 1));
}

#[test]
fn a_stopping_server_lets_a_game_finish_and_starts_no_other() {
    let mut world = scripted(World::solo(Mode::Marathon));
    world.await_play();
    world.room.drain(world.now);
    assert_eq!(world.refusal(0, json!({ "type": "restart" })), Some(ErrorCode::ShuttingDown));
    world.top_out(0);
    assert!(world[0].result().saved && !world.room.is_busy());
    assert_eq!(world.refusal(0, json!({ "type": "ready" })), Some(ErrorCode::ShuttingDown));
}
