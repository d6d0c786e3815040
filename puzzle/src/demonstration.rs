//! The keys that play a solution, at a pace that a person can follow.

use std::collections::VecDeque;

use stackfeud_bot::moves::{placements, route};
use stackfeud_shared::{Board, Key, Rules};

use crate::Move;

/// The pauses, in milliseconds: as a piece appears, between keys, and before a hard drop.
const LOOK_MS: f64 = 600.0;
const KEY_MS: f64 = 160.0;
const AIM_MS: f64 = 400.0;

pub(crate) struct Demonstration {
    keys: VecDeque<Key>,
    due: f64,
}

impl Demonstration {
    pub(crate) fn new(now: f64) -> Demonstration {
        Demonstration { keys: VecDeque::new(), due: now + LOOK_MS }
    }

    pub(crate) fn is_due(&self, now: f64) -> bool {
        now >= self.due
    }

    /// The next key towards `wanted`, or `None` if it cannot be played.
    pub(crate) fn next_key(&mut self, rules: &Rules, board: &Board, wanted: &Move, now: f64) -> Option<Key> {
        if self.keys.is_empty() {
            self.keys = keys_for(rules, board, wanted)?.into();
        }
        let key = self.keys.pop_front()?;
        self.due = now
            + match self.keys.front() {
                None => LOOK_MS,
                Some(Key::HardDrop) => AIM_MS,
                Some(_) => KEY_MS,
            };
        Some(key)
    }
}

fn keys_for(rules: &Rules, board: &Board, wanted: &Move) -> Option<Vec<Key>> {
    let (piece, stack) = (board.piece()?, board.field().stack());
    if piece.kind != wanted.kind {
        return (rules.hold && !board.hold_used()).then(|| vec![Key::Hold]);
    }
    let fitting = placements(rules, stack, piece).into_iter().filter(|&found| Move::from(found).does(wanted));
    let mut keys = route(rules, stack, piece, fitting.min_by_key(|found| found.spin)?)?;
    keys.push(Key::HardDrop);
    Some(keys)
}
