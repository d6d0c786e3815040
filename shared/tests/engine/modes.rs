//! How each mode ends, and what ranks it.

use stackfeud_shared::{Dealer, Ending, Mode, Ranking, Setup};

use crate::game::{Game, O_ACROSS};

/// Clears two lines at a time, until the game ends or has `lines`.
fn clear_lines(mode: Mode, lines: u32) -> Game {
    let mut game = Game::new(mode.rules(), "O", &[]);
    while game.board.ending().is_none() && game.board.stats().lines < lines {
        game.play(O_ACROSS);
    }
    game
}

fn outcome(game: &Game) -> (Option<Ending>, u32, u32) {
    (game.board.ending(), game.board.stats().lines, game.board.level())
}

#[test]
fn marathon_ends_at_150_lines_on_level_15() {
    assert_eq!(outcome(&clear_lines(Mode::Marathon, 10)), (None, 10, 2));
    assert_eq!(outcome(&clear_lines(Mode::Marathon, 999)), (Some(Ending::Finished), 150, 15));
}

#[test]
fn endless_goes_on_past_level_15() {
    assert_eq!(outcome(&clear_lines(Mode::Endless, 250)), (None, 250, 26));
}

#[test]
fn sprint_ends_in_the_tick_of_the_fortieth_line() {
    let game = clear_lines(Mode::Sprint, 999);
    assert_eq!((outcome(&game), game.board.tick()), ((Some(Ending::Finished), 40, 1), 100));
}

#[test]
fn ultra_and_daily_end_after_two_minutes() {
    for mode in [Mode::Ultra, Mode::Daily] {
        let mut game = Game::new(mode.rules(), "I", &[]);
        assert_eq!(game.ticks_until(|game| game.board.ending().is_some()), 120 * 60);
        assert_eq!(game.board.ending(), Some(Ending::Finished));
    }
}

#[test]
fn practice_has_no_goal() {
    assert_eq!(outcome(&clear_lines(Mode::Practice, 300)), (None, 300, 1));
}

#[test]
fn dig_deals_eighteen_rows_with_no_hole_above_another() {
    let rules = Mode::Dig.rules();
    for seed in 0..20 {
        let holes = Vec::from(Dealer::new(&rules, [seed; 32]).setup(&rules).dig_holes);
        assert_eq!(holes.len(), 18);
        assert!(holes.windows(2).all(|pair| pair[0] != pair[1]), "{holes:?}");
    }
}

#[test]
fn dig_keeps_nine_rows_on_the_field_and_ends_with_the_eighteenth() {
    let setup = Setup { dig_holes: [0; 18].into(), ..Setup::default() };
    let mut game = Game::with(Mode::Dig.rules(), "I", &[], setup);
    for left in [9, 9, 9, 6, 2] {
        assert_eq!(game.rows(), vec![".GGGGGGGGG"; left]);
        assert_eq!(game.board.ending(), None);
        game.tick("x<<<<<!");
    }
    assert_eq!((game.board.ending(), game.board.stats().dug), (Some(Ending::Finished), 18));
}

#[test]
fn each_mode_has_its_ranking_and_its_pause() {
    use Mode::*;
    for mode in Mode::ALL {
        let (ranking, pausable) = match mode {
            Marathon | Endless | Classic | Arcade | Stages | Nudge | Pivot => (Some(Ranking::Score), true),
            Ultra | Daily => (Some(Ranking::Score), false),
            Sprint | Dig => (Some(Ranking::Time), false),
            Versus | Practice => (None, false),
        };
        assert_eq!((mode.ranking(), mode.rules().pausable), (ranking, pausable), "{mode}");
        assert_eq!(mode.as_str().parse(), Ok(mode));
        assert_eq!(serde_json::to_value(mode).unwrap(), mode.as_str());
    }
}
