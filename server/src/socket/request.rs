//! What a client can ask of its connection, read from a text frame.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use stackfeud_room::Command;
use stackfeud_shared::protocol::{AllSettingsChange, ClientMessage, ErrorCode, Hello, Refusal};
use stackfeud_shared::{Course, Mode};

use super::people::PeopleRequest;
use crate::people::Client;
use crate::rooms::Proposal;

pub(super) enum Request {
    Hello(Box<Hello>, Preferences),
    Ping { at: u32 },
    Rename(String),
    CreateRoom { course: Course, key: Option<String>, settings: AllSettingsChange, options: JoinOptions },
    FoundRoom { proposal: Proposal, settings: AllSettingsChange, options: JoinOptions },
    JoinRoom(Join),
    Search,
    CancelSearch,
    People(Box<PeopleRequest>),
    Room(Command),
}

/// The fields of `hello` beside those of [`Hello`].
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Preferences {
    /// For a generated name.
    pub(super) language: Option<String>,
    /// What the client predicts with. Those of release 1 do not say.
    pub(super) engine: Option<u32>,
    /// The player has only looked around so far.
    pub(super) passing: bool,
    /// A further player at a device, beside its owner.
    pub(super) local: bool,
    site: bool,
    unlisted: bool,
}

impl Preferences {
    pub(super) fn client(&self) -> Client {
        match (self.unlisted, self.site) {
            (true, _) => Client::Unlisted,
            (false, true) => Client::Page,
            (false, false) => Client::Plain,
        }
    }
}

#[derive(Default)]
pub(super) struct Join {
    pub(super) code: String,
    pub(super) seat_token: Option<String>,
    pub(super) watch: bool,
    pub(super) options: JoinOptions,
}

/// The fields of `join_room` and `create_room` beside those of [`ClientMessage`]. `Arrival` explains them.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct JoinOptions {
    pub(super) display: bool,
    pub(super) one_seat: bool,
    pub(super) beside: Option<String>,
    /// Of a named room. In `join_room` the name stands in for an empty code.
    pub(super) name: Option<String>,
    pub(super) password: Option<String>,
}

impl Request {
    pub(super) fn decode(text: &str) -> Result<Request, Refusal> {
        Ok(match ClientMessage::decode(text) {
            Ok(ClientMessage::Hello(hello)) => Request::Hello(Box::new(hello), further_fields(text)?),
            Ok(ClientMessage::Ping { at }) => Request::Ping { at },
            Ok(ClientMessage::Rename { name }) => Request::Rename(name),
            Ok(ClientMessage::CreateRoom { mode, key, .. }) => {
                let (settings, options) =
                    (AllSettingsChange::decode(text)?, further_fields::<JoinOptions>(text)?);
                match (&options.name, &options.password) {
                    (Some(_), _) if mode == Mode::Versus => {
                        Request::FoundRoom { proposal: further_fields(text)?, settings, options }
                    }
                    (None, Some(_)) => {
                        return Err(
                            ErrorCode::BadSettings.because("password: only a room with a name can have one")
                        );
                    }
                    _ => Request::CreateRoom { course: course_of(mode, text)?, key, settings, options },
                }
            }
            Ok(ClientMessage::JoinRoom { code, seat_token, watch }) => {
                Request::JoinRoom(Join { code, seat_token, watch, options: further_fields(text)? })
            }
            Ok(ClientMessage::QuickMatch) => Request::Search,
            Ok(ClientMessage::CancelQuickMatch) => Request::CancelSearch,
            // Nearly all messages are input, which is spared a second reading.
            Ok(ClientMessage::Input(input)) => Request::Room(input.into()),
            // The room reads the rest, and says what is wrong with a message that is for nobody.
            Ok(_) => Request::Room(Command::decode(text)?),
            Err(_) => match PeopleRequest::decode(text) {
                Some(request) => Request::People(Box::new(request?)),
                None => Request::Room(Command::decode(text)?),
            },
        })
    }

    /// What it counts for against the message rate: more, the more work it makes for others.
    pub(super) fn weight(&self) -> u32 {
        match self {
            Request::Ping { .. } => 1,
            Request::CancelSearch => 4,
            Request::Hello(..)
            | Request::Rename(_)
            | Request::CreateRoom { .. }
            | Request::FoundRoom { .. }
            | Request::JoinRoom(_)
            | Request::People(_)
            | Request::Search => 10,
            Request::Room(command) => command.weight(),
        }
    }
}

/// What a `create_room` asks to play.
fn course_of(mode: Mode, text: &str) -> Result<Course, Refusal> {
    #[derive(Deserialize)]
    struct Fields {
        goal: Option<serde_json::Value>,
    }
    // Whatever is no whole number is refused as 0 is, with the goals that there are.
    let number = |goal: serde_json::Value| u32::deserialize(goal).unwrap_or(0);
    Course::new(mode, further_fields::<Fields>(text)?.goal.map(number))
        .map_err(|error| ErrorCode::BadSettings.because(error.to_string()))
}

/// Reads the fields that a message has gained since its type was released.
fn further_fields<T: DeserializeOwned>(text: &str) -> Result<T, Refusal> {
    serde_json::from_str(text)
        .map_err(|error| ErrorCode::BadMessage.because(format!("Cannot read that message: {error}")))
}
