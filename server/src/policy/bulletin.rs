//! What every connection is told: what players may write, and the announcement.

use serde::{Deserialize, Serialize};

use super::choices::{ChatPolicy, Policies};
use crate::store::now_ms;

/// What can be said when chat is limited to set phrases. On the wire a phrase is this text, and the page shows it
/// in its reader's language.
pub(crate) const PHRASES: [&str; 12] = [
    "Hello!",
    "Good luck!",
    "Ready?",
    "Yes",
    "No",
    "One moment",
    "Nice one!",
    "Oops!",
    "Good game!",
    "Again?",
    "Thanks!",
    "Bye!",
];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Announcement {
    pub(crate) text: String,
    /// Whoever connects before this is told too.
    pub(crate) ends_at: i64,
}

/// The default is what a client assumes until it is told otherwise.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Bulletin {
    /// The chat policy, the days of the chat log, and whether names are generated.
    writing: (ChatPolicy, u32, bool),
    announcement: Option<Announcement>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum News {
    Policies { chat: ChatPolicy, log_days: u32, phrases: &'static [&'static str], generated_names: bool },
    Announcement { id: i64, text: String, ms: i64 },
    AnnouncementOver,
}

impl Bulletin {
    pub(super) fn new(policies: Policies, announcement: Option<Announcement>) -> Bulletin {
        Bulletin { writing: (policies.chat, policies.chat_log_days, policies.generated_names), announcement }
    }

    /// The messages for someone who was last `told` that.
    pub(crate) fn since(&self, told: &Bulletin) -> Vec<News> {
        let (chat, log_days, generated_names) = self.writing;
        let phrases = if chat == ChatPolicy::Phrases { &PHRASES[..] } else { &[] };
        let terms = (self.writing != told.writing).then_some(News::Policies {
            chat,
            log_days,
            phrases,
            generated_names,
        });
        let announcement =
            (self.announcement != told.announcement).then(|| match self.announcement.clone() {
                Some(Announcement { text, ends_at }) => {
                    News::Announcement { id: ends_at, text, ms: (ends_at - now_ms()).max(1) }
                }
                None => News::AnnouncementOver,
            });
        terms.into_iter().chain(announcement).collect()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_page_can_translate_every_phrase() {
        let page = include_str!("../../../static/js/lobby/phrases.js");
        for phrase in super::PHRASES {
            assert!(page.contains(&format!("[{phrase:?}, ")), "{phrase}");
        }
    }
}
