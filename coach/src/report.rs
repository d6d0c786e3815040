//! What a review says, as `stackfeud review --json` prints it and the page reads it.

use serde::{Deserialize, Serialize};
use stackfeud_bot::moves::Placement;
use stackfeud_client::Position;
use stackfeud_shared::{Kind, Orientation, Piece, Spin};

use crate::finesse::Fault;
use crate::openers::Opener;
use crate::reason::Reason;
use crate::verdict::Verdict;

/// The most moments in a report. With fewer mistakes than `FEWEST_MOMENTS`, smaller losses make up the number.
const MOST_MOMENTS: usize = 5;
const FEWEST_MOMENTS: usize = 3;
/// One slip often leads to the next, so moments are this many pieces apart where the game has enough.
const MOMENT_SPACING: usize = 4;
/// Near the top every loss is huge. Beyond this they rank alike, so the earlier ones, which led there, are shown.
const LOSS_THAT_MATTERS_MOST: u32 = 1500;

/// One player's game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Report {
    pub name: String,
    /// From 0 to 100. A player who placed nothing has none.
    pub accuracy: Option<f64>,
    /// Indices of the `moves` that mattered most, in the order they were played.
    pub moments: Vec<usize>,
    pub moves: Vec<Move>,
    /// The game went on beyond the pieces that a review takes.
    pub cut_short: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Move {
    /// Both count from 1, and each round counts its pieces anew.
    pub round: u32,
    pub piece: u32,
    /// When, in its round, the piece came into play, and when it locked.
    pub began_ms: u32,
    pub ms: u32,
    pub verdict: Verdict,
    /// The value given away. A line of attack is worth 110.
    pub loss: u32,
    /// From 0 to 100, or none where no placement would have survived.
    pub accuracy: Option<f64>,
    pub played: Spot,
    /// The suggestion, and why it is better. A best placement has neither.
    pub better: Option<Spot>,
    pub reason: Option<Reason>,
    pub opener: Option<Opener>,
    pub finesse: Option<Fault>,
}

/// A placement by its cells, which says nothing of the way the piece faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Spot {
    pub kind: Kind,
    /// `[x, y]`, from the bottom left, in order.
    pub cells: [(i8, i8); 4],
    #[serde(default)]
    pub spin: Spin,
}

/// What the player could see before a move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Scene {
    pub position: Position,
    /// Lines on the garbage meter.
    pub pending: u32,
    pub back_to_back: bool,
}

/// How a second try compares with the suggestion, and with the move that was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "outcome", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Attempt {
    /// As good as the suggestion.
    Best,
    /// The move that was played.
    Same,
    /// It earns a better verdict than that move, but is not the best.
    #[non_exhaustive]
    Better { reason: Option<Reason> },
    #[non_exhaustive]
    NoBetter { reason: Option<Reason> },
}

impl From<Placement> for Spot {
    fn from(Placement { piece, spin }: Placement) -> Spot {
        let mut cells = piece.cells();
        cells.sort_unstable();
        Spot { kind: piece.kind, cells, spin }
    }
}

impl Spot {
    /// `None` if the cells are not those of a piece of its kind, in a field.
    pub fn placement(self) -> Option<Placement> {
        let is_near = |&(x, y): &(i8, i8)| (0..10).contains(&x) && (0..40).contains(&y);
        let cells = Some(self.cells).filter(|cells| cells.iter().all(is_near))?;
        let piece =
            Orientation::ALL.into_iter().find_map(|facing| Piece::covering(self.kind, facing, cells))?;
        Some(Placement { piece, spin: self.spin })
    }
}

/// The indices of the moves that mattered most, in order.
pub(crate) fn moments(moves: &[Move]) -> Vec<usize> {
    let mut faulted: Vec<usize> = (0..moves.len()).filter(|&n| moves[n].better.is_some()).collect();
    faulted.sort_by_key(|&n| std::cmp::Reverse(moves[n].loss.min(LOSS_THAT_MATTERS_MOST)));
    let mut chosen: Vec<usize> = Vec::new();
    for (mildest, spacing, most) in [
        (Verdict::Mistake, MOMENT_SPACING, MOST_MOMENTS),
        (Verdict::Mistake, 1, FEWEST_MOMENTS),
        (Verdict::Good, 1, FEWEST_MOMENTS),
    ] {
        for &n in faulted.iter().filter(|&&n| moves[n].verdict >= mildest) {
            if chosen.len() < most && chosen.iter().all(|other| other.abs_diff(n) >= spacing) {
                chosen.push(n);
            }
        }
    }
    chosen.sort_unstable();
    chosen
}
