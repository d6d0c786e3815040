//! The modern rules: spawn, hold, gravity, lock delay and the three ways to top out.

use stackfeud_shared::{Action, Ending, Key, Kind, Mode, Orientation, Rotation, Rules};

use crate::game::{Game, dealt};

fn game(pieces: &str, rows: &[&str]) -> Game {
    Game::new(Mode::Endless.rules(), pieces, rows)
}

fn at_level(level: u32) -> Rules {
    let rules = Mode::Endless.rules();
    rules
        .with(|rules| drop(rules.gravity_us.drain(..(level as usize - 1).min(rules.gravity_us.len() - 1))))
        .unwrap()
}

#[test]
fn pieces_come_in_bags_of_seven_with_five_previews() {
    let rules = Mode::Marathon.rules();
    let pieces = dealt(&rules, 1, 700);
    for bag in pieces.chunks(7) {
        assert!(Kind::ALL.iter().all(|kind| bag.contains(kind)), "{bag:?}");
    }
    assert_eq!(pieces, dealt(&rules, 1, 700));
    assert_ne!(pieces, dealt(&rules, 2, 700));
    assert_eq!(String::from(game("TIOJLSZ", &[]).board.previews(&rules)), "IOJLS");
}

#[test]
fn a_piece_spawns_on_row_20_and_steps_down_if_it_can() {
    for (piece, drawing) in [
        ("I", &["...IIII..."][..]),
        ("O", &["....OO....", "....OO...."]),
        ("T", &["....T.....", "...TTT...."]),
        ("J", &["...J......", "...JJJ...."]),
        ("L", &[".....L....", "...LLL...."]),
        ("S", &["....SS....", "...SS....."]),
        ("Z", &["...ZZ.....", "....ZZ...."]),
    ] {
        assert_eq!(game(piece, &[]).drawn_piece(), drawing);
        assert_eq!(game(piece, &[]).piece().bottom(), 19);
        assert_eq!(game(piece, &["....G....."; 20]).piece().bottom(), 20);
    }
}

#[test]
fn hold_works_once_a_piece_and_gives_the_piece_back_unturned() {
    let mut game = game("TIO", &[]);
    game.play("x<< c c");
    assert_eq!((game.board.hold(), game.piece().kind), (Some(Kind::T), Kind::I));
    game.play("! c");
    assert_eq!(game.board.hold(), Some(Kind::O));
    assert_eq!(game.drawn_piece(), ["....T.....", "...TTT...."]);
}

#[test]
fn half_turns_exist_in_srs_plus_only() {
    assert_eq!(game("T", &[]).tick("a").piece().orientation, Orientation::South);
    let plain = Mode::Endless.rules().with(|rules| rules.rotation = Rotation::Srs).unwrap();
    assert_eq!(Game::new(plain, "T", &[]).tick("a").piece().orientation, Orientation::North);
}

#[test]
fn gravity_follows_the_guideline_curve() {
    for level in 1..=18 {
        let seconds_a_row = (0.8 - 0.007 * f64::from(level - 1)).powi(level as i32 - 1);
        let ticks = Game::new(at_level(level), "O", &[]).ticks_until(|game| game.piece().bottom() == 0);
        let exact = 19.0 * seconds_a_row * 60.0;
        assert!(
            (exact - 0.01..exact + 1.0).contains(&f64::from(ticks)),
            "level {level}: {ticks}, not {exact}"
        );
    }
}

#[test]
fn gravity_stops_at_twenty_rows_a_tick() {
    for level in [19, 20, 500] {
        assert_eq!(Game::new(at_level(level), "O", &[]).tick("").piece().bottom(), 0);
        let tall = at_level(level).with(|rules| rules.visible = 35).unwrap();
        assert_eq!(Game::new(tall, "O", &[]).tick("").piece().bottom(), 34 - 20);
    }
}

#[test]
fn a_resting_piece_locks_after_thirty_ticks() {
    assert_eq!(1 + game("T", &[]).tick("V").ticks_until_lock(), 30);
}

#[test]
fn only_a_shift_or_turn_that_succeeds_restarts_the_lock_delay() {
    for (key, restarts) in [(">", true), ("x", true), ("<", false), ("v", false), ("V", false)] {
        let mut game = game("T", &[]);
        game.tick("<<<V").wait(19);
        assert_eq!(1 + game.tick(key).ticks_until_lock(), if restarts { 30 } else { 10 }, "{key}");
    }
}

#[test]
fn the_fifteenth_restart_is_the_last_and_the_piece_then_locks_on_contact() {
    let mut game = game("O", &[]);
    game.tick("V");
    for key in ["<", ">"].repeat(7) {
        game.wait(28).tick(key);
    }
    assert_eq!(game.wait(28).pieces(), 0);
    assert_eq!(game.tick("<").pieces(), 1);
}

#[test]
fn a_new_lowest_row_clears_the_count() {
    let mut game = game("O", &["GGGGG....."]);
    game.tick("V").play(&"< > ".repeat(6)).tick(">V");
    assert_eq!(game.piece().bottom(), 0);
    assert_eq!(game.play(&"> < ".repeat(7)).pieces(), 0);
}

#[test]
fn sliding_to_and_fro_over_a_gap_does_not_put_off_the_lock() {
    let mut game = game("O", &["GGGGG..GGG"; 4]);
    game.tick("V");
    for key in [">", "<"].repeat(8) {
        game.tick(key).wait(5);
    }
    assert_eq!(game.pieces(), 1);
}

#[test]
fn turning_for_ever_does_not_put_off_the_lock() {
    for piece in ["I", "O", "T", "J", "L", "S", "Z"] {
        for keys in ["x", "z", "a", "xz", "x<", "a>"] {
            let mut game = game(piece, &[]);
            game.tick("V");
            let locked = (0..600).any(|_| game.tick(keys).pieces() > 0);
            assert!(locked, "{piece} {keys}");
        }
    }
}

#[test]
fn a_tick_takes_one_lock_and_sixty_four_keys() {
    let mut game = game("O", &[]);
    assert_eq!(game.tick("!!<").pieces(), 1);
    assert_eq!(game.piece().left(), 3, "the next piece still moves");
    assert_eq!(game.tick(&format!("{}<", "<>".repeat(32))).piece().left(), 3);
}

#[test]
fn a_blocked_spawn_is_a_block_out() {
    let mut game = game("O", &["....GG...."; 19]);
    game.tick("!");
    assert_eq!(game.board.ending(), Some(Ending::BlockOut));
    assert_eq!(game.rows()[..3], ["....OO....", "....OO....", "....GG...."]);
}

#[test]
fn a_lock_wholly_above_the_field_is_a_lock_out() {
    let mut game = game("O", &["GGGGGGGGG."; 20]);
    game.tick("<<<<!");
    assert_eq!(game.board.ending(), Some(Ending::LockOut));
    assert_eq!(game.rows()[..3], ["OO........", "OO........", "GGGGGGGGG."]);

    let mut partly_inside = Game::new(game.rules, "O", &["GGGGGGGGG."; 19]);
    assert_eq!(partly_inside.tick("<<<<!").board.ending(), None);
}

#[test]
fn garbage_that_pushes_a_cell_through_the_ceiling_is_a_garbage_out() {
    for (lines, ending) in [(2, None), (3, Some(Ending::GarbageOut))] {
        let mut game = Game::new(Mode::Versus.rules(), "O", &["G........."; 38]);
        game.receive(lines, 9).wait(20).tick("!");
        assert_eq!(game.board.ending(), ending);
        assert_eq!(game.rows().len(), 40);
    }
}

#[test]
fn an_ended_board_stays_as_it_is() {
    let mut game = game("O", &["....GG...."; 19]);
    let ended = game.tick("!").board.clone();
    assert_eq!(game.play("< ! c").wait(100).board, ended);
}

#[test]
fn keys_and_finesse_count_presses_and_not_repeats() {
    let mut game = game("O", &[]);
    let held_left = [Action::Press(Key::Left)].into_iter().chain([Action::Repeat(Key::Left); 3]);
    game.board.step(&game.rules, held_left, &mut game.events);
    game.tick("!");
    assert_eq!((game.board.stats().keys, game.board.stats().faults), (2, 0));
    game.tick(">>>>!");
    assert_eq!((game.board.stats().keys, game.board.stats().faults), (7, 1));
}
