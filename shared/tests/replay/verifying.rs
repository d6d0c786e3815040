//! Each kind of change to a replay is found, and named.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use stackfeud_shared::replay::{BoardRecord, Mismatch, Replay, Rerun};
use stackfeud_shared::{Ending, Garbage, Kind, Log, Seat};

use crate::{fixture, text};

fn mismatch(name: &str, change: impl FnOnce(&mut Replay)) -> Mismatch {
    let mut replay = fixture(name);
    change(&mut replay);
    replay.verify().unwrap_err()
}

fn rewrite_log(record: &mut BoardRecord, from: &str, to: &str) {
    record.log = Log::try_from(record.log.as_str().replacen(from, to, 1)).unwrap();
}

#[test]
fn each_changed_claim_is_named_with_both_values() {
    let honest = fixture("versus").players.remove(1);
    let claim = |field, claimed, found| Mismatch::Claim { seat: Seat(1), field, claimed, found };
    assert_eq!(mismatch("versus", |replay| replay.players[1].score = 7), claim("score", 7, honest.score));
    assert_eq!(mismatch("versus", |replay| replay.players[1].lines = 7), claim("lines", 7, honest.lines));
    assert_eq!(mismatch("versus", |replay| replay.players[1].ms = 7), claim("ms", 7, honest.ms));
    assert_eq!(
        mismatch("versus", |replay| replay.players[1].place = 7),
        claim("place", 7, honest.place.into())
    );
}

#[test]
fn any_change_to_the_game_itself_is_found() {
    type Change = fn(&mut Replay);
    let changes: [(&str, Change); 8] = [
        ("another action", |replay| rewrite_log(&mut replay.rounds[0].boards[0], "l", "r")),
        ("actions that undo each other", |replay| rewrite_log(&mut replay.rounds[0].boards[0], "h", "hLR")),
        ("another piece", |replay| replay.rounds[0].pieces.0.insert(20, Kind::I)),
        ("another hole", |replay| replay.rounds[0].dig_holes.swap(2, 3)),
        ("other rules", |replay| replay.rules = replay.rules.with(|rules| rules.score.combo += 1).unwrap()),
        ("an earlier end", |replay| replay.rounds[0].boards[0].ticks -= 1),
        ("a later end", |replay| replay.rounds[0].boards[0].ticks += 1),
        ("another ending", |replay| replay.rounds[0].boards[0].ending = Some(Ending::Forfeit)),
    ];
    for (what, change) in changes {
        assert_eq!(mismatch("dig", change), Mismatch::Game { round: 1, seat: Seat(0) }, "{what}");
    }
}

#[test]
fn garbage_that_no_one_sent_is_found_even_if_it_never_rose() {
    for name in ["versus", "crowd"] {
        let number = fixture(name).rounds[0].boards[1].garbage.len() + 1;
        for from in [Seat(0), Seat(1)] {
            let found = mismatch(name, |replay| {
                let garbage = Garbage { id: number as u32, from, ack: 0, lines: 99, hole: 0 };
                replay.rounds[0].boards[1].garbage.push(garbage);
            });
            assert_eq!(found, Mismatch::Garbage { round: 1, seat: Seat(1), number }, "{name}");
        }
    }
}

#[test]
fn one_attack_cannot_be_delivered_again_and_again() {
    let found = mismatch("crowd", |replay| {
        let garbage = &mut replay.rounds[0].boards[1].garbage;
        for _ in 0..500 {
            garbage.push(Garbage { id: garbage.len() as u32 + 1, ..garbage[0] });
        }
    });
    assert!(matches!(found, Mismatch::Garbage { seat: Seat(1), .. }), "{found}");
}

#[test]
fn a_game_stopped_half_way_with_a_fresh_digest_is_no_result() {
    let found = mismatch("sprint", |replay| {
        let round = &replay.rounds[0];
        let mut record = BoardRecord { ticks: 600, ending: None, ..round.boards[0].clone() };
        let mut rerun = Rerun::new(&replay.rules, round, &record);
        while rerun.step(&replay.rules, &record, &mut Vec::new()) {}
        record.digest = BoardRecord::digest(&record.log, rerun.board());
        replay.rounds[0].boards[0] = record;
    });
    assert_eq!(found, Mismatch::Undecided(1));
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(1500) })]

    #[test]
    fn no_changed_number_changes_a_verified_result(
        name in prop::sample::select(&["versus", "stages", "dig"][..]),
        which in any::<prop::sample::Index>(),
        number in prop_oneof![0..12_u32, 0..700_u32, Just(u16::MAX.into()), Just(u32::MAX)],
    ) {
        let mut file = text(name);
        let starts: Vec<_> = file.match_indices([':', ',', '[']).map(|(at, _)| at + 1).collect();
        let starts: Vec<_> = starts.into_iter().filter(|&at| file.as_bytes()[at].is_ascii_digit()).collect();
        let start = *which.get(&starts);
        let length = file[start..].find(|c: char| !c.is_ascii_digit()).unwrap();
        file.replace_range(start..start + length, &number.to_string());
        if let Ok(replay) = Replay::read(file.as_bytes()) && replay.verify().is_ok() {
            prop_assert_eq!(replay.players, fixture(name).players);
        }
    }
}
