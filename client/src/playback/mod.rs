//! Watching a replay: any moment of any round, at once and in any order.

mod track;

use serde::Serialize;
use stackfeud_shared::replay::{Mismatch, Player, ReadError, Recording, Replay};
use stackfeud_shared::time::{TICKS_PER_SECOND, millis};
use stackfeud_shared::{Board, Handicaps, Mode, Seat, Tick};

pub use track::Placement;
use track::Track;

use crate::{BoardFrame, Effect, EffectKind, Frame, Phase, Position, Pressure};

/// A longer step forward is a jump, and shows none of the effects on the way.
const LONGEST_PLAYED_STEP: Tick = TICKS_PER_SECOND;

/// What the viewer shows around the boards.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "ReplaySummary"))]
pub struct Summary {
    pub id: String,
    pub mode: Mode,
    /// Seconds since 1970.
    pub finished_at: u64,
    pub players: Vec<Player>,
    pub rounds: Vec<RoundSummary>,
    /// Whether the rules have hold.
    pub hold: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct RoundSummary {
    pub ms: u32,
    /// By seat.
    pub places: Vec<u8>,
}

/// What a match was played under, beside its [`Summary`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ReplayTerms {
    pub league: bool,
    /// By seat. It is empty where everyone played alone.
    pub teams: Vec<u8>,
    /// By round, and then by seat.
    pub handicaps: Vec<Vec<Handicaps>>,
}

pub struct Playback {
    recording: Recording,
    round: usize,
    /// By seat.
    tracks: Vec<Track>,
    /// The tick of the last frame.
    shown: Option<Tick>,
}

impl Playback {
    /// Reads a replay file, and stands at the start of its first round.
    pub fn open(file: &[u8]) -> Result<Playback, ReadError> {
        let mut playback =
            Playback { recording: Recording::read(file)?, round: 0, tracks: Vec::new(), shown: None };
        playback.select_round(0);
        Ok(playback)
    }

    pub fn verify(&self) -> Result<(), Mismatch> {
        self.recording.verify()
    }

    /// Whether the game was played under the rules of the mode that the file names.
    pub fn follows_its_mode(&self) -> bool {
        self.recording.replay.follows_its_mode()
    }

    pub fn summary(&self) -> Summary {
        let Replay { id, mode, finished_at, players, rules, rounds, .. } = &self.recording.replay;
        let rounds = rounds.iter().enumerate().map(|(number, round)| RoundSummary {
            ms: millis(round.boards.iter().map(|board| board.ticks).max().unwrap_or(0)),
            places: self.recording.round_places(number).unwrap_or_default(),
        });
        let (id, players, rounds) = (id.clone(), players.clone(), rounds.collect());
        Summary { id, mode: *mode, finished_at: *finished_at, players, rounds, hold: rules.hold }
    }

    pub fn terms(&self) -> ReplayTerms {
        let Recording { replay, lineup, .. } = &self.recording;
        let of_round = |round| {
            Seat::each(&replay.players).map(|(seat, _)| self.recording.handicaps(round, seat)).collect()
        };
        ReplayTerms {
            league: replay.rules.extras().league,
            teams: lineup.teams.clone(),
            handicaps: (0..replay.rounds.len()).map(of_round).collect(),
        }
    }

    /// Goes to the start of a round, counted from 0. One past the last is the last.
    pub fn select_round(&mut self, round: usize) {
        let replay = &self.recording.replay;
        self.round = round.min(replay.rounds.len() - 1);
        self.tracks = Seat::each(&replay.rounds[self.round].boards)
            .map(|(seat, record)| Track::new(&replay.rules, self.recording.rerun(self.round, seat), record))
            .collect();
        self.shown = None;
    }

    /// Every piece that a seat placed in this round.
    pub fn placements(&self, seat: Seat) -> &[Placement] {
        self.tracks.get(seat.index()).map_or(&[], Track::placements)
    }

    /// Goes to `ms` into the round, and reports the boards that this changed.
    pub fn frame(&mut self, ms: f64) -> Frame {
        let (rules, records) =
            (&self.recording.replay.rules, &self.recording.replay.rounds[self.round].boards);
        let last = records.iter().map(|record| record.ticks).max().unwrap_or(0);
        let tick = tick_at(ms).min(last);
        let shown = self.shown.replace(tick);
        let played = shown.is_some_and(|shown| (shown..=shown + LONGEST_PLAYED_STEP).contains(&tick));

        let mut frame =
            Frame { phase: if tick == last { Phase::Over } else { Phase::Playing }, ..Frame::default() };
        for (seat, (track, record)) in Seat::each(self.tracks.iter_mut().zip(records)) {
            if shown.is_some_and(|shown| shown.min(record.ticks) == tick.min(record.ticks)) {
                continue;
            }
            let mut events = Vec::new();
            if played {
                track.play_to(rules, record, tick, &mut events);
            } else {
                track.jump_to(rules, record, tick);
            }
            let target = (records.len() == 2).then_some(Seat(seat.0 ^ 1));
            frame
                .events
                .extend(events.into_iter().map(|event| Effect { seat, kind: EffectKind::of(event, target) }));
            frame.boards.push(BoardFrame::of_board(seat, rules, track.board()));
        }
        frame
    }

    /// As of the last frame.
    pub fn pressure(&self) -> Pressure {
        let mut pressure = Pressure::default();
        for (seat, board) in Seat::each(self.tracks.iter().map(Track::board)) {
            pressure.add(&self.recording.replay.rules, seat, board.chain().difficult, board.tick());
        }
        pressure
    }

    /// A seat's board at the last frame.
    pub fn board(&self, seat: Seat) -> Option<&Board> {
        self.tracks.get(seat.index()).map(Track::board)
    }

    /// That board, with the pieces that the player went on to get.
    pub fn position(&self, seat: Seat) -> Option<Position> {
        self.board(seat).map(Position::of)
    }

    /// That board, with only the pieces that the player could see.
    pub fn position_on_screen(&self, seat: Seat) -> Option<Position> {
        self.board(seat).map(|board| Position::on_screen(&self.recording.replay.rules, board))
    }
}

/// The inverse of [`millis`]: the last tick that has closed by `ms`, as that is rounded.
fn tick_at(ms: f64) -> Tick {
    ((ms.floor() + 0.49) * f64::from(TICKS_PER_SECOND) / 1000.0) as Tick
}
