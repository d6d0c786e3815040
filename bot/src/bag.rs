//! Counting the bag, as an attentive player does: from the pieces that have been on show, and never from the spares.

use stackfeud_shared::rules::Randomizer;
use stackfeud_shared::{Board, Kind, Rules};

const BAG: usize = Kind::ALL.len();

/// The last piece seen at each place in a bag, with its number in the round.
#[derive(Default)]
pub(crate) struct BagCounter([Option<(usize, Kind)>; BAG]);

impl BagCounter {
    /// The kinds that come after the previews and before the next bag: all seven where a bag has just ended, and
    /// none where pieces come from no bag. Call it for every piece.
    pub(crate) fn left_after_previews(&mut self, rules: &Rules, board: &Board) -> Vec<Kind> {
        if rules.randomizer != Randomizer::Bag {
            return Vec::new();
        }
        let (drawn, previews) = (board.drawn() as usize, board.previews(rules).0);
        // After a hold, the piece in play need not be the last one drawn.
        let in_play = board.piece().filter(|_| !board.hold_used()).map(|piece| (drawn - 1, piece.kind));
        let next = drawn + previews.len();
        for (number, kind) in in_play.into_iter().chain((drawn..).zip(previews)) {
            self.0[number % BAG] = Some((number, kind));
        }
        let this_bag = next - next % BAG..next;
        let is_out =
            |kind| self.0.iter().flatten().any(|&(number, seen)| seen == kind && this_bag.contains(&number));
        Kind::ALL.into_iter().filter(|&kind| !is_out(kind)).collect()
    }
}
