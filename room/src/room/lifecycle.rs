//! How a room gets from its lobby into a match, and back with a result.

use std::time::Duration;

use rand::RngExt;
use stackfeud_shared::protocol::{GameResult, MemberId, ServerMessage};
use stackfeud_shared::standings::Sides;
use stackfeud_shared::time::TICKS_PER_SECOND;
use stackfeud_shared::{Ending, Handicaps, Ranking, Seat};

use super::Room;
use crate::matches::{COUNTDOWN, Format, Match};
use crate::message::Message;
use crate::output::{ConnectionId, Output};
use crate::round::LagAllowance;

const RESTART_COUNTDOWN: Duration = Duration::from_secs(1);
const RESULTS_WITH_MARKS: usize = 16;

pub(super) struct LastResult {
    result: GameResult,
    /// False until the store has answered, one way or the other.
    pub(super) announced: bool,
}

impl Room {
    /// The store's answer about a game: its result with ranks and ratings filled in, or else still not `saved`.
    pub fn stored(&mut self, result: GameResult) {
        let last = self.last_result.as_mut().filter(|last| last.result.replay == result.replay);
        let first_news = last.as_ref().is_some_and(|last| !last.announced);
        if let Some(last) = last {
            *last = LastResult { result: result.clone(), announced: true };
        }
        if first_news {
            self.audience.broadcast(self.with_teams(result, ServerMessage::Result));
            self.kind.end_arranged_match();
            self.roster.mark_stale();
        } else if result.saved {
            self.audience.broadcast(self.with_teams(result, ServerMessage::Saved));
        }
    }

    /// A result may have gone into a socket that was already dead, so a player who returns hears it.
    pub(super) fn repeat_result(&mut self, id: ConnectionId, member: MemberId) {
        // By player and not by member: one who forfeited by staying away is a new member by now.
        if let Some(LastResult { result, announced: true }) = &self.last_result
            && let Some(member) = self.lobby.get(member)
            && result.standings.iter().any(|standing| standing.identity.id == member.identity.id)
        {
            self.audience.send(id, self.with_teams(result.clone(), ServerMessage::Result));
        }
    }

    fn with_teams(&self, result: GameResult, message: fn(GameResult) -> ServerMessage) -> Message {
        match self.result_marks.iter().find(|(game, _)| *game == result.replay) {
            Some((_, marks)) => Message::Marked(message(result), marks.clone()),
            None => message(result).into(),
        }
    }

    pub(super) fn start_if_ready(&mut self, now: Duration) {
        self.settle_lineup();
        if self.is_busy()
            || self.draining
            || self.fixture.as_ref().is_some_and(|state| state.is_played())
            || self.lobby.players().any(|player| !player.ready)
            || !self.lobby.has_sides(self.lobby.players(), self.kind.sides.fewest)
        {
            return;
        }
        let teams: Vec<_> = self.lobby.players().filter_map(|player| self.lobby.team_of(player)).collect();
        let sides = match teams.is_empty() {
            true => Sides::in_turn(self.lobby.players().count(), self.kind.sides.most),
            false => Sides::of_teams(&teams),
        };
        let mut settings = self.kind.settings();
        // A match without team-mates then needs no later replay format for it.
        settings.iter_mut().for_each(|settings| settings.team_cancel &= sides.has_mates());
        let strict_lag = settings.is_some_and(|settings| settings.strict_lag);
        // The settings were checked when they were set.
        let Ok(rules) = settings.map_or(Ok(self.kind.course().rules()), |settings| settings.rules()) else {
            return;
        };
        let format = Format {
            mode: self.kind.mode(),
            rules,
            first_to: settings.map_or(1, |settings| settings.basic.first_to),
            win_by: settings.map_or(1, |settings| settings.basic.win_by),
            sides,
            stakes: self.kind.stakes,
            lag: if strict_lag { LagAllowance::STRICT } else { LagAllowance::FORGIVING },
            daily: self.daily_seed,
            max_ticks: self.limits.max_game_minutes * 60 * TICKS_PER_SECOND,
        };
        let countdown = if std::mem::take(&mut self.restarting) { RESTART_COUNTDOWN } else { COUNTDOWN };
        self.playing = Some(Match::new(format, &self.lobby, now + countdown, &mut self.rng));
        self.lobby.members_mut().iter_mut().for_each(|member| member.ready = false);
        (self.last_result, self.hold_up, self.dropped_out) = (None, None, None);
        self.publish_roster(now);
        if let Some(playing) = &mut self.playing {
            playing.introduce_all(now, &mut self.audience);
        }
    }

    /// Makes way for a solo player's next game. Any score is kept, since even a small one may be their first best.
    pub(super) fn abandon_game(&mut self, player: MemberId, now: Duration) {
        // A game that has just ended is a result, and not one to drop.
        self.run_match(now);
        let round = self.playing.as_mut().and_then(Match::round);
        if self.kind.mode().ranking() == Some(Ranking::Score)
            && round.is_some_and(|round| round.board(Seat(0)).stats().score > 0)
        {
            self.forfeit(player, now);
            self.run_match(now);
            // It is saved as if they had left, and the next game does not wait for that.
            self.last_result = None;
        }
        self.playing = None;
        self.restarting = true;
    }

    pub(super) fn run_match(&mut self, now: Duration) {
        let Some(playing) = &mut self.playing else { return };
        let Some(end) = playing.advance(&self.lobby, now, &mut self.rng, &mut self.audience) else {
            return;
        };
        let settings = self.kind.settings().map(|settings| settings.basic);
        if settings.is_some_and(|settings| settings.auto_handicap) {
            self.lobby.adjust_handicaps(&end.places);
            self.roster.mark_stale();
        }
        let Some(playing) = self.playing.take_if(|_| end.last) else { return };

        let id: String = (0..16).filter_map(|_| char::from_digit(self.rng.random_range(..36), 36)).collect();
        let teams = playing.marks(|_| Handicaps::default());
        if !teams.is_empty() {
            self.result_marks.push_front((id.clone(), teams));
            self.result_marks.truncate(RESULTS_WITH_MARKS);
        }
        let (mut finished, places) = playing.finish(id);
        self.unrate_if_thrown(&mut finished);
        let standings = &finished.result.standings;
        self.fixture.iter_mut().for_each(|state| state.end(standings, now));
        if !self.keeping.cut_short {
            self.lobby.record_match(&places, settings.is_some_and(|settings| settings.winner_stays));
        }
        self.audience.viewers.values_mut().for_each(|viewer| viewer.seat = None);
        self.roster.mark_stale();
        // Built-in bots would keep a room open for ever by playing each other.
        if standings.iter().any(|standing| standing.identity.id.is_some()) {
            self.last_active = now;
        }

        let never_played = matches!(&standings[..], [only] if only.ending == Some(Ending::Forfeit) && only.stats.pieces == 0);
        if !never_played {
            self.last_result = Some(LastResult { result: finished.result.clone(), announced: false });
            self.audience.outputs.push_back(Output::Save(Box::new(finished)));
        }
    }
}
