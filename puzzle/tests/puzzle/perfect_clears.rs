use serde_json::json;
use stackfeud_puzzle::perfect::Question;
use stackfeud_puzzle::{Answer, Outcome};
use stackfeud_shared::{Dealer, Field, Kind, Mode, Pieces, Rotation, Rules, Stack};

use crate::{shown, task};

fn stack(picture: &[&str]) -> Stack {
    *Field::from_rows(40, picture.iter().rev()).unwrap().stack()
}

fn kinds(letters: &str) -> Vec<Kind> {
    letters.chars().filter_map(Kind::from_letter).collect()
}

fn can_clear(rules: &Rules, question: Question, lines: usize) -> bool {
    let answer = question.solve(rules, lines);
    assert_ne!(answer, Answer::Unknown);
    answer != Answer::Impossible
}

/// Of the 840 orders of four different pieces, how many clear four lines under plain SRS.
fn rate(picture: &[&str], kept: Option<Kind>) -> usize {
    let rules = Mode::Practice.rules().with(|rules| rules.rotation = Rotation::Srs).unwrap();
    let orders = (0..7usize.pow(4)).map(|n| [1, 7, 49, 343].map(|place| Kind::ALL[n / place % 7]));
    orders
        .filter(|order| (1..4).all(|n| !order[..n].contains(&order[n])))
        .filter(|order| can_clear(&rules, Question::new(stack(picture), kept, order), 4))
        .count()
}

#[test]
fn the_usual_openers_have_their_published_rates() {
    assert_eq!(rate(&["GGGGG....G", "GGGGGG...G", "GGGGGGG..G", "GGGGGG...G"], None), 514);
    assert_eq!(rate(&["GGGGG.....", "GGGGGG....", "GGGGGGG...", "GGGGGG...."], Some(Kind::I)), 711);
    assert_eq!(rate(&["GGGGGG...."; 4], Some(Kind::T)), 744);
}

#[test]
fn four_lines_from_an_empty_field_are_solved_and_can_be_played() {
    let rules = Mode::Practice.rules();
    for seed in 0..20 {
        let queue: Vec<Kind> = Dealer::new(&rules, [seed; 32]).setup(&rules).pieces.0.into();
        let Answer::Found(moves) = Question::new(stack(&[]), None, &queue).solve(&rules, 4) else {
            panic!("none for {queue:?}");
        };
        let letters = String::from(Pieces::from_iter(queue));
        let task = task(&[], &letters, json!({ "type": "perfect_clear" }), json!({}));
        assert_eq!(shown(&task, &moves).outcome, Some(Outcome::Solved), "{letters}");
    }
}

#[test]
fn a_spent_hold_cannot_bring_the_first_piece() {
    let (rules, queue) = (Mode::Practice.rules(), kinds("O"));
    let mut question = Question::new(stack(&["GGGGGG...."]), Some(Kind::I), &queue);
    assert!(can_clear(&rules, question, 1));
    question.hold_used = true;
    assert!(!can_clear(&rules, question, 1));
}

#[test]
fn a_gap_that_no_keys_reach_is_not_filled() {
    let (rules, queue) = (Mode::Practice.rules(), kinds("IO"));
    let can = |picture| can_clear(&rules, Question::new(stack(picture), None, &queue), 3);
    assert!(can(&["GGGGGG....", "..GGGGGGGG", "..GGGGGGGG"]), "the I clears the lid");
    assert!(!can(&["GGGG..GGGG", "....GGGGGG", "GGGG..GGGG"]));
}

#[test]
fn a_row_that_is_full_from_the_start_goes_with_the_first_lock() {
    let (rules, rows) = (Mode::Practice.rules(), ["GGGGGGGG..", "GGGGGGGGGG", "GGGGGGGG.."]);
    assert!(!can_clear(&rules, Question::new(stack(&rows), None, &kinds("O")), 3));
    assert!(can_clear(
        &rules,
        Question::new(stack(&[&["....GGGGGG"][..], &rows[..]].concat()), None, &kinds("IO")),
        4
    ));
}

#[test]
fn above_six_lines_it_does_not_know() {
    let question = Question::new(stack(&["GGGGGGGGG."; 8]), None, &[Kind::I, Kind::I]);
    assert_eq!(question.solve(&Mode::Practice.rules(), 8), Answer::Unknown);
}
