//! What the host and the moderators have laid down, and the checks that enforce it. It is all in memory, so that no
//! check waits for the database or fails with it.

mod addresses;
mod bulletin;
mod choices;
mod letters;
mod text;
mod words;

use std::sync::{Arc, Mutex};

use serde::Deserialize;
use stackfeud_shared::{ChatText, PlayerName, protocol::ErrorCode};

use self::{addresses::Addresses, bulletin::PHRASES, choices::ChatPolicy, words::WordList};
pub(crate) use self::{
    bulletin::{Announcement, Bulletin},
    choices::{Choices, Policies, PolicyFlags, SignUp},
};
use crate::{
    limits::Network,
    lock::lock,
    refusals::Refused,
    store::{Player, PlayerId, Restraint, Store, StoreError, StoredTerms, now_ms},
};

/// The name of the site's setting that holds the announcement.
pub(crate) const ANNOUNCEMENT: &str = "announcement";

pub(crate) struct Policy {
    pub(crate) flags: PolicyFlags,
    store: Store,
    addresses: Addresses,
    terms: Mutex<Arc<Terms>>,
}

#[derive(Default)]
struct Terms {
    stored: StoredTerms,
    policies: Policies,
    announcement: Option<Announcement>,
    /// Those from the page.
    words: Vec<String>,
    word_list: Arc<WordList>,
}

impl Policy {
    pub(crate) async fn load(store: Store, flags: PolicyFlags) -> Result<Policy, StoreError> {
        let addresses = Addresses::new(&store.address_key().await?);
        let word_list = Arc::new(WordList::new(flags.words().iter()));
        let terms = Mutex::new(Arc::new(Terms { word_list, ..Terms::default() }));
        let policy = Policy { flags, store, addresses, terms };
        policy.reload().await?;
        Ok(policy)
    }

    /// Returns whether the connections need to hear of it.
    pub(crate) async fn reload(&self) -> Result<bool, StoreError> {
        let (stored, old) = (self.store.terms().await?, self.terms());
        let chosen = Choices::stored(&stored.settings);
        let policies = self.flags.fixed.over(chosen.over(Policies::default()));
        let announcement = Announcement::stored(&stored);
        let words = chosen.words.unwrap_or_default();
        let word_list = if words == old.words {
            Arc::clone(&old.word_list)
        } else {
            Arc::new(WordList::new(words.iter().chain(self.flags.words())))
        };
        let is_news = policies != old.policies || announcement != old.announcement;
        *lock(&self.terms) = Arc::new(Terms { stored, policies, announcement, words, word_list });
        Ok(is_news)
    }

    pub(crate) fn policies(&self) -> Policies {
        self.terms().policies
    }

    /// Without those from `--word-list`.
    pub(crate) fn words(&self) -> Vec<String> {
        self.terms().words.clone()
    }

    pub(crate) fn announcement(&self) -> Option<Announcement> {
        self.terms().announcement.clone().filter(|announcement| announcement.ends_at > now_ms())
    }

    pub(crate) fn bulletin(&self) -> Bulletin {
        Bulletin::new(self.policies(), self.announcement())
    }

    pub(crate) fn restraint(&self, player: &PlayerId) -> Restraint {
        self.terms().stored.restraints.get(player).copied().unwrap_or_default()
    }

    /// Whether this player may be here.
    pub(crate) fn check_player(&self, player: &Player) -> Result<(), Refused> {
        if player.claimed { Ok(()) } else { self.check_guests_are_admitted() }
    }

    pub(crate) fn check_new_guest(&self, from: Network) -> Result<(), Refused> {
        self.check_guests_are_admitted()?;
        self.check_address(from)
    }

    /// For someone who would become a new player.
    pub(crate) fn check_address(&self, from: Network) -> Result<(), Refused> {
        let ends_at = self.terms().stored.address_bans.get(&self.addresses.hash(from)).copied();
        refuse_until(
            ends_at.unwrap_or(0),
            ErrorCode::AddressBanned,
            "New players from your address are kept out",
        )
    }

    /// The name for a new player who asks for `wanted`. `None` means a generated one.
    pub(crate) fn first_name(&self, wanted: Option<PlayerName>) -> Result<Option<PlayerName>, Refused> {
        let name = wanted.filter(|_| !self.policies().generated_names);
        name.iter().try_for_each(|name| self.check_text(name.as_str()))?;
        Ok(name)
    }

    /// Whether a player may give themselves this name.
    pub(crate) fn check_name(&self, player: &Player, name: &PlayerName) -> Result<(), Refused> {
        if *name == player.name {
            return Ok(());
        } else if self.policies().generated_names {
            return Err(ErrorCode::GeneratedNames.because("This server chooses the names.").into());
        } else if self.restraint(&player.id).name_locked {
            return Err(ErrorCode::NameLocked.because("A moderator has locked your name.").into());
        }
        // A new name would be a way to speak.
        self.check_writing(&player.id, name.as_str())
    }

    pub(crate) fn check_chat(&self, speaker: &PlayerId, text: &str) -> Result<(), Refused> {
        // The room refuses what is not a line of chat.
        let Ok(text) = ChatText::new(text).map(ChatText::into_string) else { return Ok(()) };
        match self.policies().chat {
            ChatPolicy::On => self.check_writing(speaker, &text),
            ChatPolicy::Phrases if PHRASES.contains(&text.as_str()) => self.check_not_muted(speaker),
            ChatPolicy::Phrases => Err(ErrorCode::PhrasesOnly
                .because(format!("Only these can be said here: {}", PHRASES.join(" | ")))
                .into()),
            ChatPolicy::Off => Err(ErrorCode::ChatOff.because("Chat is off on this server.").into()),
        }
    }

    /// For anything that a player writes and others will read, such as the name of a room. The work grows with
    /// the text, so check its length first.
    pub(crate) fn check_writing(&self, writer: &PlayerId, text: &str) -> Result<(), Refused> {
        self.check_not_muted(writer)?;
        self.check_text(text)
    }

    /// Returns at once. `write_addresses` stores it.
    pub(crate) fn note_address(&self, player: &PlayerId, from: Network) {
        self.addresses.note(player, from);
    }

    pub(crate) async fn write_addresses(&self) -> Result<(), StoreError> {
        self.addresses.write(&self.store).await
    }

    fn check_guests_are_admitted(&self) -> Result<(), Refused> {
        if self.policies().accounts_only {
            return Err(ErrorCode::AccountsOnly
                .because("Only accounts can play here. Sign in first.")
                .into());
        }
        Ok(())
    }

    pub(crate) fn check_not_muted(&self, player: &PlayerId) -> Result<(), Refused> {
        refuse_until(self.restraint(player).muted_until, ErrorCode::Silenced, "A moderator has muted you")
    }

    fn check_text(&self, text: &str) -> Result<(), Refused> {
        if self.terms().word_list.refuses(text) {
            return Err(ErrorCode::ListedWord.because("That has a word that is not allowed here.").into());
        }
        Ok(())
    }

    fn terms(&self) -> Arc<Terms> {
        Arc::clone(&lock(&self.terms))
    }
}

impl Announcement {
    /// It may have ended.
    pub(crate) fn stored(terms: &StoredTerms) -> Option<Announcement> {
        Announcement::deserialize(terms.settings.get(ANNOUNCEMENT)?).ok()
    }
}

fn refuse_until(ends_at: i64, code: ErrorCode, what: &str) -> Result<(), Refused> {
    let Ok(ms @ 1..) = u64::try_from(ends_at - now_ms()) else { return Ok(()) };
    let mut refused = Refused::from(code.because(format!("{what} for {} more min.", ms.div_ceil(60_000))));
    refused.retry_after = Some(ms.div_ceil(1000));
    Err(refused)
}
