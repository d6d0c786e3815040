//! The messages on the WebSocket: JSON text frames, each with a `type`. Unknown fields are ignored.

mod all_settings;
mod client;
mod code;
mod diff;
mod error;
mod game;
mod room;
mod server;
mod settings;

pub use all_settings::{AllSettings, AllSettingsChange, AttackRules, HandicapsChange};
pub use client::{ClientMessage, Hello, Input, Targeting};
pub use code::{NodeName, RoomCode};
pub use diff::{BoardDiff, BoardView, ClearReport, Diff, Move, Well};
pub use error::{ErrorCode, Refusal};
pub use game::{Entrant, GameResult, Out, RatingChange, Resumed, RoundOver, Snapshot, Standing, Start};
pub use room::{ChatLine, Identity, Member, MemberId, RoomListing, RoomState, RoomView};
pub use server::ServerMessage;
pub use settings::{RoomSettings, SettingsChange};

use crate::Tick;
use crate::json::{is_default, naming_fields};

pub const VERSION: u32 = 1;

/// What a client that predicts with this release says as `engine` in `hello`. One that says nothing has engine 1,
/// which knows neither [`Extras`](crate::rules::Extras) nor any handicap but attack.
pub const ENGINE: u32 = 2;

/// The most bytes in a message from a client.
pub const MAX_MESSAGE_BYTES: usize = 4096;

/// In every room a board may trail by at least this much, and garbage may go unseen for as long, before the server
/// steps in.
pub const LAG_ALLOWANCE: Tick = 60;

/// How far ahead of the room a stamp may be. Such actions wait for their tick.
pub const LEAD_ALLOWANCE: Tick = 30;

/// The longest that a client holds its log back: 100 ms. A move waits for two such spans in all before viewers are sent it.
pub const BATCH_TICKS: Tick = 6;

/// After the last diff that says `quick`, moves are still sent at once for this long. That gives viewers time to
/// ease into the longer playback delay.
#[doc(hidden)]
pub const CADENCE_EASING: Tick = 180;

/// The longest that a running round leaves a connection without a diff.
#[doc(hidden)]
pub const HEARTBEAT_TICKS: Tick = 30;
