//! What a player could see as a piece came into play. A verdict depends on nothing else.

use stackfeud_bot::appraisal::{Aim, Appraisal};
use stackfeud_shared::rules::{Goal, LevelUp};
use stackfeud_shared::{Board, Field, Kind, Pieces, Rules};

#[derive(Clone, Debug)]
pub struct Decision {
    pub(crate) aim: Aim,
    pub(crate) appraisal: Appraisal,
    pub(crate) field: Field,
    pub(crate) hold: Option<Kind>,
    /// The piece in play, then the previews.
    pub(crate) queue: Pieces,
    /// Lines on the garbage meter.
    pub(crate) pending: u32,
    pub(crate) back_to_back: bool,
    /// Pieces locked before this one.
    pub(crate) placed: u32,
}

impl Decision {
    /// `None` while the board has no piece in play.
    pub fn of(rules: &Rules, board: &Board) -> Option<Decision> {
        let aim = aim_of(rules);
        Some(Decision {
            aim,
            appraisal: Appraisal::of(rules, aim, board)?,
            field: *board.field(),
            hold: board.hold(),
            queue: [board.piece()?.kind].into_iter().chain(board.previews(rules).0).collect(),
            pending: board.pending(),
            back_to_back: board.chain().difficult > 0,
            placed: board.stats().pieces,
        })
    }

    pub(crate) fn set_pending(&mut self, lines: u32) {
        self.pending = lines;
        self.appraisal.set_pending(lines);
    }
}

/// A goal of lines is a race, unless the levels rise on the way: then the game is for points.
pub(crate) fn aim_of(rules: &Rules) -> Aim {
    match rules.goal {
        Goal::Dig { .. } => Aim::Dig,
        Goal::Lines(_) if rules.levels.up == LevelUp::Never => Aim::Speed,
        _ => Aim::Attack,
    }
}
