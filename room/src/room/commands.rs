//! What each command from a member does.

use std::time::Duration;

use stackfeud_shared::protocol::{ErrorCode, MemberId, Refusal, Targeting};

use super::{Room, not_allowed, shutting_down};
use crate::command::{BoardCommand, Command, Group, MemberCommand};
use crate::kind::{Admission, StartSignal};
use crate::lobby::{MAX_SEATS_PER_PLAYER, Member, Role};
use crate::matches::Match;
use crate::output::ConnectionId;

impl Room {
    /// A command from a connection that is not in the room is ignored: it was sent before that was known.
    pub fn handle(&mut self, id: ConnectionId, command: Command, now: Duration) -> Result<(), Refusal> {
        let Some(sender) = self.audience.viewers.get(&id).map(|viewer| viewer.member) else { return Ok(()) };
        match command.0 {
            Group::Board(command) => self.handle_board(id, command, now),
            Group::Member(command) => self.handle_member(id, sender, command, now),
            Group::Host(command) => self.handle_host(sender, command, now),
        }
    }

    fn handle_board(
        &mut self,
        id: ConnectionId,
        command: BoardCommand,
        now: Duration,
    ) -> Result<(), Refusal> {
        let holds_others_up = matches!(command, BoardCommand::Pause(_)) && self.others_wait_to_play();
        // Input can arrive just after its round has ended, and is then no mistake.
        let Some(round) = self.playing.as_mut().and_then(Match::round) else { return Ok(()) };
        let audience = &mut self.audience;
        let seat = audience.viewers.get(&id).and_then(|viewer| viewer.seat).ok_or_else(not_seated)?;
        match command {
            BoardCommand::Keys(keys) => round.keys(seat, keys, now)?,
            BoardCommand::Input(input) => round.input(seat, input, now, audience)?,
            BoardCommand::Pause(_) if holds_others_up => {
                return Err(ErrorCode::PauseRefused.because("Others are waiting to play."));
            }
            BoardCommand::Pause(tick) => round.pause(seat, tick, now, audience)?,
            BoardCommand::Resume => round.resume(now, audience),
        }
        Ok(())
    }

    /// Ends a pause of a match once it keeps another person waiting, or its players have gone.
    pub(super) fn end_unwanted_pause(&mut self, now: Duration) {
        if !self.kind.sides.has_opponents() || !self.playing.as_ref().is_some_and(Match::is_paused) {
            return;
        }
        let player_stays =
            self.lobby.players().any(|player| !player.is_built_in() && self.is_playing(player.id));
        if (self.others_wait_to_play() || !player_stays)
            && let Some(round) = self.playing.as_mut().and_then(Match::round)
        {
            round.resume(now, &mut self.audience);
        }
    }

    /// Whether anyone but a built-in bot has a seat, or waits for one, and is not in the match under way.
    fn others_wait_to_play(&self) -> bool {
        let mut seated = self.lobby.players().chain(self.lobby.queue());
        seated.any(|member| !member.is_built_in() && !self.is_playing(member.id))
    }

    fn handle_member(
        &mut self,
        id: ConnectionId,
        sender: MemberId,
        command: MemberCommand,
        now: Duration,
    ) -> Result<(), Refusal> {
        let only_looks = matches!(command, MemberCommand::Focus(_) | MemberCommand::Leave);
        if self.lobby.get_mut(sender)?.role == Role::Display && !only_looks {
            return Err(not_allowed("A display only shows the room."));
        }
        match command {
            // These three leave the roster as it is.
            MemberCommand::Chat { text, to_team } => return self.say(sender, &text, to_team, now),
            MemberCommand::Target(rule) => return self.set_targeting(id, sender, rule),
            MemberCommand::Focus(seat) => {
                let round = self.playing.as_mut().and_then(Match::round);
                return round.map_or(Ok(()), |round| round.focus(id, seat, now, &mut self.audience));
            }
            MemberCommand::Leave => self.remove(sender, None, now),
            MemberCommand::SetTeam { member, team } => {
                self.set_team(sender, member.unwrap_or(sender), team)?
            }
            MemberCommand::Sit => self.sit(sender)?,
            MemberCommand::Stand => self.stand(sender, now)?,
            MemberCommand::Ready => self.ready(sender)?,
            MemberCommand::Unready => self.unready(sender)?,
            MemberCommand::Restart => self.restart(sender, now)?,
        }
        self.touch(now);
        Ok(())
    }

    fn set_targeting(&mut self, id: ConnectionId, sender: MemberId, rule: Targeting) -> Result<(), Refusal> {
        self.lobby.get_mut(sender)?.targeting = rule;
        if let Some(seat) = self.audience.viewers.get(&id).and_then(|viewer| viewer.seat)
            && let Some(round) = self.playing.as_mut().and_then(Match::round)
        {
            round.set_targeting(seat, rule, &mut self.audience);
        }
        Ok(())
    }

    fn sit(&mut self, sender: MemberId) -> Result<(), Refusal> {
        if self.fixture.is_some() {
            return self.claim_fixture_seat(sender);
        }
        if self.kind.admission != Admission::Anyone {
            return Err(seats_are_fixed());
        }
        if self.lobby.other_seats_of(sender).count() >= MAX_SEATS_PER_PLAYER {
            return Err(not_allowed(&format!("One player can have {MAX_SEATS_PER_PLAYER} seats in a room.")));
        }
        self.lobby.sit(sender);
        Ok(())
    }

    fn stand(&mut self, sender: MemberId, now: Duration) -> Result<(), Refusal> {
        if !self.kind.sides.has_opponents() {
            return Err(seats_are_fixed());
        }
        self.forfeit(sender, now);
        self.lobby.stand(sender);
        Ok(())
    }

    fn ready(&mut self, sender: MemberId) -> Result<(), Refusal> {
        self.check_can_start(sender)?;
        self.seated(sender)?.ready = !self.is_playing(sender);
        Ok(())
    }

    fn unready(&mut self, sender: MemberId) -> Result<(), Refusal> {
        self.seated(sender)?;
        if self.kind.start == StartSignal::AllArrived {
            return Err(not_allowed("This match starts by itself."));
        }
        self.seated(sender)?.ready = false;
        Ok(())
    }

    fn restart(&mut self, sender: MemberId, now: Duration) -> Result<(), Refusal> {
        self.check_can_start(sender)?;
        if self.kind.sides.has_opponents() {
            return Err(not_allowed("Only a solo game can be restarted."));
        }
        self.abandon_game(sender, now);
        self.seated(sender)?.ready = true;
        Ok(())
    }

    fn check_can_start(&mut self, sender: MemberId) -> Result<(), Refusal> {
        self.seated(sender)?;
        if self.draining { Err(shutting_down()) } else { Ok(()) }
    }

    fn seated(&mut self, id: MemberId) -> Result<&mut Member, Refusal> {
        Some(self.lobby.get_mut(id)?).filter(|member| member.role == Role::Player).ok_or_else(not_seated)
    }
}

fn not_seated() -> Refusal {
    ErrorCode::NotSeated.because("You are watching, and have no board in this match.")
}

fn seats_are_fixed() -> Refusal {
    not_allowed("The seats of this room are fixed.")
}
