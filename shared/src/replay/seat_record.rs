//! What version 2 keeps of one seat in one round.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::{Handicaps, Relief};

/// What a [`BoardRecord`](super::BoardRecord) has no field for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SeatRecord {
    #[serde(default, skip_serializing_if = "Handicaps::is_even")]
    pub handicaps: Handicaps,
    /// What team-mates sent to this board, in order. The log says when each was seen.
    #[serde(default, skip_serializing_if = "VecDeque::is_empty")]
    pub relief: VecDeque<Relief>,
}

impl SeatRecord {
    pub fn new(handicaps: Handicaps, relief: Vec<Relief>) -> SeatRecord {
        SeatRecord { handicaps, relief: relief.into() }
    }
}
