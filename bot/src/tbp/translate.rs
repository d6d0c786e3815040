//! Between a real game and an engine's idea of it: which suggestions can be played, and what to tell it after.

use stackfeud_shared::{Kind, Piece, Rotation, Rules, Spin, Stack};

use super::EngineError;
use super::messages::{Move, ToEngine};
use crate::Position;
use crate::moves::{self, Placement};

/// The suggestions that keys can reach in this game, best first.
///
/// That may be none through no fault of the engine's, which assumes plain SRS and no gravity. It is an error only
/// if every suggestion is impossible on those terms too.
pub(super) fn playable(
    rules: &Rules,
    position: &Position,
    suggested: &[Move],
) -> Result<Vec<Placement>, EngineError> {
    let stack = position.field.stack();
    let mut advice = Vec::new();
    let mut faults = Vec::new();
    for suggestion in suggested {
        match check(rules, position, suggestion) {
            Err(why) => {
                faults.push(EngineError::Impossible { suggestion: suggestion.location.to_string(), why })
            }
            Ok(piece) => advice.extend(reach(rules, stack, Placement { piece, spin: suggestion.spin })),
        }
    }
    if faults.len() == suggested.len() {
        faults.into_iter().next().map_or(Ok(advice), Err)
    } else {
        Ok(advice)
    }
}

/// The piece in play, straight down. No message gives up a single round, so an engine that forfeits piles up.
pub(super) fn dropped(rules: &Rules, position: &Position) -> Vec<Placement> {
    let (stack, mut piece) = (position.field.stack(), position.piece);
    while !stack.rests(piece) {
        piece.y -= 1;
    }
    reach(rules, stack, Placement { piece, spin: Spin::None }).into_iter().collect()
}

/// What brings an engine that was asked about `before`, and made those suggestions, up to `now`.
///
/// Where one of them was played and nothing else happened, the engine keeps its search. Garbage has no message,
/// so after that, or anything else, it starts afresh.
pub(super) fn catch_up(
    rules: &Rules,
    before: Option<&(Position, Vec<Move>)>,
    now: &Position,
) -> Vec<ToEngine> {
    let Some((before, suggested)) = before else { return vec![ToEngine::start(rules, now)] };
    let continued = suggested.iter().find_map(|&played| {
        let revealed = revealed_by(before, played.location.piece()?, now)?;
        let revealed = revealed.into_iter().map(|piece| ToEngine::NewPiece { piece });
        Some([ToEngine::Play { r#move: played }].into_iter().chain(revealed).collect())
    });
    continued.unwrap_or_else(|| vec![ToEngine::Stop, ToEngine::start(rules, now)])
}

/// The new previews, if placing `piece` is all that lies between the two positions.
fn revealed_by(before: &Position, piece: Piece, now: &Position) -> Option<Vec<Kind>> {
    let mut stack = Some(*before.field.stack()).filter(|stack| stack.fits(piece))?;
    stack.place(piece);
    stack.remove(stack.full_rows());
    let (hold, taken) = match before.hold {
        hold if piece.kind == before.piece.kind => (hold, 1),
        Some(_) => (Some(before.piece.kind), 1),
        None => (Some(before.piece.kind), 2),
    };
    let revealed = now.queue().strip_prefix(before.queue().get(taken..)?)?.to_vec();
    (stack == *now.field.stack() && hold == now.hold).then_some(revealed)
}

fn check(rules: &Rules, position: &Position, suggestion: &Move) -> Result<Piece, &'static str> {
    let (stack, kind) = (position.field.stack(), suggestion.location.kind);
    if kind != position.piece.kind {
        if position.hold.or(position.previews.first().copied()) != Some(kind) {
            return Err("that piece is neither in play nor to be had by holding");
        }
        if !rules.hold {
            return Err("it needs hold, which this room's rules lack");
        }
    }
    let piece = suggestion.location.piece().filter(|&piece| stack.fits(piece));
    let piece = piece.ok_or("it overlaps the stack or a wall")?;
    if !stack.rests(piece) {
        return Err("it floats in the air");
    }
    let wanted = Placement { piece, spin: suggestion.spin };
    let reachable_under_srs = || {
        let srs = rules.with(|rules| rules.rotation = Rotation::Srs);
        srs.is_ok_and(|srs| reach(&srs, stack, wanted).is_some())
    };
    if reach(rules, stack, wanted).is_some() || reachable_under_srs() {
        Ok(piece)
    } else {
        Err("no keys lead there")
    }
}

/// Engines class some spins differently, so the cells decide, and the spin only chooses among routes.
fn reach(rules: &Rules, stack: &Stack, wanted: Placement) -> Option<Placement> {
    let all = moves::placements(rules, stack, moves::spawned(rules, stack, wanted.piece.kind)?);
    let there = all.into_iter().filter(|found| found.footprint() == wanted.footprint());
    there.max_by_key(|found| (found.spin == wanted.spin, found.spin))
}
