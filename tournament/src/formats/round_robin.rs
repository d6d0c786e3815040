//! Everyone meets everyone once, by the circle method.

use crate::matches::{EntrantId, Match, MatchId, Section};
use crate::record::Record;

/// The matches round by round, and who sits out each round.
pub(crate) fn schedule(record: &Record) -> (Vec<Match>, Vec<(u16, EntrantId)>) {
    let mut circle: Vec<_> = record.seeds.iter().map(|seed| Some(seed.entrant)).collect();
    circle.resize(circle.len().next_multiple_of(2), None);
    let (mut matches, mut byes) = (Vec::new(), Vec::new());
    for round in 1..circle.len() as u16 {
        let (top, bottom) = circle.split_at(circle.len() / 2);
        for (slot, (&one, &other)) in (0..).zip(top.iter().zip(bottom.iter().rev())) {
            match one.xor(other) {
                Some(alone) => byes.push((round, alone)),
                None => matches
                    .push(record.match_of(MatchId { section: Section::Rounds, round, slot }, [one, other])),
            }
        }
        circle[1..].rotate_right(1);
    }
    (matches, byes)
}
