//! Text that players write and others read: names and chat.

use std::fmt;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TextError {
    #[error("it needs at least one visible character")]
    Empty,
    #[error("it is longer than {0} characters")]
    TooLong(usize),
    #[error("it takes more than {0} bytes")]
    TooManyBytes(usize),
    #[error("it contains U+{:04X}, a control or text-direction character", *.0 as u32)]
    Forbidden(char),
}

/// Trimmed and normalised (NFC); 1 to 20 graphemes in at most 200 bytes.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(try_from = "String")]
pub struct PlayerName(String);

impl PlayerName {
    pub fn new(text: &str) -> Result<PlayerName, TextError> {
        clean(text, 20, 200).map(PlayerName)
    }

    /// For a name that someone is choosing now. `new` also accepts the stored names that draw as nothing.
    pub fn chosen(text: &str) -> Result<PlayerName, TextError> {
        PlayerName::new(&text.replace(is_placeholder, ""))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// A key shared by names that differ only in case, character width, spacing or invisible characters.
    pub fn folded(&self) -> String {
        let visible: String = self.0.nfkc().filter(|&c| !is_invisible(c)).collect();
        // Through upper case, so that ß meets SS and ς meets σ; through lower case first, so that ẞ does.
        visible.to_lowercase().to_uppercase().to_lowercase().nfkc().collect()
    }
}

impl TryFrom<String> for PlayerName {
    type Error = TextError;

    fn try_from(text: String) -> Result<PlayerName, TextError> {
        PlayerName::new(&text)
    }
}

impl fmt::Display for PlayerName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// As a name, but up to 200 graphemes in 1,000 bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChatText(String);

impl ChatText {
    pub fn new(text: &str) -> Result<ChatText, TextError> {
        clean(&text.replace(is_placeholder, ""), 200, 1000).map(ChatText)
    }

    pub fn into_string(self) -> String {
        self.0
    }
}

fn clean(text: &str, graphemes: usize, bytes: usize) -> Result<String, TextError> {
    let text: String = text.trim().nfc().collect();
    if let Some(forbidden) = text.chars().find(|&c| is_forbidden(c)) {
        Err(TextError::Forbidden(forbidden))
    } else if text.chars().all(is_invisible) {
        Err(TextError::Empty)
    } else if text.graphemes(true).count() > graphemes {
        Err(TextError::TooLong(graphemes))
    } else if text.len() > bytes {
        Err(TextError::TooManyBytes(bytes))
    } else {
        Ok(text)
    }
}

/// Controls, line separators, and the embeddings, overrides and isolates that reorder the text around them.
fn is_forbidden(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// What a paste leaves of a picture or of ruby text, and music's empty notehead. Browsers draw nothing for them.
fn is_placeholder(c: char) -> bool {
    matches!(c, '\u{fff9}'..='\u{fffc}' | '\u{1d159}')
}

/// White space, the blank Braille cell, and Unicode's default-ignorable code points. Joiners among them are
/// needed in Persian and in emoji, so they are allowed, but they neither make a name nor tell two apart.
fn is_invisible(c: char) -> bool {
    c.is_whitespace()
        || matches!(c as u32,
            0xad | 0x34f | 0x61c | 0x115f | 0x1160 | 0x17b4 | 0x17b5 | 0x180b..=0x180f | 0x200b..=0x200f
            | 0x2060..=0x206f | 0x2800 | 0x3164 | 0xfe00..=0xfe0f | 0xfeff | 0xffa0 | 0xfff0..=0xfff8
            | 0x1bca0..=0x1bca3 | 0x1d173..=0x1d17a | 0xe0000..=0xe0fff)
}
