use stackfeud_shared::rules::Preset;
use stackfeud_shared::{Action, Garbage, Pieces, Seat, Setup};

use super::*;
use crate::Level;

fn board(rules: &Rules, pieces: &str, top_first: &[&str]) -> Board {
    let field = Some(Field::from_rows(rules.height, top_first.iter().rev()).unwrap());
    Board::new(
        rules,
        Setup { pieces: Pieces::try_from(pieces.to_owned()).unwrap(), field, ..Setup::default() },
    )
}

fn best(rules: &Rules, board: &Board) -> Placement {
    Level::TOP.search().run(rules, &Position::of(rules, board).unwrap())[0]
}

#[test]
fn takes_a_t_spin_double() {
    let rules = Preset::Modern.versus().with(|rules| rules.previews = 0).unwrap();
    #[rustfmt::skip]
    let slot = board(&rules, "T", &[
        "XXX.......",
        "XX...XXXXX",
        "XXX.XXXXXX",
    ]);
    let choice = best(&rules, &slot);
    assert_eq!((choice.spin, choice.piece.bottom()), (Spin::Full, 0));
}

#[test]
fn holds_for_a_quad_when_garbage_would_bury_it() {
    let rules = Preset::Modern.versus();
    let mut tall = board(&rules, "SIZOJL", &["XXXXXXXXX."; 14]);
    tall.offer(Garbage { id: 1, from: Seat(1), ack: 0, lines: 8, hole: 3 });
    tall.apply(&rules, Action::Seen, &mut Vec::new());
    let choice = best(&rules, &tall).piece;
    assert_eq!((choice.kind, choice.left(), choice.bottom()), (Kind::I, 9, 0));
}

#[test]
fn a_position_hides_spare_pieces_and_holes_to_come() {
    let rules = Preset::Modern.versus();
    let seen = |pieces, hole| {
        let mut board = board(&rules, pieces, &[]);
        board.offer(Garbage { id: 1, from: Seat(1), ack: 0, lines: 4, hole });
        board.apply(&rules, Action::Seen, &mut Vec::new());
        Position::of(&rules, &board).unwrap()
    };
    assert_eq!(seen("TIOJLSZZZZ", 0), seen("TIOJLSIIII", 7));
    assert_ne!(seen("TIOJLSZZZZ", 0), seen("TIOJLZZZZZ", 0));
}

#[test]
fn a_search_with_no_budget_still_finds_a_move() {
    let rules = Preset::Modern.versus();
    let position = Position::of(&rules, &board(&rules, "IIIIII", &["XXXXXX...."])).unwrap();
    let choice = Level::TOP.search().scaled(0.0).run(&rules, &position)[0].piece;
    assert_eq!((choice.left(), choice.top()), (6, 0));
}
