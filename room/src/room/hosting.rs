//! What the host's commands do.

use std::time::Duration;

use stackfeud_shared::protocol::{
    AllSettings, AllSettingsChange, ErrorCode, HandicapsChange, MemberId, Refusal,
};

use super::{Room, not_allowed, shutting_down};
use crate::command::{HostCommand, LineupCommand};
use crate::kind::RuleSource;

impl Room {
    pub(super) fn handle_host(
        &mut self,
        sender: MemberId,
        command: HostCommand,
        now: Duration,
    ) -> Result<(), Refusal> {
        self.check_host(sender)?;
        if let HostCommand::Kick(member) | HostCommand::Mute { member, muted: true } = command {
            self.check_not_in_charge(sender, member)?;
        }
        match command {
            HostCommand::Kick(member) => self.kick(sender, member, now)?,
            HostCommand::Mute { member, muted } => self.mute(member, muted)?,
            // It leaves the roster as it is.
            HostCommand::DeleteLine(id) => {
                self.delete_line(id);
                return Ok(());
            }
            HostCommand::MakeHost(member) => self.settings().and_then(|_| self.lobby.make_host(member))?,
            HostCommand::AddBot { level, team } => {
                self.settings().and_then(|_| self.reserve_bot_seat(level, team, now))?
            }
            HostCommand::SetBotLevel { member, level } => {
                self.settings_between_matches()?;
                self.replace_bot(member, level, now)?;
                self.lobby.clear_ready(sender);
            }
            HostCommand::Configure(change) => self.configure(sender, change)?,
            HostCommand::Handicap { member, percent } => self.set_handicap(sender, member, percent)?,
            HostCommand::Arrange(command) => self.arrange(sender, command)?,
            HostCommand::Start => {
                self.settings_between_matches()?;
                if self.draining {
                    return Err(shutting_down());
                }
                self.start_with_the_ready(sender, now)?;
            }
        }
        self.hold_up = None;
        self.touch(now);
        Ok(())
    }

    pub(super) fn check_host(&self, sender: MemberId) -> Result<(), Refusal> {
        if !self.kind.has_host() || self.lobby.host().is_none_or(|host| host.id != sender) {
            return Err(ErrorCode::NotHost.because("Only the room's host can do that."));
        }
        Ok(())
    }

    fn settings(&self) -> Result<AllSettings, Refusal> {
        self.kind.settings().ok_or_else(|| not_allowed("A solo room has nothing to set."))
    }

    pub(super) fn settings_between_matches(&self) -> Result<AllSettings, Refusal> {
        let settings = self.settings()?;
        if self.is_busy() {
            Err(not_allowed("That has to wait until the match is over."))
        } else {
            Ok(settings)
        }
    }

    fn configure(&mut self, host: MemberId, change: AllSettingsChange) -> Result<(), Refusal> {
        let old = self.settings_between_matches()?;
        let new = old.changed(change)?;
        self.kind.rules = RuleSource::Settings(new);
        if !new.plays_like(&old) {
            self.lobby.clear_ready(host);
        }
        self.lobby.set_seats(new.basic.seats);
        if new.teams != old.teams {
            self.lobby.set_teams(new.teams);
        }
        Ok(())
    }

    fn set_handicap(&mut self, host: MemberId, member: MemberId, percent: u16) -> Result<(), Refusal> {
        let mut change = HandicapsChange::default();
        change.attack = Some(percent);
        // This message has its own name for the attack.
        self.arrange(host, LineupCommand::SetHandicaps { member, change }).map_err(|refusal| Refusal {
            message: refusal.message.replacen("attack", "percent", 1),
            ..refusal
        })
    }

    fn kick(&mut self, host: MemberId, member: MemberId, now: Duration) -> Result<(), Refusal> {
        if member == host {
            return Err(not_allowed("You cannot kick yourself."));
        }
        let own_id = self.lobby.get_mut(host)?.identity.id.clone();
        let mut tabs = vec![member];
        // A host who closes a second tab of their own this way is not barred.
        if let Some(player) =
            self.lobby.get_mut(member)?.identity.id.clone().filter(|id| Some(id) != own_id.as_ref())
        {
            self.barred.set(&player, Some(()));
            tabs = self.lobby.tabs_of(&player).map(|tab| tab.id).collect();
        }
        for tab in tabs {
            self.remove(
                tab,
                Some(ErrorCode::Kicked.because("The host has removed you from this room.")),
                now,
            );
        }
        Ok(())
    }
}
