//! The keys that take a piece to a placement.

use stackfeud_shared::{Key, Piece, Rules, Spin, Stack};

use super::{Placement, Visited, turned};

/// In the order that a player would think of them.
const STEERING: [Key; 7] =
    [Key::RotateCw, Key::RotateCcw, Key::Rotate180, Key::Left, Key::Right, Key::SonicDrop, Key::SoftDrop];

/// The keys after which a drop to the floor gives `target`, spin included.
///
/// Steering in the air is preferred to sliding on the floor, and that to stopping part of the way down.
pub fn route(rules: &Rules, stack: &Stack, from: Piece, target: Placement) -> Option<Vec<Key>> {
    if from.kind != target.piece.kind || !stack.fits(target.piece) {
        return None;
    }
    let from = Placement { piece: from, spin: Spin::None };
    (5..=STEERING.len()).find_map(|keys| shortest(rules, stack, from, target, &STEERING[..keys]))
}

/// Whether `keys` still lead to `target`: gravity may have moved the piece since they were chosen.
pub fn follows(rules: &Rules, stack: &Stack, from: Piece, keys: &[Key], target: Placement) -> bool {
    // A spin already made is not among the keys, and holds for as long as the piece stays where it is.
    let spin = if from == target.piece { target.spin } else { Spin::None };
    let pressed = |here, &key| press(rules, stack, here, key).unwrap_or(here);
    lands_on(stack, keys.iter().fold(Placement { piece: from, spin }, pressed), target)
}

fn shortest(
    rules: &Rules,
    stack: &Stack,
    from: Placement,
    target: Placement,
    keys: &[Key],
) -> Option<Vec<Key>> {
    let mut seen = Visited::default();
    seen.insert(from);
    // Each position, with the index of the one before it and the key between them.
    let mut reached: Vec<(Placement, Option<(usize, Key)>)> = vec![(from, None)];
    let mut at = 0;
    while let Some(&(here, last_step)) = reached.get(at) {
        if lands_on(stack, here, target) {
            let steps = std::iter::successors(last_step, |&(before, _)| reached[before].1);
            let mut route: Vec<Key> = steps.map(|(_, key)| key).collect();
            route.reverse();
            return Some(route);
        }
        for &key in keys {
            if let Some(next) = press(rules, stack, here, key).filter(|&next| seen.insert(next)) {
                reached.push((next, Some((at, key))));
            }
        }
        at += 1;
    }
    None
}

/// `None` if the key does nothing.
fn press(rules: &Rules, stack: &Stack, here: Placement, key: Key) -> Option<Placement> {
    let piece = match key {
        Key::Left => stack.shifted(here.piece, -1, 0),
        Key::Right => stack.shifted(here.piece, 1, 0),
        Key::SoftDrop => stack.shifted(here.piece, 0, -1),
        Key::SonicDrop => stack.shifted(here.piece, 0, -1).map(|lower| stack.dropped(lower)),
        _ => return turned(rules, stack, here.piece, key.turn()?),
    };
    piece.map(|piece| Placement { piece, spin: Spin::None })
}

fn lands_on(stack: &Stack, here: Placement, target: Placement) -> bool {
    here.piece.left() == target.piece.left() && here.piece.right() == target.piece.right() && {
        let piece = stack.dropped(here.piece);
        target.is_like(if piece == here.piece { here } else { Placement { piece, spin: Spin::None } })
    }
}
