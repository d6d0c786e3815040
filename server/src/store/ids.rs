//! Random identifiers and secret tokens.

use std::fmt;

use rand::RngExt;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// Without `-` and `_`, so that an id is one word to a double click and never a flag to a shell.
const ALPHABET: &[u8] = b"0123456789abcdefghijklmnopqrstuvwxyz";
const ID_LENGTH: usize = 16;
const MAX_ID_LENGTH: usize = 64;
/// 206 bits.
const TOKEN_LENGTH: usize = 40;

fn random_text(length: usize) -> String {
    let mut rng = rand::rng();
    (0..length).map(|_| char::from(ALPHABET[rng.random_range(..ALPHABET.len())])).collect()
}

pub(crate) fn random_id() -> String {
    random_text(ID_LENGTH)
}

macro_rules! id_type {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, schemars::JsonSchema)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        pub struct $name(pub(super) String);

        impl $name {
            pub fn random() -> Self {
                Self(random_id())
            }

            /// `None` for text that cannot be an id.
            pub fn parse(text: &str) -> Option<Self> {
                let plausible = (1..=MAX_ID_LENGTH).contains(&text.len())
                    && text.bytes().all(|byte| ALPHABET.contains(&byte));
                plausible.then(|| Self(text.to_owned()))
            }

            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&self.0)
            }
        }
    };
}

id_type!(
    /// Names a player in public.
    PlayerId
);
id_type!(
    /// Names a finished game and its replay.
    GameId
);
id_type!(
    /// Names a tournament. Whoever knows it can see the tournament, and enter it.
    TournamentId
);

/// Proves who a player is. Only its hash is stored, and `Debug` does not show it.
#[derive(Clone, Serialize)]
pub struct Token(String);

impl Token {
    pub(super) fn random() -> Self {
        Self(random_text(TOKEN_LENGTH))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token(..)")
    }
}

/// A fast hash is enough: a token has too many bits to guess.
pub(super) fn hash_token(token: &str) -> String {
    Sha256::digest(token).iter().map(|byte| format!("{byte:02x}")).collect()
}
