//! The review, on positions drawn as text and on recorded games.

mod declarations;
mod games;
mod openers;
mod positions;

use stackfeud_bot::moves::{self, Placement};
use stackfeud_coach::{Decision, Judgement, Opinion};
use stackfeud_shared::{Action, Board, Field, Key, Kind, Rules, Setup};

/// Rows from the top, apart by spaces. The cells in lower case are left out: they are for [`drawn`].
fn board(rules: &Rules, picture: &str, queue: &str) -> Board {
    let rows = picture.split_whitespace().rev().map(|row| row.replace(|cell: char| cell.is_lowercase(), "."));
    let setup = Setup {
        field: Some(Field::from_rows(rules.height, rows).unwrap()),
        pieces: queue.chars().map(|letter| Kind::from_letter(letter).unwrap()).collect(),
        ..Setup::default()
    };
    Board::new(rules, setup)
}

/// The placement on the cells that have `letter`, as a spin if it can be one. Keys must be able to reach it.
fn drawn(rules: &Rules, board: &Board, picture: &str, letter: char) -> Placement {
    let rows: Vec<&[u8]> = picture.split_whitespace().rev().map(str::as_bytes).collect();
    let is_drawn = |(x, y): (i8, i8)| rows.get(y as usize).is_some_and(|row| row[x as usize] == letter as u8);
    let (stack, kind) = (board.field().stack(), Kind::from_letter(letter.to_ascii_uppercase()).unwrap());
    let all = moves::placements(rules, stack, moves::spawned(rules, stack, kind).unwrap());
    let matching = all.into_iter().filter(|one| one.piece.cells().into_iter().all(is_drawn));
    matching.max_by_key(|one| one.spin).unwrap_or_else(|| panic!("no way to the {letter} in {picture}"))
}

fn judge(rules: &Rules, board: &Board, placement: Placement) -> Judgement {
    Opinion::of(rules, &Decision::of(rules, board).unwrap()).unwrap().judge(placement).unwrap()
}

/// Judges the piece that is drawn in lower case.
fn judge_picture(rules: &Rules, picture: &str, queue: &str) -> Judgement {
    let board = board(rules, picture, queue);
    judge(
        rules,
        &board,
        drawn(rules, &board, picture, picture.chars().find(|cell| cell.is_lowercase()).unwrap()),
    )
}

fn play(rules: &Rules, board: &mut Board, placement: Placement) {
    let route = moves::route(rules, board.field().stack(), board.piece().unwrap(), placement).unwrap();
    board.step(rules, route.into_iter().chain([Key::HardDrop]).map(Action::Press), &mut Vec::new());
}
