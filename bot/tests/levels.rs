//! How the levels play, in virtual time. The `tournament` example is the full-size version.

use stackfeud_bot::Level;
use stackfeud_bot::simulation::{Duel, solo, with_auto_handicap};
use stackfeud_shared::protocol::AllSettings;
use stackfeud_shared::rules::{LevelUp, Preset};
use stackfeud_shared::time::TICKS_PER_SECOND;
use stackfeud_shared::{Mode, Rules};

const MINUTE: u32 = 60 * TICKS_PER_SECOND;

#[test]
fn each_level_beats_the_one_below() {
    let rules = Preset::Modern.versus();
    for pair in Level::ALL.windows(2) {
        let wins =
            (0..10).filter(|&seed| Duel::play(&rules, [pair[0], pair[1]], seed).winner() == Some(1)).count();
        assert!(wins >= 8, "level {} won {wins} of 10", pair[1]);
    }
}

#[test]
fn the_top_level_survives_and_attacks() {
    let rules = Preset::Modern.solo().with(|rules| rules.levels.up = LevelUp::Never).unwrap();
    let board = solo(&rules, Level::TOP, Level::TOP.manner(), 7, |board| board.stats().lines >= 300);
    assert_eq!(board.ending(), None);
    assert!(2 * board.stats().attack >= board.stats().pieces, "{:?}", board.stats());
}

#[test]
fn the_first_level_tops_out_by_itself() {
    let level = Level::ALL[0];
    for seed in 0..10 {
        let board =
            solo(&Preset::Modern.versus(), level, level.manner(), seed, |board| board.tick() > 6 * MINUTE);
        assert!(board.ending().is_some() && board.tick() > MINUTE, "seed {seed}: tick {}", board.tick());
    }
}

#[test]
fn every_level_clears_lines_under_every_preset() {
    for preset in Preset::ALL {
        for level in Level::ALL {
            let board = solo(&preset.versus(), level, level.manner(), 3, |board| board.stats().lines >= 8);
            assert!(board.stats().lines >= 8, "level {level} under {preset:?}: {:?}", board.stats());
        }
    }
}

#[test]
fn the_top_level_finishes_the_modes_that_have_a_goal() {
    for mode in [Mode::Marathon, Mode::Sprint, Mode::Dig] {
        let board =
            solo(&mode.rules(), Level::TOP, Level::TOP.manner(), 5, |board| board.tick() > 5 * MINUTE);
        assert_eq!(board.ending(), Some(stackfeud_shared::Ending::Finished), "{mode}");
    }
}

#[test]
fn a_bot_keeps_the_pace_it_is_given() {
    for (seed, level) in (0..).zip(&Level::ALL[1..]) {
        let board = solo(&Mode::Endless.rules(), *level, level.manner().paced(1.0), seed, |board| {
            board.tick() >= MINUTE
        });
        assert!((57..=63).contains(&board.stats().pieces), "level {level}: {:?}", board.stats());
    }
}

#[test]
fn under_league_rules_the_levels_keep_their_order_and_the_top_one_charges_its_chain() {
    let rules = Rules::league();
    for pair in Level::ALL.windows(2) {
        let wins =
            (0..5).filter(|&seed| Duel::play(&rules, [pair[0], pair[1]], seed).winner() == Some(1)).count();
        assert!(wins >= 4, "level {} won {wins} of 5", pair[1]);
    }
    let charged = |board: &stackfeud_shared::Board| rules.surge(board.chain().difficult, 0) >= 10;
    assert!(charged(&solo(&rules, Level::TOP, Level::TOP.manner(), 1, |board| charged(board)
        || board.tick() > 2 * MINUTE)));
}

#[test]
fn the_levels_that_hold_and_spin_play_on_without_hold_or_half_turns() {
    let change = serde_json::json!({ "attack": "league", "hold": false, "half_turns": false });
    let rules =
        AllSettings::default().changed(serde_json::from_value(change).unwrap()).unwrap().rules().unwrap();
    for level in &Level::ALL[2..] {
        let board = solo(&rules, *level, level.manner(), 3, |board| board.stats().lines >= 40);
        assert!(board.ending().is_none() && board.stats().attack > 5, "level {level}: {:?}", board.stats());
    }
}

/// The `handicap` example is the full-size version.
#[test]
fn auto_handicap_lets_level_2_win_about_half_its_rounds_against_level_4() {
    let rules = Mode::Versus.rules();
    let rounds = with_auto_handicap(&rules, [Level::ALL[1], Level::ALL[3]], |all| all, 0);
    let wins = rounds.skip(12).take(20).filter(|(_, winner)| *winner == Some(0)).count();
    assert!((7..=13).contains(&wins), "{wins} of 20");
}
