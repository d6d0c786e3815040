//! The keys that play a solution, at a pace that a person can follow.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use stackfeud_bot::moves::{placements, route};
use stackfeud_shared::{Board, Key, Rules};

use crate::Move;

/// The pauses, in milliseconds: as a piece appears, between keys, and before a hard drop.
const LOOK_MS: f64 = 600.0;
const KEY_MS: f64 = 160.0;
const AIM_MS: f64 = 400.0;

/// One press of a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stroke {
    pub key: Key,
    /// The key stays down until it has repeated as far as the wall.
    #[serde(default)]
    pub held: bool,
}

pub(crate) struct Demonstration {
    strokes: VecDeque<Stroke>,
    pub(crate) latest: Option<Stroke>,
    due: f64,
}

impl Demonstration {
    /// Plays `strokes` first, and then works out its own.
    pub(crate) fn new(strokes: &[Stroke], now: f64) -> Demonstration {
        Demonstration { strokes: strokes.iter().copied().collect(), latest: None, due: now + LOOK_MS }
    }

    pub(crate) fn is_due(&self, now: f64) -> bool {
        now >= self.due
    }

    /// The next key towards `wanted`, or `None` if it cannot be played.
    pub(crate) fn next_stroke(
        &mut self,
        rules: &Rules,
        board: &Board,
        wanted: &Move,
        now: f64,
    ) -> Option<Stroke> {
        if self.strokes.is_empty() {
            let keys = keys_for(rules, board, wanted)?;
            self.strokes = keys.into_iter().map(|key| Stroke { key, held: false }).collect();
        }
        let stroke = self.strokes.pop_front()?;
        self.latest = Some(stroke);
        self.due = now
            + match self.strokes.front().map(|next| next.key) {
                _ if stroke.held || stroke.key == Key::HardDrop => LOOK_MS,
                None => LOOK_MS,
                Some(Key::HardDrop) => AIM_MS,
                Some(_) => KEY_MS,
            };
        Some(stroke)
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
