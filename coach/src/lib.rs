//! Reviews a replay: the bot's opinion of each placement, from what the player could see then. No I/O.
//!
//! A [`Review`] goes through one player's game, and gives a [`Report`]. Each piece is a [`Decision`], on which the
//! bot has an [`Opinion`].

mod decision;
mod finesse;
mod openers;
mod opinion;
mod plays;
mod reason;
mod report;
mod review;
mod verdict;
#[cfg(all(target_arch = "wasm32", feature = "wasm-review"))]
mod wasm;

pub use decision::Decision;
pub use finesse::{Fault, Stroke};
pub use openers::Opener;
pub use opinion::{Judgement, Opinion};
pub use reason::Reason;
pub use report::{Attempt, Move, Report, Scene, Spot};
pub use review::{MAX_PIECES, NotReviewable, Review};
pub use verdict::{Verdict, accuracy};
