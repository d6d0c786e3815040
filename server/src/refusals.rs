//! Refusals on their way to a socket, from whichever part of the server they come.

use serde::Serialize;
use stackfeud_shared::protocol::{ErrorCode, Refusal, RoomCode};

use crate::limits::TooMany;
use crate::store::StoreError;

/// The `error` message.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "type", rename = "error")]
pub(crate) struct Refused {
    #[serde(flatten)]
    pub(crate) refusal: Refusal,
    /// Seconds until it is worth asking again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) retry_after: Option<u64>,
    /// With `wrong_node`: the room's code where it is now.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) room: Option<RoomCode>,
}

impl Refused {
    pub(crate) fn wrong_node(code: RoomCode) -> Refused {
        let why = format!("That room is on another server of this site. Connect to /ws?room={code}.");
        Refused { room: Some(code), ..ErrorCode::WrongNode.because(why).into() }
    }

    /// Counts it in the metrics, and gives the JSON to send.
    pub(crate) fn report(&self) -> String {
        count(&self.refusal);
        serde_json::to_string(self).unwrap_or_default()
    }

    /// As `report`, for a refusal that is not about the connection's room, and says what it is about.
    pub(crate) fn report_about(&self, subject: &str) -> String {
        count(&self.refusal);
        let mut message = serde_json::json!(self);
        message["about"] = subject.into();
        message.to_string()
    }
}

pub(crate) fn count(refusal: &Refusal) {
    if let Ok(serde_json::Value::String(code)) = serde_json::to_value(refusal.code) {
        metrics::counter!("stackfeud_refusals_total", "code" => code).increment(1);
    }
}

impl From<Refusal> for Refused {
    fn from(refusal: Refusal) -> Refused {
        Refused { refusal, retry_after: None, room: None }
    }
}

impl From<TooMany> for Refused {
    fn from(limit: TooMany) -> Refused {
        Refused {
            refusal: ErrorCode::RateLimited.because(limit.to_string()),
            retry_after: Some(limit.seconds()),
            room: None,
        }
    }
}

impl From<StoreError> for Refused {
    fn from(error: StoreError) -> Refused {
        Refused::from(match error {
            StoreError::NameTaken => ErrorCode::NameTaken.because("Someone has claimed that name."),
            StoreError::NoSuchPlayer => ErrorCode::SignedOut.because("This player no longer exists."),
            error => {
                tracing::error!(%error, "a player was refused because the database failed");
                ErrorCode::StoreUnavailable.because("The server's database is failing. Try again shortly.")
            }
        })
    }
}
