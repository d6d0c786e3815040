//! A position, a goal, and the pieces to reach it with.

use serde::{Deserialize, Serialize};
use stackfeud_shared::rules::Preset;
use stackfeud_shared::{Action, Board, Field, FieldError, Garbage, Kind, Pieces, Rules, Seat, Setup};

use crate::{Conditions, Goal, Move, Stroke};

/// As long as the queue of a position in practice can be.
const MAX_QUEUE: usize = 300;

/// Played without gravity. No pieces follow the queue: when it runs out, the held piece comes into play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Task {
    /// Bottom first, as [`Field::from_rows`] reads them.
    pub rows: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hold: Option<Kind>,
    /// The piece in play, then those that follow.
    pub queue: Pieces,
    pub goal: Goal,
    /// The most pieces that may be placed, if not all of them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pieces: Option<u32>,
    /// League rules in place of the modern ones, so that any piece can spin.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub league: bool,
    /// One way to the goal, to show. Any other counts as well.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub solution: Vec<Move>,
    /// The keys that show the solution, where they matter. Without them, keys are worked out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub strokes: Vec<Stroke>,
    /// Lines of garbage on the meter at the start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub incoming: Option<u8>,
    #[serde(default, skip_serializing_if = "Conditions::is_empty")]
    pub conditions: Conditions,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TaskError {
    #[error(transparent)]
    Field(#[from] FieldError),
    #[error("a task needs from 1 to {MAX_QUEUE} pieces")]
    Pieces,
    #[error("the first piece has no room")]
    NoRoom,
}

impl Task {
    pub fn new(rows: Vec<String>, hold: Option<Kind>, queue: Pieces, goal: Goal) -> Task {
        Task {
            rows,
            hold,
            queue,
            goal,
            pieces: None,
            league: false,
            solution: Vec::new(),
            strokes: Vec::new(),
            incoming: None,
            conditions: Conditions::default(),
        }
    }

    /// How many pieces may be placed.
    pub fn limit(&self) -> u32 {
        let given = self.queue.0.len() as u32 + u32::from(self.hold.is_some());
        self.pieces.map_or(given, |limit| limit.min(given))
    }

    pub(crate) fn rules(&self) -> Rules {
        let rules = if self.league { Rules::league() } else { Preset::Modern.versus() };
        rules.with(|rules| rules.gravity_us.clear()).unwrap_or(rules)
    }

    pub(crate) fn board(&self, rules: &Rules) -> Result<Board, TaskError> {
        if !(1..=MAX_QUEUE).contains(&self.queue.0.len()) || self.limit() == 0 {
            return Err(TaskError::Pieces);
        }
        let field = Some(Field::from_rows(rules.height, &self.rows)?);
        let setup = Setup { field, hold: self.hold, pieces: self.queue.clone(), ..Setup::default() };
        let mut board = Board::new(rules, setup);
        if let Some(lines) = self.incoming {
            board.offer(Garbage { id: 1, from: Seat(1), ack: 0, lines: lines.into(), hole: 0 });
            board.apply(rules, Action::Seen, &mut Vec::new());
        }
        Some(board).filter(|board| board.ending().is_none()).ok_or(TaskError::NoRoom)
    }
}
