//! The commands that set teams and handicaps, and keeping a seat from a client that could not play in it.

use stackfeud_shared::protocol::{ErrorCode, HandicapsChange, MemberId, Refusal, ServerMessage};
use stackfeud_shared::rules::RuleError;

use super::{Room, bad_settings, not_allowed};
use crate::command::LineupCommand;
use crate::kind::Admission;
use crate::lobby::{Member, Role};

impl Room {
    /// A player's own move asks nobody to ready up again, or anyone could keep a match from starting.
    pub(super) fn set_team(&mut self, sender: MemberId, member: MemberId, team: u8) -> Result<(), Refusal> {
        if member != sender {
            self.check_host(sender)?;
        }
        self.check_teams_can_change()?;
        self.check_team(team)?;
        let player = self.lobby.get_mut(member)?;
        if player.role != Role::Player {
            return Err(ErrorCode::NotSeated.because("Only someone with a seat has a team."));
        }
        if std::mem::replace(&mut player.team, team) != team && member != sender {
            self.lobby.clear_ready(sender);
        }
        Ok(())
    }

    pub(super) fn arrange(&mut self, host: MemberId, command: LineupCommand) -> Result<(), Refusal> {
        self.settings_between_matches()?;
        let lineup = |room: &Room| -> Vec<_> {
            room.lobby.members().iter().map(|member| (member.team, member.handicaps)).collect()
        };
        let before = lineup(self);
        match command {
            LineupCommand::Shuffle => {
                self.check_teams_can_change()?;
                self.lobby.shuffle_teams(&mut self.rng);
            }
            LineupCommand::Balance => {
                self.check_teams_can_change()?;
                self.lobby.balance_teams();
            }
            LineupCommand::SetHandicaps { member, change } => self.set_handicaps(member, change)?,
            LineupCommand::UseSuggestedHandicaps => self.lobby.use_suggestions(),
        }
        if lineup(self) != before {
            self.lobby.clear_ready(host);
        }
        Ok(())
    }

    pub(super) fn check_team(&self, team: u8) -> Result<(), Refusal> {
        let last = self.lobby.teams.checked_sub(1).ok_or_else(no_teams)?;
        RuleError::check("team", team, 0..=last.into()).map_err(bad_settings)
    }

    /// Brings the lineup in line with whatever has changed, before a match can start from it.
    pub(super) fn settle_lineup(&mut self) {
        let unfit = self.lobby.members().iter().filter(|member| {
            member.old_engine
                && matches!(member.role, Role::Player | Role::Queued { .. })
                && self.needs_new_engine(member)
                && !self.is_playing(member.id)
        });
        for id in unfit.map(|member| member.id).collect::<Vec<_>>() {
            self.lobby.stand(id);
            self.roster.mark_stale();
            if let Some(connection) = self.audience.connection_of(id) {
                self.audience.send(connection, ServerMessage::Error(cannot_predict()));
            }
        }
        if self.playing.is_none() && self.lobby.drop_stale_suggestions() {
            self.roster.mark_stale();
        }
    }

    /// Whether the member's board would run in a way that engine 1 does not know.
    pub(super) fn needs_new_engine(&self, member: &Member) -> bool {
        member.handicaps.goes_beyond_attack()
            || self.kind.settings().is_some_and(|settings| settings.extras().changes_boards())
    }

    fn set_handicaps(&mut self, member: MemberId, change: HandicapsChange) -> Result<(), Refusal> {
        let handicaps = change.applied_to(self.lobby.get_mut(member)?.handicaps)?;
        self.lobby.set_handicaps(member, handicaps)
    }

    fn check_teams_can_change(&self) -> Result<(), Refusal> {
        if self.settings_between_matches()?.teams == 0 {
            return Err(no_teams());
        }
        if self.kind.admission != Admission::Anyone {
            return Err(not_allowed("The teams of this room are fixed."));
        }
        Ok(())
    }
}

/// For a client whose engine is older than the rules that it would play under.
pub fn cannot_predict() -> Refusal {
    let why =
        "This client's engine cannot predict under these rules. Update it, or say hello without `predict`.";
    ErrorCode::CannotPredict.because(why)
}

fn no_teams() -> Refusal {
    not_allowed("This room has no teams.")
}
