//! What organisers and absent players do to a tournament.

use serde_json::json;
use stackfeud_tournament::{EarlyEnd, Ending, Phase, PlanChange, Presence, Refusal, Seeding, Status};

use super::*;

fn outcome(cup: &Tournament, name: &str) -> Option<(Option<u16>, Ending)> {
    let outcome = cup.bracket().get(id(name)).unwrap().outcome.as_ref()?;
    Some((outcome.winner.map(|winner| winner.0), outcome.ending))
}

#[test]
fn a_removed_unbeaten_player_loses_each_later_match_at_once() {
    let mut cup = started(Format::Double, 5);
    [3, 1, 2].into_iter().for_each(|winner| win(&mut cup, winner));
    cup.remove(EntrantId(0), 0).unwrap();
    assert_eq!(outcome(&cup, "w2-1"), Some((Some(3), Ending::Withdrawal)));
    assert_eq!(outcome(&cup, "l3-1"), Some((Some(2), Ending::Withdrawal)));
    assert_eq!(cup.enter_again(EntrantId(0), 0, 0), Err(Refusal::Removed));
    play_out(&mut cup);
    assert_eq!(places(&cup), [(1, 1), (2, 2), (3, 3), (4, 5)]);
}

#[test]
fn a_removed_leader_has_no_place_and_the_others_move_up() {
    let mut league = started(Format::RoundRobin, 4);
    [0, 1, 0, 3].into_iter().for_each(|winner| win(&mut league, winner));
    league.remove(EntrantId(0), 0).unwrap();
    league.stop(0).unwrap();
    let last = league.bracket().standings.last().unwrap();
    assert_eq!((last.entrant, last.wins, last.place), (EntrantId(0), 2, None));
    assert!(league.placings().iter().map(|placing| placing.1).eq(1..=3));
}

#[test]
fn a_reversed_result_stops_the_matches_that_followed_and_their_late_results_change_nothing() {
    let mut cup = started(Format::Double, 4);
    [0, 1].into_iter().for_each(|winner| win(&mut cup, winner));
    let stopped = attempt(&cup, "w2-1");
    assert_eq!(cup.decide(id("w1-1"), Some(EntrantId(3)), 0).unwrap(), [id("l1-1"), id("w2-1")]);
    assert_eq!(due(&cup), [[0, 2], [3, 1]]);
    assert!(!cup.report(stopped, &played(Some(0)), 0));

    // Even when the same two meet there again.
    cup.decide(id("w1-1"), Some(EntrantId(0)), 0).unwrap();
    assert!(!cup.report(stopped, &played(Some(0)), 0));
    assert!(cup.bracket().get(id("w1-1")).unwrap().outcome.as_ref().unwrap().replay.is_some());
}

#[test]
fn a_replay_reopens_a_finished_tournament_and_confirming_a_winner_undoes_nothing() {
    let mut cup = started(Format::Single, 8);
    play_out(&mut cup);
    assert_eq!(cup.decide(id("w1-1"), Some(EntrantId(0)), 0).unwrap(), []);
    assert_eq!(cup.replay(id("w1-2"), 0).unwrap(), [id("w2-1"), id("w3-1")]);
    assert_eq!((cup.phase(), due(&cup), cup.placings()), (Phase::Running, vec![[3, 4]], vec![]));
}

#[test]
fn a_drawn_knockout_match_is_played_again_and_at_last_goes_to_the_better_seed() {
    let mut cup = started(Format::Single, 2);
    for _ in 0..3 {
        assert!(cup.report(attempt(&cup, "w1-1"), &played(None), 0));
    }
    assert_eq!(outcome(&cup, "w1-1"), Some((Some(0), Ending::Tied)));
}

#[test]
fn whoever_came_further_wins_when_time_is_up_unless_it_was_extended() {
    let mut cup = started(Format::Single, 4);
    let (first, second) = (attempt(&cup, "w1-1"), attempt(&cup, "w1-2"));
    cup.extend(first.id, Some(1000), 5, 0).unwrap();
    cup.time_out(first, [Presence::Seated, Presence::Ready], 5999);
    assert_eq!(outcome(&cup, "w1-1"), None);
    cup.time_out(first, [Presence::Seated, Presence::Ready], 6000);
    cup.time_out(second, [Presence::Absent; 2], 6000);
    assert_eq!(outcome(&cup, "w1-1"), Some((Some(3), Ending::Walkover)));
    assert_eq!(outcome(&cup, "w1-2"), Some((Some(1), Ending::Absent)));
    cup.time_out(attempt(&cup, "w2-1"), [Presence::Absent; 2], 6000);
    assert_eq!(cup.placings(), [(EntrantId(3), 2)]);
}

#[test]
fn three_no_shows_in_a_row_withdraw_a_player() {
    let mut league = started(Format::RoundRobin, 6);
    for round in 1..=3 {
        assert_eq!(league.entrants()[0].status, Status::Entered);
        let others: Vec<_> = due(&league).into_iter().filter(|pair| pair[0] != 0).collect();
        others.into_iter().for_each(|pair| win(&mut league, pair[0]));
        league.time_out(attempt(&league, &format!("r{round}-1")), [Presence::Absent, Presence::Ready], 0);
    }
    assert_eq!(league.entrants()[0].status, Status::Withdrawn);
    assert_eq!(league.bracket().next_of(EntrantId(0)), None);
}

#[test]
fn a_pause_and_a_hold_lapse() {
    let mut cup = started(Format::Single, 2);
    let only = attempt(&cup, "w1-1");
    cup.pause(15, 0).unwrap();
    cup.time_out(only, [Presence::Absent; 2], 0);
    cup.pass_time(|_| 0, 1, cup.next_deadline().unwrap());
    cup.feature(only.id, true, true).unwrap();
    cup.time_out(only, [Presence::Absent; 2], 0);
    cup.end_hold(only, 0);
    let marks = cup.marks(only.id);
    assert_eq!(
        (cup.paused_until(), marks.featured, marks.held, outcome(&cup, "w1-1")),
        (None, true, false, None)
    );
}

#[test]
fn a_set_start_takes_those_who_checked_in_by_rating_and_needs_two() {
    let plan = plan(Format::Single, |plan| (plan.starts_at, plan.check_in_minutes) = (Some(600_000), 5));
    let mut cup = entered(plan, 3);
    cup.enter_again(EntrantId(0), 0, 299_999).unwrap();
    cup.enter_again(EntrantId(1), 0, 300_000).unwrap();
    let mut deserted = cup.clone();
    cup.enter_new(0, 300_000).unwrap();
    for cup in [&mut cup, &mut deserted] {
        cup.pass_time(|entrant| entrant.0.into(), 1, 599_999);
        assert_eq!(cup.phase(), Phase::Open);
        cup.pass_time(|entrant| entrant.0.into(), 1, 600_000);
    }
    assert_eq!((due(&cup), deserted.early_end()), (vec![[3, 1]], Some(EarlyEnd::TooFew)));
    assert_eq!(cup.enter_again(EntrantId(0), 0, 600_000), Err(Refusal::AlreadyStarted));
}

#[test]
fn seeds_can_be_drawn_or_set_by_hand() {
    let order = |cup: &Tournament| -> Vec<_> { cup.field(|_| 0).iter().map(|seed| seed.entrant.0).collect() };
    let mut drawn = order(&started_with(plan(Format::Single, |plan| plan.seeding = Seeding::Random), 16));
    assert!(!drawn.is_sorted());
    drawn.sort_unstable();
    assert!(drawn.into_iter().eq(0..16));

    let mut cup = entered(Plan::new("Cup", Format::Single), 4);
    cup.seed_by_hand(vec![EntrantId(2), EntrantId(0)]).unwrap();
    assert_eq!(order(&cup), [2, 0, 1, 3]);
}

#[test]
fn a_plan_that_makes_no_sense_is_refused_by_the_name_of_the_field() {
    let change = |fields| serde_json::from_value::<PlanChange>(fields).unwrap();
    let mut cup = entered(Plan::new("Cup", Format::Swiss), 2);
    for (field, fields) in [
        ("name", json!({ "name": " " })),
        ("name", json!({ "name": "x".repeat(61) })),
        ("rounds", json!({ "rounds": 0 })),
        ("first_to", json!({ "settings": { "first_to": 99 } })),
        ("starts_at", json!({ "starts_at": i64::MIN })),
        ("no_show_seconds", json!({ "no_show_seconds": 0 })),
    ] {
        assert!(cup.change_plan(change(fields), 0).unwrap_err().to_string().contains(field));
    }
    cup.change_plan(change(json!({ "starts_at": 5, "settings": { "seats": 9, "teams": 3 } })), 0).unwrap();
    cup.change_plan(change(json!({ "starts_at": null })), 0).unwrap();
    assert_eq!(*cup.plan(), Plan::new("Cup", Format::Swiss));
    cup.start(|_| 0, 1, 0).unwrap();
    assert_eq!(cup.change_plan(change(json!({ "format": "single" })), 0), Err(Refusal::AlreadyStarted));
    assert_eq!(cup.change_plan(change(json!({ "name": "Shield" })), 0), Ok(()));
}

#[test]
fn a_list_of_seeds_names_each_entrant_once_at_most() {
    let mut cup = entered(Plan::new("Cup", Format::Single), 2);
    let twice = cup.seed_by_hand([1, 0, 1].map(EntrantId).into());
    assert!(twice.unwrap_err().to_string().starts_with("players: "));
    assert_eq!(cup.seed_by_hand(vec![EntrantId(2)]), Err(Refusal::NoSuchEntrant));
    assert_eq!(cup.plan().seeding, Seeding::Rating);
}

#[test]
fn what_can_be_asked_for_over_and_over_runs_out_and_the_tournament_still_finishes() {
    let mut cup = entered(Plan::new("Cup", Format::Single), 3);
    let mut come_back = |entrant| cup.withdraw(entrant, 0).and_then(|()| cup.enter_again(entrant, 0, 0));
    assert_eq!((0..100).take_while(|_| come_back(EntrantId(2)).is_ok()).count(), 50);
    assert_eq!(come_back(EntrantId(1)), Ok(()));

    cup.start(|_| 0, 1, 0).unwrap();
    let only = id("w1-1");
    assert_eq!((0..3000).take_while(|_| cup.replay(only, 0).is_ok()).count(), 2002);
    let mut cup = Tournament::restore(&cup.take_changes()).unwrap();
    let rename = serde_json::from_value(json!({ "name": "Shield" })).unwrap();
    for refused in [
        cup.change_plan(rename, 0),
        cup.pause(1, 0),
        cup.feature(only, true, true),
        cup.extend(only, Some(0), 1, 0),
        cup.decide(only, Some(EntrantId(0)), 0).map(drop),
    ] {
        assert!(matches!(refused, Err(Refusal::Full(2002, _))), "{refused:?}");
    }
    play_out(&mut cup);
    assert_eq!(cup.phase(), Phase::Finished);
}
