//! The bot's choice in one decision, and how any other placement compares with it.

use stackfeud_bot::appraisal::{Aim, Prospect};
use stackfeud_bot::moves::Placement;
use stackfeud_shared::Rules;

use crate::decision::Decision;
use crate::openers::{self, Opener};
use crate::reason::Reason;
use crate::verdict::Verdict;

/// Lines of play kept while the candidates are picked, and how many are picked.
const RANKING_WIDTH: usize = 32;
const CANDIDATES: usize = 3;
/// Lines kept in each placement's own search.
const WIDTH: usize = 12;
/// A placement that looks bad is searched again, this widely, before it is called so.
const SECOND_LOOK_WIDTH: usize = 36;

pub struct Opinion<'a> {
    rules: &'a Rules,
    decision: &'a Decision,
    /// Every placement, most promising first.
    ranked: Vec<Placement>,
    best: Prospect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Judgement {
    pub verdict: Verdict,
    /// The value given away, beside the suggestion. A line of attack is worth 110.
    pub loss: u32,
    /// Why the suggestion is better. A best placement has none.
    pub reason: Option<Reason>,
    /// The opener that excuses a placement which the search alone would fault.
    pub opener: Option<Opener>,
}

impl<'a> Opinion<'a> {
    /// `None` where no piece has room to come in.
    pub fn of(rules: &'a Rules, decision: &'a Decision) -> Option<Opinion<'a>> {
        let ranked = decision.appraisal.ranked(rules, RANKING_WIDTH);
        let candidates = ranked.iter().take(CANDIDATES).rev();
        let prospects =
            candidates.filter_map(|&placement| decision.appraisal.prospect(rules, placement, WIDTH));
        let best = prospects.max_by_key(|prospect| prospect.value)?;
        Some(Opinion { rules, decision, ranked, best })
    }

    pub fn suggestion(&self) -> Placement {
        self.best.placement
    }

    /// Whether the bot, too, sees no way to stay alive. Then no placement is better than another.
    pub fn is_hopeless(&self) -> bool {
        !self.best.survives
    }

    /// The suggestion, and then those of the `among` most promising placements that are as good.
    pub fn equals(&self, among: usize) -> Vec<Placement> {
        let others = self.ranked.iter().copied().take(among).filter(|&other| other != self.suggestion());
        let is_best = |&other: &Placement| self.judge(other).is_some_and(|one| one.verdict == Verdict::Best);
        [self.suggestion()].into_iter().chain(others.filter(is_best)).collect()
    }

    /// Goes by the cells and the spin, and not by the way the piece faces. `None` if it could not be placed there.
    pub fn judge(&self, placement: Placement) -> Option<Judgement> {
        let search = |width| self.decision.appraisal.prospect(self.rules, placement, width);
        // One row of garbage moves the value by three lines of attack, so in Dig a loss counts half.
        let scale = if self.decision.aim == Aim::Dig { 2 } else { 1 };
        let loss_of = |prospect: &Prospect| (self.best.value - prospect.value).max(0) as u32 / scale;
        let mut played = search(WIDTH)?;
        if Verdict::of(loss_of(&played)) > Verdict::Good {
            played = std::cmp::max_by_key(played, search(SECOND_LOOK_WIDTH)?, |prospect| prospect.value);
        }

        let (mut loss, mut opener) = (loss_of(&played), None);
        // An opener pays off beyond the previews, where the search cannot see.
        if self.decision.aim == Aim::Attack && played.survives && Verdict::of(loss) > Verdict::Good {
            opener = Opener::continued_by(self.decision, placement.piece);
            if opener.is_some() {
                loss = Verdict::Good.most_lost() / 2;
            } else if openers::may_be_unknown_opener(self.decision, placement.piece) {
                loss = loss.min(Verdict::Mistake.most_lost());
            }
        }
        let verdict = Verdict::of(loss);
        let is_faulted = verdict > Verdict::Best && opener.is_none();
        let reason = is_faulted.then(|| Reason::between(self.rules, self.decision, &played, &self.best));
        Some(Judgement { verdict, loss, reason, opener })
    }
}
