//! How a room gets from its lobby into a match, and back with a result.

use std::time::Duration;

use rand::RngExt;
use stackfeud_shared::protocol::{ErrorCode, GameResult, MemberId, Refusal, ServerMessage};
use stackfeud_shared::time::TICKS_PER_SECOND;
use stackfeud_shared::{Ending, Mode, Ranking, Seat};

use super::audience::{ConnectionId, Output};
use super::contest::{COUNTDOWN, Contest, Format};
use super::{Purpose, Room};
use crate::store::Outcome;

const RESTART_COUNTDOWN: Duration = Duration::from_secs(1);
/// A game with fewer lines is a false start, and a restart drops it.
const LINES_WORTH_KEEPING: u32 = 10;

pub(super) struct LastResult {
    result: GameResult,
    /// False until the store has answered, one way or the other.
    pub(super) announced: bool,
}

pub(super) fn cancellation() -> Refusal {
    ErrorCode::MatchCancelled.because("Your opponent did not make it to the start. No rating has changed.")
}

impl Room {
    /// The store's answer about a game: an outcome for each seat, or `None` for "not yet".
    pub(in crate::play) fn stored(&mut self, mut result: GameResult, outcomes: Option<&[Outcome]>) {
        result.saved = outcomes.is_some();
        for standing in &mut result.standings {
            if let Some(outcome) = outcomes.and_then(|outcomes| outcomes.get(standing.seat.index())) {
                (standing.rank, standing.personal_best, standing.rating_change) =
                    (outcome.rank, outcome.personal_best, outcome.rating);
            }
        }
        let last = self.last_result.as_mut().filter(|last| last.result.replay == result.replay);
        let first_news = last.as_ref().is_some_and(|last| !last.announced);
        if let Some(last) = last {
            *last = LastResult { result: result.clone(), announced: true };
        }
        if first_news {
            self.audience.broadcast(&ServerMessage::Result(result));
            if let Some(settings) = self.purpose.settings() {
                self.purpose = Purpose::Versus(settings);
            }
            self.roster.mark_stale();
        } else if result.saved {
            self.audience.broadcast(&ServerMessage::Saved(result));
        }
    }

    /// A result may have gone into a socket that was already dead, so a player who returns hears it.
    pub(super) fn repeat_result(&mut self, id: ConnectionId, member: MemberId) {
        // By player and not by member: one who forfeited by staying away is a new member by now.
        if let Some(LastResult { result, announced: true }) = &self.last_result
            && let Some(member) = self.lobby.get(member)
            && result.standings.iter().any(|standing| standing.identity.id == member.identity.id)
        {
            self.audience.send(id, &ServerMessage::Result(result.clone()));
        }
    }

    pub(super) fn start_if_ready(&mut self, now: Duration) {
        let fewest = if self.purpose.mode() == Mode::Versus { 2 } else { 1 };
        if self.is_busy()
            || self.draining
            || self.lobby.players().any(|player| !player.ready)
            || self.lobby.players().count() < fewest
        {
            return;
        }
        let settings = self.purpose.settings();
        // The settings were checked when they were set.
        let Ok(rules) = settings.map_or(Ok(self.purpose.mode().rules()), |settings| settings.rules()) else {
            return;
        };
        let format = Format {
            mode: self.purpose.mode(),
            rules,
            first_to: settings.map_or(1, |settings| settings.first_to),
            win_by: settings.map_or(1, |settings| settings.win_by),
            daily: self.daily_seed,
            max_ticks: self.limits.max_game_minutes * 60 * TICKS_PER_SECOND,
        };
        let countdown = if std::mem::take(&mut self.restarting) { RESTART_COUNTDOWN } else { COUNTDOWN };
        self.contest = Some(Contest::new(format, &self.lobby, now + countdown, &mut self.chance));
        self.lobby.members_mut().iter_mut().for_each(|member| member.ready = false);
        self.last_result = None;
        self.publish_roster(now);
        if let Some(contest) = &mut self.contest {
            contest.introduce_all(now, &mut self.audience);
        }
    }

    /// Makes way for a solo player's next game. A slip of the finger must not cost them a high score.
    pub(super) fn abandon_game(&mut self, player: MemberId, now: Duration) {
        // A game that has just ended is a result, and not one to drop.
        self.run_contest(now);
        let round = self.contest.as_mut().and_then(Contest::round);
        if self.purpose.mode().ranking() == Some(Ranking::Score)
            && round.is_some_and(|round| round.board(Seat(0)).stats().lines >= LINES_WORTH_KEEPING)
        {
            self.forfeit(player, now);
            self.run_contest(now);
            // It is saved as if they had left, and the next game does not wait for that.
            self.last_result = None;
        }
        self.contest = None;
        self.restarting = true;
    }

    pub(super) fn run_contest(&mut self, now: Duration) {
        let Some(contest) = &mut self.contest else { return };
        let Some(end) = contest.advance(&self.lobby, now, &mut self.chance, &mut self.audience) else {
            return;
        };
        let settings = self.purpose.settings();
        if settings.is_some_and(|settings| settings.auto_handicap) {
            self.lobby.even_out(&end.places);
            self.roster.mark_stale();
        }
        let Some(contest) = self.contest.take_if(|_| end.last) else { return };

        let id = (0..16).filter_map(|_| char::from_digit(self.chance.random_range(..36), 36)).collect();
        let finished = contest.finish(id, self.purpose.is_rated());
        let standings = &finished.result.standings;
        let places: Vec<_> = standings.iter().map(|standing| (standing.member, standing.place)).collect();
        self.lobby.record_match(&places, settings.is_some_and(|settings| settings.winner_stays));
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
