//! Tournaments, without I/O or a clock.
//!
//! A [`Tournament`] is the sum of its [`Change`]s. What a player or an organiser asks for is checked once and becomes
//! changes, which the caller stores. The [`Bracket`] is never stored: it follows from the seeds, pairings and outcomes.
//!
//! ```
//! use stackfeud_tournament::{Format, Plan, Tournament};
//!
//! let mut cup = Tournament::new(Plan::new("Cup", Format::Single));
//! let (ada, bo) = (cup.enter_new(1500, 0)?, cup.enter_new(1600, 0)?);
//! cup.start(|_| 1500, 1, 0)?;
//! cup.decide(cup.bracket().matches[0].id, Some(bo), 0)?;
//! assert_eq!(cup.placings(), [(bo, 1), (ada, 2)]);
//! # Ok::<(), stackfeud_tournament::Refusal>(())
//! ```
//!
//! Times are milliseconds since 1970.

mod bracket;
mod change;
mod formats;
mod matches;
mod plan;
mod record;
mod refusal;
mod standings;
mod tournament;

pub use bracket::Bracket;
pub use change::{Change, EarlyEnd, Status};
pub use matches::{Ending, EntrantId, Match, MatchId, Outcome, Section, Source, Takes};
pub use plan::{Plan, PlanChange, Seeding};
pub use record::{Format, Seed};
pub use refusal::Refusal;
pub use standings::{Standing, TieBreak};
pub use tournament::{Attempt, Entrant, Marks, Phase, Played, Presence, Tournament};
