//! From the bytes of a file, whatever editor or system they went through, to a replay within its limits.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use serde::Deserialize;

use super::{
    FORMAT, LATEST_VERSION, Lineup, MAX_BYTES, MAX_ROUNDS, MAX_TOTAL_TICKS, Recording, Replay, Round,
    SeatRecord, VERSION,
};
use crate::standings::MAX_TEAMS;
use crate::time::MAX_TICKS;
use crate::{Log, Seat, WIDTH};

/// A tick draws at most three pieces: one for a lock, and one for a hold on either side of it.
const MAX_PIECES: u64 = 3 * MAX_TICKS as u64;
const MAX_NAME_BYTES: u64 = 200;
const MESSAGE_HEAD_BYTES: usize = 80;
const MESSAGE_TAIL_BYTES: usize = 220;

/// Why a file cannot be run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error("the file is larger than {} MiB, the limit for a replay", MAX_BYTES >> 20)]
    TooLarge,
    #[error("the file is not a Stackfeud replay")]
    NotAReplay,
    #[error("the replay is cut off before its end; download it again")]
    CutOff,
    #[error(
        "the replay is of version {}, and this program reads up to version {}; update Stackfeud",
        .0,
        .0.saturating_sub(1).min(LATEST_VERSION.into())
    )]
    Newer(u64),
    #[error("the replay is damaged: {0}")]
    Damaged(String),
    #[error("the replay is past a limit: {what} must be from {least} to {most}, not {found}")]
    PastLimit { what: &'static str, least: u64, most: u64, found: u64 },
}

/// The part that every version keeps.
#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
}

/// What version 2 adds beside a [`Replay`].
#[derive(Deserialize)]
struct Additions {
    #[serde(default)]
    lineup: Lineup,
}

impl Recording {
    /// Reads a file in UTF-8 or UTF-16, with or without a byte-order mark. Nothing is run yet, so a file
    /// past a limit is refused at once; [`verify`](Self::verify) tells whether it holds.
    pub fn read(bytes: &[u8]) -> Result<Recording, ReadError> {
        Recording::read_up_to(LATEST_VERSION, bytes)
    }

    fn read_up_to(latest: u32, bytes: &[u8]) -> Result<Recording, ReadError> {
        if bytes.len() > MAX_BYTES {
            return Err(ReadError::TooLarge);
        }
        let text = decode(bytes);
        let text = text.trim_start_matches('\u{feff}').trim_end_matches(END_PADDING);
        let unreadable = |error| diagnose(text, &error);
        let header: Header = serde_json::from_str(text).map_err(unreadable)?;
        if header.format != FORMAT {
            return Err(ReadError::NotAReplay);
        }
        if header.version > latest.into() {
            return Err(ReadError::Newer(header.version));
        }
        let replay: Replay = serde_json::from_str(text).map_err(unreadable)?;
        let lineup = match replay.version {
            ..=VERSION => Lineup::default(),
            _ => serde_json::from_str::<Additions>(text).map_err(unreadable)?.lineup,
        };
        replay.check_limits(&lineup)?;
        Ok(Recording { replay, lineup })
    }
}

impl Replay {
    /// As [`Recording::read`], for files of version 1.
    pub fn read(bytes: &[u8]) -> Result<Replay, ReadError> {
        Recording::read_up_to(VERSION, bytes).map(|recording| recording.replay)
    }

    pub(super) fn check_limits(&self, lineup: &Lineup) -> Result<(), ReadError> {
        let version = lineup.version_with(self).into();
        within("the version", self.version.into(), version..=version)?;
        within("the number of players", self.players.len() as u64, 1..=Seat::MAX.into())?;
        within("the number of rounds", self.rounds.len() as u64, 1..=MAX_ROUNDS as u64)?;
        for player in &self.players {
            within("the bytes of a name", player.name.len() as u64, 0..=MAX_NAME_BYTES)?;
        }
        self.rounds.iter().try_for_each(|round| check_round(round, self.players.len() as u64))?;
        self.check_lineup(lineup)?;
        let boards = self.rounds.iter().flat_map(|round| &round.boards);
        within(
            "the ticks of all boards",
            boards.map(|board| u64::from(board.ticks)).sum(),
            0..=MAX_TOTAL_TICKS,
        )
    }

    fn check_lineup(&self, lineup: &Lineup) -> Result<(), ReadError> {
        let (players, rounds) = (self.players.len() as u64, self.rounds.len() as u64);
        if !lineup.teams.is_empty() {
            within("the seats with a team", lineup.teams.len() as u64, players..=players)?;
            lineup
                .teams
                .iter()
                .try_for_each(|&team| within("a team", team.into(), 0..=u64::from(MAX_TEAMS) - 1))?;
        }
        if !lineup.rounds.is_empty() {
            within("the rounds of the lineup", lineup.rounds.len() as u64, rounds..=rounds)?;
        }
        lineup.rounds.iter().zip(&self.rounds).try_for_each(|(seats, round)| check_seats(seats, round))
    }
}

fn check_seats(seats: &[SeatRecord], round: &Round) -> Result<(), ReadError> {
    let players = round.boards.len() as u64;
    within("the seats of a round's lineup", seats.len() as u64, players..=players)?;
    for (seat, board) in seats.iter().zip(&round.boards) {
        seat.handicaps.check().map_err(|error| ReadError::Damaged(error.to_string()))?;
        let attack = board.handicap.into();
        within("the lineup's handicap of attack", seat.handicaps.attack.into(), attack..=attack)?;
        for relief in &seat.relief {
            within("a sender's seat", relief.from.0.into(), 0..=players - 1)?;
        }
    }
    Ok(())
}

fn check_round(round: &Round, players: u64) -> Result<(), ReadError> {
    let column = |hole: u8| within("a hole's column", hole.into(), 0..=WIDTH as u64 - 1);
    within("the boards of a round", round.boards.len() as u64, players..=players)?;
    within("the pieces of a round", round.pieces.0.len() as u64, 1..=MAX_PIECES)?;
    within("the rows to dig", round.dig_holes.len() as u64, 0..=u8::MAX.into())?;
    round.dig_holes.iter().copied().try_for_each(column)?;
    for board in &round.boards {
        within("the ticks of a board", board.ticks.into(), 0..=MAX_TICKS.into())?;
        within("the bytes of a log", board.log.as_str().len() as u64, 0..=Log::MAX_BYTES as u64)?;
        within("a handicap", board.handicap.into(), 10..=400)?;
        let lines = board.garbage.iter().map(|garbage| u64::from(garbage.lines)).sum();
        within("the lines sent to a board", lines, 0..=u32::MAX.into())?;
        for garbage in &board.garbage {
            within("a sender's seat", garbage.from.0.into(), 0..=players - 1)?;
            column(garbage.hole)?;
        }
    }
    Ok(())
}

fn within(what: &'static str, found: u64, range: RangeInclusive<u64>) -> Result<(), ReadError> {
    if range.contains(&found) {
        return Ok(());
    }
    Err(ReadError::PastLimit { what, least: *range.start(), most: *range.end(), found })
}

/// What transfers and old tools leave after the text: white space, zero bytes and the end-of-file mark.
const END_PADDING: [char; 6] = [' ', '\t', '\r', '\n', '\0', '\u{1a}'];

/// Only names can hold anything but ASCII, and no result depends on them. So bytes of another encoding
/// show as U+FFFD and do not fail the file.
fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let unit: fn([u8; 2]) -> u16 = match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => u16::from_be_bytes,
        _ => return String::from_utf8_lossy(bytes),
    };
    let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16_lossy(&units).into()
}

fn diagnose(text: &str, error: &serde_json::Error) -> ReadError {
    // Any file may mention the format; one of ours has it as the value of that key.
    let marked = text.split(r#""format""#).skip(1).any(|rest| {
        rest.trim_start_matches([':', ' ', '\t', '\r', '\n'])
            .strip_prefix('"')
            .is_some_and(|value| value.starts_with(FORMAT))
    });
    let opening = text.strip_prefix(r#"{"format":""#).is_some_and(|rest| FORMAT.starts_with(rest));
    match (marked || opening, error.is_eof()) {
        (false, _) => ReadError::NotAReplay,
        (true, true) => ReadError::CutOff,
        (true, false) => ReadError::Damaged(shortened(&error.to_string())),
    }
}

/// serde quotes a bad value whole, between the kind of fault and what it expected where. This keeps both ends.
fn shortened(message: &str) -> String {
    let head = message.floor_char_boundary(MESSAGE_HEAD_BYTES);
    let tail = message.ceil_char_boundary(message.len().saturating_sub(MESSAGE_TAIL_BYTES));
    if tail <= head { message.to_owned() } else { format!("{}…{}", &message[..head], &message[tail..]) }
}
