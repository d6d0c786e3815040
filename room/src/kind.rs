//! What kind of room it is. Code asks these parts, and never "is this a quick match" or "is this a solo game".

use stackfeud_shared::protocol::AllSettings;
use stackfeud_shared::{Course, Mode, Seat};

#[derive(Clone, Debug)]
pub struct RoomKind {
    pub(crate) admission: Admission,
    pub(crate) sides: SideCount,
    pub(crate) rules: RuleSource,
    pub(crate) start: StartSignal,
    pub(crate) stakes: Stakes,
}

/// Who may take a seat. Anyone may watch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Admission {
    Anyone,
    /// By their ids, with one seat each.
    Players(Vec<String>),
}

/// How many sides a match has. The seats of one side win together. Without teams, they are dealt to the sides in turn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SideCount {
    pub(crate) fewest: usize,
    pub(crate) most: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum RuleSource {
    /// The mode's own rules, for one seat.
    Mode(Course),
    Settings(AllSettings),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StartSignal {
    /// Everyone with a seat has said `ready`, or the host starts with those who have.
    AllReady,
    /// Everyone who is admitted has come. Nobody is the host, and the match is called off if one of them stays
    /// away or leaves before it begins.
    AllArrived,
    /// Both contenders have said `ready`. Nobody is the host, and there is only the one match.
    BothReady,
}

/// What a result counts for, besides the players' histories.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stakes {
    Nothing,
    /// The mode's high-score table.
    Table,
    Ladder,
    Tournament,
}

impl RoomKind {
    /// One player's games in one mode.
    pub fn solo(course: impl Into<Course>, player: String) -> RoomKind {
        RoomKind {
            admission: Admission::Players(vec![player]),
            sides: SideCount { fewest: 1, most: 1 },
            rules: RuleSource::Mode(course.into()),
            start: StartSignal::AllReady,
            stakes: Stakes::Table,
        }
    }

    /// Open to anyone, under settings that the host can change.
    pub fn versus(settings: AllSettings) -> RoomKind {
        RoomKind {
            admission: Admission::Anyone,
            sides: SideCount { fewest: 2, most: Seat::MAX.into() },
            rules: RuleSource::Settings(settings),
            start: StartSignal::AllReady,
            stakes: Stakes::Nothing,
        }
    }

    /// One match for the ladder. After it the room is an ordinary private one.
    pub fn rated(players: [String; 2]) -> RoomKind {
        RoomKind::rated_under(players, RoomKind::ladder_settings())
    }

    /// What a rated match is played under, unless the server's host chooses otherwise.
    pub fn ladder_settings() -> AllSettings {
        let mut settings = AllSettings::default();
        (settings.basic.first_to, settings.strict_lag) = (3, true);
        settings
    }

    /// As [`rated`](Self::rated), under other settings.
    pub fn rated_under(players: [String; 2], settings: AllSettings) -> RoomKind {
        RoomKind {
            admission: Admission::Players(players.into()),
            start: StartSignal::AllArrived,
            stakes: Stakes::Ladder,
            ..RoomKind::versus(settings)
        }
    }

    /// One match of a tournament, for these players and its bots.
    pub(crate) fn fixture(players: Vec<String>, settings: AllSettings) -> RoomKind {
        RoomKind {
            admission: Admission::Players(players),
            start: StartSignal::BothReady,
            stakes: Stakes::Tournament,
            ..RoomKind::versus(settings)
        }
    }

    pub fn mode(&self) -> Mode {
        self.course().mode()
    }

    pub(crate) fn course(&self) -> Course {
        match self.rules {
            RuleSource::Mode(course) => course,
            RuleSource::Settings(_) => Mode::Versus.into(),
        }
    }

    pub(crate) fn settings(&self) -> Option<AllSettings> {
        match self.rules {
            RuleSource::Mode(_) => None,
            RuleSource::Settings(settings) => Some(settings),
        }
    }

    pub(crate) fn seats(&self) -> u8 {
        self.settings().map_or(1, |settings| settings.basic.seats)
    }

    pub(crate) fn has_host(&self) -> bool {
        self.start == StartSignal::AllReady
    }

    /// The ladder is at stake for one match only, and then the room goes on as an ordinary one.
    pub(crate) fn end_arranged_match(&mut self) {
        if self.stakes == Stakes::Ladder {
            (self.admission, self.start, self.stakes) =
                (Admission::Anyone, StartSignal::AllReady, Stakes::Nothing);
        }
    }
}

impl SideCount {
    pub(crate) fn has_opponents(self) -> bool {
        self.most > 1
    }
}
