//! Who acts and why, and what comes of it.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::store::{Player, PlayerId, StoreError};

const MAX_REASON_CHARS: usize = 500;

pub(crate) enum Actor {
    /// Whoever has the database, and may do anything.
    CommandLine,
    Moderator(PlayerId),
}

/// For an action or a report: one line, which may be empty.
#[derive(Clone, Debug, Default, Deserialize, schemars::JsonSchema)]
#[serde(try_from = "String")]
pub(crate) struct Reason(pub(crate) String);

impl TryFrom<String> for Reason {
    type Error = String;

    fn try_from(text: String) -> Result<Reason, String> {
        if text.chars().count() > MAX_REASON_CHARS {
            return Err(format!("a reason has at most {MAX_REASON_CHARS} characters"));
        }
        Ok(Reason(text.replace(char::is_control, " ").trim().to_owned()))
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ActionError {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("there is no such {0}")]
    NoSuch(&'static str),
    #[error("that player is a moderator; revoke that first")]
    IsModerator,
    #[error("that moderator has served longer than you")]
    Senior,
    #[error("the last moderator cannot step down")]
    LastModerator,
    #[error("a report about you is for another moderator")]
    OwnReport,
    #[error("that cannot be undone, or something later has replaced it")]
    CannotUndo,
    #[error("too many passwords are being checked; try again in a moment")]
    Busy,
}

/// What the actor is told.
#[derive(Default, Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ActionDone"))]
#[schemars(rename = "ActionDone")]
pub(crate) struct Done {
    /// The id of its entry in the log.
    pub(crate) entry: String,
    /// Whom it concerned, as they were before it.
    pub(crate) player: Option<Player>,
    /// A new password or the key of an invitation. It is not stored, and is given only this once.
    pub(crate) secret: Option<String>,
    /// With a ban on an address: the other players who use it. Null if no address is known, and so none is banned.
    pub(crate) shared_with: Option<u32>,
}

/// What the log is told.
pub(super) struct Record {
    pub(super) action: &'static str,
    pub(super) subject: String,
    pub(super) detail: Value,
    pub(super) done: Done,
}

impl Record {
    pub(super) fn new(action: &'static str, subject: String) -> Record {
        Record { action, subject, detail: json!({}), done: Done::default() }
    }

    pub(super) fn with(self, detail: Value) -> Record {
        Record { detail, ..self }
    }
}
