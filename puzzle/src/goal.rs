//! What a task asks for, and whether the pieces played so far have done it.
//!
//! A new goal needs a variant, an arm in `progress` and in `needs`, and its words in `static/js/goal/words.js`.

use serde::{Deserialize, Serialize};
use stackfeud_shared::{Chain, Clear, Kind, Spin};

use crate::Move;

/// More than is asked for always counts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Goal {
    /// Lines in all.
    Lines {
        count: u8,
    },
    Quad,
    /// A T-spin that clears `count` lines. With `mini`, a mini counts too.
    TSpin {
        count: u8,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        mini: bool,
    },
    PerfectClear,
    /// Pieces in a row that each clear a line.
    Combo {
        count: u8,
    },
    /// Quads and spin clears with no plain clear between them.
    BackToBack {
        count: u8,
    },
    /// Rows of garbage cleared.
    Dig {
        count: u8,
    },
    /// Lines of the task's incoming garbage cancelled.
    Cancel {
        count: u8,
    },
    /// One of these moves.
    Place {
        any_of: Vec<Move>,
    },
    /// Pieces placed, anywhere.
    Pieces {
        count: u8,
    },
}

/// What has been done since a task's start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) pieces: u32,
    pub(crate) lines: u32,
    pub(crate) dug: u32,
    pub(crate) cancelled: u32,
    pub(crate) chain: Chain,
    /// The latest move, and what it cleared.
    pub(crate) last: Option<(Move, Clear)>,
}

/// The least that a goal still takes. A search drops the lines of play that cannot afford it.
#[derive(Default)]
pub(crate) struct Needs {
    pub(crate) pieces: u32,
    /// Rows to fill, and how many of those must be garbage.
    pub(crate) rows: u32,
    pub(crate) garbage_rows: u32,
    /// The only piece that can finish.
    pub(crate) last_piece: Option<Kind>,
}

impl Goal {
    /// How much is done, and of how much.
    pub(crate) fn progress(&self, tally: &Tally) -> (u32, u32) {
        let last = |test: &dyn Fn(&Move, &Clear) -> bool| {
            (tally.last.is_some_and(|(played, clear)| test(&played, &clear)).into(), 1)
        };
        match *self {
            Goal::Lines { count } => (tally.lines, count.into()),
            Goal::Quad => last(&|_, clear| clear.lines >= 4),
            Goal::TSpin { count, mini } => last(&|played, clear| {
                let least = if mini { Spin::Mini } else { Spin::Full };
                played.kind == Kind::T && clear.spin >= least && clear.lines >= count
            }),
            Goal::PerfectClear => last(&|_, clear| clear.perfect),
            Goal::Combo { count } => (tally.chain.clears.into(), count.into()),
            Goal::BackToBack { count } => (tally.chain.difficult.into(), count.into()),
            Goal::Dig { count } => (tally.dug, count.into()),
            Goal::Cancel { count } => (tally.cancelled, count.into()),
            Goal::Place { ref any_of } => last(&|played, _| any_of.iter().any(|wanted| played.does(wanted))),
            Goal::Pieces { count } => (tally.pieces, count.into()),
        }
    }

    pub(crate) fn is_met(&self, tally: &Tally) -> bool {
        let (done, total) = self.progress(tally);
        tally.pieces > 0 && done >= total
    }

    pub(crate) fn needs(&self, tally: &Tally) -> Needs {
        let (done, total) = self.progress(tally);
        let (left, nothing) = (total.saturating_sub(done), Needs::default());
        match *self {
            Goal::Lines { .. } => Needs { rows: left, ..nothing },
            Goal::Quad => Needs { rows: 4, last_piece: Some(Kind::I), ..nothing },
            Goal::TSpin { count, .. } => Needs { rows: count.into(), last_piece: Some(Kind::T), ..nothing },
            Goal::Combo { .. } | Goal::BackToBack { .. } => Needs { pieces: left, rows: left, ..nothing },
            Goal::Dig { .. } => Needs { garbage_rows: left, ..nothing },
            Goal::Pieces { .. } => Needs { pieces: left, ..nothing },
            Goal::PerfectClear | Goal::Cancel { .. } | Goal::Place { .. } => nothing,
        }
    }
}
