//! Who gets which board in which stream, and the `diff` messages that carry them.

use std::collections::BTreeMap;

use stackfeud_shared::protocol::HEARTBEAT_TICKS;
use stackfeud_shared::{Seat, Tick};

use super::Round;
use crate::audience::{Audience, Viewer};
use crate::message::{DiffParts, Message, Part, part};
use crate::output::{ConnectionId, Output};

/// With more seats than this, boards go out as summaries, but for the one that a viewer is looking at.
pub(super) const FULL_DETAIL_SEATS: usize = 4;

/// What one broadcast carries.
pub(super) struct Contents {
    /// The boards whose changes go out in full detail.
    pub(super) boards: Vec<Seat>,
    /// Their summaries go out too.
    pub(super) wells: bool,
    /// This many new pieces are worth a message of their own.
    pub(super) pieces: usize,
    /// Everyone gets a message, even an empty one.
    pub(super) heartbeat: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Detail {
    /// The viewer's own prediction.
    Nothing,
    Summary,
    Full,
}

impl Round {
    /// Encodes each board's changes once, and gives each viewer those that it takes.
    pub(super) fn broadcast(&mut self, tick: Tick, contents: Contents, audience: &mut Audience) {
        let (seats, quick) = (self.seats.len(), audience.is_quick());
        let (mut boards, mut wells) = (Vec::new(), Vec::new());
        for &seat in &contents.boards {
            let state = &mut self.seats[seat.index()];
            let board = state.authority.board();
            let wanted = audience.viewers.values().any(|viewer| detail(viewer, seat, seats) == Detail::Full);
            if let Some(diff) = state.stream.take_diff(&self.rules, board, state.authority.lag(), wanted) {
                boards.extend(part(&diff).map(|part| (seat, part)));
                state.heartbeat = tick + HEARTBEAT_TICKS;
            }
            if contents.wells {
                wells.extend(state.stream.take_well(board).and_then(|well| Some((seat, part(&well)?))));
            }
        }

        let ms = self.clock.ms_past(tick);
        let diff_for = |viewer: &Viewer| {
            let pick = |parts: &[(Seat, Part)], wanted| {
                let taken = parts.iter().filter(|(seat, _)| detail(viewer, *seat, seats) == wanted);
                taken.map(|(_, part)| part.clone()).collect()
            };
            let (boards, wells) = (pick(&boards, Detail::Full), pick(&wells, Detail::Summary));
            DiffParts { tick, ms, boards, wells, quick, ..DiffParts::default() }
        };
        let has_news =
            |diff: &DiffParts| contents.heartbeat || !diff.boards.is_empty() || !diff.wells.is_empty();

        // Spectators with the same focus get the same message.
        let mut spectators: BTreeMap<Option<Seat>, (Vec<ConnectionId>, DiffParts)> = BTreeMap::new();
        for (&id, viewer) in &mut audience.viewers {
            if viewer.opens_after.is_some_and(|countdown_ends| tick <= countdown_ends) {
                continue;
            }
            if viewer.opens_after.take().is_some() {
                let opening = self.opening(viewer, tick, quick, |_| true);
                audience.outputs.push_back(Output::Send(vec![id], opening));
            } else if let Some(seat) = viewer.seat {
                let (authority, diff) = (&mut self.seats[seat.index()].authority, diff_for(viewer));
                if has_news(&diff) || authority.undelivered() >= contents.pieces {
                    let diff = DiffParts { deal: authority.take_undelivered(), ..diff };
                    audience.outputs.push_back(Output::Send(vec![id], Message::Diff(diff)));
                }
            } else {
                spectators.entry(viewer.focus).or_insert_with(|| (Vec::new(), diff_for(viewer))).0.push(id);
            }
        }
        for (ids, diff) in spectators.into_values().filter(|(_, diff)| has_news(diff)) {
            audience.outputs.push_back(Output::Send(ids, Message::Diff(diff)));
        }
    }

    /// Moves the viewer's one detailed board in a crowd to `seat`.
    pub(super) fn refocus(&self, id: ConnectionId, seat: Seat, tick: Tick, audience: &mut Audience) {
        let quick = audience.is_quick();
        let Some(viewer) = audience.viewers.get_mut(&id) else { return };
        let old = viewer.focus.replace(seat);
        if self.seats.len() > FULL_DETAIL_SEATS && old != Some(seat) && viewer.opens_after.is_none() {
            let changed = |other| Some(other) != viewer.seat && (other == seat || Some(other) == old);
            let opening = self.opening(viewer, tick, quick, changed);
            audience.send(id, opening);
        }
    }

    /// The `chosen` boards whole, in whichever stream the viewer takes each.
    pub(super) fn opening(
        &self,
        viewer: &Viewer,
        tick: Tick,
        quick: bool,
        chosen: impl Fn(Seat) -> bool,
    ) -> Message {
        let mut diff = DiffParts { tick, quick, ..DiffParts::default() };
        for (seat, state) in Seat::each(&self.seats).filter(|&(seat, _)| chosen(seat)) {
            match detail(viewer, seat, self.seats.len()) {
                Detail::Full => {
                    diff.boards.extend(part(&state.stream.opening_diff(&self.rules, tick)));
                    let chain = state.stream.opening_chain();
                    diff.chains.extend((self.rules.extras().league && chain > 0).then_some((seat, chain)));
                }
                Detail::Summary => diff.wells.extend(part(&state.stream.opening_well())),
                Detail::Nothing => {}
            }
        }
        Message::Diff(diff)
    }
}

fn detail(viewer: &Viewer, seat: Seat, seats: usize) -> Detail {
    match viewer.seat == Some(seat) {
        true if viewer.predicts => Detail::Nothing,
        false if seats > FULL_DETAIL_SEATS && viewer.focus != Some(seat) => Detail::Summary,
        _ => Detail::Full,
    }
}
