use std::time::Duration;

use stackfeud_bot::{Level, Player};
use stackfeud_shared::Mode;
use stackfeud_shared::protocol::{Identity, ServerMessage};
use stackfeud_shared::time::TICKS_PER_SECOND;

use super::budget::Budget;
use crate::play::Limits;
use crate::play::room::{Arrival, ConnectionId, Output, Purpose, Room};

/// The share of a core spent, and the last effort, with `bots` that each search 4 ms three times a second.
fn crowd(budget: &mut Budget, bots: u32) -> (f64, f64) {
    let (mut spent, mut effort) = (Duration::ZERO, 0.0);
    for search in 0..bots * 3 * 60 {
        effort = budget.effort(Duration::from_secs(1) * search / (bots * 3));
        let cost = Duration::from_millis(4).mul_f64(effort);
        budget.spend(cost);
        spent += cost;
    }
    (spent.as_secs_f64() / 60.0, effort)
}

#[test]
fn a_few_bots_search_in_full_and_many_share_the_budget() {
    assert_eq!(crowd(&mut Budget::new(0.25), 10).1, 1.0);
    for bots in [50, 500] {
        let (spent, effort) = crowd(&mut Budget::new(0.25), bots);
        assert!((0.24..0.255).contains(&spent), "{bots} bots spent {spent} of a core");
        assert!(effort > 0.0 && effort < 0.5, "{bots} bots searched at {effort}");
    }
}

#[test]
fn bots_regain_their_strength_within_a_second_of_any_overload() {
    let mut budget = Budget::new(0.25);
    budget.spend(Duration::from_secs(60));
    assert_eq!(budget.effort(Duration::ZERO), 0.0);
    assert_eq!(budget.effort(Duration::from_secs(1)), 1.0);
}

#[test]
fn a_bot_set_to_one_piece_a_second_places_sixty_in_a_minute_and_is_labelled() {
    let (id, level) = (ConnectionId(1), Level::ALL[2]);
    let code = "A2345678".parse().unwrap();
    let mut room = Room::new(code, Purpose::Solo(Mode::Endless), Limits::default(), [4; 32], Duration::ZERO);
    let identity =
        Identity { id: Some("steady".into()), name: "Steady".into(), bot: true, ..Identity::default() };
    room.join(Arrival { id, identity, predicts: true, seat_token: None, watch: false }, Duration::ZERO)
        .unwrap();

    let mut player = Player::new(level.manner().paced(1.0), 4);
    for millis in (0..70_000).step_by(5) {
        let (at, now) = (Duration::from_millis(millis), millis as f64);
        player.advance(now);
        if let Some(question) = player.poll_question() {
            player.advise(question.number, level.search().run(&question.rules, &question.position), now);
        }
        while let Some(text) = player.poll_outgoing() {
            room.handle(id, serde_json::from_str(&text).unwrap(), at).unwrap();
        }
        if player.live_board().is_some_and(|board| board.tick() >= 60 * TICKS_PER_SECOND) {
            room.stop(at);
        }
        room.advance(at);
        while let Some(output) = room.poll_output() {
            match output {
                Output::Send(_, text) => {
                    let message = player.receive(&text, now).unwrap();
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
