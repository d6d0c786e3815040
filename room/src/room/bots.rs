//! The seats of the server's own bots. The room reserves one, and whoever runs it sends a bot to take it.

use std::time::Duration;

use stackfeud_shared::protocol::{ErrorCode, Identity, MemberId, Refusal, ServerMessage};
use stackfeud_shared::rules::RuleError;

use super::{Room, bad_settings, not_allowed};
use crate::lobby::{Away, Role};
use crate::output::Output;

/// How long a reserved seat waits for its bot.
const RESERVED_FOR: Duration = Duration::from_secs(15);

impl Room {
    /// Gives up a seat that was reserved for a bot that cannot come.
    pub fn cancel_bot(&mut self, seat_token: &str, reason: Refusal, now: Duration) {
        if let Some(bot) = self.lobby.members().iter().find(|member| member.seat_token == seat_token) {
            self.remove(bot.id, None, now);
        }
        // A tournament's match tries again by itself, and nobody there has asked for the bot.
        let asker = self.lobby.host().filter(|_| self.kind.has_host());
        if let Some(host) = asker.and_then(|host| self.audience.connection_of(host.id)) {
            self.audience.send(host, ServerMessage::Error(reason));
        }
    }

    pub(super) fn reserve_bot_seat(
        &mut self,
        level: u8,
        team: Option<u8>,
        now: Duration,
    ) -> Result<(), Refusal> {
        check_level(level)?;
        team.map_or(Ok(()), |team| self.check_team(team))?;
        if !self.has_place_to_play() || self.is_full() {
            return Err(ErrorCode::RoomFull.because("There is no free seat for a bot."));
        }
        let bot =
            self.lobby.add(Identity { bot: true, ..Identity::default() }, String::new(), Role::Spectator);
        self.lobby.sit(bot);
        if let Some(team) = team {
            self.lobby.get_mut(bot)?.team = team;
        }
        self.send_for_bot(bot, level, now)
    }

    /// A bot of another level takes over the member's seat or place in the queue, their team and their handicaps.
    pub(super) fn replace_bot(&mut self, member: MemberId, level: u8, now: Duration) -> Result<(), Refusal> {
        check_level(level)?;
        let bot = self.lobby.get_mut(member)?;
        if !bot.is_built_in() {
            return Err(not_allowed("Only a built-in bot has a level."));
        }
        bot.identity.name.clear();
        self.audience.dismiss(member, None);
        self.send_for_bot(member, level, now)
    }

    fn send_for_bot(&mut self, member: MemberId, level: u8, now: Duration) -> Result<(), Refusal> {
        let (name, seat_token) = (self.bot_name(level), self.new_token());
        let bot = self.lobby.get_mut(member)?;
        (bot.identity.name, bot.seat_token, bot.ready) = (name, seat_token.clone(), false);
        bot.bot_level = Some(level);
        bot.away = Some(Away { since: now, place_kept_until: now + RESERVED_FOR });
        self.audience.outputs.push_back(Output::SeatBot { level, seat_token });
        Ok(())
    }

    /// "Bot 4", and then "Bot 4 #2", so that a result can tell two of one level apart.
    fn bot_name(&self, level: u8) -> String {
        let is_free = |name: &String| self.lobby.members().iter().all(|member| member.identity.name != *name);
        let first = format!("Bot {level}");
        let later = (2..).map(|number| format!("{first} #{number}"));
        std::iter::once(first.clone()).chain(later).find(is_free).unwrap_or_default()
    }
}

fn check_level(level: u8) -> Result<(), Refusal> {
    RuleError::check("level", level, 1..=5).map_err(bad_settings)
}
