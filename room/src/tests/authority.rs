//! What a modified client gains, which is nothing beyond the stated bounds.

use serde_json::{Value, json};
use stackfeud_shared::protocol::{ErrorCode, LEAD_ALLOWANCE, ServerMessage};
use stackfeud_shared::{Mode, Tick};

use super::auto_player::AutoPlayer;
use super::network::Network;
use super::world::{Who, World, ms, secs};

/// Each setting of `strict_lag`, with the ticks and the spare pieces that the manual says it allows.
const ALLOWANCES: [(bool, Tick, usize); 2] = [(true, 90, 7), (false, 216, 21)];

/// A peer that said hello with `predict`, and writes its own `input`.
fn add_cheat(world: &mut World) -> Who {
    let who = world.prepare(Network::default());
    world[who].predicts = true;
    world.connect(who, false).unwrap();
    who
}

/// A cheat alone in a sprint, as the countdown ends.
fn sprint() -> World {
    let mut world = World::solo(Mode::Sprint);
    add_cheat(&mut world);
    world.start();
    world.await_play();
    world
}

/// A cheat against an idle opponent, as the countdown ends.
fn duel(strict_lag: bool) -> World {
    let mut world = World::versus(json!({ "strict_lag": strict_lag }), 1);
    add_cheat(&mut world);
    world.add_client(Network::default(), None);
    world.start();
    world.await_play();
    world
}

fn input(world: &World, who: Who, through: Tick, log: &str) -> Value {
    json!({ "type": "input", "epoch": world[who].last("snapshot")["epoch"], "through": through, "log": log })
}

#[test]
fn a_claimed_score_is_ignored_and_a_false_hash_only_earns_a_snapshot() {
    let mut world = sprint();
    world.run(ms(200));
    let mut claim = input(&world, 0, 5, "5h");
    (claim["score"], claim["lines"], claim["hashes"]) = (json!(999_999), json!(40), json!([[5, 1234]]));
    world.say(0, claim);
    assert_eq!((world.board(0).stats().score, world.board(0).stats().lines), (38, 0));

    world.say(0, input(&world, 0, 10, "10h"));
    assert_eq!((world.corrections, world.board(0).stats().pieces), (1, 1));
    assert_eq!(world[0].last("snapshot")["board"]["stats"]["score"], 38);
}

#[test]
fn a_stamp_in_the_future_waits_for_its_tick_or_is_refused() {
    let mut world = sprint();
    world.say(0, input(&world, 0, LEAD_ALLOWANCE, &format!("{LEAD_ALLOWANCE}h")));
    world.run(ms(450));
    assert_eq!(world.board(0).stats().pieces, 0);
    world.run(ms(50));
    assert_eq!(world.board(0).stats().pieces, 1);

    assert_eq!(world.refusal(0, input(&world, 0, 600, "100h1h1h")), Some(ErrorCode::BadStamp));
    world.run(secs(4));
    assert_eq!(world.board(0).stats().pieces, 1);
    world.say(0, input(&world, 0, 240, ""));
    assert_eq!(world.refusal(0, input(&world, 0, 240, "4294967295h")), Some(ErrorCode::BadStamp));
}

#[test]
fn a_stamp_in_the_past_reaches_back_by_the_allowance_and_never_into_a_closed_tick() {
    for (strict_lag, allowance, _) in ALLOWANCES {
        let mut world = duel(strict_lag);
        world.run(secs(5));
        let oldest = 300 - allowance;
        world.say(0, input(&world, 0, oldest + 3, &format!("{}h", oldest + 3)));
        assert_eq!((world.board(0).stats().pieces, world.corrections), (1, 0));

        for log in [format!("{}h", oldest - 10), "h".into()] {
            world.say(0, input(&world, 0, 300, &log));
        }
        world.say(0, input(&world, 0, 300, ""));
        world.say(0, input(&world, 0, 302, "299h"));
        assert_eq!((world.board(0).stats().pieces, world.corrections), (1, 3));
    }
}

#[test]
fn input_of_a_stale_epoch_is_dropped_silently() {
    let mut world = sprint();
    world.run(secs(5));
    let (late, stale) = (input(&world, 0, 10, "10h"), input(&world, 0, 299, "299h"));
    world.say(0, late);
    world.say(0, stale);
    assert_eq!((world.board(0).stats().pieces, world.corrections, world[0].errors()), (0, 1, vec![]));
}

#[test]
fn slow_motion_borrows_at_most_the_allowance_in_a_whole_game() {
    for (mut world, allowance) in [(duel(true), 90), (duel(false), 216), (sprint(), 216)] {
        let go = world.now;
        for step in 1..200 {
            world.run(ms(83));
            world.say(0, input(&world, 0, step * 3, ""));
            let room_tick = ((world.now - go).as_millis() * 60 / 1000) as Tick;
            assert!(world.board(0).tick() + allowance + 1 >= room_tick);
        }
        assert!(world.board(0).tick() > 1160 - allowance);
        assert_eq!(world.refusal(0, json!({ "type": "pause", "tick": 600 })), Some(ErrorCode::PauseRefused));
    }
}

#[test]
fn a_tick_takes_one_lock_however_many_are_sent() {
    let mut world = sprint();
    world.say(0, input(&world, 0, 1, "1hhhh"));
    assert_eq!(world.board(0).stats().pieces, 1);
}

#[test]
fn garbage_that_is_never_acknowledged_is_entered_after_the_allowance() {
    for (strict_lag, allowance, _) in ALLOWANCES {
        let mut world = World::versus(json!({ "strict_lag": strict_lag }), 1);
        world.add_client(Network::default(), None);
        let cheat = add_cheat(&mut world);
        world.start();
        world.run(secs(7));
        world[0].player = Some(AutoPlayer::steady(12));
        world.run_until(secs(30), |world| !world.board(cheat).incoming().is_empty());
        // The worst case: the cheat is silent too, so its board is already as far behind as it may be.
        let sent_at = world.board(cheat).tick() + allowance;
        world.run_until(secs(8), |world| world.board(cheat).pending() > 0);
        assert_eq!(world.board(cheat).tick(), sent_at + allowance);
        world.run_until(secs(120), |world| !world.finished.is_empty());
        assert!(world.finished[0].result.standings[1].stats.risen > 0);
    }
}

#[test]
fn nobody_acts_for_another_seat_and_a_spectator_for_none() {
    let mut world = World::versus(json!({}), 2);
    let [victim, cheat, spectator] = [(); 3].map(|()| add_cheat(&mut world));
    world.start();
    world.await_play();
    world.run(ms(500));

    let mut forged = input(&world, victim, 20, "20h");
    (forged["seat"], forged["member"]) = (json!(0), json!(1));
    assert_eq!(world.refusal(spectator, forged.clone()), Some(ErrorCode::NotSeated));
    for kind in ["keys", "pause", "resume", "ready", "restart"] {
        let message = json!({ "type": kind, "keys": ["hard_drop"], "seat": 0 });
        assert_eq!(world.refusal(spectator, message), Some(ErrorCode::NotSeated), "{kind}");
    }
    world.say(cheat, forged);
    assert_eq!([0, 1].map(|seat| world.board(seat).stats().pieces), [0, 1]);

    let token = world[victim].room().seat_token;
    assert!([cheat, spectator].iter().all(|&who| world[who].heard.iter().all(|text| !text.contains(&token))));
}

#[test]
fn no_message_depends_on_the_seed_but_through_the_pieces_dealt() {
    let transcript = |seed: u8| {
        let mut world = World::solo(Mode::Daily);
        world.room.set_daily_seed(0, [seed; 32]);
        add_cheat(&mut world);
        world.add_client(Network::default(), None);
        world.start();
        world.run(secs(6));
        let heard = world.peers.iter().flat_map(|peer| &peer.heard);
        let mut messages: Vec<Value> = heard.map(|text| serde_json::from_str(text).unwrap()).collect();
        let mut pieces = Vec::new();
        for message in &mut messages {
            for place in ["/board/queue", "/board/falling/piece", "/boards/0/next", "/boards/0/moves"] {
                pieces.extend(message.pointer_mut(place).map(Value::take));
            }
        }
        (messages, pieces)
    };
    let (one, other) = (transcript(1), transcript(2));
    assert_eq!(one.0, other.0);
    assert_ne!(one.1, other.1);
}

#[test]
fn a_player_holds_the_previews_and_the_spares_and_a_spectator_only_the_previews() {
    for (strict_lag, _, spares) in ALLOWANCES {
        let mut world = World::versus(json!({ "strict_lag": strict_lag }), 3);
        world.add_client(Network::default(), Some(AutoPlayer::steady(8)));
        world.add_client(Network::default(), None);
        world.start();
        let spectator = world.add_client(Network::default(), None);
        world.run_until(secs(30), |world| {
            let known = world[0].board().drawn() as usize + world[0].board().queue().len();
            assert!(known <= world.board(0).drawn() as usize + 5 + spares);
            world.board(0).stats().pieces == 50
        });
        assert!(world[spectator].all("snapshot").is_empty() && world[spectator].all("garbage").is_empty());
        for message in world[spectator].all("diff") {
            let ServerMessage::Diff(diff) = message else { unreachable!() };
            assert!(
                diff.deal.is_empty()
                    && diff.boards.iter().flat_map(|board| &board.next).all(|next| next.0.len() == 5)
            );
        }
    }
}
