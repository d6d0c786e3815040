//! Results: from a game, from an organiser, and what a correction undoes.

use super::calling::Attempt;
use super::{Phase, Tournament};
use crate::change::{Change, EarlyEnd, Status};
use crate::matches::{Ending, EntrantId, Match, MatchId, Outcome};
use crate::record::Format;
use crate::refusal::Refusal;

/// A knockout match that is drawn this often goes to the better seed.
const DRAWS: u32 = 3;

/// A match that was played to its end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Played {
    /// Which of the match's two players won. `None` is a draw.
    pub winner: Option<usize>,
    pub score: [u8; 2],
    pub replay: String,
    pub finished_at: i64,
}

impl Played {
    pub fn new(winner: Option<usize>, score: [u8; 2], replay: String, finished_at: i64) -> Played {
        Played { winner, score, replay, finished_at }
    }
}

impl Tournament {
    /// Returns whether it counted. It does not if the attempt was stopped, or ended after an arena did.
    pub fn report(&mut self, attempt: Attempt, played: &Played, now: i64) -> bool {
        let in_time = self.ends_at().is_none_or(|at| played.finished_at <= at);
        let Some(players) = self.players_of(attempt).filter(|_| in_time) else { return false };
        let mut outcome = Outcome {
            players,
            winner: played.winner.map(|side| players[side]),
            ending: Ending::Played,
            score: Some(played.score),
            replay: Some(played.replay.as_str().into()),
        };
        if outcome.winner.is_none() && self.plan.format.is_knockout() {
            if self.marks(attempt.id).draws + 1 < DRAWS {
                self.push(Change::Drawn(attempt.id));
                return true;
            }
            (outcome.winner, outcome.ending) = (self.default_winner(players), Ending::Tied);
        }
        self.push(Change::Decided(attempt.id, outcome));
        self.settle(now);
        true
    }

    /// Decides or corrects a match; `None` is a draw. Gives the other matches that this wipes or stops.
    pub fn decide(
        &mut self,
        id: MatchId,
        winner: Option<EntrantId>,
        now: i64,
    ) -> Result<Vec<MatchId>, Refusal> {
        let (game, players) = self.revisable(id)?;
        match winner {
            Some(winner) if !players.contains(&winner) => return Err(Refusal::NoSuchEntrant),
            None if self.plan.format.is_knockout() => {
                return Err(Refusal::BadPlan("draw: a knockout match needs a winner".into()));
            }
            _ => {}
        }
        let old = game.outcome.as_ref();
        if old.is_some_and(|old| old.winner == winner && (winner.is_some() || old.is_draw())) {
            return Ok(Vec::new());
        }
        let replay = old.and_then(|old| old.replay.clone());
        Ok(self.revise(
            id,
            Some(Outcome { replay, ..Outcome::unplayed(players, winner, Ending::Decided) }),
            now,
        ))
    }

    /// Has a match that is over or under way played anew. Gives the other matches that this wipes or stops.
    pub fn replay(&mut self, id: MatchId, now: i64) -> Result<Vec<MatchId>, Refusal> {
        let (game, players) = self.revisable(id)?;
        let why_not = match game.outcome {
            None if !game.due => "That match has not begun.",
            Some(_) if self.plan.format == Format::Arena => {
                "An arena's finished match cannot be played again."
            }
            _ if players.iter().any(|&player| self.status(player) != Status::Entered) => {
                "One of its players has left the tournament."
            }
            _ => return Ok(self.revise(id, None, now)),
        };
        Err(Refusal::MatchNotReady(why_not))
    }

    fn revisable(&self, id: MatchId) -> Result<(&Match, [EntrantId; 2]), Refusal> {
        if self.started_at.is_none() || self.early_end() == Some(EarlyEnd::Stopped) {
            return Err(Refusal::NotRunning);
        }
        self.check_controls_left()?;
        let game = self.bracket.get(id).ok_or(Refusal::NoSuchMatch)?;
        Ok((game, game.pair().ok_or(Refusal::MatchNotReady("That match's players are not known yet."))?))
    }

    fn revise(&mut self, id: MatchId, outcome: Option<Outcome>, now: i64) -> Vec<MatchId> {
        self.push(Change::Reset(id));
        if let Some(outcome) = outcome {
            self.push(Change::Decided(id, outcome));
        }
        let before = std::mem::take(&mut self.bracket.matches);
        self.refresh();
        // The list keeps its order. Only the reset of a grand final comes and goes, at its end.
        let stands = |at: usize, old: &Match| {
            let new = self.bracket.matches.get(at).filter(|new| new.players == old.players);
            new.is_some_and(|new| if old.due { new.due } else { new.outcome.is_some() })
        };
        let begun =
            before.iter().enumerate().filter(|(_, old)| old.id != id && (old.due || old.outcome.is_some()));
        let undone: Vec<_> = begun.filter(|(at, old)| !stands(*at, old)).map(|(_, old)| old.id).collect();
        undone.iter().for_each(|&id| self.push(Change::Reset(id)));
        if self.phase() == Phase::Finished && !self.bracket.is_decided() {
            self.push(Change::Reopened);
        }
        self.settle(now);
        undone
    }
}
