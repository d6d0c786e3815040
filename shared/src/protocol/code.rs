//! Room codes: the name of the node that holds the room, then seven random characters.

use std::fmt;
use std::str::FromStr;

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

/// No characters that look alike (0 O, 1 I L), and no vowels, so no words.
const ALPHABET: &[u8] = b"23456789BCDFGHJKMNPQRSTVWXYZ";
const RANDOM_LENGTH: usize = 7;
const MAX_NODE_LENGTH: usize = 12;

/// One server of a site: 1 to 12 letters and digits, kept in upper case.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NodeName(String);

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(try_from = "String")]
pub struct RoomCode(String);

impl NodeName {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Default for NodeName {
    fn default() -> NodeName {
        NodeName("A".into())
    }
}

impl FromStr for NodeName {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<NodeName, Self::Err> {
        symbols(text, 0).map(NodeName).ok_or("a node's name is 1 to 12 letters and digits")
    }
}

impl RoomCode {
    pub fn random(node: &NodeName, rng: &mut impl Rng) -> RoomCode {
        let random = (0..RANDOM_LENGTH).map(|_| char::from(ALPHABET[rng.random_range(0..ALPHABET.len())]));
        RoomCode(node.0.chars().chain(random).collect())
    }

    pub fn node(&self) -> &str {
        &self.0[..self.0.len() - RANDOM_LENGTH]
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Letter case and outer spaces are ignored.
impl FromStr for RoomCode {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<RoomCode, Self::Err> {
        symbols(text, RANDOM_LENGTH).map(RoomCode).ok_or("a room code is 8 to 19 letters and digits")
    }
}

impl TryFrom<String> for RoomCode {
    type Error = &'static str;

    fn try_from(text: String) -> Result<RoomCode, Self::Error> {
        text.parse()
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A node's name and `more` characters, in upper case.
fn symbols(text: &str, more: usize) -> Option<String> {
    let text = text.trim();
    let fits = (more + 1..=more + MAX_NODE_LENGTH).contains(&text.len());
    (fits && text.bytes().all(|byte| byte.is_ascii_alphanumeric())).then(|| text.to_ascii_uppercase())
}
