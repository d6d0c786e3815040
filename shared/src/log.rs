//! Actions with their ticks, kept in the text form that messages and replays carry.
//!
//! Each action is a letter, after the number of ticks since the action before it (left out when 0):
//! `12l3Lh` is Left in tick 12, then a repeat of Left and a hard drop in tick 15.

use std::fmt::Write;

use serde::{Deserialize, Serialize};

use crate::{Action, Key, Tick};

/// In the order of [`Key::ALL`]. Upper case marks a repeat.
const KEY_LETTERS: &[u8; 9] = b"lrdshcafo";
const SEEN: u8 = b'g';

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(type = "string"))]
#[serde(into = "String", try_from = "String")]
pub struct Log {
    text: String,
    last: Tick,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the log has no readable action at character {0}")]
pub struct LogError(usize);

/// A place in a log: just after an action.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cursor {
    offset: usize,
    tick: Tick,
}

impl Log {
    /// The most bytes in one board's log.
    pub const MAX_BYTES: usize = 1 << 20;

    /// Appends an action. Ticks never go back: an earlier one is taken as the last.
    pub fn push(&mut self, tick: Tick, action: Action) {
        if tick > self.last {
            // Writing to a `String` cannot fail.
            let _ = write!(self.text, "{}", tick - self.last);
            self.last = tick;
        }
        self.text.push(char::from(match action {
            Action::Press(key) => KEY_LETTERS[key as usize],
            Action::Repeat(key) => KEY_LETTERS[key as usize].to_ascii_uppercase(),
            Action::Seen => SEEN,
        }));
    }

    pub fn iter(&self) -> impl Iterator<Item = (Tick, Action)> {
        let mut cursor = Cursor::default();
        std::iter::from_fn(move || self.read(&mut cursor))
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// The tick of the last action, or 0.
    pub fn last_tick(&self) -> Tick {
        self.last
    }

    /// Reads the action after `cursor`, and moves on only if there is one.
    pub(crate) fn read(&self, cursor: &mut Cursor) -> Option<(Tick, Action)> {
        let mut gap: Tick = 0;
        for (length, byte) in self.text.as_bytes().get(cursor.offset..)?.iter().enumerate() {
            if byte.is_ascii_digit() {
                gap = gap.checked_mul(10)?.checked_add((byte - b'0').into())?;
                continue;
            }
            let action = match KEY_LETTERS.iter().position(|&letter| letter == byte.to_ascii_lowercase()) {
                Some(key) if byte.is_ascii_uppercase() => Action::Repeat(Key::ALL[key]),
                Some(key) => Action::Press(Key::ALL[key]),
                None if *byte == SEEN => Action::Seen,
                None => return None,
            };
            *cursor = Cursor { offset: cursor.offset + length + 1, tick: cursor.tick.checked_add(gap)? };
            return Some((cursor.tick, action));
        }
        None
    }
}

impl From<Log> for String {
    fn from(log: Log) -> String {
        log.text
    }
}

impl TryFrom<String> for Log {
    type Error = LogError;

    fn try_from(text: String) -> Result<Log, LogError> {
        let log = Log { text, last: 0 };
        let mut cursor = Cursor::default();
        while log.read(&mut cursor).is_some() {}
        if cursor.offset < log.text.len() {
            return Err(LogError(cursor.offset + 1));
        }
        Ok(Log { last: cursor.tick, ..log })
    }
}
