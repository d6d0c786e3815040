//! Refusals: a code for programs and translations, and a message in English.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[error("{message}")]
pub struct Refusal {
    pub code: ErrorCode,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorCode {
    // The connection.
    BadMessage,
    MessageTooLarge,
    UnsupportedProtocol,
    HelloFirst,
    HelloTimeout,
    RateLimited,
    TooManyConnections,
    ServerFull,
    ShuttingDown,
    /// The server has a password, and this was not it.
    BadPassword,
    StoreUnavailable,
    Internal,

    // The player.
    BadName,
    NameTaken,
    Banned,
    SignedOut,

    // Rooms.
    NoSuchRoom,
    RoomFull,
    TooManyRooms,
    /// The room is on another server of the site: connect to `/ws?room=CODE`.
    WrongNode,
    NotInRoom,
    NotHost,
    NoSuchMember,
    BadSettings,
    BadChat,
    Muted,
    Kicked,
    /// Another connection presented this seat's token.
    Replaced,
    RoomIdle,
    /// A quick match's opponent did not arrive, or left before the start.
    MatchCancelled,
    /// Not in this kind of room, or not at this moment.
    NotAllowed,

    // Games.
    NotSeated,
    BadStamp,
    PauseRefused,

    // Added later. They are numbered from after `Unknown`, which must come last and keep its own number.
    /// The player has left too many quick matches before they began, and must wait to search again.
    SearchSuspended = 35,
    /// The server's host took that name from this player.
    NameBarred = 36,
    NoSuchPlayer = 40,
    /// The challenge is over, or is not this player's to answer.
    NoSuchChallenge = 41,
    /// These two players already have a challenge open.
    AlreadyChallenged = 42,
    /// The player follows, blocks or challenges as many others as they may.
    TooManyPlayers = 43,
    /// That game is over, or its player does not allow watching.
    NotWatchable = 44,
    /// The named room has a password, and this was not it.
    RoomPassword = 50,
    RoomNameTaken = 51,
    /// Only an account can own a named room.
    RoomNeedsAccount = 52,
    TooManyNamedRooms = 53,
    /// The room's rules need a later engine than the one that this client predicts with.
    CannotPredict = 60,
    /// Everyone who would play is on the same team.
    OneTeam = 61,
    /// A tournament's match was decided, put off or begun again, and its room has closed.
    MatchStopped = 70,
    /// A tournament's match has been played, and its room has closed.
    MatchOver = 71,
    /// This server admits no guests.
    AccountsOnly = 85,
    /// A ban keeps new players from this address out for a time.
    AddressBanned = 86,
    ChatOff = 87,
    /// Chat is limited to set phrases.
    PhrasesOnly = 88,
    /// The text has a word from the server's word list.
    ListedWord = 89,
    /// Players cannot choose their names on this server.
    GeneratedNames = 90,
    /// A moderator has locked this player's name.
    NameLocked = 91,
    /// A moderator has muted this player, in every room.
    Silenced = 92,
    /// A moderator has closed the room.
    RoomClosed = 93,

    /// A code from a later release.
    #[serde(other)]
    Unknown = 34,
}

impl ErrorCode {
    pub fn because(self, message: impl Into<String>) -> Refusal {
        Refusal { code: self, message: message.into() }
    }
}
