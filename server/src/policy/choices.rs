//! The policies that a host chooses, on the moderators' page or by flag.

use std::fs;

use clap::{Args, ValueEnum, builder::BoolishValueParser, value_parser};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::words::read_entries;

const MAX_CHAT_LOG_DAYS: u32 = 365;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ValueEnum, schemars::JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum ChatPolicy {
    #[default]
    On,
    Phrases,
    Off,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ValueEnum, schemars::JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum SignUp {
    #[default]
    Open,
    Invitation,
    Closed,
}

/// Those that anyone may know, which is all but the word list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Policies {
    pub(crate) chat: ChatPolicy,
    /// 0 when there is no log.
    pub(crate) chat_log_days: u32,
    pub(crate) generated_names: bool,
    pub(crate) accounts_only: bool,
    pub(crate) sign_up: SignUp,
}

/// Some of the policies, as flags, as a request or as they are stored.
#[derive(Args, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub(crate) struct Choices {
    /// What players may say. Without this flag, moderators choose; at first it is on
    #[arg(long, env = "STACKFEUD_CHAT", value_name = "POLICY")]
    chat: Option<ChatPolicy>,

    /// Keep all chat for moderators for so many days, and tell the players so; 0 keeps none
    #[arg(long, env = "STACKFEUD_CHAT_LOG_DAYS", value_name = "DAYS", value_parser = value_parser!(u32).range(..=i64::from(MAX_CHAT_LOG_DAYS)))]
    pub(crate) chat_log_days: Option<u32>,

    /// Give every new player a generated name, and let nobody choose one
    #[arg(long, env = "STACKFEUD_GENERATED_NAMES", value_name = "BOOL", num_args = 0..=1, default_missing_value = "true", value_parser = BoolishValueParser::new())]
    generated_names: Option<bool>,

    /// Admit no guests
    #[arg(long, env = "STACKFEUD_ACCOUNTS_ONLY", value_name = "BOOL", num_args = 0..=1, default_missing_value = "true", value_parser = BoolishValueParser::new())]
    accounts_only: Option<bool>,

    /// Who may make an account. Without this flag, moderators choose; at first it is open
    #[arg(long, env = "STACKFEUD_SIGN_UP", value_name = "POLICY")]
    sign_up: Option<SignUp>,

    #[arg(skip)]
    pub(crate) words: Option<Vec<String>>,
}

/// A policy that is given here cannot be changed on the page.
#[derive(Args, Clone)]
pub(crate) struct PolicyFlags {
    #[command(flatten)]
    pub(crate) fixed: Choices,

    /// File of words to refuse in names, chat, rooms and tournaments, one on a line, besides those on the page
    #[arg(long, env = "STACKFEUD_WORD_LIST", value_name = "FILE", value_parser = word_file)]
    word_list: Option<WordFile>,
}

#[derive(Clone)]
struct WordFile(Vec<String>);

fn word_file(path: &str) -> Result<WordFile, String> {
    let text = fs::read_to_string(path).map_err(|error| format!("cannot read it as UTF-8 text: {error}"))?;
    read_entries(text.lines()).map(WordFile)
}

impl PolicyFlags {
    pub(crate) fn words(&self) -> &[String] {
        self.word_list.as_ref().map_or(&[], |file| &file.0)
    }
}

impl Choices {
    /// From the site's stored settings.
    pub(crate) fn stored(settings: &Map<String, Value>) -> Choices {
        Choices::deserialize(settings).unwrap_or_default()
    }

    /// With its word list tidied, or else what is wrong with it.
    pub(crate) fn checked(self) -> Result<Choices, String> {
        if self.chat_log_days > Some(MAX_CHAT_LOG_DAYS) {
            return Err(format!("chat_log_days: at most {MAX_CHAT_LOG_DAYS}"));
        }
        let words = self.words.as_ref().map(|words| read_entries(words.iter().map(String::as_str)));
        Ok(Choices { words: words.transpose().map_err(|why| format!("words: {why}"))?, ..self })
    }

    /// Those that are given, by name.
    pub(crate) fn given(&self) -> Map<String, Value> {
        let Value::Object(mut all) = json!(self) else { return Map::new() };
        all.retain(|_, value| !value.is_null());
        all
    }

    pub(crate) fn over(&self, others: Policies) -> Policies {
        Policies {
            chat: self.chat.unwrap_or(others.chat),
            chat_log_days: self.chat_log_days.unwrap_or(others.chat_log_days),
            generated_names: self.generated_names.unwrap_or(others.generated_names),
            accounts_only: self.accounts_only.unwrap_or(others.accounts_only),
            sign_up: self.sign_up.unwrap_or(others.sign_up),
        }
    }

    /// The change that would take this one back, if it were made to `stored`.
    pub(crate) fn inverse(&self, stored: Choices) -> Choices {
        let before = stored.over(Policies::default());
        Choices {
            chat: self.chat.and(Some(before.chat)),
            chat_log_days: self.chat_log_days.and(Some(before.chat_log_days)),
            generated_names: self.generated_names.and(Some(before.generated_names)),
            accounts_only: self.accounts_only.and(Some(before.accounts_only)),
            sign_up: self.sign_up.and(Some(before.sign_up)),
            words: self.words.as_ref().and(Some(stored.words.unwrap_or_default())),
        }
    }
}
