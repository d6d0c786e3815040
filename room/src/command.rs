//! What a member can ask of their room, grouped by who may ask it.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use stackfeud_shared::protocol::{
    AllSettingsChange, ClientMessage, ErrorCode, HandicapsChange, Input, MemberId, Refusal, Targeting,
};
use stackfeud_shared::{Key, Seat, Tick};

#[derive(Clone, Debug, PartialEq)]
pub struct Command(pub(crate) Group);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Group {
    Board(BoardCommand),
    Member(MemberCommand),
    Host(HostCommand),
}

/// For the sender's own board: none can name another.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum BoardCommand {
    Keys(Vec<Key>),
    Input(Input),
    Pause(Option<Tick>),
    Resume,
}

/// Anyone in the room may send these.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum MemberCommand {
    Chat {
        text: String,
        to_team: bool,
    },
    /// To move another member is for the host.
    SetTeam {
        member: Option<MemberId>,
        team: u8,
    },
    Target(Targeting),
    Focus(Seat),
    Leave,
    Sit,
    Stand,
    Ready,
    Unready,
    Restart,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum HostCommand {
    Configure(AllSettingsChange),
    Start,
    Kick(MemberId),
    MakeHost(MemberId),
    Mute { member: MemberId, muted: bool },
    Handicap { member: MemberId, percent: u16 },
    AddBot { level: u8, team: Option<u8> },
    Arrange(LineupCommand),
    DeleteLine(u32),
    SetBotLevel { member: MemberId, level: u8 },
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum LineupCommand {
    Shuffle,
    Balance,
    SetHandicaps { member: MemberId, change: HandicapsChange },
    UseSuggestedHandicaps,
}

/// Messages for a room that are not among those of [`ClientMessage`].
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum LaterMessage {
    SetBotLevel {
        member: MemberId,
        level: u8,
    },
    SetTeam {
        member: Option<MemberId>,
        team: u8,
    },
    DeleteChat {
        id: u32,
    },
    ShuffleTeams,
    BalanceTeams,
    SetHandicaps {
        member: MemberId,
    },
    UseSuggestedHandicaps,
    #[serde(other)]
    Unknown,
}

impl LaterMessage {
    /// `unknown` is the refusal for a text that is none of them.
    fn decode(text: &str, unknown: Refusal) -> Result<Group, Refusal> {
        let message: serde_json::Value = serde_json::from_str(text).unwrap_or_default();
        if !message["type"].is_string() {
            return Err(unknown);
        }
        let arrange = |command| Group::Host(HostCommand::Arrange(command));
        Ok(match read(text)? {
            LaterMessage::SetBotLevel { member, level } => {
                Group::Host(HostCommand::SetBotLevel { member, level })
            }
            LaterMessage::SetTeam { member, team } => Group::Member(MemberCommand::SetTeam { member, team }),
            LaterMessage::DeleteChat { id } => Group::Host(HostCommand::DeleteLine(id)),
            LaterMessage::ShuffleTeams => arrange(LineupCommand::Shuffle),
            LaterMessage::BalanceTeams => arrange(LineupCommand::Balance),
            LaterMessage::SetHandicaps { member } => {
                arrange(LineupCommand::SetHandicaps { member, change: HandicapsChange::decode(text)? })
            }
            LaterMessage::UseSuggestedHandicaps => arrange(LineupCommand::UseSuggestedHandicaps),
            LaterMessage::Unknown => return Err(unknown),
        })
    }
}

/// The field that `chat` and `add_bot` have gained.
#[derive(Deserialize)]
struct Team<T> {
    team: Option<T>,
}

fn read<T: DeserializeOwned>(text: &str) -> Result<T, Refusal> {
    serde_json::from_str(text)
        .map_err(|error| ErrorCode::BadMessage.because(format!("Cannot read that message: {error}")))
}

impl Command {
    pub const LEAVE: Command = Command(Group::Member(MemberCommand::Leave));

    /// Reads a message from a client.
    pub fn decode(text: &str) -> Result<Command, Refusal> {
        use Group::{Board, Host, Member};
        let message = match ClientMessage::decode(text) {
            Ok(message) => message,
            Err(unknown) => return LaterMessage::decode(text, unknown).map(Command),
        };
        Ok(Command(match message {
            ClientMessage::Keys { keys } => Board(BoardCommand::Keys(keys)),
            ClientMessage::Input(input) => Board(BoardCommand::Input(input)),
            ClientMessage::Pause { tick } => Board(BoardCommand::Pause(tick)),
            ClientMessage::Resume => Board(BoardCommand::Resume),

            ClientMessage::Chat { text: said } => Member(MemberCommand::Chat {
                text: said,
                to_team: read::<Team<bool>>(text)?.team == Some(true),
            }),
            ClientMessage::Target { rule } => Member(MemberCommand::Target(rule)),
            ClientMessage::Focus { seat } => Member(MemberCommand::Focus(seat)),
            ClientMessage::LeaveRoom => Member(MemberCommand::Leave),
            ClientMessage::Sit => Member(MemberCommand::Sit),
            ClientMessage::Stand => Member(MemberCommand::Stand),
            ClientMessage::Ready => Member(MemberCommand::Ready),
            ClientMessage::Unready => Member(MemberCommand::Unready),
            ClientMessage::Restart => Member(MemberCommand::Restart),

            ClientMessage::Configure(_) => Host(HostCommand::Configure(AllSettingsChange::decode(text)?)),
            ClientMessage::Start => Host(HostCommand::Start),
            ClientMessage::Kick { member } => Host(HostCommand::Kick(member)),
            ClientMessage::MakeHost { member } => Host(HostCommand::MakeHost(member)),
            ClientMessage::Mute { member, muted } => Host(HostCommand::Mute { member, muted }),
            ClientMessage::Handicap { member, percent } => Host(HostCommand::Handicap { member, percent }),
            ClientMessage::AddBot { level } => {
                Host(HostCommand::AddBot { level, team: read::<Team<u8>>(text)?.team })
            }

            ClientMessage::Hello(_)
            | ClientMessage::Ping { .. }
            | ClientMessage::Rename { .. }
            | ClientMessage::CreateRoom { .. }
            | ClientMessage::JoinRoom { .. }
            | ClientMessage::QuickMatch
            | ClientMessage::CancelQuickMatch => {
                return Err(ErrorCode::NotAllowed.because("That message is not for a room."));
            }
        }))
    }

    /// The text of a line of chat.
    pub fn said(&self) -> Option<&str> {
        if let Group::Member(MemberCommand::Chat { text, .. }) = &self.0 { Some(text) } else { None }
    }

    /// Whether it can begin a game.
    pub fn may_start_game(&self) -> bool {
        self.traits().starts_game
    }

    /// Whether it is no mistake outside a room: a client sends it without knowing that it has just been dismissed.
    pub fn is_harmless_outside_a_room(&self) -> bool {
        self.traits().harmless_outside_a_room
    }

    /// What it counts for against a connection's message rate: more, the more work it makes for others.
    pub fn weight(&self) -> u32 {
        self.traits().weight
    }

    fn traits(&self) -> Traits {
        use BoardCommand::{Input, Keys, Pause, Resume};
        use MemberCommand::{Chat, Focus, Leave, Ready, Restart, SetTeam, Sit, Stand, Target, Unready};
        let usual = Traits { weight: 4, starts_game: false, harmless_outside_a_room: false };
        match &self.0 {
            Group::Board(Input(_)) => Traits { weight: 1, harmless_outside_a_room: true, ..usual },
            Group::Board(Keys(_)) | Group::Member(Chat { .. }) => Traits { weight: 1, ..usual },
            Group::Member(Leave) => Traits { harmless_outside_a_room: true, ..usual },
            Group::Member(Ready | Restart) | Group::Host(HostCommand::Start) => {
                Traits { starts_game: true, ..usual }
            }
            Group::Board(Pause(_) | Resume)
            | Group::Member(Target(_) | Focus(_) | SetTeam { .. } | Sit | Stand | Unready)
            | Group::Host(
                HostCommand::Configure(_)
                | HostCommand::Kick(_)
                | HostCommand::MakeHost(_)
                | HostCommand::Mute { .. }
                | HostCommand::Handicap { .. }
                | HostCommand::AddBot { .. }
                | HostCommand::Arrange(_)
                | HostCommand::DeleteLine(_)
                | HostCommand::SetBotLevel { .. },
            ) => usual,
        }
    }
}

/// What a connection needs to know of a command before its room has it.
struct Traits {
    weight: u32,
    starts_game: bool,
    harmless_outside_a_room: bool,
}

impl From<Input> for Command {
    fn from(input: Input) -> Command {
        Command(Group::Board(BoardCommand::Input(input)))
    }
}
