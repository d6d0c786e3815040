//! Stackfeud's rules, engine, replay format and messages: no I/O, no clock, no floats in game state.
//!
//! A [`Board`] is a pure function of its [`Rules`], the pieces and garbage it is given, and its [`Log`].
//!
//! ```
//! use stackfeud_shared::{Action, Board, Dealer, Key, Mode};
//!
//! let rules = Mode::Marathon.rules();
//! let mut board = Board::new(&rules, Dealer::new(&rules, [7; 32]).setup(&rules));
//! board.step(&rules, [Action::Press(Key::Left), Action::Press(Key::HardDrop)], &mut Vec::new());
//! assert_eq!(board.stats().pieces, 1);
//! ```

mod action;
mod board;
mod clear;
mod course;
mod dealer;
mod field;
mod finesse;
mod garbage;
mod handicaps;
mod hash;
mod json;
mod log;
mod mode;
mod name;
mod piece;
pub mod protocol;
pub mod replay;
mod rotation;
pub mod rules;
mod seat;
mod stack;
pub mod standings;
mod stats;
pub mod time;

pub use action::{Action, Key};
pub use board::{ACTIONS_PER_TICK, Board, Ending, Event, Setup};
pub use clear::{Chain, Clear, Spin};
pub use course::{Course, UnknownGoal};
pub use dealer::{Dealer, SPARE_PIECES};
pub use field::{Field, FieldError};
pub use garbage::{Attack, Garbage, Relief};
pub use handicaps::Handicaps;
pub use log::{Log, LogError};
pub use mode::{Mode, Ranking, UnknownMode};
pub use name::{ChatText, PlayerName, TextError};
pub use piece::{Kind, Orientation, Piece, Pieces};
pub use rotation::{Rotation, Turn, Turned};
pub use rules::Rules;
pub use seat::Seat;
pub use stack::{MAX_HEIGHT, Stack, WIDTH};
pub use stats::Stats;
pub use time::Tick;
