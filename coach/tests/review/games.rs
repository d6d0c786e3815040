//! Whole games, from the recordings that pin the replay format.

use stackfeud_bot::moves;
use stackfeud_coach::{Attempt, NotReviewable, Report, Review, Spot, Stroke, Verdict};
use stackfeud_shared::replay::Recording;
use stackfeud_shared::{Action, Board, Field, Key, Kind, Log, Seat, Setup};

fn recording(name: &str) -> Recording {
    let path = format!("{}/../shared/tests/replay/{name}.json", env!("CARGO_MANIFEST_DIR"));
    Recording::read(&std::fs::read(path).unwrap()).unwrap()
}

/// A Sprint of these pieces, in which each group of actions has a tick of its own.
fn scripted(pieces: &str, ticks: &[&[Action]]) -> Recording {
    let mut recording = recording("v1/sprint");
    let round = &mut recording.replay.rounds[0];
    round.pieces = pieces.chars().filter_map(Kind::from_letter).collect();
    round.boards[0].log = Log::default();
    for (tick, actions) in (1..).zip(ticks) {
        actions.iter().for_each(|&action| round.boards[0].log.push(tick, action));
    }
    round.boards[0].ticks = ticks.len() as u32;
    recording
}

fn report(recording: &Recording) -> Report {
    Review::new(recording, Seat(0)).unwrap().report()
}

const DROP: Action = Action::Press(Key::HardDrop);

#[test]
fn every_lock_of_every_round_is_found() {
    for name in ["v1/sprint", "v1/dig", "v1/marathon", "v1/versus", "v2/league", "v2/teams"] {
        let recording = recording(name);
        for (seat, _) in Seat::each(&recording.replay.players) {
            let locks = recording.replay.rounds.iter().enumerate().map(|(number, round)| {
                let mut rerun = recording.rerun(number, seat);
                while rerun.step(&recording.replay.rules, &round.boards[seat.index()], &mut Vec::new()) {}
                rerun.board().stats().pieces as usize
            });
            assert_eq!(Review::new(&recording, seat).unwrap().pieces(), locks.sum::<usize>(), "{name}");
        }
    }
}

#[test]
fn classic_rules_and_absent_players_are_refused() {
    for name in ["classic", "arcade", "stages", "nudge", "pivot"] {
        assert_eq!(Review::new(&recording(&format!("v1/{name}")), Seat(0)).err(), Some(NotReviewable::Rules));
    }
    assert_eq!(Review::new(&recording("v1/sprint"), Seat(1)).err(), Some(NotReviewable::Seat));
}

#[test]
fn a_game_with_no_piece_has_no_accuracy() {
    let report = report(&scripted("TIOLJSZ", &[&[]]));
    assert_eq!((report.accuracy, report.moves.len(), report.moments.len()), (None, 0, 0));
}

#[test]
fn dropping_every_piece_in_the_middle_is_inaccurate_and_has_moments() {
    let report = report(&scripted("SOZLTJISOZLTJISOZLTJI", &[&[DROP][..]; 9]));
    assert!(report.accuracy.unwrap() < 40.0, "{:?}", report.accuracy);
    assert!((3..=5).contains(&report.moments.len()) && report.moments.is_sorted(), "{:?}", report.moments);
    for one in report.moments.iter().map(|&index| &report.moves[index]) {
        assert!(one.verdict >= Verdict::Mistake && one.reason.is_some(), "{one:?}");
        assert_ne!(one.better.unwrap(), one.played);
    }
}

#[test]
fn a_hold_in_the_tick_of_the_last_lock_is_part_of_the_next_decision() {
    let recording = scripted("TIOLJSZTIOL", &[&[DROP, Action::Press(Key::Hold)], &[DROP]]);
    let mut review = Review::new(&recording, Seat(0)).unwrap();
    let position = review.scene(1).unwrap().position;
    assert_eq!(position.hold, None);
    assert_eq!(String::from_iter(position.queue.0.iter().map(|kind| kind.letter())), "IOLJSZ");
    assert_eq!(review.report().moves[1].played.kind.letter(), 'O');
}

#[test]
fn a_finesse_fault_has_the_keys_pressed_and_shorter_ones_to_the_same_cells() {
    use Stroke::*;
    let [left, right, turn] = [Key::Left, Key::Right, Key::RotateCw].map(Action::Press);
    let held = Action::Repeat(Key::Right);
    let ticks: [&[Action]; 4] = [
        &[left, left, left, left, DROP],
        &[turn, turn, turn, DROP],
        &[right, held, held, held, DROP],
        &[right, held, held, left, left, left, DROP],
    ];
    let faults: Vec<_> =
        report(&scripted("OTOLJSZIOTL", &ticks)).moves.into_iter().map(|one| one.finesse).collect();
    let keys: Vec<_> = faults
        .iter()
        .map(|fault| fault.as_ref().map(|fault| (&fault.pressed[..], &fault.shortest[..])))
        .collect();
    assert_eq!(keys[0], Some((&[Left; 4][..], &[HoldLeft][..])));
    assert_eq!(keys[1], Some((&[RotateCw; 3][..], &[RotateCcw][..])));
    assert_eq!(keys[2], None);
    assert_eq!(keys[3], Some((&[HoldRight, Left, Left, Left][..], &[][..])));
}

#[test]
fn a_second_try_is_praised_only_where_it_is_better() {
    let recording = scripted("SOZLTJISOZLTJI", &[&[DROP][..]; 2]);
    let mut review = Review::new(&recording, Seat(0)).unwrap();
    let first = review.report().moves[1].clone();
    assert!(first.verdict >= Verdict::Inaccuracy, "{first:?}");
    assert_eq!(review.attempt(1, first.played), Some(Attempt::Same));
    let answers = review.answers(1);
    assert_eq!(Some(answers[0]), first.better);
    assert!(answers.iter().all(|&spot| review.attempt(1, spot) == Some(Attempt::Best)));

    // Every other placement of the O, each as the second move of a game of its own.
    let (rules, position) = (&recording.replay.rules, review.scene(1).unwrap().position);
    let field = Some(Field::from_rows(rules.height, position.rows).unwrap());
    let board = Board::new(rules, Setup { field, pieces: position.queue, ..Setup::default() });
    let (stack, piece) = (board.field().stack(), board.piece().unwrap());
    let mut outcomes = Vec::new();
    for placement in moves::placements(rules, stack, piece) {
        let keys = moves::route(rules, stack, piece, placement).unwrap().into_iter().map(Action::Press);
        let keys: Vec<_> = keys.chain([DROP]).collect();
        let second = report(&scripted("SOZLTJISOZLTJI", &[&[DROP], &keys])).moves[1].clone();
        let attempt = review.attempt(1, Spot::from(placement)).unwrap();
        let is_praised = matches!(attempt, Attempt::Best | Attempt::Better { .. });
        assert_eq!(is_praised, second.verdict < first.verdict, "{second:?}");
        assert_eq!(attempt == Attempt::Best, second.verdict == Verdict::Best, "{second:?}");
        outcomes.push(attempt);
    }
    assert!(outcomes.iter().any(|attempt| matches!(attempt, Attempt::NoBetter { .. })), "{outcomes:?}");
}
