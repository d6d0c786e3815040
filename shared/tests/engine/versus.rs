//! Garbage: cancelling, ripening, the cap, handicaps, and the rises that end every match.

use stackfeud_shared::rules::Preset;
use stackfeud_shared::standings::{Progress, Series, round_places};
use stackfeud_shared::{Mode, Rules, Setup, Tick};

use crate::game::{Game, I_DOWN_THE_LEFT, fast_forward, well};

fn game(pieces: &str, rows: &[&str]) -> Game {
    Game::new(Mode::Versus.rules(), pieces, rows)
}

fn at_second(game: Game, second: Tick) -> Game {
    fast_forward(game, |state| state["tick"] = (second * 60).into())
}

fn quad(game: &mut Game) -> &mut Game {
    game.tick(I_DOWN_THE_LEFT).tick("!")
}

#[test]
fn garbage_ripens_for_twenty_ticks() {
    for (wait, risen) in [(19, 0), (20, 2)] {
        let mut game = game("O", &[]);
        game.receive(2, 0).wait(wait);
        assert_eq!((game.board.pending(), game.board.ripe()), (2, risen));
        assert_eq!(game.tick("!").board.stats().risen, risen);
    }
}

#[test]
fn garbage_rises_only_on_a_lock_that_clears_nothing() {
    let mut game = game("I", &["G.........", "GGG....GGG"]);
    game.receive(1, 7).wait(100);
    assert_eq!(game.tick("!").rows(), ["G........."]);
    assert_eq!(game.tick("!").rows(), ["G..IIII...", "GGGGGGG.GG"]);
}

#[test]
fn eight_rows_rise_at_most_oldest_first_with_one_hole_an_attack() {
    let mut game = game("I", &[]);
    game.receive(6, 0).receive(4, 9).wait(20).tick("!");
    assert_eq!(game.rows(), [&["...IIII..."][..], &[".GGGGGGGGG"; 6], &["GGGGGGGGG."; 2]].concat());
    assert_eq!(game.board.pending(), 2);
    assert_eq!(game.tick("!").board.stats().risen, 10);
}

#[test]
fn an_attack_cancels_the_oldest_garbage_first_ripe_or_not() {
    let mut game = game("I", &well(4));
    quad(game.receive(3, 1).receive(3, 8));
    assert_eq!((game.sent(), game.board.pending(), game.board.stats().attack), (vec![], 2, 4));
    assert_eq!(game.wait(20).tick("!").rows()[1..], ["GGGGGGGG.G"; 2]);
}

#[test]
fn what_is_left_after_cancelling_is_sent() {
    let mut game = game("I", &well(4));
    assert_eq!((quad(game.receive(3, 1)).sent(), game.board.pending()), (vec![1], 0));
}

#[test]
fn attacks_that_cross_cancel_in_a_duel_only() {
    for (duel, ack, pending) in [(true, 0, 1), (true, 1, 5), (false, 0, 5)] {
        let mut game = Game::with(Mode::Versus.rules(), "I", &well(4), Setup { duel, ..Setup::default() });
        assert_eq!(quad(&mut game).receive_crossing(5, 0, ack).board.pending(), pending);
    }
}

#[test]
fn the_last_reset_a_hard_drop_and_rising_garbage_in_one_tick_add_four_piece_cells() {
    let mut game = game("T", &[]);
    game.receive(2, 0).wait(20).tick("V").play(&"< > ".repeat(7)).tick("<!");
    assert_eq!(game.rows(), ["...T......", "..TTT.....", ".GGGGGGGGG", ".GGGGGGGGG"]);
    assert_eq!(game.pieces(), 1);
}

#[test]
fn a_handicap_carries_fractions_of_a_line_over() {
    for (handicap_percent, sent) in [(50, vec![1, 2]), (100, vec![3, 3]), (150, vec![4, 5])] {
        let three_lines = Mode::Versus.rules().with(|rules| {
            rules.attack.clears.plain[4] = 3;
            rules.attack.back_to_back = 0;
        });
        let setup = Setup { handicap_percent, ..Setup::default() };
        let mut game = Game::with(three_lines.unwrap(), "I", &well(8), setup);
        assert_eq!(quad(quad(&mut game)).sent(), sent);
    }
}

#[test]
fn gravity_starts_at_a_fiftieth_of_a_row_a_tick_and_rises_after_a_minute() {
    // Whole rows in 59 ticks: 59 × (0.02 + 0.0025 for each second past the sixtieth).
    for (second, rows) in [(0, 1), (59, 1), (80, 4), (100, 7), (160, 15)] {
        assert_eq!(19 - at_second(game("O", &[]), second).wait(59).piece().bottom(), rows, "{second} s");
    }
    assert_eq!(game("O", &[]).ticks_until(|game| game.piece().bottom() == 9), 500);
}

#[test]
fn attack_rises_after_three_minutes_under_every_preset() {
    for preset in Preset::ALL {
        let rules: Rules = preset.versus().with(|rules| rules.gravity_us = vec![1_000_000]).unwrap();
        for (second, lines) in [(0, 4), (179, 4), (243, 6), (305, 8)] {
            let mut game = at_second(Game::new(rules.clone(), "I", &well(4)), second);
            game.tick("vvx<<<<<<V").ticks_until(|game| game.board.stats().lines == 4);
            assert_eq!(game.sent(), [lines], "{preset:?} at {second} s");
        }
    }
}

#[test]
fn gravity_rises_under_every_preset() {
    for preset in Preset::ALL {
        let mut late = at_second(Game::new(preset.versus(), "O", &[]), 460);
        let top = late.piece().bottom();
        assert_eq!(top - late.wait(10).piece().bottom(), 10, "{preset:?}");
    }
}

#[test]
fn ends_compare_by_board_tick_and_one_tick_is_a_draw() {
    let (out, up) = (|tick| Progress { tick, ended: true }, |tick| Progress { tick, ended: false });
    assert_eq!(round_places(&[out(90), up(89)]), None);
    assert_eq!(round_places(&[out(90), up(90)]), Some(vec![2, 1]));
    assert_eq!(round_places(&[out(90), out(90)]), Some(vec![1, 1]));
    assert_eq!(round_places(&[out(90), out(70), up(95), out(70)]), Some(vec![2, 3, 1, 3]));
}

#[test]
fn a_series_needs_its_wins_and_its_lead() {
    let mut series = Series::new(2);
    for places in [[1, 2], [2, 1], [1, 1], [1, 2]] {
        series.record(places.to_vec());
    }
    assert_eq!((series.wins(), series.places()), (&[2, 1][..], vec![1, 2]));
    assert_eq!(
        [(2, 1), (2, 2), (3, 1)].map(|(first_to, by)| series.is_decided(first_to, by)),
        [true, false, false]
    );
}
