//! A room for one match of a tournament. It waits for its two contenders for as long as it is left open, and reports
//! how far they are. What becomes of someone who stays away is for the tournament to say.

use std::time::Duration;

use stackfeud_shared::Ending;
use stackfeud_shared::protocol::{AllSettings, ErrorCode, MemberId, Refusal, RoomCode, Standing};

use super::{Room, RoomLimits};
use crate::kind::RoomKind;
use crate::lobby::{Lobby, Member};
use crate::message::FixtureLabel;

/// How long the room stays open after its result.
const AFTERWARDS: Duration = Duration::from_secs(10);
/// Between two tries to seat a bot.
const BOT_RETRY: Duration = Duration::from_secs(3);

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fixture {
    pub label: FixtureLabel,
    pub settings: AllSettings,
    pub contenders: [Contender; 2],
}

impl Fixture {
    pub fn new(label: FixtureLabel, settings: AllSettings, contenders: [Contender; 2]) -> Fixture {
        Fixture { label, settings, contenders }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Contender {
    /// By id.
    Player(String),
    Bot {
        level: u8,
        name: String,
    },
}

/// Each list is by contender.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FixtureReport {
    pub stage: FixtureStage,
    pub seated: [bool; 2],
    pub ready: [bool; 2],
    /// Rounds won.
    pub score: [u8; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum FixtureStage {
    #[default]
    Waiting,
    Playing,
    /// Without a winner it is a draw.
    Over {
        winner: Option<usize>,
    },
    /// Both walked away from it.
    Abandoned,
}

pub(super) struct FixtureState {
    fixture: Fixture,
    bots: [Option<MemberId>; 2],
    /// Set while a bot is wanted and has no seat.
    next_bot_try: Option<Duration>,
    /// Which contender has the match's first seat.
    first_seat: usize,
    ended: Option<(Duration, FixtureReport)>,
}

impl FixtureState {
    fn side_of(&self, member: &Member) -> Option<usize> {
        (0..2).find(|&side| match &self.fixture.contenders[side] {
            Contender::Player(id) => member.identity.id.as_ref() == Some(id),
            Contender::Bot { .. } => self.bots[side] == Some(member.id),
        })
    }

    pub(super) fn awaited_bots(&self, lobby: &Lobby) -> usize {
        let is_bot = |&side: &usize| matches!(self.fixture.contenders[side], Contender::Bot { .. });
        (0..2).filter(is_bot).filter(|&side| self.bots[side].and_then(|bot| lobby.get(bot)).is_none()).count()
    }

    pub(super) fn label(&self) -> FixtureLabel {
        self.fixture.label.clone()
    }

    pub(super) fn is_played(&self) -> bool {
        self.ended.is_some()
    }

    pub(super) fn closing_time(&self) -> Option<Duration> {
        self.ended.map(|(at, _)| at + AFTERWARDS)
    }

    pub(super) fn next_bot_try(&self) -> Option<Duration> {
        self.next_bot_try
    }

    /// `standings` has the winner first.
    pub(super) fn end(&mut self, standings: &[Standing], now: Duration) {
        let [first, second] = standings else { return };
        let side = first.seat.index() ^ self.first_seat;
        let stage = if first.place < second.place {
            FixtureStage::Over { winner: Some(side) }
        } else if standings.iter().all(|standing| standing.ending == Some(Ending::Forfeit)) {
            FixtureStage::Abandoned
        } else {
            FixtureStage::Over { winner: None }
        };
        let mut score = [first.wins, second.wins];
        score.rotate_left(side);
        self.ended = Some((now, FixtureReport { stage, score, ..FixtureReport::default() }));
    }
}

impl Room {
    /// As [`new`](Self::new).
    pub fn for_fixture(
        code: RoomCode,
        fixture: Fixture,
        limits: RoomLimits,
        seed: [u8; 32],
        now: Duration,
    ) -> Room {
        let players = fixture.contenders.iter().filter_map(|contender| match contender {
            Contender::Player(id) => Some(id.clone()),
            Contender::Bot { .. } => None,
        });
        let mut room =
            Room::new(code, RoomKind::fixture(players.collect(), fixture.settings), limits, seed, now);
        let state = FixtureState { fixture, bots: [None; 2], next_bot_try: None, first_seat: 0, ended: None };
        room.fixture = Some(Box::new(state));
        room
    }

    /// `None` for any other kind of room.
    pub fn fixture_report(&self) -> Option<FixtureReport> {
        let state = self.fixture.as_ref()?;
        let mut report = FixtureReport::default();
        if let Some((_, ended)) = state.ended {
            report = ended;
        } else if let Some(playing) = &self.playing {
            (report.stage, report.score) = (FixtureStage::Playing, playing.wins().try_into().ok()?);
            report.score.rotate_left(state.first_seat);
        } else {
            for player in self.lobby.players().filter(|player| player.away.is_none()) {
                let side = state.side_of(player)?;
                (report.seated[side], report.ready[side]) = (true, player.ready);
            }
        }
        Some(report)
    }

    /// Sends for a bot once its opponent is here, so that none runs while it waits for someone who never comes.
    pub(super) fn prepare_fixture(&mut self, now: Duration) {
        let Some(mut state) = self.fixture.take_if(|state| !state.is_played() && self.playing.is_none())
        else {
            return;
        };
        let is_here = |room: &Room, state: &FixtureState, side| {
            room.lobby.players().any(|player| state.side_of(player) == Some(side))
        };
        let (may_try, mut wanted) = (state.next_bot_try.is_none_or(|at| at <= now), false);
        for side in 0..2 {
            let Contender::Bot { level, name } = state.fixture.contenders[side].clone() else { continue };
            let faces_bot = matches!(state.fixture.contenders[1 - side], Contender::Bot { .. });
            if is_here(self, &state, side) || !(faces_bot || is_here(self, &state, 1 - side)) {
                continue;
            }
            wanted = true;
            if may_try && self.reserve_bot_seat(level, None, now).is_ok() {
                state.bots[side] = Some(self.lobby.newest());
                if let Ok(bot) = self.lobby.get_mut(self.lobby.newest()) {
                    bot.identity.name = name;
                }
            }
        }
        if may_try {
            state.next_bot_try = wanted.then_some(now + BOT_RETRY);
        }
        state.first_seat = self.lobby.players().next().and_then(|first| state.side_of(first)).unwrap_or(0);
        if self.lobby.players().filter(|player| player.ready).count() == 2 {
            state.next_bot_try = None;
        }
        self.fixture = Some(state);
    }

    /// Seats a contender, who may have had the seat on another connection.
    pub(super) fn claim_fixture_seat(&mut self, member: MemberId) -> Result<(), Refusal> {
        let state = self.fixture.as_ref().filter(|state| !state.is_played() && self.playing.is_none());
        if state.zip(self.lobby.get(member)).and_then(|(state, member)| state.side_of(member)).is_none() {
            return Err(ErrorCode::NotAllowed.because("These seats are for the two whose match is due."));
        }
        let others: Vec<_> = self.lobby.other_seats_of(member).map(|other| other.id).collect();
        others.into_iter().for_each(|other| self.lobby.stand(other));
        self.lobby.sit(member);
        Ok(())
    }
}

pub(super) fn match_over() -> Refusal {
    ErrorCode::MatchOver.because("This match is over. Its tournament says what comes next.")
}
