//! The table of the classic five, a test for each of its rows.

use stackfeud_shared::Mode::{self, Arcade, Classic, Nudge, Pivot, Stages};
use stackfeud_shared::{Ending, Kind, Orientation, Tick};

use crate::game::{Game, O_ACROSS, dealt, fast_forward, well};

const FIVE: [Mode; 5] = [Classic, Arcade, Stages, Nudge, Pivot];

fn game(mode: Mode, pieces: &str, rows: &[&str]) -> Game {
    Game::new(mode.rules(), pieces, rows)
}

/// Locks the piece straight below where it is, and waits for its rows to go.
fn settle(game: &mut Game) -> &mut Game {
    game.tick("V").ticks_until_lock();
    game.wait(game.rules.linger)
}

/// Ticks for an O to fall 15 rows.
fn fall_time(mut game: Game) -> Tick {
    let top = game.piece().bottom();
    game.ticks_until(|game| game.piece().bottom() <= top - 15)
}

fn ticks_for_15_rows(ms_a_row: f64) -> Tick {
    (15.0 * ms_a_row * 0.06 - 1e-6).ceil() as Tick
}

#[test]
fn all_have_one_preview_and_no_hold_ghost_or_combo() {
    for mode in FIVE {
        let mut game = game(mode, "IT", &["GGG....GGG"; 3]);
        assert_eq!(String::from(game.board.previews(&game.rules)), "T", "{mode}");
        assert!(!game.rules.ghost, "{mode}");
        assert_eq!((game.tick("c").board.hold(), game.piece().kind), (None, Kind::I), "{mode}");

        let mut game = Game::new(
            mode.rules().with(|rules| rules.soft_drop.per_row = 0).unwrap(),
            "I",
            &["GGG....GGG"; 2],
        );
        assert_eq!(settle(settle(&mut game)).score(), 200, "{mode}: no combo, and no perfect clear");
    }
}

#[test]
fn a_spin_earns_nothing() {
    let mut game = game(Pivot, "T", &["GG........", "G...GGGGGG", "GG.GGGGGGG"]);
    assert_eq!(game.play("x<<V x !").score(), 200);
}

#[test]
fn a_piece_locks_when_a_gravity_step_finds_it_resting_however_it_moves() {
    for (mode, step) in [(Classic, 48), (Arcade, 21), (Stages, 60), (Nudge, 30), (Pivot, 60)] {
        let mut game = game(mode, "O", &[]);
        game.wait(10).tick("V");
        let shifts = (0..100).take_while(|n| game.tick(["<", ">"][n % 2]).pieces() == 0).count();
        assert_eq!(12 + shifts, step, "{mode}");
    }
}

#[test]
fn pieces_spawn_at_the_top_of_the_field() {
    for (mode, rows) in [(Classic, 20), (Arcade, 20), (Stages, 21), (Nudge, 20), (Pivot, 20)] {
        assert_eq!((mode.rules().height, mode.rules().visible), (rows, rows), "{mode}");
        for piece in ["O", "T", "J", "L", "S", "Z"] {
            assert_eq!(game(mode, piece, &[]).piece().top(), rows as i8 - 1, "{mode} {piece}");
        }
    }
}

#[test]
fn a_blocked_spawn_ends_the_game() {
    for mode in FIVE {
        let rows = vec!["...GGGG..."; mode.rules().height.into()];
        assert_eq!(game(mode, "T", &rows).board.ending(), Some(Ending::BlockOut), "{mode}");
    }
}

#[test]
fn every_turn_key_turns_clockwise() {
    for mode in FIVE {
        for key in ["x", "z", "a"] {
            assert_eq!(game(mode, "T", &[]).tick(key).piece().orientation, Orientation::East, "{mode} {key}");
        }
    }
}

#[test]
fn each_deals_in_its_own_way() {
    let repeats = |pieces: &[Kind]| pieces.windows(2).filter(|pair| pair[0] == pair[1]).count();
    let is_bag = |pieces: &[Kind]| Kind::ALL.iter().all(|kind| pieces.contains(kind));
    for mode in FIVE {
        let pieces = dealt(&mode.rules(), 3, 3500);
        for kind in Kind::ALL {
            let count = pieces.iter().filter(|&&piece| piece == kind).count();
            assert!((420..580).contains(&count), "{mode}: {count} of {kind:?}");
        }
        let expected = if matches!(mode, Arcade | Stages) { 0..1 } else { 420..580 };
        assert!(expected.contains(&repeats(&pieces)), "{mode}");

        let openings: Vec<_> = (0..50).map(|seed| dealt(&mode.rules(), seed, 14)).collect();
        assert_eq!(openings.iter().all(|pieces| is_bag(&pieces[..7])), mode == Arcade, "{mode}");
        assert!(!openings.iter().all(|pieces| is_bag(&pieces[7..])), "{mode}");
        assert!(mode != Arcade || openings.iter().all(|pieces| repeats(pieces) == 0));
    }
}

#[test]
fn centre_rotation_turns_in_the_box_and_never_kicks() {
    for mode in [Classic, Stages, Pivot] {
        let mut game = game(mode, "T", &[]);
        let top = game.piece().top();
        assert_eq!(game.tick("x").drawn_piece(), ["....T.....", "....TT....", "....T....."], "{mode}");
        assert_eq!(game.tick("x").drawn_piece(), ["...TTT....", "....T....."], "{mode}");
        assert_eq!(game.piece().top(), top - 1, "{mode}");
        assert_eq!(game.tick("xxx<<<<x").drawn_piece(), ["T.........", "TT........", "T........."], "{mode}");
    }
}

#[test]
fn corner_rotation_keeps_the_top_left_corner_and_never_kicks() {
    let mut game = game(Arcade, "I", &[]);
    assert_eq!((game.tick("x").drawn_piece(), game.piece().top()), (vec!["...I......".to_string(); 4], 19));
    assert_eq!((game.tick("x").drawn_piece(), game.piece().top()), (vec!["...IIII...".to_string()], 19));
    assert_eq!(game.tick("x>>>>x").drawn_piece(), [".......I.."; 4]);
}

#[test]
fn nudged_rotation_is_pushed_off_a_wall_but_not_off_a_block_or_the_floor() {
    assert_eq!(game(Nudge, "T", &[]).tick("x").drawn_piece(), ["...T......", "...TT.....", "...T......"]);
    assert_eq!(game(Nudge, "I", &[]).tick("x>>>>>>x").drawn_piece(), ["......IIII"]);
    assert_eq!(game(Nudge, "I", &["......G..."; 6]).tick("x>>>>>>Vx").drawn_piece(), [".........I"; 4]);
    assert_eq!(game(Nudge, "I", &[".....G...."; 6]).tick("xVx").drawn_piece(), ["...I......"; 4]);
    assert_eq!(game(Nudge, "I", &[]).tick("Vx").drawn_piece(), ["...IIII..."]);
}

#[test]
fn three_fall_at_one_speed_whatever_the_lines_and_score() {
    for (mode, ms) in [(Arcade, 350.0), (Nudge, 500.0), (Pivot, 1000.0)] {
        assert_eq!(fall_time(game(mode, "O", &[])), ticks_for_15_rows(ms), "{mode}");
        let mut late = fast_forward(game(mode, "IO", &["GGG....GGG"]), |state| {
            state["stats"]["lines"] = 199.into();
            state["stats"]["score"] = 19_999.into();
        });
        settle(&mut late);
        assert_eq!(fall_time(late), ticks_for_15_rows(ms), "{mode}");
    }
}

#[test]
fn classic_falls_by_its_level_table_with_milliseconds_not_rounded_to_ticks() {
    for level in 0..=35 {
        let ms = match level {
            0..=9 => [800, 720, 630, 550, 470, 380, 300, 220, 130, 100][level],
            10..=12 => 80,
            13..=15 => 70,
            16..=18 => 50,
            19..=28 => 30,
            _ => 20,
        };
        let game = fast_forward(game(Classic, "O", &[]), |state| state["level"] = level.into());
        assert_eq!(fall_time(game), ticks_for_15_rows(ms.into()), "level {level}");
    }
}

#[test]
fn stages_fall_fifteen_percent_sooner_each() {
    for stage in 0..=20 {
        let game = fast_forward(game(Stages, "O", &[]), |state| state["level"] = stage.into());
        assert_eq!(fall_time(game), ticks_for_15_rows(1000.0 * 0.85_f64.powi(stage)), "stage {stage}");
    }
}

#[test]
fn down_moves_a_row_and_scores_and_locks_as_each_says() {
    for (mode, points, locks) in
        [(Classic, 1, false), (Arcade, 1, true), (Stages, 0, false), (Nudge, 0, true), (Pivot, 0, true)]
    {
        let mut game = game(mode, "O", &[]);
        let bottom = game.piece().bottom();
        assert_eq!((game.tick("v").piece().bottom(), game.score()), (bottom - 1, points), "{mode}");
        let landed = game.tick(&"v".repeat(bottom as usize - 1)).score();
        assert_eq!(game.pieces(), 0, "{mode}");
        assert_eq!((game.tick("v").pieces() == 1, game.score()), (locks, landed), "{mode}");
    }
}

#[test]
fn space_goes_to_the_floor_and_leaves_the_lock_to_gravity_in_classic_and_stages() {
    for (mode, points, step) in [(Classic, 2 * 18, 48), (Stages, 0, 60)] {
        let mut game = game(mode, "O", &[]);
        assert_eq!((game.tick("!").piece().bottom(), game.score()), (0, points), "{mode}");
        assert_eq!(2 + game.tick("!").ticks_until_lock(), step, "{mode}");
    }
}

#[test]
fn space_locks_at_once_in_arcade_and_nudge() {
    for (mode, points) in [(Arcade, 30), (Nudge, 0)] {
        let mut game = game(mode, "O", &[]);
        assert_eq!((game.tick("!").rows().len(), game.score()), (2, points), "{mode}");
    }
}

#[test]
fn space_is_down_in_pivot() {
    let mut game = game(Pivot, "O", &[]);
    assert_eq!(game.tick("!").piece().bottom(), 17);
    assert_eq!((game.tick("V").pieces(), game.tick("!").pieces(), game.score()), (0, 1, 0));
}

#[test]
fn lines_score_by_each_table_at_any_level() {
    let (rising, flat) = ([100, 300, 500, 800], [100, 200, 300, 400]);
    for (mode, table) in [(Classic, rising), (Arcade, flat), (Stages, rising), (Nudge, flat), (Pivot, flat)] {
        for (lines, points) in (1..).zip(table) {
            let mut game = fast_forward(game(mode, "I", &well(lines)), |state| state["level"] = 2.into());
            let landed = game.tick("vvx<<<<<<V").score();
            assert_eq!(settle(&mut game).score() - landed, points, "{mode}, {lines} lines");
        }
    }
}

#[test]
fn classic_gains_a_level_every_ten_lines_from_zero() {
    let mut game = game(Classic, "O", &[]);
    for lines in (2..=20).step_by(2) {
        for keys in O_ACROSS.split(' ') {
            game.tick(keys).ticks_until_lock();
        }
        assert_eq!((game.board.stats().lines, game.board.level()), (lines, lines / 10));
    }
}

#[test]
fn classic_ends_when_a_piece_locks_on_its_spawn_row() {
    for (height, ending) in [(17, None), (18, Some(Ending::LockOut))] {
        let mut game = game(Classic, "O", &vec!["GG........"; height]);
        assert_eq!(settle(game.tick("<<<<")).board.ending(), ending);
    }
    assert_eq!(settle(game(Pivot, "O", &["GG........"; 18]).tick("<<<<")).board.ending(), None);
}

#[test]
fn arcade_spawns_every_piece_at_column_three() {
    for piece in ["I", "O", "T", "J", "L", "S", "Z"] {
        assert_eq!(game(Arcade, piece, &[]).piece().left(), 3, "{piece}");
    }
}

#[test]
fn stages_gain_a_stage_every_thousand_points_from_zero() {
    for (score, stage) in [(800, 0), (900, 1), (2900, 3)] {
        let game = game(Stages, "I", &["GGG....GGG"]);
        assert_eq!(game.board.level(), 0);
        let mut game = fast_forward(game, |state| state["stats"]["score"] = score.into());
        assert_eq!(settle(&mut game).board.level(), stage);
    }
}

#[test]
fn stages_keep_full_rows_for_400_ms_while_play_goes_on_and_then_score() {
    let mut game = game(Stages, "IO", &["G.........", "GGG....GGG"]);
    game.tick("!").ticks_until_lock();
    game.tick(">>!").wait(22);
    assert_eq!((game.rows(), game.score()), (vec!["G.........".into(), "GGGIIIIGGG".into()], 0));
    assert_eq!((game.piece().left(), game.piece().bottom()), (6, 1));
    assert_eq!((game.wait(1).rows(), game.score()), (vec!["G.........".into()], 100));
}

#[test]
fn stages_end_with_a_locked_cell_in_the_second_row_from_the_top() {
    for (height, ending) in [(17, None), (18, Some(Ending::LockOut))] {
        let mut game = game(Stages, "O", &vec!["GG........"; height]);
        assert_eq!(settle(game.tick("<<<<")).board.ending(), ending);
    }
}

#[test]
fn pivot_spawns_i_in_the_lower_middle_row_of_its_box() {
    assert_eq!(game(Classic, "I", &[]).piece().top(), 18);
    let mut game = game(Pivot, "I", &[]);
    assert_eq!((game.drawn_piece(), game.piece().top()), (vec!["...IIII...".to_string()], 17));
    assert_eq!((game.tick("x").drawn_piece(), game.piece().top()), (vec!["....I.....".to_string(); 4], 19));
}
