//! Chat, and the host's mute.

use std::collections::VecDeque;
use std::time::Duration;

use stackfeud_shared::ChatText;
use stackfeud_shared::protocol::{ChatLine, ErrorCode, Identity, MemberId, Refusal};

use super::Room;
use crate::message::{ChatHistory, Message, Said};
use crate::output::ConnectionId;
use crate::rate::{Bucket, Rate};

/// For members who come back after their connection dropped.
const LINES_KEPT: usize = 50;

#[derive(Default)]
pub(super) struct Chat {
    rate: Bucket,
    /// Oldest first, each with the newest member at the time: later ones were not there to hear it.
    recent: VecDeque<(MemberId, Said)>,
}

impl Room {
    pub(super) fn say(&mut self, sender: MemberId, text: &str, now: Duration) -> Result<(), Refusal> {
        let text = ChatText::new(text)
            .map_err(|error| ErrorCode::BadChat.because(format!("That cannot be sent: {error}.")))?;
        let member = self.lobby.get_mut(sender)?;
        if member.is_muted() {
            return Err(ErrorCode::Muted.because("The host has muted you."));
        }
        (member.chat.take(Rate::steady(1, 5), 1, now))
            .and_then(|()| self.chat.rate.take(Rate::steady(5, 30), 1, now))
            .map_err(|_| ErrorCode::RateLimited.because("Too many chat messages. Wait a moment."))?;
        let line = ChatLine { member: sender, name: member.identity.name.clone(), text: text.into_string() };
        let said = Said { line, player: member.identity.id.clone() };
        if self.chat.recent.len() == LINES_KEPT {
            self.chat.recent.pop_front();
        }
        self.chat.recent.push_back((self.lobby.newest(), said.clone()));
        self.audience.broadcast(Message::Chat(said));
        self.last_active = now;
        Ok(())
    }

    /// Sends what has been said since the member first came, if anything.
    pub(super) fn repeat_chat(&mut self, id: ConnectionId, member: MemberId) {
        let heard = self.chat.recent.iter().filter(|(newest, _)| member.0 <= newest.0);
        let lines: Vec<_> = heard.map(|(_, said)| said.clone()).collect();
        if !lines.is_empty() && self.lobby.get(member).is_some_and(|member| !member.is_built_in()) {
            self.audience.send(id, Message::ChatHistory(ChatHistory { lines }));
        }
    }

    /// Holds for the player's other tabs, and for when they come back.
    pub(super) fn mute(&mut self, member: MemberId, muted: bool) -> Result<(), Refusal> {
        let shown = self.lobby.get_mut(member)?.identity.clone();
        let Some(player) = shown.id.clone() else { return Ok(()) };
        self.muted.set(&player, muted.then_some(shown));
        let tabs = self.lobby.tabs_of(&player);
        let real: Vec<_> =
            tabs.map(|tab| (tab.id, tab.withheld.as_ref().unwrap_or(&tab.identity).clone())).collect();
        real.into_iter().for_each(|(tab, identity)| self.show_identity(tab, identity));
        Ok(())
    }

    /// A new name would be a way to speak, so a muted player keeps the one that they were muted under.
    pub(super) fn show_identity(&mut self, member: MemberId, real: Identity) {
        let Ok(member) = self.lobby.get_mut(member) else { return };
        (member.identity, member.withheld) = match real.id.as_ref().and_then(|id| self.muted.get(id)) {
            Some(then) => {
                (Identity { name: then.name.clone(), claimed: then.claimed, ..real.clone() }, Some(real))
            }
            None => (real, None),
        };
    }
}
