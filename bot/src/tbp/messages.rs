//! The Tetris Bot Protocol's messages, and its way of locating a piece.

use std::fmt;

use serde::{Deserialize, Serialize};
use stackfeud_shared::{Kind, MAX_HEIGHT, Orientation, Piece, Rules, Spin, rules};

use crate::Position;

#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum ToEngine {
    Rules {
        randomizer: Randomizer,
    },
    Start {
        hold: Option<Kind>,
        /// The piece in play comes first.
        queue: Vec<Kind>,
        combo: u16,
        back_to_back: bool,
        /// Forty rows, bottom first.
        board: Vec<Vec<Option<char>>>,
        randomizer: RandomizerState,
    },
    Suggest,
    Play {
        r#move: Move,
    },
    NewPiece {
        piece: Kind,
    },
    Stop,
    Quit,
}

/// The protocol's `randomizer` extension. Engines look beyond the previews only if they are told of the bag.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Randomizer {
    SevenBag,
    Uniform,
    Unknown,
}

impl Randomizer {
    pub(super) fn of(rules: &Rules) -> Randomizer {
        match rules.randomizer {
            rules::Randomizer::Bag => Randomizer::SevenBag,
            rules::Randomizer::Uniform => Randomizer::Uniform,
            _ => Randomizer::Unknown,
        }
    }
}

/// At the end of the queue.
#[derive(Debug, PartialEq, Serialize)]
pub(super) struct RandomizerState {
    r#type: Randomizer,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    bag_state: Vec<Kind>,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum FromEngine {
    Info {
        #[serde(default)]
        name: String,
    },
    Ready,
    Error {
        #[serde(default)]
        reason: String,
    },
    Suggestion {
        moves: Vec<Move>,
    },
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Move {
    pub(super) location: Location,
    #[serde(default)]
    pub(super) spin: Spin,
}

/// `x` and `y` are the piece's centre cell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Location {
    #[serde(rename = "type")]
    pub(super) kind: Kind,
    pub(super) orientation: Orientation,
    pub(super) x: i64,
    pub(super) y: i64,
}

impl ToEngine {
    pub(super) fn start(rules: &Rules, position: &Position) -> ToEngine {
        let cell = |letter: char| (letter != '.').then(|| letter.to_ascii_uppercase());
        ToEngine::Start {
            hold: position.hold,
            queue: position.queue(),
            combo: position.chain.clears,
            back_to_back: position.chain.difficult > 0,
            board: (0..MAX_HEIGHT).map(|y| position.field.row(y).chars().map(cell).collect()).collect(),
            randomizer: RandomizerState { r#type: Randomizer::of(rules), bag_state: position.bag.clone() },
        }
    }
}

impl Location {
    /// `None` if the centre is outside every field.
    pub(super) fn piece(self) -> Option<Piece> {
        // Where the centre lies in the piece's box. For I and O it circles the box's middle as they turn.
        let (across, up) = [(0, 0), (0, 1), (1, 1), (1, 0)][self.orientation as usize];
        let (dx, dy) = match self.kind {
            Kind::O => (across, up),
            Kind::I => (1 + up, 2 - across),
            _ => (1, 1),
        };
        let within = |n: i64| (0..MAX_HEIGHT as i64).contains(&n).then_some(n as i8);
        Some(Piece {
            kind: self.kind,
            orientation: self.orientation,
            x: within(self.x)? - dx,
            y: within(self.y)? - dy,
        })
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let facing = format!("{:?}", self.orientation).to_lowercase();
        write!(f, "{} facing {facing} at x {}, y {}", self.kind.letter(), self.x, self.y)
    }
}
