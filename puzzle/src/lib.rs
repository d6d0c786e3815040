//! Positions with a goal. A [`Task`] is one, an [`Attempt`] lets a player try it, and [`solve`] searches for a
//! solution. [`perfect`] answers whether a field can be emptied.
//!
//! ```
//! use stackfeud_puzzle::{Answer, Task, solve};
//!
//! let task: Task = serde_json::from_str(
//!     r#"{ "rows": ["GGGGGG...."], "queue": "OI", "pieces": 1, "goal": { "type": "perfect_clear" } }"#,
//! )?;
//! let Answer::Found(moves) = solve(&task)? else { panic!() };
//! assert_eq!(moves[0].kind.letter(), 'I');
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod attempt;
mod conditions;
mod demonstration;
mod goal;
mod line;
mod moves;
pub mod perfect;
mod search;
mod task;
#[cfg(all(target_arch = "wasm32", feature = "wasm"))]
mod wasm;

pub use answer::Answer;
pub use attempt::{Attempt, Outcome, Standing};
pub use conditions::{Conditions, Slip};
pub use demonstration::Stroke;
pub use goal::Goal;
pub use moves::Move;
pub use search::{FirstMoves, first_moves, solve};
pub use task::{Task, TaskError};
