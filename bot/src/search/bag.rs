//! Counting the bag, as an attentive player does.

use stackfeud_shared::rules::Randomizer;
use stackfeud_shared::{Board, Kind, Rules};

/// The kinds that come after the previews and before the next bag; all seven where a bag has just ended.
///
/// They are read from the board's spare pieces, which saves remembering the past, and sorted, which hides the one
/// thing that counting would not tell.
pub(super) fn left_after_previews(rules: &Rules, board: &Board) -> Vec<Kind> {
    if rules.randomizer != Randomizer::Bag {
        return Vec::new();
    }
    let shown = board.previews(rules).0;
    let taken = (board.drawn() as usize + shown.len()) % Kind::ALL.len();
    let left = Kind::ALL.len() - taken;
    let spares: Vec<Kind> = board.queue().iter().skip(shown.len()).take(left).copied().collect();
    let is_left = |kind: &Kind| {
        // On a slow link the spares run short, and then only the previews rule a kind out.
        if spares.len() == left {
            spares.contains(kind)
        } else {
            !shown.iter().rev().take(taken).any(|seen| seen == kind)
        }
    };
    Kind::ALL.into_iter().filter(is_left).collect()
}
