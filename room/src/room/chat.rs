//! Chat to everyone or to one's team, deleting a line, and the host's mute.

use std::collections::VecDeque;
use std::time::Duration;

use rand::RngExt;
use stackfeud_shared::ChatText;
use stackfeud_shared::protocol::{ChatLine, ErrorCode, Identity, MemberId, Refusal};

use super::{Room, not_allowed};
use crate::message::{ChatDeleted, ChatHistory, Message, Said};
use crate::output::{ConnectionId, Output, Spoken};
use crate::rate::{Bucket, Rate};

/// For those who join or come back. As many again are kept of what was said to teams.
const LINES_KEPT: usize = 50;

#[derive(Default)]
pub(super) struct Chat {
    rate: Bucket,
    /// Oldest first.
    recent: VecDeque<Line>,
}

struct Line {
    said: Said,
    /// Of a team's line: the members that it was said to. Whoever joins the team later was not there to hear it.
    hearers: Option<Vec<MemberId>>,
}

impl Line {
    fn is_for(&self, member: MemberId) -> bool {
        self.hearers.as_ref().is_none_or(|hearers| hearers.contains(&member))
    }
}

impl Chat {
    fn keep(&mut self, line: Line) {
        let is_like = |kept: &Line| kept.hearers.is_some() == line.hearers.is_some();
        if self.recent.iter().filter(|kept| is_like(kept)).count() == LINES_KEPT
            && let Some(oldest) = self.recent.iter().position(is_like)
        {
            self.recent.remove(oldest);
        }
        self.recent.push_back(line);
    }
}

impl Room {
    pub(super) fn say(
        &mut self,
        sender: MemberId,
        text: &str,
        to_team: bool,
        now: Duration,
    ) -> Result<(), Refusal> {
        let no_team = || not_allowed("You are on no team, so nobody was told that.");
        let team = to_team.then(|| self.team_to_speak_to(sender).ok_or_else(no_team)).transpose()?;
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
        let said = Said { line, id: self.rng.random(), player: member.identity.id.clone(), team };
        self.audience.outputs.push_back(Output::Spoken(Spoken {
            id: said.id,
            player: said.player.clone().unwrap_or_default(),
            name: said.line.name.clone(),
            text: said.line.text.clone(),
            to_team: team.is_some(),
        }));
        let members = self.lobby.members().iter().map(|member| member.id);
        let hearers = team.map(|_| members.filter(|&id| self.team_to_speak_to(id) == team).collect());
        let line = Line { said: said.clone(), hearers };
        if team.is_some() {
            let viewers = self.audience.viewers.iter().filter(|(_, viewer)| line.is_for(viewer.member));
            let connections = viewers.map(|(&id, _)| id).collect();
            self.audience.outputs.push_back(Output::Send(connections, Message::Chat(said)));
        } else {
            self.audience.broadcast(Message::Chat(said));
        }
        self.chat.keep(line);
        self.last_active = now;
        Ok(())
    }

    /// Takes a line back from everyone. A page may still show one that is no longer kept here.
    pub fn delete_line(&mut self, id: u32) {
        self.chat.recent.retain(|line| line.said.id != id);
        self.audience.broadcast(Message::ChatDeleted(ChatDeleted { id }));
    }

    /// Sends the latest lines that the member may read, if there are any.
    pub(super) fn repeat_chat(&mut self, id: ConnectionId, member: MemberId) {
        let heard = self.chat.recent.iter().rev().filter(|line| line.is_for(member)).take(LINES_KEPT);
        let mut lines: Vec<_> = heard.map(|line| line.said.clone()).collect();
        lines.reverse();
        if !lines.is_empty() && self.lobby.get(member).is_some_and(|member| !member.is_built_in()) {
            self.audience.send(id, Message::ChatHistory(ChatHistory { lines }));
        }
    }

    /// During a match a team is those who play for it, standing or fallen, and not whoever has sat down since.
    fn team_to_speak_to(&self, member: MemberId) -> Option<u8> {
        let team = self.lobby.team_of(self.lobby.get(member)?);
        team.filter(|_| self.playing.is_none() || self.is_playing(member))
    }

    /// Holds for the player's other tabs, and for when they come back.
    pub(super) fn mute(&mut self, member: MemberId, muted: bool) -> Result<(), Refusal> {
        let shown = self.lobby.get_mut(member)?.identity.clone();
        let Some(player) = shown.id.clone() else { return Ok(()) };
        self.muted.set(&player, muted.then_some(shown));
        self.show_again(&player);
        Ok(())
    }

    /// Shows a name that a moderator has given, if a mute would hide it. The player need not be here.
    pub fn impose_name(&mut self, player: &str, name: &str) {
        if let Some(then) = self.muted.get(player).cloned() {
            self.muted.set(player, Some(Identity { name: name.to_owned(), ..then }));
            self.show_again(player);
            self.roster.mark_stale();
        }
    }

    fn show_again(&mut self, player: &str) {
        let tabs = self.lobby.tabs_of(player);
        let real: Vec<_> =
            tabs.map(|tab| (tab.id, tab.withheld.as_ref().unwrap_or(&tab.identity).clone())).collect();
        real.into_iter().for_each(|(tab, identity)| self.show_identity(tab, identity));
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
