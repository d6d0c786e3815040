use serde_json::json;
use stackfeud_shared::rules::{Preset, Randomizer};
use stackfeud_shared::{Action, Board, Dealer, Field, Key, Kind, Orientation, Pieces, Rules, Setup, Spin};

use super::messages::{Location, Move, ToEngine};
use super::process::words;
use super::translate::{catch_up, playable};
use crate::Position;
use crate::bag::BagCounter;

fn board(rules: &Rules, pieces: &str, top_first: &[&str]) -> Board {
    let field = Some(Field::from_rows(rules.height, top_first.iter().rev()).unwrap());
    Board::new(
        rules,
        Setup { pieces: Pieces::try_from(pieces.to_owned()).unwrap(), field, ..Setup::default() },
    )
}

fn suggestion(kind: Kind, orientation: Orientation, x: i64, y: i64) -> Move {
    Move { location: Location { kind, orientation, x, y }, spin: Spin::None }
}

#[test]
fn a_location_turns_about_its_centre_cell() {
    for (kind, north) in [
        (Kind::I, [(-1, 0), (0, 0), (1, 0), (2, 0)]),
        (Kind::O, [(0, 0), (1, 0), (0, 1), (1, 1)]),
        (Kind::T, [(-1, 0), (0, 0), (1, 0), (0, 1)]),
        (Kind::L, [(-1, 0), (0, 0), (1, 0), (1, 1)]),
    ] {
        let mut offsets: [(i8, i8); 4] = north;
        for orientation in Orientation::ALL {
            let mut cells = Location { kind, orientation, x: 4, y: 7 }.piece().unwrap().cells();
            let mut expected = offsets.map(|(x, y)| (4 + x, 7 + y));
            cells.sort_unstable();
            expected.sort_unstable();
            assert_eq!(cells, expected, "{kind:?} {orientation:?}");
            offsets = offsets.map(|(x, y)| (y, -x));
        }
    }
}

#[test]
fn start_lists_forty_rows_from_the_bottom_and_no_spare_piece() {
    let rules = Preset::Modern.versus();
    let position = Position::of(&rules, &board(&rules, "TIOJLSZZ", &["t.........", ".X........"])).unwrap();
    let start = serde_json::to_value(ToEngine::start(&rules, &position)).unwrap();
    assert_eq!(start["queue"], json!(["T", "I", "O", "J", "L", "S"]));
    assert_eq!((&start["board"][0][1], &start["board"][1][0]), (&json!("G"), &json!("T")));
    assert_eq!(start["board"].as_array().unwrap().len(), 40);
    assert_eq!((start.get("hold"), &start["board"][39][9]), (Some(&json!(null)), &json!(null)));
}

#[test]
fn an_impossible_suggestion_says_why() {
    let rules = Preset::Modern.versus();
    let position =
        Position::of(&rules, &board(&rules, "OITJLS", &["XXXXXXXXX.", "..XXXXXXXX", "..XXXXXXXX"])).unwrap();
    for (kind, x, y, why) in [
        (Kind::T, 4, 3, "neither in play"),
        (Kind::O, 4, 1, "overlaps"),
        (Kind::O, i64::MAX, -1, "overlaps"),
        (Kind::O, 4, 9, "floats"),
        (Kind::O, 0, 0, "no keys lead there"),
    ] {
        let error = playable(&rules, &position, &[suggestion(kind, Orientation::North, x, y)]).unwrap_err();
        assert!(error.to_string().contains(why), "{error}");
    }
    let second_best = [(4, 9), (4, 3)].map(|(x, y)| suggestion(Kind::O, Orientation::North, x, y));
    assert_eq!(playable(&rules, &position, &second_best).unwrap().len(), 1);
}

#[test]
fn a_spin_is_kept_even_where_the_engine_classes_it_differently() {
    let rules = Preset::Modern.versus();
    let position =
        Position::of(&rules, &board(&rules, "TI", &["XXX.......", "XX...XXXXX", "XXX.XXXXXX"])).unwrap();
    for spin in [Spin::Full, Spin::Mini] {
        let double = Move { spin, ..suggestion(Kind::T, Orientation::South, 3, 1) };
        assert_eq!(playable(&rules, &position, &[double]).unwrap()[0].spin, Spin::Full);
    }
}

#[test]
fn an_engine_keeps_its_search_only_while_the_game_goes_as_it_said() {
    let rules = Preset::Modern.versus();
    let fresh = board(&rules, "TOIJLSZT", &[]);
    let held_o = suggestion(Kind::O, Orientation::North, 4, 0);
    let asked = (Position::of(&rules, &fresh).unwrap(), vec![held_o]);
    let after = |keys: &[Key]| {
        let mut board = fresh.clone();
        board.step(&rules, keys.iter().copied().map(Action::Press), &mut Vec::new());
        catch_up(&rules, Some(&asked), &Position::of(&rules, &board).unwrap())
    };
    let new_piece = |piece| ToEngine::NewPiece { piece };
    assert_eq!(
        after(&[Key::Hold, Key::HardDrop]),
        [ToEngine::Play { r#move: held_o }, new_piece(Kind::Z), new_piece(Kind::T)]
    );
    assert!(matches!(
        after(&[Key::Hold, Key::Left, Key::HardDrop])[..],
        [ToEngine::Stop, ToEngine::Start { .. }]
    ));
}

#[test]
fn start_tells_what_the_bag_holds_after_the_previews() {
    let rules = Preset::Modern.versus();
    let mut dealer = Dealer::new(&rules, [7; 32]);
    let mut board = Board::new(&rules, dealer.setup(&rules));
    let mut counter = BagCounter::default();
    let mut counted = |rules: &Rules, board: &Board| Position {
        bag: counter.left_after_previews(rules, board),
        ..Position::of(rules, board).unwrap()
    };
    for key in [Key::HardDrop, Key::Hold].into_iter().chain([Key::HardDrop; 7]) {
        let seen = board.drawn() as usize + usize::from(rules.previews);
        let dealt = Vec::from(dealer.dealt().0);
        let left: Vec<_> =
            Kind::ALL.into_iter().filter(|kind| !dealt[seen / 7 * 7..seen].contains(kind)).collect();
        let start = json!(ToEngine::start(&rules, &counted(&rules, &board)));
        assert_eq!(
            start["randomizer"],
            json!({ "type": "seven_bag", "bag_state": left }),
            "after {seen} pieces"
        );
        board.step(&rules, [Action::Press(key)], &mut Vec::new());
        dealer.top_up(&rules, &mut board);
    }

    let uniform = rules.with(|rules| rules.randomizer = Randomizer::Uniform).unwrap();
    let start = json!(ToEngine::start(&uniform, &counted(&uniform, &board)));
    assert_eq!(start["randomizer"], json!({ "type": "uniform" }));
}

#[test]
fn a_backslash_in_a_command_escapes_everywhere_but_on_windows() {
    let command = r#"C:\bots\engine.exe "D:\My weights\" '\\server\share'"#;
    assert_eq!(words(command, true).unwrap(), [r"C:\bots\engine.exe", r"D:\My weights\", r"\\server\share"]);
    assert_eq!(words(r"./my\ engine -v", false).unwrap(), ["./my engine", "-v"]);
}
