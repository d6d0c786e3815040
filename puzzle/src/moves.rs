//! One piece put in one place.

use serde::{Deserialize, Serialize};
use stackfeud_bot::moves::{Placement, placements, spawned};
use stackfeud_shared::{Kind, Rules, Spin, Stack};

/// Names cells and not a facing, since an I, S or Z can cover the same cells in two ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Move {
    pub kind: Kind,
    /// `[x, y]` from the bottom left, in the field as it is when the piece locks.
    pub cells: [(i8, i8); 4],
    #[serde(default, skip_serializing_if = "is_no_spin")]
    pub spin: Spin,
}

fn is_no_spin(spin: &Spin) -> bool {
    *spin == Spin::None
}

impl Move {
    pub fn new(kind: Kind, cells: [(i8, i8); 4], spin: Spin) -> Move {
        Move { kind, cells, spin }
    }

    /// Whether this covers the cells of `wanted`, with at least its spin.
    pub fn does(&self, wanted: &Move) -> bool {
        self.kind == wanted.kind
            && self.spin >= wanted.spin
            && wanted.cells.iter().all(|cell| self.cells.contains(cell))
    }
}

impl From<Placement> for Move {
    fn from(Placement { piece, spin }: Placement) -> Move {
        Move { kind: piece.kind, cells: piece.cells(), spin }
    }
}

/// Every placement that keys can reach from where a piece appears.
pub(crate) fn reachable(rules: &Rules, stack: &Stack, kind: Kind) -> Vec<Placement> {
    spawned(rules, stack, kind).map(|start| placements(rules, stack, start)).unwrap_or_default()
}
