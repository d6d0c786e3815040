//! One player's game, judged a piece at a time so that the caller can show progress.

use stackfeud_bot::appraisal::Aim;
use stackfeud_client::Position;
use stackfeud_shared::replay::Recording;
use stackfeud_shared::time::millis;
use stackfeud_shared::{Rotation, Rules, Seat};

use crate::decision::aim_of;
use crate::finesse::{self, Fault};
use crate::opinion::Opinion;
use crate::plays::{Play, plays};
use crate::report::{self, Attempt, Move, Report, Scene, Spot};
use crate::verdict::{Verdict, accuracy};

/// The most pieces of one player that a review takes.
pub const MAX_PIECES: usize = 5000;
/// How many placements are searched for equals of a suggestion.
const EQUALS_AMONG: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotReviewable {
    #[error("only games under modern or league rules can be reviewed")]
    Rules,
    #[error("the replay has no such player")]
    Seat,
}

pub struct Review {
    rules: Rules,
    name: String,
    plays: Vec<Play>,
    cut_short: bool,
    /// One for each of the `plays` judged so far.
    moves: Vec<Move>,
}

impl Review {
    /// Has judged nothing yet.
    pub fn new(recording: &Recording, seat: Seat) -> Result<Review, NotReviewable> {
        let replay = &recording.replay;
        if replay.rules.rotation != Rotation::SrsPlus || replay.rules.linger > 0 {
            return Err(NotReviewable::Rules);
        }
        let name = replay.players.get(seat.index()).ok_or(NotReviewable::Seat)?.name.clone();
        let mut all = Vec::new();
        for round in 0..replay.rounds.len() {
            all.extend(plays(recording, round, seat, (MAX_PIECES + 1).saturating_sub(all.len())));
        }
        let cut_short = all.len() > MAX_PIECES;
        all.truncate(MAX_PIECES);
        Ok(Review { rules: replay.rules.clone(), name, plays: all, cut_short, moves: Vec::new() })
    }

    pub fn aim(&self) -> Aim {
        aim_of(&self.rules)
    }

    /// How many pieces there are to judge.
    pub fn pieces(&self) -> usize {
        self.plays.len()
    }

    /// Judges the next piece. Returns false once there is none.
    pub fn step(&mut self) -> bool {
        let Some(play) = self.plays.get(self.moves.len()) else { return false };
        self.moves.push(judged(&self.rules, play));
        true
    }

    /// Judges whatever is left first.
    pub fn report(&mut self) -> Report {
        while self.step() {}
        Report {
            name: self.name.clone(),
            accuracy: accuracy(self.moves.iter().filter(|one| one.accuracy.is_some()).map(|one| one.loss)),
            moments: report::moments(&self.moves),
            moves: self.moves.clone(),
            cut_short: self.cut_short,
        }
    }

    /// `index` is that of a report's `moves`, here and below.
    pub fn scene(&self, index: usize) -> Option<Scene> {
        let decision = &self.plays.get(index)?.decision;
        let position =
            Position { rows: decision.field.rows(), hold: decision.hold, queue: decision.queue.clone() };
        Some(Scene { position, pending: decision.pending, back_to_back: decision.back_to_back })
    }

    /// The suggestion, and then the placements that are as good.
    pub fn answers(&self, index: usize) -> Vec<Spot> {
        let opinion = self.plays.get(index).and_then(|play| Opinion::of(&self.rules, &play.decision));
        opinion.into_iter().flat_map(|opinion| opinion.equals(EQUALS_AMONG)).map(Spot::from).collect()
    }

    /// Judges another placement of a move's piece. `None` if it could not be placed there.
    pub fn attempt(&self, index: usize, spot: Spot) -> Option<Attempt> {
        let (play, tried) = (self.plays.get(index)?, spot.placement()?);
        // The page tries under the rules of practice. Under the game's own, the same cells may be a spin.
        let reachable = play.decision.appraisal.placements(&self.rules).into_iter();
        let alike =
            reachable.filter(|one| one.piece.kind == spot.kind && one.footprint() == tried.footprint());
        let placement = alike.max_by_key(|one| one.spin == tried.spin)?;
        let opinion = Opinion::of(&self.rules, &play.decision)?;
        let (first, second) = (opinion.judge(play.placement)?, opinion.judge(placement)?);
        let same_cells = placement.footprint() == play.placement.footprint();
        Some(if second.verdict == Verdict::Best {
            Attempt::Best
        } else if second.verdict < first.verdict {
            Attempt::Better { reason: second.reason }
        } else if same_cells {
            Attempt::Same
        } else {
            Attempt::NoBetter { reason: second.reason }
        })
    }
}

fn judged(rules: &Rules, play: &Play) -> Move {
    let opinion = Opinion::of(rules, &play.decision).filter(|opinion| !opinion.is_hopeless());
    let judgement = opinion.as_ref().and_then(|opinion| opinion.judge(play.placement));
    let reason = judgement.and_then(|judgement| judgement.reason);
    let fault = |pressed| Fault { pressed, shortest: finesse::shortest(rules, play.placement.piece) };
    Move {
        round: play.round as u32 + 1,
        piece: play.decision.placed + 1,
        began_ms: millis(play.began),
        ms: millis(play.locked),
        verdict: judgement.map_or(Verdict::Good, |judgement| judgement.verdict),
        loss: judgement.map_or(0, |judgement| judgement.loss),
        accuracy: accuracy(judgement.map(|judgement| judgement.loss)),
        played: play.placement.into(),
        better: opinion.filter(|_| reason.is_some()).map(|opinion| opinion.suggestion().into()),
        reason,
        opener: judgement.and_then(|judgement| judgement.opener),
        finesse: play.fault.clone().map(fault),
    }
}
