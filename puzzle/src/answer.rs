//! What a search can say, and the count of steps that bounds it.

use serde::Serialize;

use crate::Move;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "answer", content = "moves", rename_all = "snake_case")]
pub enum Answer {
    Found(Vec<Move>),
    /// Every way was tried.
    Impossible,
    /// The search reached its bound first.
    Unknown,
}

pub(crate) type Searched = Result<Option<Vec<Move>>, OutOfSteps>;

impl From<Searched> for Answer {
    fn from(searched: Searched) -> Answer {
        match searched {
            Ok(Some(moves)) => Answer::Found(moves),
            Ok(None) => Answer::Impossible,
            Err(OutOfSteps) => Answer::Unknown,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct OutOfSteps;

/// The steps that a search has left. They stand in for time, so that every device gives the same answer.
pub(crate) struct Budget(u32);

impl Budget {
    /// What it costs to list one piece's placements, where one step is trying one piece in one place.
    pub(crate) const PLACEMENTS: u32 = 400;

    pub(crate) fn full() -> Budget {
        Budget(40_000_000)
    }

    pub(crate) fn spend(&mut self, steps: u32) -> Result<(), OutOfSteps> {
        self.0 = self.0.checked_sub(steps).ok_or(OutOfSteps)?;
        Ok(())
    }
}
