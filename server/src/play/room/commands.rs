//! What each message from a member does, and who may send it.

use std::time::Duration;

use stackfeud_room::Rate;
use stackfeud_shared::ChatText;
use stackfeud_shared::protocol::{
    ChatLine, ClientMessage, ErrorCode, MemberId, Refusal, RoomSettings, ServerMessage, SettingsChange,
};
use stackfeud_shared::rules::RuleError;

use super::audience::ConnectionId;
use super::lobby::{HANDICAPS, Role};
use super::{Contest, Purpose, Room};

impl Room {
    /// A message from a connection that is not in the room is ignored: it was sent before that was known.
    pub(in crate::play) fn handle(
        &mut self,
        id: ConnectionId,
        message: ClientMessage,
        now: Duration,
    ) -> Result<(), Refusal> {
        use ClientMessage::*;
        let Some(sender) = self.audience.viewers.get(&id).map(|viewer| viewer.member) else { return Ok(()) };
        match message {
            Keys { .. } | Input(_) | Pause { .. } | Resume | Target { .. } | Focus { .. } => {
                self.play(id, sender, message, now)
            }
            Chat { text } => self.chat(sender, &text, now),
            LeaveRoom | Ready | Unready | Sit | Stand | Restart => {
                self.take_part(sender, &message, now)?;
                self.touch(now);
                Ok(())
            }
            Configure(_)
            | Start
            | Kick { .. }
            | MakeHost { .. }
            | Mute { .. }
            | Handicap { .. }
            | AddBot { .. } => {
                self.preside(sender, message, now)?;
                self.hold_up = None;
                self.touch(now);
                Ok(())
            }
            Hello(_)
            | Ping { .. }
            | Rename { .. }
            | CreateRoom { .. }
            | JoinRoom { .. }
            | QuickMatch
            | CancelQuickMatch => Err(not_allowed("That message is not for a room.")),
        }
    }

    /// The seat is always the sender's own: no message can name another.
    fn play(
        &mut self,
        id: ConnectionId,
        sender: MemberId,
        message: ClientMessage,
        now: Duration,
    ) -> Result<(), Refusal> {
        if let ClientMessage::Target { rule } = message {
            self.lobby.get_mut(sender)?.targeting = rule;
        }
        let seat = self.audience.viewers.get(&id).and_then(|viewer| viewer.seat);
        // Input crosses the end of a round on its way here, so outside one it is no mistake.
        let Some(round) = self.contest.as_mut().and_then(Contest::round) else { return Ok(()) };
        let audience = &mut self.audience;
        match (message, seat) {
            (ClientMessage::Focus { seat }, _) => round.focus(id, seat, now, audience)?,
            (ClientMessage::Target { rule }, Some(seat)) => round.set_targeting(seat, rule, audience),
            (ClientMessage::Target { .. }, None) => {}
            (ClientMessage::Keys { keys }, Some(seat)) => round.keys(seat, keys, now)?,
            (ClientMessage::Input(input), Some(seat)) => round.input(seat, input, now, audience)?,
            (ClientMessage::Pause { tick }, Some(_)) => round.pause(tick, now, audience)?,
            (ClientMessage::Resume, Some(_)) => round.resume(now, audience),
            _ => return Err(not_seated()),
        }
        Ok(())
    }

    fn chat(&mut self, sender: MemberId, text: &str, now: Duration) -> Result<(), Refusal> {
        let text = ChatText::new(text)
            .map_err(|error| ErrorCode::BadChat.because(format!("That cannot be sent: {error}.")))?;
        let member = self.lobby.get_mut(sender)?;
        if member.muted {
            return Err(ErrorCode::Muted.because("The host has muted you."));
        }
        if member.chat.take(Rate::steady(1, 5), 1, now).is_err()
            || self.chat.take(Rate::steady(5, 30), 1, now).is_err()
        {
            return Err(ErrorCode::RateLimited.because("Too many chat messages. Wait a moment."));
        }
        let line = ChatLine { member: sender, name: member.identity.name.clone(), text: text.into_string() };
        self.audience.broadcast(&ServerMessage::Chat(line));
        self.last_active = now;
        Ok(())
    }

    fn take_part(&mut self, sender: MemberId, message: &ClientMessage, now: Duration) -> Result<(), Refusal> {
        let seated = self.lobby.get_mut(sender)?.role == Role::Player;
        let playing = self.contest.as_ref().is_some_and(|contest| contest.seat_of(sender).is_some());
        match (message, &self.purpose) {
            (ClientMessage::LeaveRoom, _) => self.remove(sender, None, now),
            (ClientMessage::Sit, Purpose::Versus(_)) => self.lobby.sit(sender),
            (ClientMessage::Stand, Purpose::Versus(_) | Purpose::Rated(_)) => {
                self.forfeit(sender, now);
                self.lobby.stand(sender);
            }
            (ClientMessage::Sit | ClientMessage::Stand, _) => {
                return Err(not_allowed("The seats of this room are fixed."));
            }
            _ if !seated => return Err(not_seated()),
            (ClientMessage::Unready, Purpose::Rated(_)) => {
                return Err(not_allowed("A rated match starts by itself."));
            }
            (ClientMessage::Unready, _) => self.lobby.get_mut(sender)?.ready = false,
            _ if self.draining => return Err(shutting_down()),
            (ClientMessage::Ready, _) => self.lobby.get_mut(sender)?.ready = !playing,
            (_, Purpose::Solo(_)) => {
                self.abandon_game(sender, now);
                self.lobby.get_mut(sender)?.ready = true;
            }
            _ => return Err(not_allowed("Only a solo game can be restarted.")),
        }
        Ok(())
    }

    fn preside(&mut self, sender: MemberId, message: ClientMessage, now: Duration) -> Result<(), Refusal> {
        if self.purpose.is_rated() || self.lobby.host().is_none_or(|host| host.id != sender) {
            return Err(ErrorCode::NotHost.because("Only the room's host can do that."));
        }
        match message {
            ClientMessage::Kick { member } => self.kick(sender, member, now),
            ClientMessage::Mute { member, muted } => self.mute(member, muted),
            _ if !matches!(self.purpose, Purpose::Versus(_)) => {
                Err(not_allowed("A solo room has nothing to set."))
            }
            ClientMessage::MakeHost { member } => self.lobby.make_host(member),
            ClientMessage::AddBot { level } => self.reserve_bot_seat(level, now),
            _ if self.is_busy() => Err(not_allowed("That has to wait until the match is over.")),
            ClientMessage::Configure(change) => self.configure(sender, change),
            ClientMessage::Handicap { member, percent } => {
                let range = u32::from(*HANDICAPS.start())..=u32::from(*HANDICAPS.end());
                RuleError::check("percent", percent, range).map_err(bad_settings)?;
                if std::mem::replace(&mut self.lobby.get_mut(member)?.handicap, percent) != percent {
                    self.lobby.ask_again(sender);
                }
                Ok(())
            }
            _ if self.draining => Err(shutting_down()),
            _ => self.start_with_the_ready(sender, now),
        }
    }

    fn configure(&mut self, host: MemberId, change: SettingsChange) -> Result<(), Refusal> {
        if let Purpose::Versus(settings) = &mut self.purpose {
            let old = std::mem::replace(settings, settings.changed(change).map_err(bad_settings)?);
            // Who may come in is no part of what the others said yes to.
            if *settings != (RoomSettings { seats: settings.seats, public: settings.public, ..old }) {
                self.lobby.ask_again(host);
            }
            self.lobby.set_seats(settings.seats);
        }
        Ok(())
    }

    /// Holds for the player's other tabs, and for when they come back.
    fn mute(&mut self, member: MemberId, muted: bool) -> Result<(), Refusal> {
        let Some(player) = self.lobby.get_mut(member)?.identity.id.clone() else { return Ok(()) };
        self.muted.set(&player, muted);
        let theirs =
            self.lobby.members_mut().iter_mut().filter(|other| other.identity.id.as_ref() == Some(&player));
        theirs.for_each(|member| member.muted = muted);
        Ok(())
    }

    fn kick(&mut self, host: MemberId, member: MemberId, now: Duration) -> Result<(), Refusal> {
        if member == host {
            return Err(not_allowed("You cannot kick yourself."));
        }
        let own_id = self.lobby.get_mut(host)?.identity.id.clone();
        // A host who closes a second tab of their own this way is not barred.
        if let Some(player) =
            self.lobby.get_mut(member)?.identity.id.clone().filter(|id| Some(id) != own_id.as_ref())
        {
            self.barred.set(&player, true);
        }
        self.remove(member, Some(ErrorCode::Kicked.because("The host has removed you from this room.")), now);
        Ok(())
    }
}

fn not_allowed(why: &str) -> Refusal {
    ErrorCode::NotAllowed.because(why)
}

fn not_seated() -> Refusal {
    ErrorCode::NotSeated.because("You are watching, and have no board in this match.")
}

pub(in crate::play) fn shutting_down() -> Refusal {
    ErrorCode::ShuttingDown.because("The server is stopping, and starts no new games.")
}

pub(in crate::play) fn bad_settings(error: RuleError) -> Refusal {
    ErrorCode::BadSettings.because(error.to_string())
}
