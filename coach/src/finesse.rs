//! The keys that a finesse fault took, and the shorter ones.

use serde::Serialize;
use stackfeud_shared::{Piece, Rules, Stack, Turn, WIDTH};

/// One press that steers a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Stroke {
    Left,
    Right,
    /// The key is kept down, so that it repeats.
    HoldLeft,
    HoldRight,
    RotateCw,
    RotateCcw,
    #[serde(rename = "rotate_180")]
    Rotate180,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Fault {
    pub pressed: Vec<Stroke>,
    pub shortest: Vec<Stroke>,
}

/// The fewest presses from the spawn to above `placed`, as the engine counts them: a held key goes to the wall.
pub(crate) fn shortest(rules: &Rules, placed: Piece) -> Vec<Stroke> {
    const STROKES: [Stroke; 6] = [
        Stroke::Left,
        Stroke::Right,
        Stroke::HoldLeft,
        Stroke::HoldRight,
        Stroke::RotateCw,
        Stroke::RotateCcw,
    ];
    let air = Stack::new(40);
    let press = |piece: Piece, stroke| match stroke {
        Stroke::Left => air.shifted(piece, -1, 0),
        Stroke::Right => air.shifted(piece, 1, 0),
        Stroke::HoldLeft => air.shifted(piece, -piece.left(), 0),
        Stroke::HoldRight => air.shifted(piece, WIDTH - 1 - piece.right(), 0),
        Stroke::RotateCw => rules.turn(&air, piece, Turn::Clockwise).map(|turned| turned.piece),
        Stroke::RotateCcw => rules.turn(&air, piece, Turn::Anticlockwise).map(|turned| turned.piece),
        Stroke::Rotate180 => None,
    };
    let outline = |piece: Piece| {
        let mut cells = piece.moved(0, -piece.bottom()).cells();
        cells.sort_unstable();
        cells
    };

    let mid_air = |piece| Piece { y: 20, ..piece };
    let mut reached = vec![(mid_air(rules.spawn_position(placed.kind)), Vec::new())];
    let mut at = 0;
    while let Some((piece, strokes)) = reached.get(at).cloned() {
        if outline(piece) == outline(placed) {
            return strokes;
        }
        for stroke in STROKES {
            if let Some(next) = press(piece, stroke).map(mid_air)
                && reached.iter().all(|&(known, _)| known != next)
            {
                reached.push((next, [strokes.as_slice(), &[stroke]].concat()));
            }
        }
        at += 1;
    }
    Vec::new()
}
