//! The fewest key presses that bring a piece from its spawn to a column and orientation.

use std::collections::VecDeque;
use std::sync::OnceLock;

use crate::{Orientation, Piece, Rotation, Stack, Turn, WIDTH};

/// Presses by orientation and leftmost column.
type PressCounts = [[u8; WIDTH as usize]; 4];

/// A tap, a shift held to the wall and a quarter turn are one press each.
pub(crate) fn fewest_presses(rotation: Rotation, spawn: Piece, placed: Piece) -> u8 {
    const STARTS: usize = 5 * 7 * 4 * WIDTH as usize;
    static BY_START: OnceLock<Vec<OnceLock<PressCounts>>> = OnceLock::new();

    let start = ((rotation as usize * 7 + spawn.kind as usize) * 4 + spawn.orientation as usize)
        * WIDTH as usize
        + spawn.left() as usize;
    let by_start = BY_START.get_or_init(|| vec![OnceLock::new(); STARTS]);
    by_start[start].get_or_init(|| search(rotation, spawn))[placed.orientation as usize]
        [placed.left() as usize]
}

fn search(rotation: Rotation, spawn: Piece) -> PressCounts {
    let open_air = Stack::new(40);
    let mut counts = [[u8::MAX; WIDTH as usize]; 4];
    let mut frontier = VecDeque::from([(spawn, 0)]);
    while let Some((piece, presses)) = frontier.pop_front() {
        let piece = Piece { y: 20, ..piece };
        let best = &mut counts[piece.orientation as usize][piece.left() as usize];
        if *best <= presses {
            continue;
        }
        *best = presses;
        let shifts =
            [-1, 1, -piece.left(), WIDTH - 1 - piece.right()].map(|dx| open_air.shifted(piece, dx, 0));
        let turns = [Turn::Clockwise, Turn::Anticlockwise]
            .map(|turn| rotation.turn(&open_air, piece, turn).map(|turned| turned.piece));
        frontier.extend(shifts.into_iter().chain(turns).flatten().map(|next| (next, presses + 1)));
    }

    // Orientations with one outline (both upright I, all four O) fill the same cells: the cheapest counts.
    let outline = |orientation| {
        let piece = Piece { orientation, ..spawn };
        let mut cells = piece.moved(-piece.left(), -piece.bottom()).cells();
        cells.sort_unstable();
        cells
    };
    Orientation::ALL.map(|wanted| {
        std::array::from_fn(|column| {
            let alike = Orientation::ALL.into_iter().filter(|&other| outline(other) == outline(wanted));
            alike.fold(u8::MAX, |least, other| least.min(counts[other as usize][column]))
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Kind, Mode};

    #[test]
    fn matches_the_table_that_players_learn() {
        use Orientation::*;
        for (kind, orientation, expected) in [
            (Kind::O, North, "122101221"),
            (Kind::I, North, "1210121"),
            (Kind::I, East, "2222112222"),
            (Kind::S, North, "12101221"),
            (Kind::Z, West, "222112322"),
            (Kind::T, South, "34323443"),
            (Kind::J, East, "223212332"),
            (Kind::L, West, "232123322"),
        ] {
            let spawn = Mode::Sprint.rules().spawn_position(kind);
            let piece = Piece { orientation, ..spawn };
            let found: String = (0..expected.len() as i8)
                .map(|column| {
                    fewest_presses(Rotation::SrsPlus, spawn, piece.moved(column - piece.left(), 0))
                        .to_string()
                })
                .collect();
            assert_eq!(found, expected, "{kind:?} {orientation:?}");
        }
    }
}
