//! Every line of the modern score and attack tables, earned on a real board.

use stackfeud_shared::{Event, Mode, Rules, Spin};

use crate::game::{Game, I_DOWN_THE_LEFT, O_ACROSS, fast_forward, well};

struct Case {
    name: &'static str,
    piece: &'static str,
    rows: Vec<&'static str>,
    keys: &'static str,
    points: u32,
    attack: u16,
}

/// The T goes down beside the overhang, nose right, and turns nose down into the slot.
const INTO_THE_SLOT: &str = "x<<V x";
/// The T slides along the top to the left wall, and turns upright against it.
const AGAINST_THE_WALL: &str = "V<<< x";
/// The T slides under the overhang, and the last kick takes it two rows down.
const UNDER_THE_OVERHANG: &str = "V<< x";

#[rustfmt::skip]
fn cases() -> Vec<Case> {
    let case = |name, piece, rows: &[&'static str], keys, points, attack| {
        Case { name, piece, rows: rows.to_vec(), keys, points, attack }
    };
    vec![
        case("nothing", "I", &well(0), I_DOWN_THE_LEFT, 0, 0),
        case("single", "I", &well(1), I_DOWN_THE_LEFT, 100, 0),
        case("double", "I", &well(2), I_DOWN_THE_LEFT, 300, 1),
        case("triple", "I", &well(3), I_DOWN_THE_LEFT, 500, 2),
        case("quad", "I", &well(4), I_DOWN_THE_LEFT, 800, 4),
        case("mini", "T", &[
            ".GGGGGGGG.",
        ], AGAINST_THE_WALL, 100, 0),
        case("mini single", "T", &[
            ".GGGGGGGGG",
        ], AGAINST_THE_WALL, 200, 0),
        case("mini double", "T", &[
            ".G........",
            "..........",
            "G.........",
            "G..GGGGGGG",
            "G.GGGGGGGG",
        ], "Vx<x< z", 400, 1),
        case("T-spin", "T", &[
            "GG........",
            "G...GGGGG.",
            "GG.GGGGGG.",
        ], INTO_THE_SLOT, 400, 0),
        case("T-spin single", "T", &[
            "GG........",
            "G...GGGGG.",
            "GG.GGGGGGG",
        ], INTO_THE_SLOT, 800, 2),
        case("T-spin double", "T", &[
            "GG........",
            "G...GGGGGG",
            "GG.GGGGGGG",
        ], INTO_THE_SLOT, 1200, 4),
        case("T-spin triple", "T", &[
            "GG........",
            "G.........",
            "G.GGGGGGGG",
            "G..GGGGGGG",
            "G.GGGGGGGG",
        ], UNDER_THE_OVERHANG, 1600, 6),
        case("perfect single", "I", &[
            "GGG....GGG",
        ], "V", 100 + 800, 10),
        case("perfect double", "O", &[
            "GGGG..GGGG",
            "GGGG..GGGG",
        ], "V", 300 + 1200, 1 + 10),
        case("perfect triple", "L", &[
            "GGG..GGGGG",
            "GGGG.GGGGG",
            "GGGG.GGGGG",
        ], "zV", 500 + 1800, 2 + 10),
        case("perfect quad", "I", &[".GGGGGGGGG"; 4], I_DOWN_THE_LEFT, 800 + 2000, 4 + 10),
    ]
}

impl Case {
    fn game(&self, rules: Rules) -> Game {
        Game::new(rules, self.piece, &self.rows)
    }

    fn after_a_quad(&self, rules: Rules) -> Game {
        fast_forward(self.game(rules), |state| state["chain"]["difficult"] = 1.into())
    }
}

fn case(name: &str) -> Case {
    cases().into_iter().find(|case| case.name == name).unwrap()
}

#[test]
fn each_clear_scores_its_points_times_the_level() {
    for case in cases() {
        assert_eq!(
            case.game(Mode::Marathon.rules()).points_for_lock_after(case.keys),
            case.points,
            "{}",
            case.name
        );
        let third_level = Mode::Marathon.rules().with(|rules| rules.levels.first = 3).unwrap();
        assert_eq!(case.game(third_level).points_for_lock_after(case.keys), 3 * case.points, "{}", case.name);
    }
}

#[test]
fn each_clear_sends_its_lines() {
    for case in cases() {
        let mut game = case.game(Mode::Versus.rules());
        game.play(case.keys).tick("!");
        assert_eq!(game.sent().iter().sum::<u16>(), case.attack, "{}", case.name);
    }
}

#[test]
fn back_to_back_adds_half_the_points_and_one_line_to_quads_and_spin_clears_only() {
    for (name, points, attack) in [
        ("single", 100, 0),
        ("triple", 500, 2),
        ("mini", 100, 0),
        ("T-spin", 400, 0),
        ("quad", 1200, 5),
        ("mini single", 300, 1),
        ("mini double", 600, 2),
        ("T-spin single", 1200, 3),
        ("T-spin double", 1800, 5),
        ("T-spin triple", 2400, 7),
        ("perfect quad", 1200 + 3200, 15),
    ] {
        let case = case(name);
        let mut game = case.after_a_quad(Mode::Versus.rules());
        assert_eq!(game.points_for_lock_after(case.keys), points, "{name}");
        assert_eq!(game.board.stats().attack, attack, "{name}");
    }
}

#[test]
fn only_a_plain_clear_breaks_back_to_back() {
    for (name, unbroken) in [("nothing", true), ("T-spin", true), ("mini single", true), ("single", false)] {
        let case = case(name);
        let mut game = case.after_a_quad(Mode::Ultra.rules());
        game.play(case.keys).tick("!");
        assert_eq!(game.board.chain().difficult > 0, unbroken, "{name}");
    }
}

#[test]
fn the_combo_stays_outside_the_back_to_back_bonus() {
    let mut game = Game::new(Mode::Ultra.rules(), "I", &well(8));
    assert_eq!(game.points_for_lock_after(I_DOWN_THE_LEFT), 800);
    assert_eq!(game.points_for_lock_after(I_DOWN_THE_LEFT), 1200 + 50);
}

#[test]
fn a_combo_of_singles_climbs_both_tables_and_ends_with_a_lock_that_clears_nothing() {
    let rows = [vec!["G........."], vec!["GGG....GGG"; 14]].concat();
    let mut game = Game::new(Mode::Versus.rules(), "I", &rows);
    for (combo, lines) in (0..).zip([0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5]) {
        let attack = game.board.stats().attack;
        assert_eq!(game.points_for_lock_after("V"), 100 + 50 * combo);
        assert_eq!(game.board.stats().attack - attack, lines, "combo {combo}");
    }
    game.tick(">>>!");
    assert_eq!(game.board.chain().clears, 0);
}

#[test]
fn drops_score_one_and_two_a_row_at_any_level() {
    let fifth_level = Mode::Marathon.rules().with(|rules| rules.levels.first = 5).unwrap();
    let mut game = Game::new(fifth_level, "O", &[]);
    assert_eq!(game.tick("vvv").score(), 3);
    assert_eq!(game.tick("!").score(), 3 + 2 * 16);
    assert_eq!(game.tick("V").score(), 35 + 17);
    assert_eq!(game.tick("v").score(), 52, "a resting piece earns nothing");
}

#[test]
fn a_clear_scores_at_the_level_before_it() {
    let mut game = Game::new(Mode::Marathon.rules(), "I", &well(4));
    game = fast_forward(game, |state| state["stats"]["lines"] = 9.into());
    assert_eq!(game.points_for_lock_after(I_DOWN_THE_LEFT), 800);
    assert_eq!(game.board.level(), 2);
}

#[test]
fn a_piece_that_falls_after_its_turn_is_no_spin() {
    let mut game = Game::new(Mode::Ultra.rules(), "T", &["G.........", "G..GGGGGGG", "G.GGGGGGGG"]);
    game.play("x<<< !");
    assert_eq!(game.board.stats().lines, 2);
    assert!(
        game.events
            .iter()
            .all(|event| !matches!(event, Event::Cleared { clear, .. } if clear.spin != Spin::None))
    );
}

#[test]
fn a_solo_game_counts_attack_and_sends_nothing() {
    let mut game = Game::new(Mode::Sprint.rules(), "O", &[]);
    game.play(O_ACROSS);
    assert_eq!((game.board.stats().attack, game.sent()), (11, vec![]));
}
