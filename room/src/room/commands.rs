//! What each command from a member does.

use std::time::Duration;

use stackfeud_shared::ChatText;
use stackfeud_shared::protocol::{ChatLine, ErrorCode, MemberId, Refusal, ServerMessage, Targeting};

use super::{Room, not_allowed, shutting_down};
use crate::command::{BoardCommand, Command, Group, MemberCommand};
use crate::kind::{Admission, StartSignal};
use crate::lobby::{Member, Role};
use crate::matches::Match;
use crate::output::ConnectionId;
use crate::rate::Rate;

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
        // Input can arrive just after its round has ended, and is then no mistake.
        let Some(round) = self.playing.as_mut().and_then(Match::round) else { return Ok(()) };
        let audience = &mut self.audience;
        let seat = audience.viewers.get(&id).and_then(|viewer| viewer.seat).ok_or_else(not_seated)?;
        match command {
            BoardCommand::Keys(keys) => round.keys(seat, keys, now)?,
            BoardCommand::Input(input) => round.input(seat, input, now, audience)?,
            BoardCommand::Pause(_) if !self.lobby.queue().is_empty() => {
                return Err(ErrorCode::PauseRefused.because("Others are waiting for a seat."));
            }
            BoardCommand::Pause(tick) => round.pause(seat, tick, now, audience)?,
            BoardCommand::Resume => round.resume(now, audience),
        }
        Ok(())
    }

    fn handle_member(
        &mut self,
        id: ConnectionId,
        sender: MemberId,
        command: MemberCommand,
        now: Duration,
    ) -> Result<(), Refusal> {
        match command {
            // These three leave the roster as it is.
            MemberCommand::Chat(text) => return self.chat(sender, &text, now),
            MemberCommand::Target(rule) => return self.set_targeting(id, sender, rule),
            MemberCommand::Focus(seat) => {
                let round = self.playing.as_mut().and_then(Match::round);
                return round.map_or(Ok(()), |round| round.focus(id, seat, now, &mut self.audience));
            }
            MemberCommand::Leave => self.remove(sender, None, now),
            MemberCommand::Sit => self.sit(sender)?,
            MemberCommand::Stand => self.stand(sender, now)?,
            MemberCommand::Ready => self.ready(sender)?,
            MemberCommand::Unready => self.unready(sender)?,
            MemberCommand::Restart => self.restart(sender, now)?,
        }
        self.touch(now);
        Ok(())
    }

    fn chat(&mut self, sender: MemberId, text: &str, now: Duration) -> Result<(), Refusal> {
        let text = ChatText::new(text)
            .map_err(|error| ErrorCode::BadChat.because(format!("That cannot be sent: {error}.")))?;
        let member = self.lobby.get_mut(sender)?;
        if member.muted {
            return Err(ErrorCode::Muted.because("The host has muted you."));
        }
        (member.chat.take(Rate::steady(1, 5), 1, now))
            .and_then(|()| self.chat.take(Rate::steady(5, 30), 1, now))
            .map_err(|_| ErrorCode::RateLimited.because("Too many chat messages. Wait a moment."))?;
        let line = ChatLine { member: sender, name: member.identity.name.clone(), text: text.into_string() };
        self.audience.broadcast(ServerMessage::Chat(line));
        self.last_active = now;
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
        if self.kind.admission != Admission::Anyone {
            return Err(seats_are_fixed());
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
