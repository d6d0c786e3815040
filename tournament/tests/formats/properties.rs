//! What holds for every tournament, whatever happens in it.

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::RngExt;
use rand::seq::IndexedRandom;
use stackfeud_tournament::{Change, EarlyEnd, Phase, Presence, Status};

use super::*;

const FORMATS: [Format; 5] =
    [Format::Single, Format::Double, Format::RoundRobin, Format::Swiss, Format::Arena];

/// One thing happens. While there is `mischief`, it may undo earlier ones.
fn step(cup: &mut Tournament, rng: &mut ChaCha8Rng, mischief: bool, now: i64) {
    cup.pair(&cup.arena_pairs(|entrant| entrant.0 % 5 != 4, now), now);
    let anyone = EntrantId(rng.random_range(..cup.entrants().len() as u16));
    let any_match = cup.bracket().matches.choose(rng).cloned();
    let attempts: Vec<_> = cup.due().map(|(attempt, _)| attempt).collect();
    let side = rng.random_range(..2usize);
    match (rng.random_range(..if mischief { 24u8 } else { 16 }), attempts.choose(rng), any_match) {
        (0, Some(&attempt), _) => cup.time_out(attempt, [Presence::Absent; 2], now),
        (1, Some(&attempt), _) => cup.time_out(attempt, [Presence::Absent, Presence::Ready], now),
        (2, Some(&attempt), _) => assert!(cup.report(attempt, &played(None), now)),
        (3..16, Some(&attempt), _) => assert!(cup.report(attempt, &played(Some(side)), now)),
        (16, ..) => _ = cup.withdraw(anyone, now),
        (17, ..) => _ = cup.remove(anyone, now),
        (18, ..) => _ = cup.enter_again(anyone, 1500, now),
        (19, _, Some(game)) => _ = cup.replay(game.id, now),
        (20.., _, Some(game)) => _ = cup.decide(game.id, game.players[side], now),
        _ => {}
    }
    cup.pass_time(|_| 1500, 1, now);
}

fn check(cup: &Tournament) {
    let (bracket, playing) = (cup.bracket(), due(cup).concat());
    assert_eq!(
        playing.iter().collect::<HashSet<_>>().len(),
        playing.len(),
        "someone has two matches at once"
    );
    if cup.plan().format != Format::Arena {
        assert_eq!(cup.phase() == Phase::Running, !playing.is_empty(), "it is stuck");
        assert!(playing.iter().all(|&player| cup.entrants()[usize::from(player)].status == Status::Entered));
    }
    if matches!(cup.plan().format, Format::Swiss | Format::RoundRobin) {
        assert_eq!(met(cup).len(), bracket.matches.len() * 2, "a pair meets twice");
        assert_eq!(bracket.byes.iter().map(|bye| bye.1).collect::<HashSet<_>>().len(), bracket.byes.len());
    }
    for seed in cup.seeds() {
        let waits = bracket.next_of(seed.entrant).is_some_and(|next| !next.due);
        assert_eq!(waits, bracket.holding_up(seed.entrant).is_some());
    }
}

fn met(cup: &Tournament) -> HashSet<[EntrantId; 2]> {
    let pairs = cup.bracket().matches.iter().map(|game| game.pair().unwrap());
    pairs.flat_map(|[one, other]| [[one, other], [other, one]]).collect()
}

/// Tries every way to pair `field`, in which `None` is the bye.
fn can_pair(cup: &Tournament, met: &HashSet<[EntrantId; 2]>, field: &[Option<EntrantId>]) -> bool {
    let [Some(first), others @ ..] = field else { return true };
    others.iter().any(|&other| {
        let fresh = match other {
            Some(other) => !met.contains(&[*first, other]),
            None => cup.bracket().byes.iter().all(|bye| bye.1 != *first),
        };
        let rest: Vec<_> = others.iter().copied().filter(|&player| player != other).collect();
        fresh && can_pair(cup, met, &rest)
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn every_tournament_ends_soundly_and_is_the_sum_of_its_changes(
        format in prop::sample::select(&FORMATS[..]),
        entrants in 2..20u16,
        rounds in prop::option::of(1..=20u16),
        mischief in 0..60i64,
        seed: u64,
    ) {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut cup = started_with(plan(format, |plan| (plan.rounds, plan.duration_seconds) = (rounds, 100)), entrants);
        for second in 0.. {
            check(&cup);
            if second > mischief && cup.phase() == Phase::Finished {
                break;
            }
            prop_assert!(second < 1000, "it does not end");
            step(&mut cup, rng, second < mischief, second * 1000);
        }
        for row in &cup.bracket().standings {
            prop_assert_eq!(row.place.is_none(), cup.entrants()[row.entrant.index()].status == Status::Removed);
        }
        let stored = serde_json::to_string(&cup.take_changes()).unwrap();
        prop_assert_eq!(Tournament::restore(&serde_json::from_str::<Vec<Change>>(&stored).unwrap()), Some(cup));
    }

    #[test]
    fn a_swiss_ends_early_only_if_no_pairing_is_left(entrants in 2..11u16, seed: u64) {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut cup = started_with(plan(Format::Swiss, |plan| plan.rounds = Some(20)), entrants);
        while let Some(pair) = due(&cup).first() {
            win(&mut cup, pair[rng.random_range(..2usize)]);
            check(&cup);
        }
        let mut field: Vec<_> = (0..entrants).map(EntrantId).map(Some).collect();
        field.resize(field.len().next_multiple_of(2), None);
        prop_assert_eq!(cup.early_end(), Some(EarlyEnd::NoFreshPairs));
        prop_assert!(!can_pair(&cup, &met(&cup), &field));
    }
}

#[test]
fn a_field_of_any_size_has_the_right_number_of_matches() {
    for entrants in 2..=256 {
        let count = usize::from(entrants);
        for (format, matches) in [(Format::Single, count - 1), (Format::Double, 2 * count - 2)] {
            assert_eq!(started(format, entrants).bracket().matches.len(), matches);
        }
    }
    assert_eq!(met(&started(Format::RoundRobin, 256)).len(), 256 * 255);
}

#[test]
fn the_largest_swiss_plays_all_its_rounds() {
    let (mut cup, rng) = (started(Format::Swiss, 255), &mut rng());
    while let Some(pair) = due(&cup).first() {
        win(&mut cup, pair[rng.random_range(..2usize)]);
    }
    check(&cup);
    assert_eq!((cup.early_end(), cup.bracket().matches.len()), (None, 8 * 127));
}
