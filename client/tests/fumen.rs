//! Positions in and out of fumen.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use stackfeud_client::{FumenError, Position};
use stackfeud_shared::{Kind, Pieces};

fn position(rows: &[&str], hold: Option<Kind>, queue: &str) -> Position {
    let rows = rows.iter().rev().map(|row| row.to_string()).collect();
    Position { rows, hold, queue: Pieces::try_from(queue.to_string()).unwrap() }
}

fn opener() -> Position {
    position(&["...Z......", "L..ZZ.SS..", "L...ZSSJOO", "LL.IIIIJOO", "GGGGGGGG.G"], Some(Kind::T), "JISZLO")
}

#[test]
fn a_field_is_written_as_runs_of_cells() {
    // 220 empty cells, one grey, 19 empty; then a page with no piece.
    let corner = position(&["G........."], None, "");
    assert_eq!(corner.to_fumen().unwrap(), "v115@bhA8SeAgH");
    assert_eq!(Position::from_fumen("v115@bhA8SeAgH"), Ok(corner));
}

#[test]
fn field_hold_and_queue_come_back() {
    for position in
        [opener(), position(&[], None, "T"), position(&[], Some(Kind::I), ""), Position::default()]
    {
        assert_eq!(Position::from_fumen(&position.to_fumen().unwrap()), Ok(position));
    }
}

#[test]
fn a_quiz_may_have_spaces_and_a_remark() {
    for comment in [
        "#Q=[T](J)IS ZLO",
        "#Q= [ T ] ( J ) I S Z L O",
        "#Q=[T](J)ISZLO ; to start, hold",
        "#Q=[t](j)isz\u{3000}lo",
    ] {
        let mut fumen = fumen::Fumen::default();
        fumen.add_page().comment = Some(comment.into());
        assert_eq!(
            Position::from_fumen(&fumen.encode()),
            Ok(position(&[], Some(Kind::T), "JISZLO")),
            "{comment}"
        );
    }
}

#[test]
fn it_is_found_in_links_and_in_broken_lines() {
    let fumen = opener().to_fumen().unwrap();
    let (head, tail) = fumen.split_at(20);
    for text in [
        format!("https://fumen.example/?{head}?{tail}#english.js"),
        format!(
            "https://fumen.example/#?d={}&p=1",
            fumen.replace('@', "%40").replace('+', "%2B").replace('/', "%2f")
        ),
        format!("  {head}\r\n{tail}\n"),
        format!("try this: {fumen} and tell me"),
        fumen.replacen('v', "m", 1),
    ] {
        assert_eq!(Position::from_fumen(&text), Ok(opener()), "{text}");
    }
}

#[test]
fn each_failure_has_its_own_error() {
    let fumen = opener().to_fumen().unwrap();
    assert_eq!(Position::from_fumen("hello"), Err(FumenError::Missing));
    assert_eq!(Position::from_fumen("v110@7eAA4G"), Err(FumenError::Old));
    for length in 5..fumen.len() {
        assert_eq!(Position::from_fumen(&fumen[..length]), Err(FumenError::Damaged));
    }
    assert_eq!(position(&["G........."; 24], None, "").to_fumen(), Err(FumenError::TooHigh));
}

#[test]
fn a_piece_anywhere_is_the_piece_in_play_or_refused() {
    let digits = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for action in 0..32 * 240 {
        let [a, b, c] = [action % 64, action / 64 % 64, action / 4096].map(|digit| char::from(digits[digit]));
        let expected = ["", "I", "L", "O", "Z", "T", "J", "S"][action % 8];
        match Position::from_fumen(&format!("v115@vhB{a}{b}{c}AAA")) {
            Ok(position) => assert_eq!(String::from(position.queue), expected),
            Err(_) => assert!(action / 32 % 10 == 0 || action / 32 >= 220, "{action}"),
        }
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(3000) })]

    #[test]
    fn a_damaged_fumen_is_refused_or_read_as_some_field(at in 5..60_usize, damage in "[A-Za-z0-9+/%é]{1,4}") {
        let mut fumen = opener().to_fumen().unwrap();
        fumen.replace_range(at..=at, &damage);
        match Position::from_fumen(&fumen) {
            Ok(position) => prop_assert!(position.rows.len() <= 23 && position.rows.iter().all(|row| row.len() == 10)),
            Err(error) => prop_assert_eq!(error, FumenError::Damaged),
        }
    }
}
